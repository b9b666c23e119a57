// An engine's messages, as in docs/driver-protocol.md.

export const SUITES = ["schema", "validate", "execute"] as const;

export interface Request {
  readonly id: number;
  readonly suite: (typeof SUITES)[number];
  readonly schema: string;
  readonly operation: string;
  /** JSON text. */
  readonly variables?: string | null;
  readonly operation_name?: string | null;
}

export type Stage = "schema" | "parse" | "validate" | "variables";

/** A response without its `id`. */
export type Answer =
  | { status: "accepted"; response?: string }
  | { status: "rejected"; stage: Stage; message: string; rules?: string[] }
  | { status: "panicked" | "failed"; message: string };

export function responseLine(id: number, answer: Answer): string {
  if (answer.status === "accepted") return JSON.stringify({ id, ...answer });
  // graphql-js quotes its input by UTF-16 units, so a message can hold half a surrogate pair.
  return JSON.stringify({ id, ...answer, message: Buffer.from(answer.message).toString() });
}
