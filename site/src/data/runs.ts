import type { ImplSummary, RunEntry, Summary } from "./generated/types";
import { crateOf } from "./versions";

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

/** With neither the corpus nor generated cases, a run says nothing of inputs but its own few. */
export function isNarrow({ corpus, generated }: Summary): boolean {
  return !corpus && generated === 0;
}

export function defaultRun(runs: RunEntry[]): RunEntry | undefined {
  return runs.find(isComplete) ?? runs[0];
}

export function parserNamed(summary: Summary, name: string | undefined): Parser | undefined {
  const parser = lookUp(summary.impls, name ?? "");
  return parser && name !== undefined ? { ...parser, name } : undefined;
}

/** The parser of that name, or else another version of its crate. */
export function counterpart(summary: Summary, name: string): Parser | undefined {
  const other = Object.keys(summary.impls).find((it) => crateOf(it) === crateOf(name));
  return parserNamed(summary, name) ?? parserNamed(summary, other);
}

/** The runs before this one, newest first. */
export function runsBefore({ id }: { id: string }, runs: RunEntry[]): RunEntry[] {
  return runs.slice(runs.findIndex((run) => run.id === id) + 1);
}

export type Baseline =
  /** `run` is absent once it has been pruned. */
  | { is: "previous"; run: RunEntry | undefined }
  /** `nearest` is the full run to set it beside by hand. */
  | { is: "none"; why: string; nearest: RunEntry | undefined };

/** What a run's new and fixed findings are counted against. */
export function baselineOf({ summary, runs }: Shown): Baseline {
  if (summary.previous && !summary.partial) {
    return { is: "previous", run: runs.find(({ id }) => id === summary.previous) };
  }
  const why = summary.partial
    ? "An interrupted run is compared with no other."
    : summary.scope === "filtered"
      ? "A filtered run is compared with no other, as it took other cases."
      : "This is the first full run of its suite, so there is none to compare it with.";
  const others = [...runsBefore(summary, runs), ...runs].filter(({ id }) => id !== summary.id);
  return { is: "none", why, nearest: others.find(isComplete) };
}

/** Keys come from URLs and results, where `constructor` is a name like any other. */
export function lookUp<T>(map: Record<string, T> | undefined, key: string): T | undefined {
  return map && Object.hasOwn(map, key) ? map[key] : undefined;
}
