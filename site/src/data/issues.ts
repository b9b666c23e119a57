// The registry of known issues, as one run sees it.

import type { Route } from "../route/route";
import { weightOf } from "./findings";
import type {
  Input,
  KnownIssueEntry,
  KnownIssueState,
  Replay,
  RunEntry,
  Setting,
  State,
  Summary,
} from "./generated/types";
import { isComplete } from "./runs";
import { backgroundWords, searchWords } from "./search";
import { sortedBy } from "./sorting";
import { suiteOf } from "./suites";
import { NOT_REPLAYED, SEVERITY_NAMES, STATES, type Term } from "./vocabulary";

export type Standing = State | "not-replayed";

export const STANDINGS: Standing[] = [
  "regressed",
  "changed",
  "hidden",
  "known",
  "fixed",
  "not-replayed",
];

export function standingTerm(standing: Standing): Term {
  return standing === "not-replayed" ? NOT_REPLAYED : STATES[standing];
}

/** One for each version of the issue's parser that replayed it. */
export function statesIn(summary: Summary, issue: KnownIssueEntry): KnownIssueState[] {
  return summary.known_issues.filter(({ id }) => id === issue.id);
}

function standingsIn(summary: Summary, issue: KnownIssueEntry): Standing[] {
  const states = statesIn(summary, issue).map(({ state }) => state);
  return states.length > 0 ? states : ["not-replayed"];
}

/** Regressions, then whatever else the registry has wrong, then what is open, then what is mended. */
function urgency(summary: Summary, issue: KnownIssueEntry): number {
  const standings = standingsIn(summary, issue);
  const isAsListed = (standing: Standing): boolean =>
    standing === "not-replayed" || standing === (issue.status === "fixed" ? "fixed" : "known");
  if (standings.includes("regressed")) return 0;
  if (!standings.every(isAsListed)) return 1;
  return issue.status === "fixed" ? 3 : 2;
}

export const ISSUE_FILTERS = ["q", "parser", "severity", "status", "listed"] as const;

export type IssueFilters = Pick<Route, (typeof ISSUE_FILTERS)[number]>;

function searchText(issue: KnownIssueEntry): string {
  const { id, title, parser, expected, seen, findings, reproducers } = issue;
  const inputs = reproducers.map((input) => ("input" in input ? input.input : ""));
  const texts = [id, title, parser, expected, seen, ...findings, ...inputs];
  return [...texts, ...backgroundWords(issue)].join("\n").toLowerCase();
}

/** The issues of the run's suite that match: by urgency, and then the worst first. */
export function listIssues(
  all: KnownIssueEntry[],
  summary: Summary,
  filters: IssueFilters,
): KnownIssueEntry[] {
  const { q, parser, severity, status, listed } = filters;
  const words = searchWords(q);
  const matching = all.filter(
    (issue) =>
      suiteOf(issue) === suiteOf(summary) &&
      (!parser || issue.parser === parser) &&
      (!severity || issue.severity === severity) &&
      (!status || standingsIn(summary, issue).some((standing) => standing === status)) &&
      (!listed || issue.status === listed) &&
      words.every((word) => searchText(issue).includes(word)),
  );
  return sortedBy(matching, ({ kind, ...issue }) => [
    urgency(summary, issue),
    ...(kind ? weightOf({ ...issue, kind }, issue.composable) : [SEVERITY_NAMES.length, 0, 0]),
    issue.id,
  ]);
}

export interface IssueCase {
  input: Input;
  setting?: Setting;
  /** What each version did with it. `version` is absent for the built-in one. */
  replays: (Replay & { version?: string | null })[];
}

/** Answers are matched by place, so a run that had another number of cases gives none. */
export function casesOf(
  issue: KnownIssueEntry,
  summary: Summary,
  part: "reproducers" | "controls",
): IssueCase[] {
  const inputs = issue[part] ?? [];
  const states = statesIn(summary, issue).filter((state) => state[part]?.length === inputs.length);
  return inputs.map((input, index) => ({
    input,
    setting: part === "reproducers" ? issue.settings?.[index] : undefined,
    replays: states.flatMap((state) => {
      const replay = state[part]?.[index];
      return replay ? { ...replay, version: state.impl } : [];
    }),
  }));
}

export interface StateInRun {
  run: RunEntry;
  standing: Standing;
}

/** A known issue's state in each complete run, oldest first. */
export function statesByRun(issue: KnownIssueEntry, runs: RunEntry[]): StateInRun[] {
  const changes = new Map(issue.changes.map(({ run, state }) => [run, state]));
  const states: StateInRun[] = [];
  let standing: Standing = "not-replayed";
  for (const run of runs.toReversed()) {
    if (changes.has(run.id)) standing = changes.get(run.id) ?? "not-replayed";
    if (isComplete(run)) states.push({ run, standing });
  }
  return states;
}
