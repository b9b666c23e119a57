// What differs between two parsers of one run, or between two runs of one parser.

import { parserOf, worstFirst } from "./findings";
import type {
  CaseEntry,
  CorpusFile,
  Finding,
  ResultsFile,
  RunEntry,
  Summary,
} from "./generated/types";
import { judgementOn, whyBlind } from "./judgement";
import { doubtAbout, givesNoTreeOf } from "./ranking";
import { failsACase, isOfParsing } from "./rules";
import { isNarrow, lookUp, type Parser } from "./runs";
import { suiteOf } from "./suites";
import { EDITIONS, KINDS } from "./vocabulary";

/** One parser in one run. */
export interface Side {
  parser: Parser;
  summary: Summary;
  results: ResultsFile;
}

/** One cause, however many findings the two sides have of it. */
export interface Fault {
  /** The one that stands for it. */
  finding: Finding;
  /** The rest. */
  twins: Finding[];
  /** What the side with no finding of it does. */
  remark?: string;
}

/** Each finding of either side is in exactly one fault. */
export interface Faults {
  onlyFrom: Fault[];
  onlyTo: Fault[];
  both: Fault[];
  /** The other side is wrong on the same input, in another way. */
  otherwise: Fault[];
  /** The other side could not have shown it. */
  unjudged: Fault[];
}

/** The part of an id after the parser's name depends on the cause alone. */
function causeKeys({ id, class: findingClass, forms = [] }: Finding): string[] {
  const cause = (id: string): string => id.slice(parserOf(id).length);
  const ids = [id, ...forms.map((form) => form.id)];
  return [cause(id), ...ids.map((id) => `${findingClass} ${cause(id)}`)];
}

/** A panic's id holds its place in the source, so one fault has another id in each crate. */
function likenessKeys(finding: Finding): string[] {
  const input = "input" in finding ? finding.input : finding.input_base64;
  const { kind, title, schema, variables } = finding;
  return [[title], [input, schema, variables]].map((key) =>
    JSON.stringify([finding.class, kind, key]),
  );
}

/** The sets of findings that keys join across the two sides. */
function joined(
  from: Finding[],
  to: Finding[],
  keysOf: (finding: Finding) => string[],
): Finding[][] {
  const byKey = new Map<string, Finding[]>();
  for (const finding of to) {
    for (const key of keysOf(finding)) byKey.set(key, [...(byKey.get(key) ?? []), finding]);
  }
  const sets = new Map<Finding, Finding[]>();
  for (const finding of from) {
    const matches = keysOf(finding).flatMap((key) => byKey.get(key) ?? []);
    if (matches.length === 0) continue;
    const set = [...new Set([finding, ...matches.flatMap((match) => sets.get(match) ?? match)])];
    for (const member of set) sets.set(member, set);
  }
  return [...new Set(sets.values())];
}

type Placement = { group: "only" | "both" | "otherwise" | "unjudged"; remark?: string };

function sortFaults(
  from: Side,
  to: Side,
  place: (finding: Finding, other: Side) => Placement,
  order: (twins: Finding[]) => Finding[],
): Faults {
  const without = (sets: Finding[][], { results }: Side): Finding[] => {
    const taken = new Set(sets.flat());
    return results.findings.filter((finding) => !taken.has(finding));
  };
  const byCause = joined(from.results.findings, to.results.findings, causeKeys);
  const sets = [...byCause, ...joined(without(byCause, from), without(byCause, to), likenessKeys)];

  const placed = new Map<Finding, [keyof Faults, Fault]>();
  for (const [finding, ...twins] of sets.map(order)) {
    if (finding) placed.set(finding, ["both", { finding, twins }]);
  }
  for (const [side, other, only] of [
    [from, to, "onlyFrom"],
    [to, from, "onlyTo"],
  ] as const) {
    for (const finding of without(sets, side)) {
      const { group, remark } = place(finding, other);
      placed.set(finding, [group === "only" ? only : group, { finding, twins: [], remark }]);
    }
  }
  const faults: Faults = { onlyFrom: [], onlyTo: [], both: [], otherwise: [], unjudged: [] };
  for (const finding of worstFirst([...placed.keys()])) {
    const entry = placed.get(finding);
    if (entry) faults[entry[0]].push(entry[1]);
  }
  return faults;
}

/** To refuse a near miss is no merit in a parser that takes nothing under that rule. */
function refusesTheWholeRule(finding: Finding, { results }: Side): boolean {
  const valid = lookUp(results.rules, finding.rule)?.must_accept;
  return finding.kind === "accepts-invalid" && valid?.passed === 0 && valid.total > 0;
}

function placeByAnswer(finding: Finding, other: Side): Placement {
  const { parser } = other;
  const judgement = judgementOn(finding, parser);
  if (judgement.is === "limit") {
    return { group: "only", remark: `${parser.name} gives an error at that depth.` };
  }
  const kinds = judgement.is === "wrong" ? judgement.kinds : [];
  const labels = kinds.map((kind) => KINDS[kind].label).join(", ");
  const remark = labels ? `${parser.name} differs on this input too: ${labels}.` : undefined;
  if (kinds.includes(finding.kind)) return { group: "both", remark };
  // A wrong print or position comes after a parse that was right.
  if (kinds.some(isOfParsing)) return { group: "otherwise", remark };
  const why = refusesTheWholeRule(finding, other)
    ? `it passes no valid case of ${finding.rule}`
    : undefined;
  const blind = whyBlind(finding, parser) ?? why;
  if (blind) return { group: "unjudged", remark: `${parser.name} was not judged: ${blind}.` };
  return { group: "only", remark };
}

/** In one run each parser has answered the other's inputs. Swapping the sides swaps the result. */
export function compareParsers(from: Side, to: Side): Faults {
  return sortFaults(from, to, placeByAnswer, worstFirst);
}

/** Why a run could not have shown this finding of another run, if so. */
function whyNotInRun(
  { gate, occurrences }: Finding,
  { parser, summary }: Side,
): string | undefined {
  if (!parser.gates.includes(gate)) return `it was not held to the ${gate} gate`;
  if (summary.files && isNarrow(summary) && occurrences.length === 0) {
    return "it was given your files, and no generated input";
  }
  return doubtAbout(parser, summary);
}

/** Across runs there are only the findings to go by. The newer run's stand for what both have. */
export function compareRuns(older: Side, newer: Side): Faults {
  const place = (finding: Finding, other: Side): Placement => {
    const why = whyNotInRun(finding, other);
    return why
      ? { group: "unjudged", remark: `Not judged in the other run: ${why}.` }
      : { group: "only" };
  };
  const isNewer = (finding: Finding): boolean => newer.results.findings.includes(finding);
  return sortFaults(older, newer, place, (twins) => [
    ...worstFirst(twins.filter(isNewer)),
    ...twins.filter((finding) => !isNewer(finding)),
  ]);
}

/** One side of a comparison, with the corpus of its run. */
export type CorpusSide = Pick<Side, "parser" | "results"> & { corpus: CorpusFile };

/**
 * Whether one side fails each corpus case that it was asked. A case is left out if it fails only in
 * ways that the other could not have shown.
 */
export function caseFailures({ corpus, results }: CorpusSide, other: Parser): Map<string, boolean> {
  const failing = new Map(results.findings.filter(failsACase).map((it) => [it.id, it]));
  const skipped = new Set(results.skipped_cases);
  const failures = new Map<string, boolean>();
  for (const testCase of corpus.rules.flatMap((rule) => rule.cases)) {
    const ids = lookUp(results.divergent_cases, testCase.id) ?? [];
    const shown = ids.flatMap((id) => failing.get(id) ?? []);
    const isFair = ({ gate, kind }: Finding): boolean =>
      other.gates.includes(gate) && !(kind === "wrong-tree" && givesNoTreeOf(other, testCase.goal));
    if (skipped.has(testCase.id) || (shown.length > 0 && !shown.some(isFair))) continue;
    failures.set(caseKey(testCase), shown.length > 0);
  }
  return failures;
}

/** An id may outlast its input. */
function caseKey(testCase: CaseEntry): string {
  const input = "input" in testCase ? testCase.input : testCase.input_base64;
  return JSON.stringify([testCase.id, testCase.goal, testCase.expected, input]);
}

export interface CaseComparison {
  /** How many cases both sides were judged on. */
  shared: number;
  /** The rules with such a case that only one side fails. */
  rules: { rule: string; onlyFrom: CaseEntry[]; onlyTo: CaseEntry[] }[];
}

export function compareCases(from: CorpusSide, to: CorpusSide): CaseComparison {
  const [before, after] = [caseFailures(from, to.parser), caseFailures(to, from.parser)];
  const only = (cases: CaseEntry[], fails: typeof before, passes: typeof before): CaseEntry[] =>
    cases.filter((it) => fails.get(caseKey(it)) && passes.get(caseKey(it)) === false);
  const rules = to.corpus.rules.map(({ rule, cases }) => ({
    rule,
    onlyFrom: only(cases, before, after),
    onlyTo: only(cases, after, before),
  }));
  return {
    shared: [...before.keys()].filter((key) => after.has(key)).length,
    rules: rules.filter(({ onlyFrom, onlyTo }) => onlyFrom.length + onlyTo.length > 0),
  };
}

/** `runs` are newest first. */
export function olderFirst(a: RunEntry, b: RunEntry, runs: RunEntry[]): [RunEntry, RunEntry] {
  return runs.indexOf(a) > runs.indexOf(b) ? [a, b] : [b, a];
}

/** What else than the parser may account for a change between two runs. */
export function differencesBetween(older: Summary, newer: Summary): string[] {
  const alone = (run: Summary, other: Summary, which: string): string | false => {
    const names = Object.keys(run.impls).filter((name) => !lookUp(other.impls, name));
    return names.length > 0 && `only the ${which} has ${names.join(", ")}`;
  };
  const parsers = [alone(older, newer, "older"), alone(newer, older, "newer")].filter(Boolean);
  const either = (holds: (run: Summary) => unknown): boolean => [older, newer].some(holds);
  return [
    older.edition !== newer.edition &&
      `The edition differs: ${EDITIONS[older.edition]}, then ${EDITIONS[newer.edition]}.`,
    parsers.length > 0 &&
      `The ${suiteOf(newer) === "parse" ? "parsers" : "engines"} differ: ${parsers.join("; ")}.`,
    older.reference !== newer.reference &&
      `The judge differs: ${older.reference}, then ${newer.reference}.`,
    older.corpus !== newer.corpus &&
      (older.corpus && newer.corpus ? "The corpus differs." : "Only one took the corpus."),
    older.keys !== newer.keys &&
      "Ids were made in another way, so one fault may be listed as gone and as new.",
    either((run) => run.scope === "filtered") && "A filtered run may leave out cases and gates.",
    either((run) => run.partial || run.no_time_for?.length) && "A run was cut short.",
  ].filter((difference) => difference !== false);
}
