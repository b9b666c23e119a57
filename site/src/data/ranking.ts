// The headline: whose bugs are worst, and whose lack of them says nothing.

import type { Filters } from "./findings";
import type { FindingKind, Goal, Role, Severity, Summary } from "./generated/types";
import { isNarrow, lookUp, type Parser } from "./runs";
import { compareKeys, sortedBy } from "./sorting";
import { SEVERITY_NAMES, SEVERITY_OF_KIND } from "./vocabulary";

/** A driver may fail on a few inputs, such as the deepest. The runner has the same bound. */
const CALLS_PER_TOLERATED_FAULT = 20;

/** What a rank depends on, in that order. */
const RANKED_BY: Severity[] = ["crash", "wrong-answer", "refuses-valid"];

/** The gate without which a run cannot show a bug of each severity. */
const GATE_FOR: Record<Severity, string> = {
  crash: "no-panic",
  "wrong-answer": "tree",
  "refuses-valid": "verdict",
  "accepts-invalid": "verdict",
  diagnostic: "offsets",
};

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

export function answersOf({ statuses }: Parser): number {
  return sum(Object.values(statuses)) - (statuses.skipped ?? 0);
}

export function reads({ goals }: Parser, goal: Goal): boolean {
  return goals.includes(goal) || goals.includes("document");
}

/** The runner's words for the loss of a parser that checks a schema, but gives no tree of it. */
const NO_SCHEMA_TREE = "schema and type definitions";

export function givesNoTreeOf({ losses }: Parser, goal: Goal | undefined): boolean {
  return goal === "schema" && losses.includes(NO_SCHEMA_TREE);
}

/** Why a parser's lack of findings in this run says nothing, if so. */
export function doubtAbout(parser: Parser, summary: Summary): string | undefined {
  const { statuses, unanswered = 0, tally, files } = parser;
  const calls = sum(Object.values(statuses));
  if (unanswered * CALLS_PER_TOLERATED_FAULT > calls) {
    return `its driver failed on ${unanswered} of ${calls} calls`;
  }
  if (answersOf(parser) === 0) return "it was given no input that it reads";
  if (!tally) return undefined;
  if (summary.generated > 0 && !statuses.accepted) return "it accepted no case";
  const judged = files && [
    files.agreed,
    files.wrongly_rejected,
    files.wrongly_accepted,
    files.misread,
    files.died,
  ];
  return judged && sum(judged) === 0 ? "it was judged on none of your documents" : undefined;
}

export interface BugCount {
  severity: Severity;
  bugs: number;
  /** If not, a count of none says nothing. */
  isJudged: boolean;
  /** They select the findings that were counted. */
  filters: Filters;
}

function bugsOf(parser: Parser, severity: Severity, goal?: Goal): number {
  if (goal) return lookUp(parser.bugs_by_goal, goal)?.[severity] ?? 0;
  if (parser.bugs_by_severity) return parser.bugs_by_severity[severity] ?? 0;
  const kinds = Object.entries(parser.bugs_by_kind) as [FindingKind, number][];
  return sum(kinds.map(([kind, bugs]) => (SEVERITY_OF_KIND[kind] === severity ? bugs : 0)));
}

/** A parser's bugs by severity, worst first: all of them, or those in one kind of document. */
export function bugCounts(parser: Parser, summary: Summary, goal?: Goal): BugCount[] {
  const isSound = doubtAbout(parser, summary) === undefined;
  return SEVERITY_NAMES.map((severity) => {
    const bugs = bugsOf(parser, severity, goal);
    const isJudged = bugs > 0 || (isSound && parser.gates.includes(GATE_FOR[severity]));
    return {
      severity,
      bugs,
      isJudged,
      filters: { parser: parser.name, class: "bug", severity, goal },
    };
  });
}

/** Parsers or engines, then planners, then witnesses; each from the least harmful bugs on. */
export function rankedParsers(summary: Summary): Parser[] {
  const roles: Role[] = ["parser", "engine", "planner", "witness"];
  const parsers = Object.entries(summary.impls).map(([name, parser]) => ({ ...parser, name }));
  return sortedBy(parsers, (parser) => [
    roles.indexOf(parser.role),
    Number(doubtAbout(parser, summary) !== undefined),
    ...SEVERITY_NAMES.map((severity) => bugsOf(parser, severity)),
    parser.name,
  ]);
}

export interface Ranking {
  goal: Goal;
  /** Equals share a rank. */
  ranked: { parser: Parser; rank: number; counts: BugCount[] }[];
  unranked: { parser: Parser; why: string }[];
}

/** Whether a bug was found that the run had no time to place in either kind of document. */
function hasUnplacedBug(parser: Parser): boolean {
  return RANKED_BY.some(
    (it) => bugsOf(parser, it) > bugsOf(parser, it, "executable") + bugsOf(parser, it, "schema"),
  );
}

function whyUnranked(parser: Parser, summary: Summary, goal: Goal): string | undefined {
  if (!reads(parser, goal)) return "it does not read them";
  if (givesNoTreeOf(parser, goal)) return "it gives no tree of them, which could be wrong";
  const unplaced = hasUnplacedBug(parser) ? "the run did not say where each bug shows" : undefined;
  return doubtAbout(parser, summary) ?? unplaced;
}

/**
 * One for operations and one for schemas. There is none for engines, for results of an older
 * version, or for a run on the user's files alone, which may hold no document of a kind.
 */
export function rankings(summary: Summary): Ranking[] {
  if (isNarrow(summary)) return [];
  const parsers = rankedParsers(summary).filter(({ role }) => role !== "planner");
  const goals = (["executable", "schema"] as const).filter((goal) =>
    parsers.some((parser) => lookUp(parser.bugs_by_goal, goal)),
  );
  return goals.map((goal) => {
    const keyOf = (parser: Parser): number[] => RANKED_BY.map((it) => bugsOf(parser, it, goal));
    const entrants = parsers.filter((parser) => !whyUnranked(parser, summary, goal));
    const ranked = sortedBy(entrants, (parser) => [...keyOf(parser), parser.name]).map(
      (parser) => ({
        parser,
        rank: 1 + entrants.filter((other) => compareKeys(keyOf(other), keyOf(parser)) < 0).length,
        counts: bugCounts(parser, summary, goal).filter((it) => RANKED_BY.includes(it.severity)),
      }),
    );
    const unranked = parsers.flatMap((parser) => {
      const why = whyUnranked(parser, summary, goal);
      return why ? { parser, why } : [];
    });
    return { goal, ranked, unranked };
  });
}
