// Made-up results, for what a real run can't give: a year of history, and hostile text in each field.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type * as Data from "../src/data/generated/types.ts";

/** By path under `data/`. A string is written as it is. */
export type Folder = Map<string, Data.Files[keyof Data.Files] | string>;

export const PARSERS = ["alpha", "beta", "gamma", "delta", "epsilon", "witness-1", "witness-2"];
const KINDS: Data.FindingKind[] = ["accepts-invalid", "rejects-valid", "wrong-tree", "panic"];
const RULES = Array.from({ length: 83 }, (_, index) => `Rule${index}`);

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const idOf = (parser: string, index: number): string =>
  `${parser}-${index.toString(16).padStart(8, "0")}`;

const BACKGROUND: Data.Background = {
  effect: "A server drops the field.",
  source: { file: "src/field.rs", function: "parse_field", line: 7 },
  notes: "It never looks at the alias.",
  upstream: "https://example.com/issues/1",
  versions: ["0.9.0", "1.0.0"],
};

export function finding(parser: string, index: number): Data.Finding {
  const kind = KINDS[index % KINDS.length] ?? "panic";
  const verdict = (name: string): [string, Data.Verdict] => [
    name,
    {
      status: "rejected",
      message: `Unexpected token at 1:${index}, expected a name`,
      divergences: name === parser || (name === "beta" && index % 3 === 0) ? [kind] : [],
    },
  ];
  return {
    id: idOf(parser, index),
    title: `Goes wrong on \`field${index}\` in a selection set`,
    kind,
    class: index % 5 === 4 && kind !== "panic" ? "edition" : "bug",
    rule: RULES[index % RULES.length] ?? "",
    spec_url: "https://spec.graphql.org/September2025/#Field",
    gate: "verdict",
    count: index + 1,
    input: `{field${index}(a: "b")}`,
    mark: { start: 1, end: 6 },
    goal: "executable",
    status: "rejected",
    expected: "accepted",
    seen: "rejected with `Unexpected token`",
    diff: kind === "wrong-tree" ? '@@ -1,2 +1,2 @@\n {\n-  "value": "b"\n+  "value": ""\n' : null,
    confirmed_by: ["witness-1"],
    known_issue: index === 0 ? `KI-${parser}` : null,
    ...(index < 4 && {
      background: BACKGROUND,
      evidence: [{ label: "Subgraph a", language: "graphql", text: "type Query { a: Int }" }],
    }),
    state: index === 0 ? "known" : "new",
    occurrences: [{ path: "queries/a.graphql", line: 3 }],
    forms: [{ id: `${idOf(parser, index)}f`, title: "Goes wrong on an alias", input: "{a:b}" }],
    verdicts: Object.fromEntries(["reference", ...PARSERS].map(verdict)),
    report: `# Report ${index}\n\n${"A line of the report that a maintainer would read.\n".repeat(18)}`,
  };
}

function results(parser: string, findings: number): Data.ResultsFile {
  const tally = (index: number): Data.RuleTally => ({
    must_accept: { passed: index < findings ? 5 : 6, total: 6 },
    must_reject: { passed: 5, total: 5 },
  });
  return {
    format: 1,
    findings: range(findings).map((index) => finding(parser, index)),
    rules: Object.fromEntries(RULES.map((rule, index) => [rule, tally(index)])),
    divergent_cases: Object.fromEntries(
      RULES.slice(0, findings).map((rule, index) => [`${rule}/case-0`, [idOf(parser, index)]]),
    ),
    skipped_cases: [],
    limits: {
      depth: [{ construct: "lists", deepest: 1800, beyond: "crashed" }],
      numbers: [{ name: "largest integer", last_exact: "9223372036854775807", beyond: "rejected" }],
    },
  };
}

function totals(parser: string, { findings }: Data.ResultsFile): Data.ImplSummary {
  const bugs = findings.filter((entry) => entry.class === "bug");
  const ofKind = (kind: string): number => bugs.filter((bug) => bug.kind === kind).length;
  return {
    version: "1.0.0",
    role: parser.startsWith("witness") ? "witness" : "parser",
    repository: "https://example.com/repository",
    goals: ["executable", "schema"],
    gates: ["no-panic", "verdict", "tree"],
    losses: ["The order of an object's keys"],
    score: 1 - Math.min(findings.length, RULES.length) / RULES.length / 11,
    statuses: { accepted: 1 },
    bugs: bugs.length,
    crashes: ofKind("panic"),
    new_bugs: bugs.length - 1,
    bugs_by_kind: Object.fromEntries(KINDS.map((kind) => [kind, ofKind(kind)])),
    findings_by_class: { bug: bugs.length },
    since_previous: {
      appeared: findings.slice(-1).map(({ id, title }) => ({ id, title, class: "bug" })),
      fixed: [],
    },
    megabytes_per_second: 20 + parser.length * 9,
    files: {
      ...{ agreed: 5, wrongly_rejected: 1, wrongly_accepted: 0, misread: 0, died: 0, capped: 0 },
      without_a_finding: { count: 0, listed: [] },
      not_judged: { "it has no entry point": 1 },
    },
  };
}

const REMARKS = { count: 2, listed: [{ path: "queries/a.graphql", line: 9, message: "is wrong" }] };
const FILES: Data.FilesAccount = {
  files: 1,
  documents: 7,
  distinct: 6,
  with_made_up_variables: 0,
  invalid: REMARKS,
  passed_over: [{ reason: "could not be read", may_be_graphql: true, ...REMARKS }],
  caps: [],
};

/** Only the two newest runs get files of their own. The older of them lacks one finding a parser. */
export function synthetic(size: { runs: number; findings: number }): Folder {
  const folder: Folder = new Map();
  const runs = range(size.runs).map((age): Data.RunEntry => ({
    id: `run-${age}`,
    started: new Date(Date.UTC(2026, 11, 31 - age)).toISOString(),
    seed: age,
    edition: "September2025",
    cases: 100_000,
    seconds: 30,
    scope: "full",
    partial: false,
  }));
  folder.set("runs.json", { format: 1, runs });
  runs.slice(0, 2).forEach((run, age) => {
    const impls = PARSERS.map((parser, index) => {
      const file = results(parser, Math.floor((size.findings + index) / PARSERS.length) - age);
      folder.set(`runs/${run.id}/results/${parser}.json`, file);
      return [parser, totals(parser, file)] as const;
    });
    folder.set(`runs/${run.id}/summary.json`, {
      format: 1,
      ...run,
      tool: "0.1.0",
      reference: "reference",
      generated: 99_000,
      excluded: 0,
      witnesses: ["witness-1", "witness-2"],
      corpus: "0",
      previous: runs[age + 1]?.id,
      harness_faults: [],
      known_issues: PARSERS.map((parser) => ({ id: `KI-${parser}`, state: "known" })),
      files: FILES,
      impls: Object.fromEntries(impls),
    });
  });
  for (const parser of PARSERS) {
    const points = runs.map(({ id, started, edition }, age) => ({
      run: id,
      started,
      edition,
      version: `0.${100 - Math.ceil(age / 40)}.0`,
      score: 0.99 - Math.ceil(age / 40) / 100,
      bugs: 10 + Math.ceil(age / 40) + (age % 3),
      crashes: 1,
      appeared: [idOf(parser, age)],
      disappeared: [],
    }));
    folder.set(`history/${parser}.json`, { format: 1, impl: parser, runs: points });
  }
  folder.set("corpus/0.json", { format: 1, rules: RULES.map(ruleEntry) });
  folder.set("known-issues.json", { format: 1, issues: PARSERS.map(knownIssue) });
  return folder;
}

/** A run of just these parsers, each like a made-up one but for the fields given. */
export function summaryWith(parsers: Record<string, Partial<Data.ImplSummary>>): Data.Summary {
  const summary = synthetic({ runs: 1, findings: 7 }).get(
    "runs/run-0/summary.json",
  ) as Data.Summary;
  const impls = Object.entries(parsers).map(
    ([name, fields]) => [name, { ...totals(name, results(name, 1)), ...fields }] as const,
  );
  return { ...summary, impls: Object.fromEntries(impls) };
}

function ruleEntry(rule: string, index: number): Data.RuleEntry {
  const cases = range(11).map((number): Data.CaseEntry => ({
    id: `${rule}/case-${number}`,
    input: `{a${number}}`,
    goal: "executable",
    expected: number < 6 ? "accepted" : "rejected",
  }));
  return { rule, section: `Section ${index >> 3}`, url: "https://spec.graphql.org/", cases };
}

export function knownIssue(parser: string): Data.KnownIssueEntry {
  return {
    id: `KI-${parser}`,
    title: "Goes wrong on `field0`",
    parser,
    ...BACKGROUND,
    status: "open",
    expected: "rejected",
    seen: "accepted",
    findings: [idOf(parser, 0)],
    reproducers: [{ input: "{field0}" }],
    changes: [
      { run: "run-1", state: "known" },
      { run: "run-2", state: "fixed" },
    ],
  };
}

export function writeFolder(folder: Folder, out: string): void {
  for (const [name, content] of folder) {
    const path = join(out, "data", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  }
}
