import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bytesOf, excerpt } from "../../src/text/excerpt";
import { highlight } from "../../src/text/highlight";
import { plain } from "../../src/text/invisible";
import { lineAt, lineNumbers } from "../../src/text/lines";
import { percent, shellWord, webUrl } from "../../src/text/wording";

const utf8 = (text: string) => new TextEncoder().encode(text);

/** The inverse of an excerpt's decoding. */
function encode(text: string): number[] {
  return Array.from(text).flatMap((character) =>
    character.isWellFormed() ? [...utf8(character)] : character.charCodeAt(0) - 0xdc00,
  );
}

test("an excerpt holds exactly the bytes that it claims, wherever the mark is", () => {
  const anyBytes = fc.oneof(fc.uint8Array(), fc.string({ unit: "binary" }).map(utf8));
  const marks = fc.option(fc.record({ start: fc.nat(50), end: fc.nat(50) }));
  fc.assert(
    fc.property(anyBytes, marks, fc.integer({ min: 4, max: 60 }), (bytes, mark, limit) => {
      const { text, bytesBefore, bytesAfter } = excerpt(bytes, mark, limit);
      expect(encode(text)).toEqual([...bytes.subarray(bytesBefore, bytes.length - bytesAfter)]);
      if (bytes.length <= limit) expect(bytesBefore + bytesAfter).toBe(0);
    }),
  );
});

test("a mark in bytes lands on the same characters, however long the input", () => {
  const before = `\ufeff${"é😀".repeat(200_000)}`;
  const start = utf8(before).length;
  const { text, mark } = excerpt(utf8(`${before}HERE${before}`), { start, end: start + 4 }, 100);
  expect(text.slice(mark?.start, mark?.end)).toBe("HERE");
  expect(text.isWellFormed() && text.length < 100).toBe(true);
});

test("invisible characters and stray bytes are named", () => {
  expect(plain("a\0\t\r\u202e\ufeff\u200b\u2028\u3164 é")).toBe(
    "a‹NUL›‹TAB›‹CR›‹U+202E›‹BOM›‹U+200B›‹U+2028›‹U+3164› é",
  );
  const bytes = bytesOf({ input_base64: btoa("a\xc0\xaf\xed\xa0\x80\xc3\xa9\xe0") });
  expect(bytes && plain(excerpt(bytes, null, 99).text)).toBe(
    "a‹0xC0›‹0xAF›‹0xED›‹0xA0›‹0x80›é‹0xE0›",
  );
  expect(bytesOf({ input_base64: "!" })).toBeNull();
});

test("highlighting loses no character", () => {
  const units = fc.constantFrom(...Array.from('"\\#$@-.e1a{ \n\r😀'), '"""', "\udcff");
  fc.assert(
    fc.property(fc.string({ unit: units }), (text) => {
      const pieces = highlight(text).map(({ start, end }) => text.slice(start, end));
      expect(pieces.join("")).toBe(text);
    }),
  );
});

test("a line ends in LF, CR LF or a lone CR", () => {
  const text = "é\r\nb\rc\n\r\r\nd";
  expect(lineNumbers(text)).toEqual([1, 2, 4, 6]);
  expect([0, 2, 4, 6, 11].map((offset) => lineAt(text, offset))).toEqual([1, 1, 2, 3, 6]);
});

test("only a perfect score reads as 100%", () => {
  expect([1, 0.9999, 0.8759, null].map(percent)).toEqual(["100%", "99.9%", "87.5%", "no score"]);
});

test("only web URLs become links", () => {
  expect(webUrl("https://example.com/a#b")).toBe("https://example.com/a#b");
  for (const url of ["javascript:alert(1)", " JaVa\nScript:1", "data:,", "file:///", "//a", ""]) {
    expect(webUrl(url)).toBeNull();
  }
});

test("a shell reads a quoted id as one word", () => {
  const id = "a'b $(echo c) `echo d`; *";
  const printed = execFileSync("sh", ["-c", `printf '[%s]' ${shellWord(id)}`]);
  expect(printed.toString()).toBe(`[${id}]`);
});
