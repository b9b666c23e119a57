import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { percent } from "../../src/text/wording";
import { accessibilityFaults, DESKTOP, open, PHONE, settled } from "./chromium";
import { go, showAll, textOf, visit } from "./session";
import { RUNS, sideOf } from "./stored";
import { tour } from "./tour";

const HEADINGS: Record<string, RegExp> = {
  overview: /follow the spec.*For operations.*For schemas.*Since the run before/s,
  parser: /Trend.*Score: .*Measured limits.*Depth of.*Parse speed.*Declared losses/s,
  matrix: /Spec matrix.*Selections.*SelectionSet/s,
  rule: /Findings \([1-9].*Cases \([1-9]/s,
  findings: /\d\d findings/,
  finding: /Input.*Tree diff.*On record.*Every parser.*reference.*Spec rule.*History.*First seen/s,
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
  for (const [name, { score }] of Object.entries(RUNS.latest.impls)) {
    const row = page.locator(".scoreboard tr", {
      has: page.getByRole("link", { name, exact: true }),
    });
    expect(await row.textContent()).toContain(percent(score));
  }
});

test("three presses of Enter lead from the overview to a copied bug report", async () => {
  const page = await visit("served");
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
  await press('a[href*="parser=graphql-parser&severity=wrong-answer"]');
  await press(".findings a.title");
  await press("button.primary");
  const { findings } = sideOf(RUNS.latest, "graphql-parser").results;
  const finding = findings.find(({ id }) => page.url().endsWith(id));
  await expect.poll(clipboard).toBe(finding?.report);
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

test("Back returns to the same scroll, focus and length of list", async () => {
  const place = (page: Page) =>
    page.evaluate(() => ({
      scrolled: scrollY + (document.querySelector(".matrix")?.scrollTop ?? 0),
      focus: document.activeElement?.getAttribute("href"),
      rows: document.querySelectorAll("li, tr").length,
    }));
  for (const [fragment, link, viewport] of [
    ["#/findings", ".findings a.title >> nth=60", DESKTOP],
    ["#/matrix", "a.cell.fails >> nth=-1", DESKTOP],
    ["#/matrix", "a.cell.fails >> nth=-1", PHONE],
  ] as const) {
    const page = await visit("disk", fragment, { viewport });
    if (fragment === "#/findings") await page.locator(".more").click();
    await page.locator(link).focus();
    const before = await place(page);
    expect(before.scrolled).toBeGreaterThan(1000);
    await page.keyboard.press("Enter");
    await settled(page);
    expect((await place(page)).scrolled).toBe(0);
    await page.goBack();
    await expect.poll(() => place(page)).toEqual(before);
  }
});

test("at desktop width, a rule's name takes at most two lines, and every cell its figure", async () => {
  const page = await visit("disk", "#/matrix");
  const names = await page
    .locator(".matrix th[scope=row] a")
    .evaluateAll((links) => links.map((link) => link.getBoundingClientRect().height));
  expect(Math.max(...names)).toBeLessThan(45);
  const cut = (cells: Element[]) =>
    cells.filter((cell) => cell.scrollWidth > cell.clientWidth).map((cell) => cell.textContent);
  expect(await page.locator(".matrix a.cell, .matrix thead th").evaluateAll(cut)).toEqual([]);
});

test("the overview ranks by severity, and each count leads to as many findings", async () => {
  const page = await visit("disk");
  const rows = await page
    .locator(".ranking >> nth=0 >> tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) => Array.from(row.querySelectorAll("td"), (cell) => cell.textContent)),
    );
  const keys = rows.map((row) =>
    row
      .slice(1)
      .map((bugs) => bugs.padStart(3, "0"))
      .join(),
  );
  expect(keys).toEqual(keys.toSorted());
  expect(await textOf(page, ".ranking >> nth=1")).toMatch(
    /junipernot judged: it does not read them/,
  );
  // It checks a schema, but gives no tree that could be wrong.
  expect(await textOf(page, ".ranking >> nth=1")).toMatch(
    /bluejay-parsernot judged: it gives no tree of them/,
  );
  expect(await textOf(page, ".scoreboard")).toContain(
    `of ${RUNS.latest.impls.juniper?.scored_rules ?? ""} rules`,
  );
  for (const link of [".ranking a.tag >> nth=-1", ".scoreboard a.tag.severe >> nth=0"]) {
    const bugs = parseInt(await page.locator(link).innerText());
    await page.locator(link).click();
    await showAll(page);
    expect(await page.locator(".findings > li").count()).toBe(bugs);
    await page.goBack();
  }
});

test("a filtered run says that it is compared with nothing, and leads to a comparison", async () => {
  const page = await visit("disk", `#/overview?run=${RUNS.filtered.id}`);
  const text = await textOf(page);
  expect(text).toContain("A filtered run is compared with no other");
  expect(text).not.toMatch(/first (full )?run/);
  await page.getByRole("link", { name: "Compare it with the full run" }).click();
  await settled(page);
  expect(await page.getByLabel("Older run").inputValue()).toBe(RUNS.latest.id);
});

test("a gate that a run left out gives no clean count", async () => {
  const page = await visit("disk", `#/overview?run=${RUNS.filtered.id}`);
  expect(await textOf(page, ".ranking tbody td:nth-child(4)")).toMatch(/^(not judged\n?)+$/);
});

test("on a finding's input, what is no bug is not red, and what has no printer does not agree", async () => {
  const { findings } = sideOf(RUNS.latest, "graphql-parser").results;
  const page = await visit(
    "disk",
    `#/finding/${findings.find((it) => it.class === "limit" && it.gate === "deep-nesting")?.id ?? ""}`,
  );
  expect(await textOf(page, ".verdicts .subject")).toContain("limit");
  expect(await page.locator(".verdicts .bad").count()).toBe(0);
  await go(page, `#/finding/${findings.find(({ kind }) => kind === "bad-print")?.id ?? ""}`);
  expect(await textOf(page, ".verdicts tr:has-text('bluejay-parser')")).toContain("not judged");
});
