// What the page calls each value of the results' enums, in the order in which it lists them.

import type {
  Class,
  Edition,
  FindingKind,
  Goal,
  Severity,
  State,
  Status,
  Suite,
} from "./generated/types";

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
  crash: term("crash", "plain", "The process dies, as on a stack overflow."),
  "out-of-memory": term("out of memory", "plain", "It runs past the memory cap."),
  timeout: term("timeout", "plain", "It does not return in time."),
  panic: term("panic", "plain", "It panics."),
  superlinear: term("superlinear", "plain", "Its time or memory grows faster than the input."),
  "wrong-tree": term("wrong tree", "plain", "It accepts the input, but reads something else."),
  "rejects-valid": term("rejects valid", "plain", "It refuses what the spec allows."),
  "accepts-invalid": term("accepts invalid", "plain", "It takes what the spec forbids."),
  "bad-print": term("bad print", "plain", "What it prints is invalid, or means something else."),
  "bad-position": term("bad position", "plain", "A position that it reports is wrong."),
  nondeterministic: term("nondeterministic", "plain", "The same input gets different answers."),
  "wrong-response": term(
    "wrong response",
    "plain",
    "It runs the operation, but gives another response.",
  ),
};

/** `counted` is what one bug of the severity is called, and several. */
export const SEVERITIES: Record<Severity, Term & { counted: [one: string, many: string] }> = {
  crash: {
    ...term("crash", "severe", "It dies, hangs or blows up."),
    counted: ["crash", "crashes"],
  },
  "wrong-answer": {
    ...term(
      "wrong answer",
      "bad",
      "It succeeds, with a wrong tree, value, print, response or plan.",
    ),
    counted: ["wrong answer", "wrong answers"],
  },
  "refuses-valid": {
    ...term("refuses valid", "warn", "It refuses what the spec allows."),
    counted: ["wrong refusal", "wrong refusals"],
  },
  "accepts-invalid": {
    ...term("accepts invalid", "plain", "It takes what the spec forbids."),
    counted: ["wrong acceptance", "wrong acceptances"],
  },
  diagnostic: {
    ...term("diagnostic", "plain", "A position that it reports is wrong."),
    counted: ["wrong position", "wrong positions"],
  },
};

export const SEVERITY_NAMES = Object.keys(SEVERITIES) as Severity[];

/** As the runner has it, for results that were written before findings had a severity. */
export const SEVERITY_OF_KIND: Record<FindingKind, Severity> = {
  crash: "crash",
  "out-of-memory": "crash",
  timeout: "crash",
  panic: "crash",
  superlinear: "crash",
  "wrong-tree": "wrong-answer",
  "rejects-valid": "refuses-valid",
  "accepts-invalid": "accepts-invalid",
  "bad-print": "wrong-answer",
  "bad-position": "diagnostic",
  nondeterministic: "wrong-answer",
  "wrong-response": "wrong-answer",
};

export const CLASSES: Record<Class, Term> = {
  bug: term("bug", "bad", "Wrong in every edition of the spec. It counts against the crate."),
  edition: term("edition", "info", "Right in another edition of the spec, so it does not count."),
  limit: term("limit", "info", "A clean error at a limit of depth or range. It does not count."),
  "early-validation": term(
    "early validation",
    "info",
    "Valid syntax that validation would reject anyway, so it does not count.",
  ),
  disputed: term("disputed", "warn", "graphql-js sides with it, so it does not count."),
};

export const CLASS_NAMES = Object.keys(CLASSES) as Class[];

/** A plan has no witness, so there `disputed` means something else. */
export function classTerm(name: Class, suite: Suite | undefined): Term {
  if (name !== "disputed" || suite !== "plan") return CLASSES[name];
  const meaning = "It was not confirmed on the router's own executor, so it does not count.";
  return { ...CLASSES.disputed, meaning };
}

export const STATES: Record<State, Term> = {
  new: term("new", "info", "No known issue covers it.", "+"),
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
