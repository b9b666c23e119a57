import { expect, test } from "vitest";
import {
  filterFindings,
  findingFor,
  splitById,
  splitByVerdict,
  worstFirst,
  type Filters,
} from "../../src/data/findings";
import type { Finding, RunEntry, RunsFile } from "../../src/data/generated/types";
import { defaultRun, statesByRun } from "../../src/data/runs";
import { finding, knownIssue, synthetic } from "../synthetic";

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
  expect(states.map(({ state }) => state)).toEqual([null, "fixed", "known", "known"]);
});

test.each<[Filters, number[]]>([
  [{}, [0, 1, 2, 3, 4]],
  [{ q: "SELECTION  field2" }, [2]],
  [{ parser: "alph" }, []],
  [{ parser: "alpha", kind: "crashes" }, [3]],
  [{ kind: "accepts-invalid", class: "bug" }, [0]],
  [{ status: "known" }, [0]],
  [{ status: "accepted" }, []],
])("the filters %j keep %j", (filters, kept) => {
  expect(numbers(filterFindings(findings, filters))).toEqual(kept);
});

test("crashes come first, and what is no bug comes last", () => {
  expect(numbers(worstFirst(findings))).toEqual([3, 2, 1, 0, 4]);
});

test("two parsers are compared by input, and two runs by id", () => {
  const { own, shared } = splitByVerdict(findings, { name: "beta", gates: ["verdict"] });
  expect([numbers(own), numbers(shared)]).toEqual([
    [1, 2, 4],
    [0, 3],
  ]);
  expect(splitByVerdict(findings, { name: "constructor", gates: ["verdict"] }).unasked).toEqual(
    findings,
  );
  expect(splitByVerdict(findings, { name: "gamma", gates: [] }).unasked).toEqual(findings);
  expect(numbers(splitById(findings, [finding("alpha", 1)]).own)).toEqual([0, 2, 3, 4]);
});

test("an id that a run lacks leads to the finding with that form or known issue", () => {
  const issues = [{ id: "KI-alpha", findings: ["alpha-old"] }];
  expect(findingFor("alpha-00000002f", findings, issues)).toBe(findings[2]);
  expect(findingFor("alpha-old", findings, issues)).toBe(findings[0]);
  expect(findingFor("alpha-other", findings, issues)).toBeUndefined();
});
