// Lines as GraphQL counts them: each ends in LF, CR LF, or a CR alone.

const TERMINATOR = /\r\n|[\r\n]/;

/** The line on which each row of a text box starts. There a CR is a symbol, and ends no row. */
export function lineNumbers(text: string): number[] {
  let next = 1;
  return text.split("\n").map((row) => {
    const first = next;
    next += row.replace(/\r$/, "").split("\r").length;
    return first;
  });
}

/** The line that holds this byte, from 1. */
export function lineAt(text: string, offset: number): number {
  const before = new TextDecoder().decode(new TextEncoder().encode(text).subarray(0, offset));
  return before.split(TERMINATOR).length;
}
