// The messages of docs/driver-protocol.md.

export const PROTOCOL = 1;

export const GOALS = ["executable", "schema", "document"] as const;
export type Goal = (typeof GOALS)[number];

export type Stage = "parse" | "read" | "print";

export interface Request {
  readonly id: number;
  readonly goal: Goal;
  readonly input: string;
  readonly want: { readonly tree: boolean; readonly print: boolean };
}

/** UTF-8 byte offsets. */
export interface Position {
  readonly start: number;
  readonly end: number;
}

/** A response without its `id`. The `tree` is JSON text already, as it may be too deep to stringify. */
export type Answer =
  | { status: "accepted"; tree?: string; printed?: string }
  | { status: "rejected"; message: string; position?: Position }
  | { status: "panicked"; stage: Stage; message: string }
  | { status: "failed"; message: string };

export function responseLine(id: number, answer: Answer): string {
  if (answer.status !== "accepted") {
    // graphql-js quotes the source by UTF-16 units, so a message can hold half a surrogate pair.
    const message = Buffer.from(answer.message).toString();
    return JSON.stringify({ id, ...answer, message });
  }
  const { tree, ...rest } = answer;
  const line = JSON.stringify({ id, ...rest });
  return tree === undefined ? line : `${line.slice(0, -1)},"tree":${tree}}`;
}

/** Splits at LF alone. `node:readline` also splits at U+2028 and U+2029, which JSON leaves raw. */
export async function* lines(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let pending: Buffer[] = [];
  for await (let chunk of chunks) {
    for (let end = chunk.indexOf(0x0a); end !== -1; end = chunk.indexOf(0x0a)) {
      yield Buffer.concat([...pending, chunk.subarray(0, end)]).toString();
      pending = [];
      chunk = chunk.subarray(end + 1);
    }
    pending.push(chunk);
  }
}
