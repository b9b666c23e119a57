/** Whatever draws nothing, passes for a space, or reorders the text around it. */
const INVISIBLE = /((?![ \n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

const NAMES = new Map([
  [0x00, "NUL"],
  [0x09, "TAB"],
  [0x0d, "CR"],
  [0x1b, "ESC"],
  [0xa0, "NBSP"],
  [0xfeff, "BOM"],
]);

/** A byte that is not UTF-8 travels as this lone surrogate plus its value. */
export const STRAY_BYTE = 0xdc00;

function nameOf(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const hex = (value: number): string => value.toString(16).toUpperCase();
  if (code >= STRAY_BYTE + 0x80 && code <= STRAY_BYTE + 0xff) return `0x${hex(code - STRAY_BYTE)}`;
  return NAMES.get(code) ?? `U+${hex(code).padStart(4, "0")}`;
}

/** Visible text at the even places, and the name of an invisible character at each odd one. */
export function splitInvisible(text: string): string[] {
  return text.split(INVISIBLE).map((part, index) => (index % 2 === 0 ? part : nameOf(part)));
}

export function clip(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** For places that take no markup, such as an option or the page's title. */
export function plain(text: string): string {
  return splitInvisible(clip(text, 120))
    .map((part, index) => (index % 2 === 0 ? part : `‹${part}›`))
    .join("");
}
