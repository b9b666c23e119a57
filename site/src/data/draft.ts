// The text in "Try an input". The address holds it if it fits, so that it can be shared, and the
// page keeps it while other views are on show.

import { useEffect } from "react";
import { adjust, useRoute } from "../route/navigation";
import type { Route } from "../route/route";
import type { Question } from "./check";
import { EXAMPLES } from "./examples";
import type { Finding, Suite, Summary } from "./generated/types";
import { suiteOf, takesASchema } from "./suites";

const MOST_IN_AN_ADDRESS = 4000;
const NO_TEXT = { input: "", schema: "", variables: "", operation: "" };
const BLANK = { ...NO_TEXT, goal: "", edition: "" };

export type Draft = typeof BLANK;

const drafts = new Map<Suite, Draft>();

function fitsInAnAddress({ input, schema, variables, operation }: Draft): boolean {
  return (input + schema + variables + operation).length <= MOST_IN_AN_ADDRESS;
}

export function useDraft(suite: Suite): [Draft, (change: Partial<Draft>) => void] {
  const route = useRoute();
  const isLinked = route.input !== undefined || route.schema !== undefined;
  const base = isLinked ? BLANK : (drafts.get(suite) ?? { ...BLANK, ...EXAMPLES[suite] });
  const names = Object.keys(BLANK) as (keyof Draft)[];
  const draft = Object.fromEntries(names.map((name) => [name, route[name] ?? base[name]])) as Draft;
  useEffect(() => void drafts.set(suite, draft));
  const edit = (change: Partial<Draft>): void => {
    const next = { ...draft, ...change };
    drafts.set(suite, next);
    adjust(fitsInAnAddress(next) ? next : { ...next, ...NO_TEXT });
  };
  return [draft, edit];
}

/** The server refuses the parts that a suite has no use for. */
export function questionOf(suite: Suite, draft: Draft): Question {
  const given = (text: string): string | undefined => (text.trim() === "" ? undefined : text);
  const { input, goal, edition, schema, variables, operation } = draft;
  if (suite === "parse") return { suite, input, goal: given(goal), edition: given(edition) };
  if (!takesASchema(suite)) return { suite, input };
  return {
    suite,
    input,
    schema: given(schema),
    variables: given(variables),
    operation_name: given(operation),
  };
}

/** The address that opens a finding's case for editing, if one can hold it. */
export function draftRoute(finding: Finding, { edition }: Summary): Route | undefined {
  if (!("input" in finding) || finding.input === "") return undefined;
  const suite = suiteOf(finding);
  const draft = {
    ...BLANK,
    ...(suite === "parse" && { goal: finding.goal, edition }),
    input: finding.input,
    schema: finding.schema ?? "",
    variables: finding.variables ?? "",
    operation: finding.operation_name ?? "",
  };
  return fitsInAnAddress(draft) ? { view: "try", suite, ...draft } : undefined;
}
