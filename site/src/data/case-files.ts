import { bytesOf } from "../text/excerpt";
import type { Finding } from "./generated/types";

export interface CaseFile {
  name: string;
  content: BlobPart;
}

/** The whole of a finding's case, as the files that `gqlconform check` takes. */
export function caseFiles(finding: Finding): CaseFile[] {
  const parts: [string, BlobPart | null | undefined][] = [
    ["graphql", bytesOf(finding)],
    ["schema.graphql", finding.schema],
    ["variables.json", finding.variables],
    ["operation-name.txt", finding.operation_name],
  ];
  return parts.flatMap(([ending, content]) =>
    content == null ? [] : { name: `${finding.id}.${ending}`, content },
  );
}
