import type { Finding, ResultsFile, Tally } from "./generated/types";
import { lookUp } from "./runs";

/** A rule's must-accept and must-reject cases together. */
export function tallyOf(results: ResultsFile, rule: string): Tally {
  const tally = lookUp(results.rules, rule);
  const halves = tally ? [tally.must_accept, tally.must_reject] : [];
  return {
    passed: halves.reduce((sum, half) => sum + half.passed, 0),
    total: halves.reduce((sum, half) => sum + half.total, 0),
  };
}

/** As the runner scores: a parser with no printer or positions must not gain by that. */
export function failsACase(finding: Finding): boolean {
  return finding.class === "bug" && !["bad-print", "bad-position"].includes(finding.kind);
}

export type Standing = "passes" | "differs" | "bug-elsewhere" | "fails" | "fails-most" | "untested";

export function standingOf(results: ResultsFile, rule: string, caseIds: string[]): Standing {
  const { passed, total } = tallyOf(results, rule);
  if (passed < total) return passed * 2 < total ? "fails-most" : "fails";
  const shown = new Set(caseIds.flatMap((id) => lookUp(results.divergent_cases, id) ?? []));
  const cited = results.findings.filter((finding) => finding.rule === rule);
  if (cited.some((finding) => finding.class === "bug")) return "bug-elsewhere";
  const excused = (finding: Finding): boolean => finding.class !== "bug" && shown.has(finding.id);
  if (cited.length > 0 || results.findings.some(excused)) return "differs";
  return total === 0 ? "untested" : "passes";
}
