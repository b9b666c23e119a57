// What graphql-js's validator and executor make of one request.

import type * as GraphQL17 from "graphql-17";

import type { Answer, Request, Stage } from "./messages.ts";

/** What is used of graphql-js is the same in 16 and 17. */
export type GraphQL = typeof GraphQL17;

/** The resolvers of one of the wirings in docs/wiring.md. */
export interface Resolvers {
  forRequest(): Pick<GraphQL17.ExecutionArgs, "rootValue" | "fieldResolver">;
}

/** One schema serves many cases, and a reduction goes back and forth between a few. */
const KEPT_SCHEMAS = 8;

class Refusal extends Error {
  readonly stage: Stage;
  readonly rules: string[] | undefined;

  constructor(stage: Stage, message: string, rules?: string[]) {
    super(message);
    this.stage = stage;
    this.rules = rules;
  }
}

/** Runs a step whose way to refuse is to throw. */
function attempt<T>(stage: Stage, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw new Refusal(stage, error instanceof Error ? error.message : String(error));
  }
}

export class Engine {
  readonly #graphql: GraphQL;
  readonly #wiring: Resolvers;
  /** The schemas last used, the latest last. */
  readonly #schemas = new Map<string, GraphQL17.GraphQLSchema>();

  constructor(graphql: GraphQL, wiring: Resolvers) {
    this.#graphql = graphql;
    this.#wiring = wiring;
  }

  async answer(request: Request): Promise<Answer> {
    try {
      const schema = this.#schema(request.schema);
      if (request.suite === "schema") return { status: "accepted" };
      const document = attempt("parse", () => this.#graphql.parse(request.operation));
      this.#validate(schema, document);
      if (request.suite === "validate") return { status: "accepted" };
      return { status: "accepted", response: await this.#execute(schema, document, request) };
    } catch (error) {
      if (!(error instanceof Refusal)) return { status: "panicked", message: String(error) };
      const { stage, message, rules } = error;
      return { status: "rejected", stage, message, rules };
    }
  }

  #schema(sdl: string): GraphQL17.GraphQLSchema {
    const schema =
      this.#schemas.get(sdl) ??
      attempt("schema", () => {
        const built = this.#graphql.buildSchema(sdl, { noLocation: true });
        this.#graphql.assertValidSchema(built);
        return built;
      });
    this.#schemas.delete(sdl);
    this.#schemas.set(sdl, schema);
    for (const oldest of this.#schemas.keys()) {
      if (this.#schemas.size <= KEPT_SCHEMAS) break;
      this.#schemas.delete(oldest);
    }
    return schema;
  }

  #validate(schema: GraphQL17.GraphQLSchema, document: GraphQL17.DocumentNode): void {
    if (this.#graphql.validate(schema, document).length === 0) return;
    const fired = new Map<string, string>();
    // Each rule reports through a context of its own, which tells them apart in one pass.
    const rules = this.#graphql.specifiedRules.map(
      (rule): GraphQL17.ValidationRule =>
        (context) => {
          const own = Object.create(context) as GraphQL17.ValidationContext;
          own.reportError = (error) => {
            if (!fired.has(rule.name)) fired.set(rule.name, error.message);
          };
          return rule(own);
        },
    );
    this.#graphql.validate(schema, document, rules);
    throw new Refusal("validate", [...fired.values()][0] ?? "", [...fired.keys()].sort());
  }

  async #execute(
    schema: GraphQL17.GraphQLSchema,
    document: GraphQL17.DocumentNode,
    request: Request,
  ): Promise<string> {
    const variableValues = attempt("variables", () => {
      const parsed: unknown = JSON.parse(request.variables ?? "{}");
      if (typeof parsed !== "object" || Array.isArray(parsed)) {
        throw new Error("The variables are not an object.");
      }
      return parsed as Record<string, unknown> | null;
    });
    const result = await this.#graphql.execute({
      schema,
      document,
      variableValues,
      operationName: request.operation_name,
      ...this.#wiring.forRequest(),
    });
    if (!("data" in result)) throw new Refusal("variables", result.errors?.[0]?.message ?? "");
    return JSON.stringify(result);
  }
}
