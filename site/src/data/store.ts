import { useEffect, useSyncExternalStore } from "react";
import { files, load, type DataFile, type Kind, type Loaded, type Problem } from "./files";
import type { ResultsFile } from "./generated/types";
import { transport } from "./transport";

const requested = new Set<string>();
const settled = new Map<string, Loaded<Kind>>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function request(file: DataFile<Kind>): void {
  if (requested.has(file.path)) return;
  requested.add(file.path);
  void load(file, transport).then((loaded) => {
    settled.set(file.path, loaded);
    for (const listener of listeners) listener();
  });
}

/** Loads each file once for the life of the page. Undefined until all of them have settled. */
export function useFiles<K extends Kind>(wanted: DataFile<K>[]): Loaded<K>[] | undefined {
  useEffect(() => wanted.forEach(request));
  const ready = useSyncExternalStore(subscribe, () => wanted.every((f) => settled.has(f.path)));
  return ready ? wanted.map((file) => settled.get(file.path) as Loaded<K>) : undefined;
}

export function useFile<K extends Kind>(file: DataFile<K> | null): Loaded<K> | undefined {
  return useFiles(file ? [file] : [])?.[0];
}

export interface Results {
  byParser: Map<string, ResultsFile>;
  problems: Problem[];
}

/** Several parsers' results. One damaged file does not hide the others. */
export function useResults(run: string, parsers: string[]): Results | undefined {
  const loaded = useFiles(parsers.map((parser) => files.results(run, parser)));
  if (!loaded) return undefined;
  const results: Results = { byParser: new Map(), problems: [] };
  parsers.forEach((parser, index) => {
    const { data, problem } = loaded[index] ?? {};
    if (data) results.byParser.set(parser, data);
    if (problem) results.problems.push(problem);
  });
  return results;
}
