// What the views' functions must hold on real runs, today's and those of the released format.

import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import {
  caseFailures,
  compareCases,
  compareParsers,
  compareRuns,
  type CorpusSide,
  type Fault,
  type Side,
} from "../../src/data/comparison";
import { files } from "../../src/data/files";
import { allFindings, filterFindings, NEW_OR_REGRESSED, worstFirst } from "../../src/data/findings";
import type { Summary } from "../../src/data/generated/types";
import { listIssues, STANDINGS } from "../../src/data/issues";
import { bugCounts, rankings } from "../../src/data/ranking";
import { sectionResult, tallyOf } from "../../src/data/rules";
import { SEVERITY_OF_KIND } from "../../src/data/vocabulary";
import { gqlconform } from "./hosts";
import { out, read, RUNS, sideOf, sidesOf } from "./stored";

const released = ["results", "four-suites/results"].map((path) =>
  fileURLToPath(new URL(`../../../runner/tests/format-1/${path}`, import.meta.url)),
);
const runs = [out, ...released].flatMap((folder) =>
  read(files.runs(), folder).runs.map(({ id }) => ({
    id,
    folder,
    summary: read(files.summary(id), folder),
  })),
);
const findingsOf = (faults: Fault[]) => faults.flatMap(({ finding, twins }) => [finding, ...twins]);

function withCorpus(summary: Summary, name: string): CorpusSide {
  return { ...sideOf(summary, name), corpus: read(files.corpus(summary.corpus ?? "")) };
}

describe.each(runs)("run $id", ({ summary, folder }) => {
  const sides = sidesOf(summary, folder);
  const findings = allFindings(sides.map(({ results }) => results));
  const pairs = sides.flatMap((a, index) => sides.slice(0, index).map((b): [Side, Side] => [a, b]));

  test("every count is the length of the list behind it", () => {
    const counts = [
      ...sides.flatMap(({ parser }) => bugCounts(parser, summary)),
      ...rankings(summary).flatMap(({ ranked }) => ranked.flatMap(({ counts }) => counts)),
    ];
    for (const { bugs, filters } of counts)
      expect(filterFindings(findings, filters)).toHaveLength(bugs);
    for (const { parser } of sides) {
      const filters = { parser: parser.name, class: "bug", status: NEW_OR_REGRESSED };
      expect(filterFindings(findings, filters)).toHaveLength(parser.new_bugs);
      expect(bugCounts(parser, summary).reduce((sum, { bugs }) => sum + bugs, 0)).toBe(parser.bugs);
    }
    const { issues } = read(files.issues(), folder);
    const byState = STANDINGS.flatMap((status) => listIssues(issues, summary, { status }));
    expect(byState).toHaveLength(listIssues(issues, summary, {}).length);
  });

  test("a comparison is the same either way round, and has each finding once", () => {
    for (const [a, b] of pairs) {
      const [there, back] = [compareParsers(a, b), compareParsers(b, a)];
      expect(back).toEqual({ ...there, onlyFrom: there.onlyTo, onlyTo: there.onlyFrom });
      const listed = findingsOf(Object.values(there).flat() as Fault[]);
      expect(worstFirst(listed)).toEqual(
        worstFirst([...a.results.findings, ...b.results.findings]),
      );
      const left = there.onlyFrom.map(({ finding }) => finding.title);
      expect(there.onlyTo.filter(({ finding }) => left.includes(finding.title))).toEqual([]);
    }
  });

  test("a section whose cases fail has findings to show", () => {
    for (const { parser, results } of sides) {
      for (const [section, { passed, total }] of Object.entries(parser.tally?.rules ?? {})) {
        if (passed < total)
          expect(sectionResult(parser, results, section).findings).not.toEqual([]);
      }
    }
  });
});

test("severities and the order of bugs are the runner's", () => {
  const findings = allFindings(sidesOf(RUNS.latest).map(({ results }) => results));
  for (const { kind, severity } of findings) expect(SEVERITY_OF_KIND[kind]).toBe(severity);
  const folders = ["--out", out, "--known-issues", `${out}/known-issues`];
  const printed = gqlconform("list", "--json", "--run", RUNS.latest.id, ...folders);
  const listed = (JSON.parse(printed) as { findings: { id: string }[] }).findings;
  const bugs = worstFirst(filterFindings(findings, { class: "bug" }));
  expect(bugs.map(({ id }) => id)).toEqual(listed.map(({ id }) => id));
});

test("the failing cases are those that the runner's tally counts", () => {
  const corpus = read(files.corpus(RUNS.latest.corpus ?? ""));
  for (const { parser, results } of sidesOf(RUNS.latest).filter(
    ({ parser }) => parser.score != null,
  )) {
    for (const entry of corpus.rules) {
      const fails = [
        ...caseFailures(
          { corpus: { ...corpus, rules: [entry] }, parser, results },
          parser,
        ).values(),
      ];
      const tally = { passed: fails.filter((failed) => !failed).length, total: fails.length };
      expect(tally, entry.rule).toEqual(tallyOf(results, entry.rule));
    }
  }
});

test("rules are compared on the cases that both were asked, whichever way round", () => {
  const [whole, narrow] = [
    withCorpus(RUNS.latest, "graphql-parser"),
    withCorpus(RUNS.latest, "juniper"),
  ];
  const there = compareCases(whole, narrow);
  const swapped = there.rules.map(({ rule, onlyFrom, onlyTo }) => ({
    rule,
    onlyFrom: onlyTo,
    onlyTo: onlyFrom,
  }));
  expect(compareCases(narrow, whole)).toEqual({ ...there, rules: swapped });
  expect(there.rules.flatMap(({ onlyFrom }) => onlyFrom).map(({ goal }) => goal)).not.toContain(
    "schema",
  );
});

test("a gate that one run left out is no fix", () => {
  const faults = compareRuns(sideOf(RUNS.latest, "juniper"), sideOf(RUNS.filtered, "juniper"));
  expect(findingsOf(faults.onlyFrom).filter(({ gate }) => gate !== "verdict")).toEqual([]);
  expect(findingsOf(faults.unjudged).map(({ kind }) => kind)).toContain("wrong-tree");
  const [whole, filtered] = [
    withCorpus(RUNS.latest, "juniper"),
    withCorpus(RUNS.filtered, "juniper"),
  ];
  expect(compareCases(whole, filtered).rules.map(({ rule }) => rule)).not.toContain("BlockString");
});
