// The suites, and which of them is on show.

import type { Route } from "../route/route";
import type { RunEntry, Suite } from "./generated/types";

interface About {
  label: string;
  /** What it judges, as a column's heading. */
  subject: string;
  question: string;
  method: string;
}

export const SUITES: Record<Suite, About> = {
  parse: {
    label: "Parse",
    subject: "Parser",
    question: "How well do GraphQL parsers follow the spec?",
    method:
      "Each parses the same inputs as a reference that follows the spec's text. Only bugs are counted, each cause once.",
  },
  schema: {
    label: "Schema",
    subject: "Validator",
    question: "Do servers agree on which schemas are valid?",
    method:
      "Each gets valid schemas, and near misses of every rule of the type system. The reference judges by the spec's text, and graphql-js gives a second opinion.",
  },
  validate: {
    label: "Validate",
    subject: "Validator",
    question: "Do validators agree on which operations are valid?",
    method:
      "Each gets valid operations, and near misses of every validation rule. The reference judges by the spec's text, and graphql-js gives a second opinion.",
  },
  plan: {
    label: "Plan",
    subject: "Planner",
    question: "Can a query planner be trusted?",
    method:
      "Each must plan valid operations on composed supergraphs, and its plans must give the response that one server would. The spec matrix lists what this run judged.",
  },
  execute: {
    label: "Execute",
    subject: "Executor",
    question: "Do executors give the same response?",
    method:
      "All run the same resolvers, and answer introspection. Their data, key order and error paths are compared with the reference's, and graphql-js gives a second opinion.",
  },
};

export const SUITE_NAMES = Object.keys(SUITES) as Suite[];

/** Runs, findings and known issues that name no suite are of the parse suite. */
export function suiteOf(entry: { suite?: Suite }): Suite {
  return entry.suite ?? "parse";
}

/** Whether its input is an operation, with a schema beside it. */
export function takesASchema(suite: Suite): boolean {
  return suite !== "parse" && suite !== "schema";
}

/** That of the run that the route names, or the one that it names, or the first that has a run. */
export function shownSuite(route: Pick<Route, "run" | "suite">, runs: RunEntry[]): Suite {
  const run = runs.find(({ id }) => id === route.run);
  if (run) return suiteOf(run);
  const hasRun = (suite: Suite): boolean => runs.some((other) => suiteOf(other) === suite);
  return SUITE_NAMES.find((suite) => suite === route.suite) ?? SUITE_NAMES.find(hasRun) ?? "parse";
}
