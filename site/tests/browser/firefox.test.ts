// Playwright drives only its own build of Firefox, so the stock one is driven by WebDriver BiDi.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { afterAll, afterEach, expect, test } from "vitest";
import { DESKTOP, PHONE, SETTLED } from "./chromium";
import { gqlconformServe } from "./hosts";
import { program } from "./programs";
import { out, RUNS, sideOf } from "./stored";

const executablePath = program("FIREFOX", ["firefox", "firefox-esr"]);
const browser = await launch({ browser: "firefox", executablePath });
const server = await gqlconformServe(out);
const page = await browser.newPage();
const disk = pathToFileURL(join(out, "index.html")).href;
const errors: unknown[] = [];
page.on("pageerror", (error) => errors.push(error));

afterEach(() => expect(errors).toEqual([]));
afterAll(() => Promise.all([browser.close(), server.stop()]));

/** Puppeteer also sets the screen's orientation, for which Firefox ESR 140 has no command. */
async function resize(viewport: { width: number; height: number }): Promise<void> {
  await page.setViewport(viewport).catch((error: unknown) => {
    if (!String(error).includes("setScreenOrientationOverride")) throw error;
  });
  await expect
    .poll(() => page.evaluate(() => innerWidth), { timeout: 30_000 })
    .toBe(viewport.width);
}

async function shown(): Promise<string> {
  await page.waitForSelector(SETTLED);
  return page.$eval("main", (main) => main.textContent);
}

async function go(fragment: string): Promise<string> {
  await page.evaluate((fragment) => void (location.hash = fragment), fragment);
  return shown();
}

const finding = sideOf(RUNS.latest, "graphql-parser").results.findings.find(({ diff }) => diff);
const VIEWS: [fragment: string, says: RegExp][] = [
  ["#/matrix", /Spec matrix.*SelectionSet/s],
  ["#/rule/StringValue", /Findings \([1-9].*Cases \([1-9]/s],
  ["#/findings", /\d\d findings/],
  [`#/finding/${finding?.id ?? ""}`, /Tree diff.*On record.*Every parser.*First seen/s],
  ["#/issues", /On record.*listed as open/s],
  ["#/issue/KI-QP-PANIC-MALFORMED-COST-LISTSIZE", /shows the fault.*Controls/s],
  ["#/parser/juniper", /Trend.*Measured limits/s],
  ["#/compare?from=juniper&to=graphql-parser", /You keep: [1-9].*Rules on which they differ/s],
  ["#/compare/runs", /Still there: [1-9]/],
  ["#/matrix?suite=execute", /✗ \d+ bug/],
  ["#/overview", /For operations.*For schemas/s],
];

test.each([
  ["served", DESKTOP],
  ["from disk", PHONE],
])("the main views in Firefox: %s, %j", async (host, viewport) => {
  await resize(viewport);
  await page.goto(host === "served" ? server.url : disk);
  for (const [fragment, says] of VIEWS) {
    expect.soft(await go(fragment), fragment).toMatch(says);
    expect.soft(await page.$("[role=alert]"), fragment).toBeNull();
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), fragment)
      .toBe(true);
  }
});

test("Back returns to the same cell in Firefox", async () => {
  await resize(DESKTOP);
  await page.goto(`${server.url}#/matrix`);
  await shown();
  const place = () => page.evaluate(() => [scrollY, document.activeElement?.getAttribute("href")]);
  await (await page.$$("a.cell.fails")).at(-1)?.focus();
  const before = await place();
  expect(before[0]).toBeGreaterThan(1000);
  await page.keyboard.press("Enter");
  expect(await shown()).toContain("Cases (");
  await page.evaluate(() => history.back());
  await expect.poll(place).toEqual(before);
});

test("an input with a CR is answered in Firefox", async () => {
  await page.goto(server.url);
  await go("#/try?input={a");
  await page.click(".editor button");
  expect(await shown()).toMatch(/CR.*the judgerejected/s);
});
