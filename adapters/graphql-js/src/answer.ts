// What graphql-js makes of one request.

import type * as Language from "graphql-17/language/index.js";

import { canonicalJson } from "./canonical.ts";
import type { Answer, Goal, Request, Stage } from "./protocol.ts";

/** The part of graphql-js that is used. It is the same in 16 and 17. */
export type Parser = Pick<typeof Language, "parse" | "print" | "isExecutableDefinitionNode">;

export function answer(parser: Parser, request: Request, enter: (stage: Stage) => void): Answer {
  const { input, goal, want } = request;
  let document: Language.DocumentNode;
  try {
    document = parser.parse(input);
  } catch (error) {
    return parseFailure(input, error);
  }
  const misfit = document.definitions.find((definition) => !fits(parser, definition, goal));
  if (misfit) {
    return rejection(input, `Unexpected ${misfit.kind} at the goal "${goal}".`, misfit.loc?.start);
  }

  const accepted: Answer = { status: "accepted" };
  if (want.tree) {
    enter("read");
    try {
      accepted.tree = canonicalJson(document);
    } catch (error) {
      return { status: "failed", message: String(error) };
    }
  }
  if (want.print) {
    enter("print");
    try {
      accepted.printed = parser.print(document);
    } catch (error) {
      return { status: "panicked", stage: "print", message: String(error) };
    }
  }
  return accepted;
}

function fits(parser: Parser, definition: Language.DefinitionNode, goal: Goal): boolean {
  return (
    goal === "document" || parser.isExecutableDefinitionNode(definition) === (goal === "executable")
  );
}

function parseFailure(input: string, error: unknown): Answer {
  if (error instanceof Error && error.name === "GraphQLError") {
    const { positions } = error as { positions?: readonly number[] };
    return rejection(input, error.message, positions?.[0]);
  }
  // A caller can catch this and go on, so it is a limit and no crash.
  if (error instanceof RangeError && error.message.includes("call stack")) {
    return rejection(input, error.message, undefined);
  }
  return { status: "panicked", stage: "parse", message: String(error) };
}

function rejection(input: string, message: string, utf16Offset: number | undefined): Answer {
  if (utf16Offset === undefined) return { status: "rejected", message };
  // An offset past the end stays past the end: judging it is the offsets gate's job.
  const excess = Math.max(0, utf16Offset - input.length);
  const start = Buffer.byteLength(input.slice(0, utf16Offset)) + excess;
  return { status: "rejected", message, position: { start, end: start } };
}
