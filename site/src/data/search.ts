import type { Background } from "./generated/types";

/** An entry matches a search if its text, in lower case, holds all of these. */
export function searchWords(search = ""): string[] {
  return search.toLowerCase().split(/\s+/).filter(Boolean);
}

export function backgroundWords({
  effect,
  notes,
  source,
  upstream,
}: Partial<Background>): string[] {
  return [effect, notes, source?.file, source?.function, upstream].map((text) => text ?? "");
}
