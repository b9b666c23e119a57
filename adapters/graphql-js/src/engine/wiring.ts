// The resolvers of docs/wiring.md.

import type * as Types from "graphql-17";

import type { GraphQL } from "./engine.ts";

/** Lists below this many others have one item, or responses would double with every level. */
const DOUBLING_LISTS = 3;

/** The way from the root to a value. It stands for an object, too. */
interface Position {
  readonly path: string;
  readonly lists: number;
  /** The sum of the path's list indexes. */
  readonly n: number;
  readonly __typename?: string;
}

type Entries = Readonly<Record<string, unknown>>;

/** One call of a resolver. */
interface Call {
  readonly schema: Types.GraphQLSchema;
  readonly field: string;
  /** The arguments as JSON, or nothing if the field defines none. */
  readonly echo: string;
}

const ROOT: Position = { path: "", lists: 0, n: 0 };

function then(parent: Position, step: string): Position {
  const path = parent.path === "" ? step : `${parent.path}.${step}`;
  return { path, lists: parent.lists, n: parent.n };
}

function obeys(position: Position, field: string, word: string): boolean {
  return position.n % 2 === 0 && field.endsWith(word);
}

function choose(position: Position, choices: readonly { name: string }[]): string | undefined {
  return choices.map(({ name }) => name).sort()[position.n % choices.length];
}

export class Wiring {
  readonly #graphql: GraphQL;

  constructor(graphql: GraphQL) {
    this.#graphql = graphql;
  }

  forRequest(): Pick<Types.ExecutionArgs, "rootValue" | "fieldResolver"> {
    let mutationsRun = 0;
    const resolve = (parent: Position, given: Entries, info: Types.GraphQLResolveInfo) => {
      const { fieldName: field, schema } = info;
      const isMutation = parent === ROOT && info.parentType === schema.getMutationType();
      const position = then(parent, isMutation ? `${field}#${String(++mutationsRun)}` : field);
      if (obeys(position, field, "error")) throw new Error("the resolver raised an error");
      if (obeys(position, field, "null")) return null;
      const definitions = info.parentType.getFields()[field]?.args ?? [];
      const echo = definitions.length === 0 ? "" : JSON.stringify(this.#echo(definitions, given));
      return this.#value({ schema, field, echo }, info.returnType, position);
    };
    return {
      rootValue: ROOT,
      fieldResolver: (parent: Position, given: Entries, _context, info) =>
        obeys(parent, info.fieldName, "slow")
          ? Promise.resolve().then(() => resolve(parent, given, info))
          : resolve(parent, given, info),
    };
  }

  #value(call: Call, type: Types.GraphQLOutputType, position: Position): unknown {
    const graphql = this.#graphql;
    if (graphql.isNonNullType(type)) return this.#value(call, type.ofType, position);
    if (graphql.isListType(type)) return this.#list(call, type.ofType, position);
    const isUnfit = obeys(position, call.field, "unfit");
    if (graphql.isEnumType(type)) return isUnfit ? "__unfit" : choose(position, type.getValues());
    if (graphql.isObjectType(type)) return position;
    if (graphql.isAbstractType(type)) {
      const __typename = choose(position, call.schema.getPossibleTypes(type));
      return __typename === undefined ? null : { ...position, __typename };
    }
    switch (type.name) {
      case "Int":
        return isUnfit ? 2 ** 31 : position.n;
      case "Float":
        return position.n + 0.5;
      case "Boolean":
        return position.n % 2 === 1;
      case "String":
        return position.path + call.echo;
      default:
        return position.path;
    }
  }

  #list(call: Call, item: Types.GraphQLOutputType, position: Position): unknown[] {
    if (obeys(position, call.field, "empty")) return [];
    const indexes = position.lists < DOUBLING_LISTS ? [0, 1] : [0];
    const nulledBy = this.#graphql.isListType(this.#graphql.getNullableType(item)) ? "gap" : "hole";
    return indexes.map((index) => {
      const { path, lists, n } = then(position, String(index));
      const at = { path, lists: lists + 1, n: n + index };
      return obeys(at, call.field, nulledBy) ? null : this.#value(call, item, at);
    });
  }

  #echo(
    definitions: readonly { name: string; type: Types.GraphQLInputType }[],
    given: Entries,
  ): Entries {
    const entries = Object.entries(given).map(([name, value]): [string, unknown] => {
      const definition = definitions.find((it) => it.name === name);
      return [name, definition ? this.#echoValue(definition.type, value) : value];
    });
    return Object.fromEntries(entries);
  }

  #echoValue(type: Types.GraphQLInputType, value: unknown): unknown {
    const graphql = this.#graphql;
    if (value === null || value === undefined) return value;
    if (graphql.isNonNullType(type)) return this.#echoValue(type.ofType, value);
    if (graphql.isListType(type)) {
      return Array.isArray(value) ? value.map((it) => this.#echoValue(type.ofType, it)) : value;
    }
    if (graphql.isInputObjectType(type) && typeof value === "object" && !Array.isArray(value)) {
      return this.#echo(Object.values(type.getFields()), value as Entries);
    }
    return graphql.isScalarType(type) && !graphql.isSpecifiedScalarType(type) ? type.name : value;
  }
}
