import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import type { ResultsFile, RunsFile, Summary } from "../../src/data/generated/types";
import { percent } from "../../src/text/wording";
import { accessibilityFaults, DESKTOP, launch, open, PHONE, settled, watch } from "./chromium";
import { fileHost, gqlconform, gqlconformServe } from "./hosts";
import { tour } from "./tour";

const out = mkdtempSync(join(tmpdir(), "gqlconform site #"));
const browser = await launch();
const urls = { served: "", "sub-path": "", disk: pathToFileURL(join(out, "index.html")).href };

beforeAll(async () => {
  const registry = join(out, "known-issues");
  mkdirSync(registry);
  const folders = ["--out", out, "--known-issues", registry];
  gqlconform("run", "--seed", "1", "--cases", "0", ...folders);
  gqlconform("triage", "--accept", "all", ...folders);
  gqlconform("run", "--seed", "2", "--cases", "500", ...folders);
  const [served, subPath] = [await gqlconformServe(out), await fileHost(out)];
  Object.assign(urls, { served: served.url, "sub-path": subPath.url });
  return () => [served, subPath].map((host) => host.stop());
});

afterAll(async () => {
  await browser.close();
  rmSync(out, { recursive: true });
});

async function visit(host: keyof typeof urls, fragment = "", options?: BrowserContextOptions) {
  const page = await browser.newPage({ viewport: DESKTOP, ...options });
  const complaints = watch(page, new URL(".", urls[host]).href);
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await open(page, urls[host] + fragment);
  return page;
}

const read = (path: string): unknown => JSON.parse(readFileSync(join(out, "data", path), "utf8"));
const readLatest = (path: string) =>
  read(`runs/${(read("runs.json") as RunsFile).runs[0]?.id ?? ""}/${path}`);

const HEADINGS: Record<string, RegExp> = {
  overview: /follow the spec.*Since the run before/s,
  parser: /Trend.*Score: .*Measured limits.*Depth of.*Parse speed.*Declared losses/s,
  matrix: /Spec matrix.*Selections.*SelectionSet/s,
  rule: /Findings \([1-9].*Cases \([1-9]/s,
  findings: /\d\d findings/,
  finding: /Input.*Tree diff.*Every parser.*reference.*Spec rule.*History.*First seen/s,
  files: /given no files/,
  issues: /Known issues.*listed as open/s,
  issue: /Reproducers.*State in each full run.*in 1 run/s,
  "compare-parsers": /You leave behind.*You take on.*You keep/s,
  "compare-runs": /The same version.*No longer seen.*Newly seen.*Still there: [1-9]/s,
  try: /the judge|gqlconform check/,
};

test.each([
  ["served", "light", DESKTOP],
  ["disk", "dark", DESKTOP],
  ["sub-path", "light", PHONE],
] as const)("every view: %s, %s, %j", async (host, colorScheme, viewport) => {
  const page = await visit(host, "", { colorScheme, viewport });
  const seen: string[] = [];
  await tour(page, async (view) => {
    seen.push(view);
    expect.soft(await page.locator("main").textContent(), view).toMatch(HEADINGS[view] ?? view);
    expect.soft(await page.getByRole("alert").allTextContents(), view).toEqual([]);
    expect.soft(await accessibilityFaults(page), view).toEqual([]);
  });
  expect(seen).toEqual(Object.keys(HEADINGS));
  expect(await page.locator("textarea").count()).toBe(host === "served" ? 1 : 0);
});

test("the overview needs two files, and shows the run's own scores", async () => {
  const page = await visit("sub-path");
  expect(await page.evaluate(() => performance.getEntriesByType("resource").length)).toBe(2);
  for (const [name, { score }] of Object.entries((readLatest("summary.json") as Summary).impls)) {
    const row = page.locator("tr", { has: page.getByRole("link", { name, exact: true }) });
    expect(await row.textContent()).toContain(percent(score));
  }
});

test("three presses of Enter lead from the overview to a copied bug report", async () => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await visit("served", "", { permissions });
  const press = async (selector: string) => {
    const target = page.locator(selector).first();
    for (let tabs = 0; !(await target.evaluate((node) => node.matches(":focus"))); tabs++) {
      expect(tabs).toBeLessThan(60);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
    await settled(page);
  };
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await press('a[href*="parser=graphql-parser&kind=accepts-invalid"]');
  await press(".findings a.title");
  await press("button.primary");
  const { findings } = readLatest("results/graphql-parser.json") as ResultsFile;
  const finding = findings.find(({ id }) => page.url().endsWith(id));
  await expect.poll(clipboard).toBe(finding?.report);
  await press('button:text-is("Copy repro command")');
  await expect.poll(clipboard).toBe(`gqlconform repro ${finding?.id ?? ""}`);
});

test("filters outlast a reload, and Back returns to them", async () => {
  const page = await visit("disk", "#/findings");
  const titles = () => page.locator(".findings a.title").allTextContents();
  const all = await titles();
  await page.getByLabel("Parser").selectOption("graphql-parser");
  await page.getByLabel("Class").selectOption("bug");
  await page.getByLabel("Search").pressSequentially("accepts a");
  const filtered = await titles();
  expect(filtered).not.toEqual(all);
  await open(page, page.url());
  expect(await titles()).toEqual(filtered);
  await page.locator(".findings a.title").first().click();
  await page.goBack();
  expect(await page.getByLabel("Search").inputValue()).toBe("accepts a");
});

test("arrow keys move through the matrix", async () => {
  const page = await visit("disk", "#/matrix");
  await page.locator("a.cell").first().focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  const expected = page.locator("tr:has(a.cell)").nth(1).locator("a.cell").nth(1);
  expect(await expected.evaluate((cell) => cell.matches(":focus"))).toBe(true);
});

test("a typed input is answered by the real parsers, even one that makes one panic", async () => {
  const page = await visit("served", "#/try");
  const answers = async (input: string) => {
    await page.locator("textarea").fill(input);
    await settled(page);
    return page.locator(".verdicts").textContent();
  };
  expect(await answers("{a(x:9223372036854775808)}")).toContain("panicked");
  expect(await answers("{a()}")).toMatch(/the judgerejected.*accepts invalid/s);
  expect(await answers('{a(b:"</script>\u202e")}')).toMatch(/the judgeaccepted/);
  expect(await page.locator(".source").textContent()).toBe('{a(b:"</script>U+202E")}');
});
