import type { Input, Mark } from "../data/generated/types";
import { STRAY_BYTE } from "./invisible";

/** Null if the Base64 is damaged. */
export function bytesOf(input: Input): Uint8Array<ArrayBuffer> | null {
  if ("input" in input && typeof input.input === "string") {
    return new TextEncoder().encode(input.input);
  }
  try {
    const binary = atob("input_base64" in input ? input.input_base64 : "");
    return Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
  } catch {
    return null;
  }
}

export interface Excerpt {
  text: string;
  /** In UTF-16 units of `text`. */
  mark: Mark | null;
  bytesBefore: number;
  bytesAfter: number;
}

/** About `limit` bytes, from a little before the mark. No character is cut in two. */
export function excerpt(bytes: Uint8Array, mark: Mark | null, limit: number): Excerpt {
  const boundary = (offset: number): number => {
    let at = Math.max(0, Math.min(offset, bytes.length));
    for (let step = 0; step < 3 && at > 0 && ((bytes[at] ?? 0) & 0xc0) === 0x80; step++) at--;
    return at;
  };
  const from = boundary(Math.min((mark?.start ?? 0) - (limit >> 2), bytes.length - limit));
  const to = Math.max(from, boundary(from + limit));
  const inside = (offset: number): number => Math.max(from, Math.min(boundary(offset), to));
  const start = inside(mark?.start ?? to);
  const end = Math.max(start, inside(mark?.end ?? to));
  const before = decode(bytes.subarray(from, start));
  const marked = decode(bytes.subarray(start, end));
  return {
    text: before + marked + decode(bytes.subarray(end, to)),
    mark: mark && { start: before.length, end: before.length + marked.length },
    bytesBefore: from,
    bytesAfter: bytes.length - to,
  };
}

const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function tryDecode(bytes: Uint8Array): string | null {
  try {
    return strict.decode(bytes);
  } catch {
    return null;
  }
}

/** Unlike a lossy decoding, this keeps the value of each byte that is not UTF-8. */
function decode(bytes: Uint8Array): string {
  const whole = tryDecode(bytes);
  if (whole !== null) return whole;
  let text = "";
  for (let at = 0; at < bytes.length;) {
    const first = bytes[at] ?? 0;
    const length = first < 0xc0 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    const character = tryDecode(bytes.subarray(at, at + length));
    text += character ?? String.fromCharCode(STRAY_BYTE + first);
    at += character === null ? 1 : length;
  }
  return text;
}
