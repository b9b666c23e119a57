/** What graphql-js says of schemas and requests. Each function gives its complaints. */

import {
  buildASTSchema,
  getOperationAST,
  getVariableValues,
  type GraphQLError,
  type GraphQLSchema,
  Kind,
  parse,
  specifiedRules,
  validate,
  visit,
} from "graphql";

import type { NearMiss, Request } from "./samples.ts";

export function messages(errors: readonly GraphQLError[] | undefined): string[] {
  return (errors ?? []).map((error) => error.message);
}

export function checkOperation(schema: GraphQLSchema, query: string): string[] {
  return messages(validate(schema, parse(query)));
}

export function checkVariables(schema: GraphQLSchema, request: Request): string[] {
  const operation = getOperationAST(parse(request.query), request.operationName);
  if (!operation) return ["the document has no such operation"];
  const definitions = operation.variableDefinitions ?? [];
  const declared = new Set(definitions.map((definition) => definition.variable.name.value));
  return [
    ...Object.keys(request.variables)
      .filter((name) => !declared.has(name))
      .map((name) => `$${name} is not declared`),
    ...messages(getVariableValues(schema, definitions, request.variables).errors),
  ];
}

export function checkNearMiss(schema: GraphQLSchema, miss: NearMiss): string[] {
  const document = parse(miss.query);
  const named = specifiedRules.filter((rule) => rule.name === miss.reportedBy);
  const others = specifiedRules.filter((rule) => !named.includes(rule));
  const unreported = validate(schema, document, named).length === 0;
  return [
    ...(unreported ? [`${miss.reportedBy} does not report it`] : []),
    ...messages(validate(schema, document, others)),
  ];
}

/** A subgraph defines no federation directive, and may extend a type that it does not define. */
export function buildSubgraph(sdl: string): GraphQLSchema {
  const document = visit(parse(sdl), {
    ObjectTypeExtension: (node) => ({ ...node, kind: Kind.OBJECT_TYPE_DEFINITION }),
  });
  return buildASTSchema(document, { assumeValidSDL: true });
}
