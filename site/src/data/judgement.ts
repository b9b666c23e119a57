// What one answer to one input shows. "No divergence" is not "right": the parser may lack the
// entry point or the printer, or its answer may have been excused.

import { ownerOf, severityOf } from "./findings";
import type {
  CheckedInput,
  CheckedParser,
  Finding,
  FindingKind,
  Goal,
  Status,
  Verdict,
} from "./generated/types";
import { givesNoTreeOf, reads } from "./ranking";
import { lookUp, type Parser } from "./runs";
import { GOALS } from "./vocabulary";

export type Judgement =
  /** `remark` says how, if not by agreeing with the reference. */
  | { is: "right"; remark?: string }
  /** A clean error, where the finding is of a parser that nests until it dies. */
  | { is: "limit" }
  | { is: "wrong"; kinds: FindingKind[] }
  | { is: "unjudged"; why: string };

/** An engine's findings hold no verdict of the reference, but their kind or a witness tells. */
function expectedStatus({ verdicts, kind, confirmed_by: witnesses }: Finding): Status | undefined {
  if (verdicts.reference) return verdicts.reference.status;
  if (kind === "accepts-invalid") return "rejected";
  if (kind === "rejects-valid" || kind === "wrong-response") return "accepted";
  return witnesses.map((name) => lookUp(verdicts, name)?.status).find(Boolean);
}

/** A parser that prints values alone is held to the print gate too, but not to this one. */
function printsDocuments({ gates, role }: Parser): boolean {
  return gates.includes("sequences") || role === "witness";
}

/** The kinds of document that a finding's input may hold. */
function goalsOf({ goal, shows_in: showsIn = [] }: Finding): Goal[] {
  if (goal !== "document") return [goal];
  return showsIn.length > 0 ? showsIn : ["executable", "schema"];
}

function whyUnread(finding: Finding, parser: Parser): string | undefined {
  const unread = parser.tally ? undefined : goalsOf(finding).find((kind) => !reads(parser, kind));
  return unread && `it does not read ${GOALS[unread]}`;
}

function verdictOf({ verdicts }: Finding, { name }: Parser): Verdict {
  return lookUp(verdicts, name) ?? { status: "skipped", divergences: [] };
}

/** Why this parser could not have shown the finding's fault, if so. */
export function whyBlind(finding: Finding, parser: Parser): string | undefined {
  const { status } = verdictOf(finding, parser);
  const unread = status === "accepted" ? undefined : whyUnread(finding, parser);
  if (unread) return unread;
  if (status === "skipped") return "it was not asked";
  if (
    finding.kind === "bad-print" &&
    !(parser.gates.includes("print") && printsDocuments(parser))
  ) {
    return "it was not held to printing documents";
  }
  if (finding.kind === "wrong-tree" && goalsOf(finding).every((it) => givesNoTreeOf(parser, it))) {
    return "it gives no tree of a schema";
  }
  if (!parser.gates.includes(finding.gate)) return `it was not held to the ${finding.gate} gate`;
  if (lookUp(finding.verdicts, ownerOf(finding))?.divergences.includes(finding.kind) === false) {
    return "one answer cannot show such a fault";
  }
  if (status === (expectedStatus(finding) ?? status)) return undefined;
  return parser.tally
    ? "this suite does not judge that answer"
    : "it has no entry point for this document";
}

/** How a parser of the same run does on a finding's input. */
export function judgementOn(finding: Finding, parser: Parser): Judgement {
  const kinds = verdictOf(finding, parser).divergences;
  const diesOfDepth = finding.gate === "deep-nesting" && severityOf(finding) === "crash";
  if (diesOfDepth && kinds.includes("rejects-valid")) return { is: "limit" };
  if (kinds.length > 0) return { is: "wrong", kinds };
  const why = whyBlind(finding, parser);
  return why ? { is: "unjudged", why } : { is: "right" };
}

/** How a witness does on a finding's input, where the run asked it for a second opinion alone. */
export function judgementOfWitness(finding: Finding, name: string): Judgement {
  const kinds = lookUp(finding.verdicts, name)?.divergences ?? [];
  if (kinds.length > 0) return { is: "wrong", kinds };
  if (finding.confirmed_by.includes(name)) return { is: "right" };
  return { is: "unjudged", why: "it did not confirm this finding" };
}

/** How a parser did on a typed input, for one that has no finding there. */
export function judgementOfCheck(parser: CheckedParser, { reference }: CheckedInput): Judgement {
  const { status, expected, not_judged: why } = parser;
  if (why) return { is: "unjudged", why };
  if (status === "skipped")
    return { is: "unjudged", why: "it does not read this kind of document" };
  if (expected == null) return { is: "unjudged", why: "the reference expects no one answer" };
  if (status !== expected) return { is: "unjudged", why: "no cause was found for the difference" };
  if (expected === reference.status) return { is: "right" };
  return { is: "right", remark: "right for its own entry point, which takes no mixed documents" };
}
