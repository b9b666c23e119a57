/** The lines that `samples.rs` writes. */

export interface Request {
  query: string;
  operationName: string | null;
  variables: Record<string, unknown>;
}

export interface NearMiss {
  rule: string;
  /** The name of the one graphql-js rule that must report it. */
  reportedBy: string;
  query: string;
}

export interface Subgraph {
  name: string;
  sdl: string;
}

export type Sample =
  | { kind: "generated" | "given"; sdl: string; requests: Request[]; misses: NearMiss[] }
  | { kind: "alone" | "together"; subgraphs: Subgraph[] }
  | { kind: "federated"; sdl: string; query: string };
