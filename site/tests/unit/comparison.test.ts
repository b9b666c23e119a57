import { expect, test } from "vitest";
import {
  compareCases,
  compareParsers,
  compareRuns,
  type Fault,
  type Faults,
  type Side,
} from "../../src/data/comparison";
import type { CorpusFile, Finding, ImplSummary, Verdict } from "../../src/data/generated/types";
import { finding, summaryWith } from "../synthetic";

function side(name: string, findings: Finding[], parser: Partial<ImplSummary> = {}): Side {
  const summary = summaryWith({ [name]: parser });
  const limits = { depth: [], numbers: [] };
  const results = {
    format: 1,
    findings,
    rules: {},
    divergent_cases: {},
    skipped_cases: [],
    limits,
  };
  return { summary, results, parser: { ...(summary.impls[name] as ImplSummary), name } };
}

function groupsOf(faults: Faults): string[] {
  return Object.entries(faults).flatMap(([group, listed]) => (listed as Fault[]).map(() => group));
}

const right: Verdict = { status: "accepted", divergences: [] };

test.each<[string, Partial<Finding>, Verdict, Partial<ImplSummary>]>([
  ["onlyFrom", {}, right, {}],
  ["onlyFrom", {}, { ...right, divergences: ["bad-position"] }, {}],
  [
    "onlyFrom",
    { kind: "crash", gate: "deep-nesting" },
    { status: "rejected", divergences: ["rejects-valid"] },
    {},
  ],
  ["both", {}, { ...right, divergences: ["wrong-tree"] }, {}],
  ["otherwise", {}, { status: "rejected", divergences: ["rejects-valid"] }, {}],
  ["unjudged", {}, { status: "skipped", divergences: [] }, {}],
  ["unjudged", {}, { status: "rejected", divergences: [] }, {}],
  ["unjudged", { gate: "tree" }, right, { gates: ["verdict"] }],
  ["unjudged", { kind: "bad-print", gate: "print" }, right, { gates: ["print"] }],
])(
  "%s: a wrong tree with %j, where the other gives %j and is %j",
  (group, change, beta, parser) => {
    const own = { ...finding("alpha", 2), ...change, verdicts: { reference: right, beta } };
    expect(groupsOf(compareParsers(side("alpha", [own]), side("beta", [], parser)))).toEqual([
      group,
    ]);
  },
);

test("a cause that one side lists as a form of another is in both", () => {
  const whole = finding("alpha", 1);
  const form = { ...finding("alpha", 2), id: whole.forms?.[0]?.id ?? "", forms: [] };
  expect(groupsOf(compareRuns(side("alpha", [whole]), side("alpha", [form])))).toEqual(["both"]);
});

test("a run on the user's files alone shows no fix of what was found elsewhere", () => {
  const [inFiles, elsewhere] = [finding("alpha", 1), { ...finding("alpha", 2), occurrences: [] }];
  const newer = side("alpha", []);
  const summary = { ...newer.summary, corpus: null, generated: 0 };
  expect(compareRuns(side("alpha", [inFiles, elsewhere]), { ...newer, summary })).toMatchObject({
    onlyFrom: [{ finding: inFiles }],
    unjudged: [{ finding: elsewhere }],
  });
});

test("a likeness does not hide that one of two alike findings is gone", () => {
  const [stays, goes] = [
    finding("alpha", 1),
    { ...finding("alpha", 1), id: "alpha-other", forms: [] },
  ];
  const faults = compareRuns(side("alpha", [stays, goes]), side("alpha", [{ ...stays }]));
  expect(faults.onlyFrom).toMatchObject([{ finding: { id: goes.id } }]);
});

test("two that fail as many cases of a rule, but not the same ones, differ on it", () => {
  const corpusOf = (...inputs: string[]): CorpusFile => {
    const cases = inputs.map(
      (input, id) => ({ id: `R/${id}`, input, goal: "executable", expected: "accepted" }) as const,
    );
    return { format: 1, rules: [{ rule: "R", section: "", url: "", cases }] };
  };
  const failing = (id: string, corpus: CorpusFile) => {
    const bug = finding("alpha", 1);
    const { parser, results } = side("alpha", [bug]);
    return { corpus, parser, results: { ...results, divergent_cases: { [id]: [bug.id] } } };
  };
  const before = failing("R/0", corpusOf("{a}", "{b}"));
  expect(compareCases(before, failing("R/1", corpusOf("{a}", "{b}")))).toMatchObject({
    shared: 2,
    rules: [{ onlyFrom: [{ id: "R/0" }], onlyTo: [{ id: "R/1" }] }],
  });
  expect(compareCases(before, failing("R/0", corpusOf("{other}", "{b}")))).toEqual({
    shared: 1,
    rules: [],
  });
});
