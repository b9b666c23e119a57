// The shared runs' files, as the page would load them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import type { Side } from "../../src/data/comparison";
import { decode, files, type DataFile, type Kind } from "../../src/data/files";
import type { Files, Summary } from "../../src/data/generated/types";

export const out = inject("out");

export function read<K extends Kind>(file: DataFile<K>, folder = out): Files[K] {
  const { data, problem } = decode(
    file,
    readFileSync(join(folder, decodeURIComponent(file.path)), "utf8"),
  );
  if (!data) throw new Error(JSON.stringify(problem));
  return data;
}

function withSeed(seed: number): Summary {
  const run = read(files.runs()).runs.find((entry) => entry.seed === seed);
  return read(files.summary(run?.id ?? ""));
}

/** By the seeds in `runs.ts`. */
export const RUNS = {
  first: withSeed(1),
  latest: withSeed(2),
  filtered: withSeed(3),
  validate: withSeed(4),
  execute: withSeed(5),
};

export function sideOf(summary: Summary, name: string, folder = out): Side {
  const parser = summary.impls[name];
  if (!parser) throw new Error(`the run has no ${name}`);
  return {
    summary,
    parser: { ...parser, name },
    results: read(files.results(summary.id, name), folder),
  };
}

export function sidesOf(summary: Summary, folder = out): Side[] {
  return Object.keys(summary.impls).map((name) => sideOf(summary, name, folder));
}
