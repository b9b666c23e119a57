import type { ImplSummary, KnownIssueEntry, RunEntry, State, Summary } from "./generated/types";

/** The run on show, and all the others of its suite, newest first. */
export interface Shown {
  summary: Summary;
  runs: RunEntry[];
}

export interface Parser extends ImplSummary {
  name: string;
}

export function isComplete(run: RunEntry): boolean {
  return run.scope === "full" && !run.partial;
}

export function defaultRun(runs: RunEntry[]): RunEntry | undefined {
  return runs.find(isComplete) ?? runs[0];
}

/** Parsers or engines, then witnesses, then planners; each from the best score down. */
export function rankedParsers(summary: Summary): Parser[] {
  const roles = ["parser", "engine", "witness", "planner"];
  return Object.entries(summary.impls)
    .map(([name, parser]) => ({ ...parser, name }))
    .sort(
      (a, b) => roles.indexOf(a.role) - roles.indexOf(b.role) || (b.score ?? 0) - (a.score ?? 0),
    );
}

export function parserNamed(summary: Summary, name: string | undefined): Parser | undefined {
  return rankedParsers(summary).find((parser) => parser.name === name);
}

/** Keys come from URLs and results, where `constructor` is a name like any other. */
export function lookUp<T>(map: Record<string, T> | undefined, key: string): T | undefined {
  return map && Object.hasOwn(map, key) ? map[key] : undefined;
}

export interface StateInRun {
  run: RunEntry;
  state: State | null;
}

/** A known issue's state in each complete run, oldest first. Null where it was not replayed. */
export function statesByRun(issue: KnownIssueEntry, runs: RunEntry[]): StateInRun[] {
  const changes = new Map(issue.changes.map(({ run, state }) => [run, state ?? null]));
  const states: StateInRun[] = [];
  let state: State | null = null;
  for (const run of runs.toReversed()) {
    if (changes.has(run.id)) state = changes.get(run.id) ?? null;
    if (isComplete(run)) states.push({ run, state });
  }
  return states;
}
