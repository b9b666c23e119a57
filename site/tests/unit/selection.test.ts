import { expect, test } from "vitest";
import { filterFindings, findingFor, worstFirst, type Filters } from "../../src/data/findings";
import type { Finding, Replay, RunEntry, RunsFile } from "../../src/data/generated/types";
import { casesOf, listIssues, statesByRun } from "../../src/data/issues";
import { defaultRun } from "../../src/data/runs";
import { finding, knownIssue, summaryWith, synthetic } from "../synthetic";

const findings = [0, 1, 2, 3, 4].map((index) => finding("alpha", index));
const numbers = (chosen: Finding[]) => chosen.map((entry) => findings.indexOf(entry));

function runs(...changes: Partial<RunEntry>[]): RunEntry[] {
  const file = synthetic({ runs: changes.length, findings: 7 }).get("runs.json") as RunsFile;
  return file.runs.map((run, age) => ({ ...run, ...changes[age] }));
}

test("the run shown first is the newest complete one, or else the newest", () => {
  expect(defaultRun(runs({ partial: true }, { scope: "filtered" }, {}, {}))?.id).toBe("run-2");
  expect(defaultRun(runs({ scope: "filtered" }, { partial: true }))?.id).toBe("run-0");
});

test("a known issue keeps its state until a run changes it", () => {
  const states = statesByRun(knownIssue("alpha"), runs({}, {}, {}, { partial: true }, {}));
  expect(states.map(({ standing }) => standing)).toEqual([
    "not-replayed",
    "fixed",
    "known",
    "known",
  ]);
});

test.each<[Filters, number[]]>([
  [{}, [0, 1, 2, 3, 4]],
  [{ q: "SELECTION  field2" }, [2]],
  [{ parser: "alph" }, []],
  [{ parser: "alpha", kind: "crashes" }, [3]],
  [{ kind: "accepts-invalid", class: "bug" }, [0]],
  [{ severity: "wrong-answer" }, [2]],
  [{ q: "parse_field" }, [0, 1, 2, 3]],
  [{ status: "known" }, [0]],
  [{ status: "accepted" }, []],
])("the filters %j keep %j", (filters, kept) => {
  expect(numbers(filterFindings(findings, filters))).toEqual(kept);
});

test("crashes come first, and what is no bug comes last", () => {
  expect(numbers(worstFirst(findings))).toEqual([3, 2, 1, 0, 4]);
});

test("of equally bad bugs, one that no composer brings about comes last", () => {
  const contrived = { ...finding("alpha", 3), background: { versions: [], composable: false } };
  const [panic, wrongTree] = [finding("alpha", 7), finding("alpha", 2)];
  expect(worstFirst([wrongTree, contrived, panic])).toEqual([panic, contrived, wrongTree]);
});

test("known issues go by what needs attention, and then by severity", () => {
  const issues = (["bad-position", "panic", "wrong-tree", "timeout"] as const).map((kind) => ({
    ...knownIssue(kind),
    kind,
  }));
  const states = [{ id: "KI-bad-position", state: "regressed" as const }];
  const listed = listIssues(issues, { ...summaryWith({}), known_issues: states }, {});
  expect(listed.map(({ kind }) => kind)).toEqual([
    "bad-position",
    "timeout",
    "panic",
    "wrong-tree",
  ]);
});

test("answers to another number of reproducers are matched with none", () => {
  const replay = { fails: true, status: "panicked" } as const;
  const replaysOf = (...reproducers: Replay[]) => {
    const states = [{ id: "KI-alpha", state: "known" as const, reproducers }];
    const summary = { ...summaryWith({}), known_issues: states };
    return casesOf(knownIssue("alpha"), summary, "reproducers")[0]?.replays;
  };
  expect(replaysOf(replay)).toEqual([replay]);
  expect(replaysOf(replay, replay)).toEqual([]);
});

test("an id that a run lacks leads to the finding with that form or known issue", () => {
  const issues = [{ id: "KI-alpha", findings: ["alpha-old"] }];
  expect(findingFor("alpha-00000002f", findings, issues)).toBe(findings[2]);
  expect(findingFor("alpha-old", findings, issues)).toBe(findings[0]);
  expect(findingFor("alpha-other", findings, issues)).toBeUndefined();
});
