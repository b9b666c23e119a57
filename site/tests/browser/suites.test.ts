import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Download } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { accessibilityFaults, DESKTOP, PHONE, settled } from "./chromium";
import { pasted } from "./hosts";
import { go, textOf, visit } from "./session";
import { RUNS, sideOf } from "./stored";

const { findings } = sideOf(RUNS.execute, "async-graphql").results;

test.each([DESKTOP, PHONE])(
  "a suite has its own views, beside the parse run: %j",
  async (viewport) => {
    const page = await visit("disk", "", { viewport });
    const shows = async (text: RegExp) => {
      expect(await textOf(page)).toMatch(text);
      expect(await page.getByRole("alert").allTextContents()).toEqual([]);
      expect(await accessibilityFaults(page)).toEqual([]);
    };
    const follow = (name: string) => page.getByRole("link", { name, exact: true }).first().click();

    await follow("Validate");
    await shows(/validators agree.*graphql-js-16.*\d+ cases/s);
    await follow("Spec matrix");
    await shows(/Field Selection Merging.*Single Root Field/s);
    await follow("Field Selection Merging");
    await shows(/graphql-js-16.*cites? the section/s);
    await page.locator(".findings a.title").first().click();
    await shows(/Schema.*type Query.*Operation.*__typename.*Every validator/s);
    await follow("Plan");
    await shows(/no run of the plan suite.*gqlconform run --suite plan --out/s);
  },
);

test("each failing cell of a suite's matrix opens findings", async () => {
  const page = await visit("disk", "#/matrix?suite=execute");
  expect(await page.locator("a.cell.bug-elsewhere").count()).toBeGreaterThan(0);
  const cells = await page
    .locator("a.cell:not(.passes, .untested)")
    .evaluateAll((cells) =>
      cells.map((cell) => [cell.getAttribute("href") ?? "", cell.textContent] as const),
    );
  for (const [fragment, figure] of cells) {
    await go(page, fragment);
    expect(await page.locator(".findings > li").count(), fragment).toBeGreaterThan(0);
    const bugs = /✗ (\d+)/.exec(figure)?.[1];
    if (bugs)
      expect(await page.locator(".findings .tag:text-is('bug')").count()).toBe(Number(bugs));
  }
});

test("a finding's link needs no suite, and Back does not return to the search", async () => {
  const page = await visit("disk", "#/matrix");
  const id = findings[0]?.id ?? "";
  expect(await go(page, `#/finding/${id}`)).toMatch(/Copy bug report.*Every executor/s);
  // The witness is no subject of this run, and is judged by whether it confirmed the finding.
  expect(await page.locator(".verdicts td:last-child:empty").count()).toBe(0);
  await page.goBack();
  expect(await textOf(page, "h1")).toBe("Spec matrix");
  expect(await go(page, `#/finding/${id}?suite=parse`)).toMatch(
    /Not in this run.*The execute run of .* has it/s,
  );
});

test("Save input gives the schema and the variables too, and they show the fault", async () => {
  const finding = findings.find((it) => it.variables && !it.operation_name && it.class === "bug");
  const id = finding?.id ?? "";
  const page = await visit("disk", `#/finding/${id}?suite=execute`);
  const downloads: Download[] = [];
  page.on("download", (download) => downloads.push(download));
  await page.getByRole("button", { name: "Save input" }).click();
  await expect.poll(() => downloads.length).toBe(3);

  const folder = mkdtempSync(join(tmpdir(), "gqlconform-saved-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const download of downloads)
    await download.saveAs(join(folder, download.suggestedFilename()));
  expect(readFileSync(join(folder, `${id}.variables.json`), "utf8")).toBe(finding?.variables);
  const flags = `--schema ${id}.schema.graphql --variables ${id}.variables.json --adapters async-graphql`;
  expect(
    pasted(`gqlconform check ${id}.graphql --json --suite execute ${flags}`, folder).stdout,
  ).toContain(id);
});

test("a suite's finding can be edited and tried", async () => {
  const finding = findings.find((it) => it.variables && it.class === "bug");
  const page = await visit("served", `#/finding/${finding?.id ?? ""}?suite=execute`);
  const title = await textOf(page, "h1");
  await page.getByRole("link", { name: "Edit and try" }).click();
  await settled(page);
  expect(await page.getByLabel("Variables").inputValue()).toBe(finding?.variables);
  expect(await textOf(page, ".verdicts")).toContain(title);
});
