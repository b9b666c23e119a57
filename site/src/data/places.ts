// What a run says about each line of the user's files.

import type { FilesAccount, Finding } from "./generated/types";

/** A line, or with no number the whole file. */
export interface Line {
  number: number | null;
  findings: Finding[];
  /** The reference's messages, where the document is not valid. */
  errors: string[];
  /** Why a part that may be GraphQL was not read. */
  gaps: string[];
}

export interface UserFile {
  path: string;
  /** In order. */
  lines: Line[];
}

/** The files that the run has something to say about, in order of path. */
export function filesOf(account: FilesAccount, findings: Finding[]): UserFile[] {
  const files = new Map<string, Map<number | null, Line>>();
  const at = ({ path, line = null }: { path: string; line?: number | null }): Line => {
    const lines = files.get(path) ?? new Map<number | null, Line>();
    const entry = lines.get(line) ?? { number: line, findings: [], errors: [], gaps: [] };
    files.set(path, lines.set(line, entry));
    return entry;
  };
  for (const finding of findings) {
    for (const place of finding.occurrences) at(place).findings.push(finding);
  }
  for (const remark of account.invalid.listed) at(remark).errors.push(remark.message);
  for (const group of account.passed_over.filter((it) => it.may_be_graphql)) {
    for (const remark of group.listed) at(remark).gaps.push(remark.message);
  }
  return [...files]
    .map(([path, lines]) => ({
      path,
      lines: [...lines.values()].sort((a, b) => (a.number ?? 0) - (b.number ?? 0)),
    }))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}
