import type { ReactNode } from "react";
import { caseFiles, type CaseFile } from "../data/case-files";
import { folderOnDisk, reproCommand, triageCommand } from "../data/commands";
import { draftRoute } from "../data/draft";
import { ownerOf } from "../data/findings";
import type { Finding, Summary } from "../data/generated/types";
import { isLive } from "../data/transport";
import { CopyButton } from "../ui/controls";
import { Link } from "../ui/Link";

function save({ name, content }: CaseFile): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function FindingActions({
  finding,
  summary,
}: {
  finding: Finding;
  summary: Summary;
}): ReactNode {
  const { id, report } = finding;
  const parts = caseFiles(finding);
  const draft = isLive() && draftRoute(finding, summary);
  return (
    <div className="actions">
      {report && <CopyButton className="primary" label="Copy bug report" text={report} />}
      <CopyButton
        label="Copy repro command"
        text={reproCommand(id, ownerOf(finding), summary, folderOnDisk())}
      />
      {finding.class === "bug" && finding.state === "new" && (
        <CopyButton label="Copy triage command" text={triageCommand(summary, folderOnDisk(), id)} />
      )}
      <button type="button" onClick={() => parts.forEach(save)}>
        Save input{parts.length > 1 && ` (${parts.length} files)`}
      </button>
      {draft && (
        <Link className="button" to={draft}>
          Edit and try
        </Link>
      )}
    </div>
  );
}
