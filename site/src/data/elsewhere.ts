// An id names no suite, so a link to a finding may open on a run that lacks it.

import { files } from "./files";
import { findingFor, parserOf } from "./findings";
import type { KnownIssueEntry, RunEntry } from "./generated/types";
import { defaultRun } from "./runs";
import { useFile, useFiles } from "./store";
import { SUITE_NAMES, suiteOf } from "./suites";
import { crateOf } from "./versions";

export interface Sighting {
  run: RunEntry;
  parser: string;
}

/** The run that each suite opens on, and then each suite's newest. */
function likelyRuns(runs: RunEntry[]): RunEntry[] {
  const bySuite = SUITE_NAMES.map((suite) => runs.filter((run) => suiteOf(run) === suite));
  const likely = [...bySuite.map(defaultRun), ...bySuite.map(([newest]) => newest)];
  return [...new Set(likely)].filter((run) => run !== undefined);
}

/** Where the finding is, among the likely runs. Undefined until they have loaded. */
export function useSightings(
  id: string,
  issues: KnownIssueEntry[] | undefined,
): Sighting[] | undefined {
  const runs = likelyRuns(useFile(files.runs())?.data?.runs ?? []);
  const summaries = useFiles(runs.map((run) => files.summary(run.id)));
  const candidates = runs.flatMap((run, index) =>
    Object.keys(summaries?.[index]?.data?.impls ?? {})
      .filter((parser) => crateOf(parser) === parserOf(id))
      .map((parser) => ({ run, parser })),
  );
  const results = useFiles(candidates.map(({ run, parser }) => files.results(run.id, parser)));
  if (!summaries || !results) return undefined;
  return candidates.filter((_, index) =>
    findingFor(id, results[index]?.data?.findings ?? [], issues),
  );
}
