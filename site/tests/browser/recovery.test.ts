import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { launch, open, settled } from "./chromium";
import { fileHost, gqlconform, pasted } from "./hosts";

const browser = await launch();
afterAll(() => browser.close());

async function releasedResults(path: string) {
  const out = mkdtempSync(join(tmpdir(), "gqlconform's old #"));
  cpSync(new URL(`../../../runner/tests/format-1/${path}`, import.meta.url), out, {
    recursive: true,
  });
  const [page, host] = [await browser.newPage(), await fileHost(out)];
  onTestFinished(async () => {
    await Promise.all([page.close(), host.stop()]);
    rmSync(out, { recursive: true });
  });
  return { out, page, host };
}

test.each(["from disk", "over HTTP"])("the advice on a damaged index works: %s", async (how) => {
  const { out, page, host } = await releasedResults("four-suites/results");
  gqlconform("reindex", "--out", out);
  writeFileSync(join(out, "data/runs.json"), "<<<<<<< HEAD");
  writeFileSync(join(out, "data/runs.json.js"), 'document.currentScript.json="<<<<<<< HEAD"');
  const url = how === "from disk" ? pathToFileURL(join(out, "index.html")).href : host.url;
  await open(page, url);
  const advice = await page.getByRole("alert").innerText();
  const command = await page.locator(".command code").innerText();
  expect(
    pasted(command, advice.includes("inside the results folder") ? out : undefined).status,
  ).toBe(0);
  await open(page, url);
  expect(await page.locator("main").innerText()).toContain("graphql-parser");
});

test.each([
  ["results", ["parse", "plan"]],
  ["four-suites/results", ["parse", "validate", "execute", "plan"]],
])("%s of the released format open whole", async (path, suites) => {
  const { page, host } = await releasedResults(path);
  const shows = async (fragment: string, text: RegExp): Promise<void> => {
    await page.goto(host.url + fragment);
    await settled(page);
    expect(await page.getByRole("alert").allTextContents(), fragment).toEqual([]);
    expect(await page.locator("main").textContent(), fragment).toMatch(text);
  };
  const firstLink = async (selector: string) =>
    (await page.locator(selector).first().getAttribute("href")) ?? "";
  for (const suite of suites) {
    await shows(`#/overview?suite=${suite}`, /All bugs, by severity/);
    await shows(await firstLink(".scoreboard a.tag"), /[1-9] of \d+ finding/);
    await shows(await firstLink(".findings a.title"), /Severity.*gqlconform repro/s);
  }
  await shows("#/issues", /listed as open/);
  await shows(
    await firstLink(".issues a.title"),
    /gqlconform repro KI-.*This run holds no answer to it/s,
  );
});
