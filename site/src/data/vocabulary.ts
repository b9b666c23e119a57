// What the page calls each value of the results' enums, in the order in which it lists them.

import type { Class, Edition, FindingKind, Goal, State, Status } from "./generated/types";

export type Tone = "good" | "bad" | "severe" | "warn" | "info" | "plain";

export interface Term {
  label: string;
  tone: Tone;
  /** Says what the colour says. */
  glyph?: string;
  meaning?: string;
}

function term(label: string, tone: Tone, meaning?: string, glyph?: string): Term {
  return { label, tone, meaning, glyph };
}

export const KINDS: Record<FindingKind, Term> = {
  crash: term("crash", "severe", "The process dies, as on a stack overflow."),
  "out-of-memory": term("out of memory", "severe", "It runs past the memory cap."),
  timeout: term("timeout", "severe", "It does not return in time."),
  panic: term("panic", "severe", "It panics."),
  superlinear: term("superlinear", "plain", "Its time or memory grows faster than the input."),
  "wrong-tree": term("wrong tree", "plain", "It accepts the input, but reads something else."),
  "wrong-response": term(
    "wrong response",
    "plain",
    "It runs the operation, but gives another response.",
  ),
  "rejects-valid": term("rejects valid", "plain", "It refuses what the spec allows."),
  "accepts-invalid": term("accepts invalid", "plain", "It takes what the spec forbids."),
  "bad-print": term("bad print", "plain", "What it prints is invalid, or means something else."),
  "bad-position": term("bad position", "plain", "A position that it reports is wrong."),
  nondeterministic: term("nondeterministic", "plain", "The same input gets different answers."),
};

export const CLASSES: Record<Class, Term> = {
  bug: term("bug", "bad", "Wrong in every edition of the spec. It counts against the parser."),
  edition: term("edition", "info", "Right in another edition of the spec, so it does not count."),
  limit: term("limit", "info", "A clean error at a limit of depth or range. It does not count."),
  "early-validation": term(
    "early validation",
    "info",
    "Valid syntax that validation would reject anyway, so it does not count.",
  ),
  disputed: term("disputed", "warn", "graphql-js sides with the parser, so it does not count."),
};

export const STATES: Record<State, Term> = {
  new: term("new", "plain", "No known issue covers it.", "+"),
  known: term("known", "warn", "It is a known issue, and still fails.", "●"),
  regressed: term("regressed", "bad", "It is listed as fixed, and fails again.", "▲"),
  fixed: term("fixed", "good", "Its reproducers get the right answer.", "✓"),
  changed: term("changed", "warn", "The answer is still wrong, but in another way.", "~"),
  hidden: term("hidden", "info", "Another fault comes first, so there is no telling.", "?"),
};

export const NOT_REPLAYED = term("not replayed", "plain", "The run did not try it.", "–");

export const STATUSES: Record<Status, string> = {
  accepted: "accepted",
  rejected: "rejected",
  panicked: "panicked",
  crashed: "crashed",
  "timed-out": "timed out",
  "out-of-memory": "out of memory",
  skipped: "not asked",
};

export const GOALS: Record<Goal, string> = {
  executable: "operations",
  schema: "schemas",
  document: "mixed documents",
};

export const EDITIONS: Record<Edition, string> = {
  September2025: "September 2025",
  October2021: "October 2021",
  draft: "draft",
};
