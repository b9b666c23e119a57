import type { Route } from "../route/route";
import type {
  Finding,
  FindingKind,
  FindingLabel,
  KnownIssueEntry,
  ResultsFile,
} from "./generated/types";
import { lookUp, type Parser } from "./runs";
import { versionWith } from "./versions";
import { CLASSES, KINDS } from "./vocabulary";

/** The value of the kind filter that stands for every kind of crash. */
export const ANY_CRASH = "crashes";

export function isCrash(kind: string): boolean {
  const crashes: FindingKind[] = ["crash", "out-of-memory", "timeout", "panic"];
  return crashes.includes(kind as FindingKind);
}

/** An id is `<parser>-<hash>`. */
export function parserOf(id: string): string {
  return id.slice(0, Math.max(0, id.lastIndexOf("-")));
}

export function ownerOf(finding: FindingLabel): string {
  return versionWith(finding) ?? parserOf(finding.id);
}

/** The finding with this id, or else the one that has it as a form, or whose known issue lists it. */
export function findingFor(
  id: string,
  findings: Finding[],
  issues: Pick<KnownIssueEntry, "id" | "findings">[] = [],
): Finding | undefined {
  const issue = issues.find((issue) => issue.findings.includes(id));
  return (
    findings.find((finding) => finding.id === id) ??
    findings.find((finding) => finding.forms?.some((form) => form.id === id)) ??
    (issue && findings.find((finding) => finding.known_issue === issue.id))
  );
}

const [CLASS_ORDER, KIND_ORDER] = [Object.keys(CLASSES), Object.keys(KINDS)];

function severity(finding: Finding): number {
  return CLASS_ORDER.indexOf(finding.class) * KIND_ORDER.length + KIND_ORDER.indexOf(finding.kind);
}

/** Bugs first, and crashes first among those. */
export function worstFirst(findings: Finding[]): Finding[] {
  return findings
    .map((finding) => ({ finding, rank: severity(finding) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ finding }) => finding);
}

export function allFindings(results: Iterable<ResultsFile>): Finding[] {
  return [...results].flatMap((file) => file.findings);
}

const searchTexts = new WeakMap<Finding, string>();

function searchText(finding: Finding): string {
  let text = searchTexts.get(finding);
  if (text === undefined) {
    const { id, title, rule, kind, seen, known_issue: issue, occurrences } = finding;
    const input = "input" in finding ? finding.input : "";
    const paths = occurrences.map(({ path }) => path);
    const forms = (finding.forms ?? []).flatMap((form) => [form.id, form.title]);
    text = [id, title, ...forms, rule, kind, seen, issue, input, finding.schema, paths.join("\n")]
      .join("\n")
      .toLowerCase();
    searchTexts.set(finding, text);
  }
  return text;
}

export type Filters = Pick<Route, "q" | "parser" | "rule" | "kind" | "class" | "status">;

export function filterFindings(findings: Finding[], filters: Filters): Finding[] {
  const { q = "", parser, rule, kind, class: findingClass, status } = filters;
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  return findings.filter(
    (finding) =>
      (!parser || ownerOf(finding) === parser) &&
      (!rule || finding.rule === rule) &&
      (!kind || (kind === ANY_CRASH ? isCrash(finding.kind) : finding.kind === kind)) &&
      (!findingClass || finding.class === findingClass) &&
      (!status || finding.state === status || finding.status === status) &&
      words.every((word) => searchText(finding).includes(word)),
  );
}

export interface Split {
  own: Finding[];
  shared: Finding[];
  /** The other parser was not shown these inputs, or has no printer or the like to go wrong. */
  unasked: Finding[];
}

/** Sorts one parser's findings by what another does with the same input. */
export function splitByVerdict(findings: Finding[], other: Pick<Parser, "name" | "gates">): Split {
  const split: Split = { own: [], shared: [], unasked: [] };
  for (const finding of findings) {
    const verdict = lookUp(finding.verdicts, other.name);
    const asked = verdict && verdict.status !== "skipped" && other.gates.includes(finding.gate);
    if (verdict?.divergences.includes(finding.kind)) split.shared.push(finding);
    else (asked ? split.own : split.unasked).push(finding);
  }
  return split;
}

/** Sorts one run's findings by whether another run of the same parser has them. */
export function splitById(findings: Finding[], others: Finding[]): Split {
  const ids = new Set(others.map(({ id }) => id));
  return {
    own: findings.filter(({ id }) => !ids.has(id)),
    shared: findings.filter(({ id }) => ids.has(id)),
    unasked: [],
  };
}
