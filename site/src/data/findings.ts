import type { Route } from "../route/route";
import type {
  Finding,
  FindingKind,
  KnownIssueEntry,
  ResultsFile,
  Severity,
} from "./generated/types";
import { backgroundWords, searchWords } from "./search";
import { sortedBy } from "./sorting";
import { versionWith } from "./versions";
import { CLASS_NAMES, KINDS, SEVERITY_NAMES, SEVERITY_OF_KIND } from "./vocabulary";

/** The value of the kind filter that stands for every way of not returning. */
export const ANY_CRASH = "crashes";

/** The value of the status filter that stands for what `--fail-on new` fails on. */
export const NEW_OR_REGRESSED = "new-or-regressed";

function isCrash(kind: FindingKind): boolean {
  return SEVERITY_OF_KIND[kind] === "crash" && kind !== "superlinear";
}

export function severityOf(finding: Pick<Finding, "kind" | "severity">): Severity {
  return finding.severity ?? SEVERITY_OF_KIND[finding.kind];
}

/** An id is `<parser>-<hash>`. */
export function parserOf(id: string): string {
  return id.slice(0, Math.max(0, id.lastIndexOf("-")));
}

export function ownerOf(finding: Finding): string {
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

const KIND_ORDER = Object.keys(KINDS);

/** How much a fault of this kind matters. One that no composer can bring about matters less. */
export function weightOf(
  fault: Pick<Finding, "kind" | "severity">,
  composable?: boolean | null,
): number[] {
  const severity = SEVERITY_NAMES.indexOf(severityOf(fault));
  return [severity, Number(composable === false), KIND_ORDER.indexOf(fault.kind)];
}

/** The order of `gqlconform list`: bugs first, and the worst of them first. */
export function rankOf(
  fault: Pick<Finding, "id" | "class" | "kind" | "severity" | "background">,
): (number | string)[] {
  const weight = weightOf(fault, fault.background?.composable);
  return [CLASS_NAMES.indexOf(fault.class), ...weight, fault.id];
}

export function worstFirst(findings: Finding[]): Finding[] {
  return sortedBy(findings, (finding) => [...rankOf(finding), ownerOf(finding)]);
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
    const known = backgroundWords(finding.background ?? {});
    text = [id, title, ...forms, rule, kind, seen, issue, input, finding.schema, ...known, ...paths]
      .join("\n")
      .toLowerCase();
    searchTexts.set(finding, text);
  }
  return text;
}

export const FILTERS = [
  "q",
  "parser",
  "rule",
  "severity",
  "kind",
  "class",
  "status",
  "goal",
] as const;

export type Filters = Pick<Route, (typeof FILTERS)[number]>;

function hasStatus(finding: Finding, status: string): boolean {
  if (status === NEW_OR_REGRESSED) return finding.state !== "known";
  return finding.state === status || finding.status === status;
}

export function filterFindings(findings: Finding[], filters: Filters): Finding[] {
  const { q, parser, rule, severity, kind, class: findingClass, status, goal } = filters;
  const words = searchWords(q);
  return findings.filter(
    (finding) =>
      (!parser || ownerOf(finding) === parser) &&
      (!rule || finding.rule === rule) &&
      (!severity || severityOf(finding) === severity) &&
      (!kind || (kind === ANY_CRASH ? isCrash(finding.kind) : finding.kind === kind)) &&
      (!findingClass || finding.class === findingClass) &&
      (!status || hasStatus(finding, status)) &&
      (!goal || (finding.shows_in ?? []).some((shown) => shown === goal)) &&
      words.every((word) => searchText(finding).includes(word)),
  );
}
