// Several versions of a crate can stand in one run, as `apollo-parser` and `apollo-parser@0.7.7`.
// Their findings share ids, so only the file that a finding came from says whose it is.

import type { Finding, ResultsFile } from "./generated/types";

const versions = new WeakMap<Finding, string>();

export function crateOf(parser: string): string {
  return parser.replace(/@.*/s, "");
}

/** `path` is the results file's URL, which ends in its parser's name. */
export function noteVersion(path: string, { findings }: ResultsFile): void {
  const parser = decodeURIComponent(path.slice(path.lastIndexOf("/") + 1, -".json".length));
  if (parser !== crateOf(parser)) for (const finding of findings) versions.set(finding, parser);
}

/** The parser's name, unless it is the crate's built-in version. */
export function versionWith(finding: Finding): string | undefined {
  return versions.get(finding);
}
