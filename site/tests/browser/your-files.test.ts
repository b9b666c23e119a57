import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { accessibilityFaults, DESKTOP, launch, open, PHONE, settled, watch } from "./chromium";
import { gqlconform } from "./hosts";

const folder = mkdtempSync(join(tmpdir(), "gqlconform files #"));
const browser = await launch();
/** The links that the runs print. */
const links = { withFiles: "", later: "", schemaOnly: "" };

beforeAll(() => {
  const source = join(folder, "src");
  cpSync(new URL("../../../runner/tests/own-files", import.meta.url), source, { recursive: true });
  writeFileSync(join(source, "<b>?x=#1.ts"), "\ngql`{ a ${b} }`");
  const run = (...args: string[]): string => {
    const flags = ["--adapters", "graphql-parser,juniper", "--gates", "verdict", "--no-corpus"];
    const printed = gqlconform("run", ...args, ...flags, "--out", join(folder, "results"));
    return /file:\/\/\S+/.exec(printed)?.[0] ?? printed;
  };
  writeFileSync(join(folder, "schema.graphql"), "type Query { a: Int }");
  links.schemaOnly = run(join(folder, "schema.graphql"));
  Object.assign(links, { withFiles: run(source), later: run("--cases", "10") });
});

afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

test.each([
  ["light", DESKTOP],
  ["dark", PHONE],
] as const)("from file to line to finding and back: %s, %j", async (colorScheme, viewport) => {
  const page = await browser.newPage({ colorScheme, viewport });
  const complaints = watch(page, "file://");
  onTestFinished(() => page.close());
  const shows = async (text: RegExp): Promise<void> => {
    await settled(page);
    expect(await page.locator("main").textContent()).toMatch(text);
    expect(await accessibilityFaults(page)).toEqual([]);
  };

  await open(page, links.withFiles);
  await shows(/11 documents in 8 files.*1 is not valid.*<b>\?x=#1\.ts:2 has an interpolation/s);
  const row = (name: string) => page.locator(".outcomes tr", { hasText: name }).locator("td");
  expect(await row("graphql-parser").allTextContents()).toEqual(["6", "5", "0", "0", "0", "0"]);
  expect(await row("juniper").last().textContent()).toMatch(/^3 it has no entry point/);

  await page.getByLabel("Findings of which parser").selectOption("graphql-parser");
  await page.locator(".files a", { hasText: "tagged.ts" }).click();
  await shows(/Line 6Rejects a directive on a variable definition/);
  await page.locator(".file-lines a.title").click();
  await shows(/Input.*In your files.*apollo-manifest\.json:6/s);
  await page.locator(".place a", { hasText: "requests.jsonl:4" }).click();
  await shows(/requests\.jsonl/);
  expect(await page.locator(".file-lines [aria-current] > b").textContent()).toBe("Line 4");

  for (const [file, text] of [
    ["typo.graphql", /Line 2not valid/],
    ["<b>?x=#1.ts", /Line 2not read/],
  ] as const) {
    await page.locator(".crumbs a").click();
    await page.locator(".files a", { hasText: file }).click();
    await open(page, page.url());
    await shows(text);
  }
  expect(complaints).toEqual([]);
});

test("a run with no files leads to the latest that had some", async () => {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await open(page, links.later);
  await page.locator('header a:text-is("Your files")').click();
  await page.locator(".welcome .lede a").click();
  await settled(page);
  expect(page.url()).toBe(links.withFiles);
});

test("a parser that was skipped is not judged, in every view", async () => {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const views = {
    overview: ".scoreboard tr:has-text('juniper')",
    "parser/juniper": ".figures, .empty",
    findings: ".notice",
    compare: ".sides",
  };
  for (const [view, selector] of Object.entries(views)) {
    await open(page, links.schemaOnly.replace("#/files", `#/${view}`));
    const text = (await page.locator(selector).allTextContents()).join();
    expect(text, view).toMatch(/not judged/i);
    if (view !== "compare") expect(text, view).not.toMatch(/none found|found nothing|0 Crashes/);
    expect(await page.locator(".ranking").count()).toBe(0);
  }
});
