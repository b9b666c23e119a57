import { memo, type ReactNode } from "react";
import { ownerOf, severityOf } from "../data/findings";
import type { Finding, FindingKind } from "../data/generated/types";
import { versionWith } from "../data/versions";
import { classTerm, KINDS, SEVERITIES, STATES } from "../data/vocabulary";
import { Paged } from "./controls";
import { Link, WebLink } from "./Link";
import { Source } from "./Source";
import { Tag } from "./Tag";
import { Prose, Text } from "./Text";

interface Props {
  findings: Finding[];
  /** For a view with several lists. */
  name?: string;
  step?: number;
}

export function FindingList({ findings, name = "findings", step = 25 }: Props): ReactNode {
  return (
    <Paged name={name} items={findings} step={step}>
      {(shown) => (
        <ul className="rows findings card">
          {shown.map((finding) => (
            <FindingRow key={ownerOf(finding) + finding.id} finding={finding} />
          ))}
        </ul>
      )}
    </Paged>
  );
}

interface RowProps {
  finding: Finding;
  /** The run that it is from, if that may not be the one on show. */
  run?: string;
  children?: ReactNode;
}

export const FindingRow = memo(function FindingRow({
  finding,
  run,
  children,
}: RowProps): ReactNode {
  const { effect, upstream } = finding.background ?? {};
  return (
    <li>
      <div>
        <FindingLink finding={finding} run={run} />
        <p className="tags">
          <FindingTags finding={finding} />
          <span className="muted">
            <Text>{`${ownerOf(finding)} · ${finding.rule}`}</Text>
          </span>
          {upstream && <WebLink url={upstream}>upstream</WebLink>}
        </p>
        {effect && (
          <small>
            <Prose limit={300}>{effect}</Prose>
          </small>
        )}
        {children}
      </div>
      {finding.recipe ? (
        <p className="recipe">
          <Prose limit={200}>{finding.recipe}</Prose>
        </p>
      ) : finding.schema != null ? (
        <div>
          <Source input={{ input: finding.schema }} size="snippet" />
          <Source input={finding} size="snippet" />
          {finding.variables != null && (
            <Source input={{ input: finding.variables }} size="snippet" />
          )}
        </div>
      ) : (
        <Source input={finding} mark={finding.mark} size="snippet" />
      )}
    </li>
  );
});

export function FindingLink({ finding, run }: { finding: Finding; run?: string }): ReactNode {
  return (
    <Link
      className="title"
      to={{ view: "finding", subject: finding.id, parser: versionWith(finding), run }}
    >
      <Prose limit={240}>{finding.title}</Prose>
    </Link>
  );
}

/** Kinds that say no more than their severity does. */
const PLAIN_KINDS: FindingKind[] = ["crash", "rejects-valid", "accepts-invalid"];

/** Only a bug's severity is in colour, as only a bug counts. */
export function FaultTags({
  fault,
}: {
  fault: Pick<Finding, "class" | "kind" | "severity" | "suite">;
}): ReactNode {
  const severity = SEVERITIES[severityOf(fault)];
  return (
    <>
      <Tag term={classTerm(fault.class, fault.suite)} />
      <Tag term={fault.class === "bug" ? severity : { ...severity, tone: "plain" }} />
      {!PLAIN_KINDS.includes(fault.kind) && <Tag term={KINDS[fault.kind]} />}
    </>
  );
}

export function FindingTags({ finding }: { finding: Finding }): ReactNode {
  // What is no bug is never put on record, and so would stay new for ever.
  const hasAState = finding.class === "bug" || finding.state !== "new";
  return (
    <>
      <FaultTags fault={finding} />
      {hasAState && <Tag term={STATES[finding.state]} />}
    </>
  );
}
