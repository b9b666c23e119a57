import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { folderOnDisk, reproCommand, triageCommand } from "../../src/data/commands";
import type { Summary } from "../../src/data/generated/types";
import { summaryWith } from "../synthetic";

/** The words that a shell passes on. */
function words(command: string): string[] {
  const script = `gqlconform() { printf '%s\\0' "$@"; }; ${command}`;
  return execFileSync("sh", ["-c", script], { encoding: "utf8" }).split("\0").slice(0, -1);
}

test("a command has the run's folders, each as one word", () => {
  const summary = { ...summaryWith({}), folders: { out: "a'b $(echo c)", known_issues: "-~d" } };
  expect(words(triageCommand(summary, undefined, "x;y"))).toEqual([
    ...["triage", "--accept", "x;y", "--run", "run-0"],
    ...["--out", "a'b $(echo c)", "--known-issues=-~d"],
  ]);
});

test("nothing is accepted into what may be the built-in registry", () => {
  expect(triageCommand(summaryWith({}), undefined, "a-1")).toBe("gqlconform triage --run run-0");
});

test("the folder that the page is in outranks the one that the run wrote to", () => {
  const summary: Summary = { ...summaryWith({}), folders: { out: "in-ci" } };
  const folder = folderOnDisk(new URL("file:///my%20copy/index.html#/a/b"));
  expect(reproCommand("a-1", "alpha", summary, folder)).toBe(
    "gqlconform repro a-1 --out '/my copy'",
  );
  expect(folderOnDisk(new URL("https://example.com/results/"))).toBeUndefined();
});

test.each([
  ["alpha", {}, ""],
  ["alpha@0.1.0", {}, " --adapter alpha@0.1.0"],
  ["alpha@path", { adapter: "alpha@path=../my fork" }, " --adapter 'alpha@path=../my fork'"],
  ["alpha@path", {}, " --adapter alpha@path=DIR"],
  ["mine", { has_manifest: true }, " --adapter MANIFEST.toml"],
])("%s with %j is replayed with %j", (name, parser, flags) => {
  expect(reproCommand("a-1", name, summaryWith({ [name]: parser }), undefined)).toBe(
    `gqlconform repro a-1${flags}`,
  );
});
