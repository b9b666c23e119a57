import * as validators from "virtual:validators";
import type { Files, Suite } from "./generated/types";
import { noteVersion } from "./versions";

/** The version of the results format that this page reads. */
export const FORMAT = 1;

export type Kind = keyof Files;

export interface DataFile<K extends Kind> {
  kind: K;
  /** A URL, relative to the page. */
  path: string;
}

export interface Problem {
  cause: "missing" | "unreachable" | "damaged" | "newer";
  path: string;
  detail?: string;
}

export type Loaded<K extends Kind> =
  { data: Files[K]; problem?: undefined } | { data?: undefined; problem: Problem };

/** Gives a file's text, or null if there is no such file. */
export type Transport = (path: string) => Promise<string | null>;

function file<K extends Kind>(kind: K, ...segments: string[]): DataFile<K> {
  const encoded = segments.map((segment) => encodeURIComponent(segment.toWellFormed()));
  return { kind, path: `data/${encoded.join("/")}.json` };
}

export const files = {
  runs: () => file("runs", "runs"),
  issues: () => file("issues", "known-issues"),
  history: (parser: string, suite: Suite = "parse") =>
    file("history", "history", ...(suite === "parse" ? [] : [suite]), parser),
  corpus: (hash: string) => file("corpus", "corpus", hash),
  summary: (run: string) => file("summary", "runs", run, "summary"),
  results: (run: string, parser: string) => file("results", "runs", run, "results", parser),
};

/** Never rejects: whatever goes wrong comes back as a problem. */
export async function load<K extends Kind>(
  file: DataFile<K>,
  transport: Transport,
): Promise<Loaded<K>> {
  try {
    const text = await transport(file.path);
    return text === null ? { problem: { cause: "missing", path: file.path } } : decode(file, text);
  } catch (error) {
    return { problem: { cause: "unreachable", path: file.path, detail: messageOf(error) } };
  }
}

export function decode<K extends Kind>({ kind, path }: DataFile<K>, text: string): Loaded<K> {
  const damaged = (detail: string): Loaded<K> => ({ problem: { cause: "damaged", path, detail } });
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    return damaged(`it is not JSON (${messageOf(error)})`);
  }
  // The version comes first, as a newer file may have any shape.
  const format = typeof data === "object" && data !== null && "format" in data && data.format;
  if (typeof format === "number" && format > FORMAT) {
    return { problem: { cause: "newer", path, detail: String(format) } };
  }
  if (format !== FORMAT) return damaged("it names no known format");
  const validate: (typeof validators)[Kind] = validators[kind];
  if (validate(data)) {
    if (kind === "results") noteVersion(path, data as Files["results"]);
    return { data: data as Files[K] };
  }
  const [error] = validate.errors ?? [];
  return damaged(`${error?.instancePath || "the file"} ${error?.message ?? "is not valid"}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
