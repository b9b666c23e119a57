import { expect, test } from "vitest";
import type { ImplSummary, RunEntry } from "../../src/data/generated/types";
import { bugCounts, doubtAbout, rankedParsers, rankings } from "../../src/data/ranking";
import { baselineOf } from "../../src/data/runs";
import { summaryWith } from "../synthetic";

function inOperations(bugs: Record<string, number>): Partial<ImplSummary> {
  return { bugs_by_severity: bugs, bugs_by_goal: { executable: bugs } };
}

test("one crash outweighs any number of lesser bugs, and equals share a rank", () => {
  const summary = summaryWith({
    crashes: inOperations({ crash: 1 }),
    errs: inOperations({ "wrong-answer": 9 }),
    lax: inOperations({ "accepts-invalid": 30 }),
    clean: inOperations({}),
    planner: { ...inOperations({}), role: "planner" },
    skipped: { ...inOperations({}), statuses: { skipped: 5 } },
    unplaced: { bugs_by_severity: { crash: 1 }, bugs_by_goal: { executable: {} } },
  });
  const [operations] = rankings(summary);
  const ranks = operations?.ranked.map(({ parser, rank }) => `${rank} ${parser.name}`);
  expect(ranks).toEqual(["1 clean", "1 lax", "3 errs", "4 crashes"]);
  expect(operations?.unranked.map(({ parser }) => parser.name)).toEqual(["unplaced", "skipped"]);
  expect(rankings({ ...summary, corpus: null, generated: 0 })).toEqual([]);
});

const tally = { excluded: 0, rules: {} };

test.each<[Partial<ImplSummary>, RegExp]>([
  [{ statuses: {} }, /no input/],
  [{ statuses: { skipped: 3 } }, /no input/],
  [{ statuses: { accepted: 18, skipped: 1 }, unanswered: 1 }, /failed on 1 of 19/],
  [{ statuses: { rejected: 9 }, tally }, /accepted no case/],
])("%j is not judged", (parser, why) => {
  const summary = summaryWith({ alpha: { ...parser, bugs_by_kind: {} } });
  for (const alpha of rankedParsers(summary)) {
    expect(doubtAbout(alpha, summary)).toMatch(why);
    expect(bugCounts(alpha, summary).filter(({ isJudged }) => isJudged)).toEqual([]);
  }
});

test("only a first full run is called one", () => {
  const summary = { ...summaryWith({}), previous: null };
  const runs: RunEntry[] = [summary, { ...summary, id: "run-1" }];
  const why = (change: object) =>
    JSON.stringify(baselineOf({ summary: { ...summary, ...change }, runs }));
  expect(why({})).toContain("first full run");
  expect(why({ scope: "filtered" })).toMatch(/A filtered run.*run-1/);
  expect(why({ partial: true, previous: "run-1" })).toContain("interrupted");
});
