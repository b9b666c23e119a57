// The constant resolvers of docs/wiring.md.

import type * as Types from "graphql-17";

import type { GraphQL, Resolvers } from "./engine.ts";

const SCALARS = new Map<string, unknown>([
  ["Int", 2],
  ["Float", 3.14],
  ["Boolean", true],
  ["ID", "id"],
]);

export function constantWiring(graphql: GraphQL): Resolvers {
  const value = (schema: Types.GraphQLSchema, type: Types.GraphQLOutputType): unknown => {
    if (graphql.isNonNullType(type)) return value(schema, type.ofType);
    if (graphql.isListType(type)) return Array<unknown>(2).fill(value(schema, type.ofType));
    if (graphql.isEnumType(type)) return type.getValues()[0]?.name;
    if (graphql.isScalarType(type)) return SCALARS.get(type.name) ?? "str";
    if (graphql.isObjectType(type)) return {};
    const names = schema.getPossibleTypes(type).map(({ name }) => name);
    return { __typename: names.sort().at(graphql.isUnionType(type) ? 0 : -1) };
  };
  return {
    forRequest: () => ({
      fieldResolver: (_parent, _given, _context, info) => value(info.schema, info.returnType),
    }),
  };
}
