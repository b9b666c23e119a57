import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { accessibilityFaults, DESKTOP, launch, open, PHONE, settled, watch } from "./chromium";
import { gqlconform } from "./hosts";

const out = mkdtempSync(join(tmpdir(), "gqlconform-suites"));
const url = pathToFileURL(join(out, "index.html")).href;
const browser = await launch();

beforeAll(() => {
  gqlconform("run", "--adapters", "apollo-parser", "--cases", "0", "--out", out);
  // The fixed cases give graphql-js a disputed finding, and need no engine to be built.
  const engines = ["--adapters", "graphql-js-16,graphql-js-17"];
  gqlconform("run", "--suite", "validate", ...engines, "--cases", "0", "--out", out);
});

afterAll(async () => {
  await browser.close();
  rmSync(out, { recursive: true });
});

test.each([DESKTOP, PHONE])(
  "a suite has its own views, beside the parse run: %j",
  async (viewport) => {
    const page = await browser.newPage({ viewport });
    const complaints = watch(page, new URL(".", url).href);
    const shows = async (text: RegExp) => {
      await settled(page);
      expect(await page.locator("main").textContent()).toMatch(text);
      expect(await page.getByRole("alert").allTextContents()).toEqual([]);
      expect(await accessibilityFaults(page)).toEqual([]);
    };
    const follow = (name: string) => page.getByRole("link", { name, exact: true }).first().click();

    await open(page, url);
    await shows(/parsers follow the spec.*apollo-parser/s);
    await follow("Validate");
    await shows(/validators agree.*graphql-js-16.*\d+ cases/s);
    await follow("Spec matrix");
    await shows(/Field Selection Merging.*Single Root Field/s);
    await follow("Field Selection Merging");
    await shows(/[1-9] of \d+ findings/);
    await page.locator(".findings a.title").first().click();
    await shows(/Schema.*type Query.*Operation.*__typename.*Every validator/s);
    await follow("Plan");
    await shows(/no run of the plan suite.*make run-plan/s);
    await page.close();
    expect(complaints).toEqual([]);
  },
);
