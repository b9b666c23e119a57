import type { ImplSummary, RunEntry } from "../data/generated/types";
import { plain } from "./invisible";

const NUMBER = new Intl.NumberFormat("en");

export function number(value: number): string {
  return NUMBER.format(value);
}

export function count(value: number, one: string, many = `${one}s`): string {
  return `${number(value)} ${value === 1 ? one : many}`;
}

/** Rounded down, as in the terminal, so only a perfect score reads as 100%. */
export function percent(score: number | null | undefined): string {
  if (score == null) return "no score";
  return score >= 1 ? "100%" : `${(Math.floor(score * 1000 + 1e-6) / 10).toFixed(1)}%`;
}

/** A score means little without what it covers: "97.2% of 80 rules". */
export function scoreInWords({ score, scored_rules: rules }: ImplSummary): string {
  return score == null || rules == null
    ? percent(score)
    : `${percent(score)} of ${count(rules, "rule")}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function speed(megabytesPerSecond: number | null | undefined): string {
  if (megabytesPerSecond == null) return "not measured";
  return `${megabytesPerSecond.toFixed(megabytesPerSecond < 10 ? 1 : 0)} MB/s`;
}

/** `2026-03-01 14:05:09`, in UTC. */
export function moment(started: string): string {
  return plain(started.slice(0, 19).replace("T", " "));
}

export function day(started: string): string {
  return plain(started.slice(0, 10));
}

export function runLabel(run: RunEntry): string {
  const scope = run.has_files ? "your files" : run.scope === "filtered" && "filtered";
  const notes = [scope, run.partial && "partial"].filter(Boolean);
  return `${moment(run.started)} UTC${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
}

/** Null for any other scheme, such as `javascript:`. */
export function webUrl(text: string | null | undefined): string | null {
  try {
    const url = new URL(text ?? "");
    return ["http:", "https:"].includes(url.protocol) ? url.href : null;
  } catch {
    return null;
  }
}

/** One word to a POSIX shell, with nothing in it that a terminal would act on. */
export function shellWord(text: string): string {
  if (/^[\w@.+/-][\w@.+/=:,-]*$/.test(text)) return text;
  return `'${text.replace(/\p{C}/gu, "\ufffd").replaceAll("'", String.raw`'\''`)}'`;
}
