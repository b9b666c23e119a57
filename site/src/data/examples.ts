// What "Try an input" starts with in each suite.

import type { Suite } from "./generated/types";

const SCHEMA = `type Query {
  user(id: ID!): User
}

type User {
  id: ID!
  name: String
}`;

const OPERATION = `query ($id: ID!) {
  user(id: $id) {
    name
  }
}`;

const VARIABLES = `{ "id": "1" }`;

const SUPERGRAPH = `type Query @join__type(graph: USERS) @join__type(graph: NAMES) {
  user(id: ID!): User @join__field(graph: USERS)
}

type User @join__type(graph: USERS, key: "id") @join__type(graph: NAMES, key: "id") {
  id: ID!
  name: String @join__field(graph: NAMES)
}

enum join__Graph {
  NAMES @join__graph(name: "names", url: "")
  USERS @join__graph(name: "users", url: "")
}

schema
  @link(url: "https://specs.apollo.dev/link/v1.0")
  @link(url: "https://specs.apollo.dev/join/v0.3", for: EXECUTION) {
  query: Query
}

directive @link(url: String, for: link__Purpose) repeatable on SCHEMA
directive @join__graph(name: String!, url: String!) on ENUM_VALUE
directive @join__type(graph: join__Graph!, key: join__FieldSet) repeatable on OBJECT
directive @join__field(graph: join__Graph) repeatable on FIELD_DEFINITION
scalar join__FieldSet
enum link__Purpose { SECURITY EXECUTION }`;

export const EXAMPLES: Record<Suite, { input: string; schema?: string; variables?: string }> = {
  parse: { input: OPERATION.replace("name", "name()") },
  schema: { input: SCHEMA },
  validate: { input: OPERATION, schema: SCHEMA },
  plan: { input: OPERATION, schema: SUPERGRAPH, variables: VARIABLES },
  execute: { input: OPERATION, schema: SCHEMA, variables: VARIABLES },
};
