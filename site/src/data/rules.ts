import type { ResultsFile, Tally } from "./generated/types";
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

export type Standing = "passes" | "differs" | "bug-elsewhere" | "fails" | "fails-most" | "untested";

export function standingOf(results: ResultsFile, rule: string, caseIds: string[]): Standing {
  const { passed, total } = tallyOf(results, rule);
  if (passed < total) return passed * 2 < total ? "fails-most" : "fails";
  const findings = results.findings.filter((finding) => finding.rule === rule);
  if (findings.some((finding) => finding.class === "bug")) return "bug-elsewhere";
  if (findings.length > 0 || caseIds.some((id) => lookUp(results.divergent_cases, id))) {
    return "differs";
  }
  return total === 0 ? "untested" : "passes";
}
