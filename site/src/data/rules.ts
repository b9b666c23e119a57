import type { Finding, FindingKind, ResultsFile, Tally } from "./generated/types";
import { lookUp, type Parser } from "./runs";

/** A rule's must-accept and must-reject cases together. */
export function tallyOf(results: ResultsFile, rule: string): Tally {
  const tally = lookUp(results.rules, rule);
  const halves = tally ? [tally.must_accept, tally.must_reject] : [];
  return {
    passed: halves.reduce((sum, half) => sum + half.passed, 0),
    total: halves.reduce((sum, half) => sum + half.total, 0),
  };
}

export function isOfParsing(kind: FindingKind): boolean {
  return kind !== "bad-print" && kind !== "bad-position";
}

/** As the runner scores: a parser with no printer or positions must not gain by that. */
export function failsACase(finding: Finding): boolean {
  return finding.class === "bug" && isOfParsing(finding.kind);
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

/** How an engine fared under one section of the spec. */
export interface SectionResult {
  standing: Exclude<Standing, "fails-most">;
  tally: Tally;
  /**
   * Those that cite the section. A case is about one section, and its cause may be under another,
   * so where cases fail and nothing cites it, these are all the engine's findings.
   */
  findings: Finding[];
}

export function sectionResult(
  engine: Parser,
  results: ResultsFile,
  section: string,
): SectionResult {
  const tally = lookUp(engine.tally?.rules, section) ?? { passed: 0, total: 0 };
  const cited = results.findings.filter(({ rule }) => rule === section);
  if (cited.length === 0 && tally.passed < tally.total) {
    return { standing: "bug-elsewhere", tally, findings: results.findings };
  }
  const clean = tally.total > 0 ? "passes" : "untested";
  const hasBug = cited.some((finding) => finding.class === "bug");
  const standing = hasBug ? "fails" : cited.length > 0 ? "differs" : clean;
  return { standing, tally, findings: cited };
}
