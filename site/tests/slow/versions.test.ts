// An older release of a real crate, which has to be built first.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launch, open, settled } from "../browser/chromium";
import { gqlconform, pasted } from "../browser/hosts";

const [OLD, NEW] = ["graphql-parser@0.3.0", "graphql-parser"];
/** 0.4.0 added this. */
const MENDED = /Rejects `?implements`? in an interface definition/;

const out = mkdtempSync(join(tmpdir(), "gqlconform-versions-"));
const browser = await launch();
const page = await browser.newPage();
const runs: string[] = [];

beforeAll(() => {
  for (const adapters of [OLD, NEW, `${OLD},${NEW}`]) {
    const printed = gqlconform(
      "run",
      "--adapters",
      adapters,
      "--seed",
      "1",
      "--cases",
      "0",
      "--out",
      out,
    );
    runs.push(/run=([\w-]+)/.exec(printed)?.[1] ?? printed);
  }
});

afterAll(async () => {
  await browser.close();
  rmSync(out, { recursive: true });
});

test.each([
  ["in one run", "You leave behind", "You keep"],
  ["in two runs", "No longer seen", "Still there"],
])("two releases of a crate are compared %s", async (how, gone, kept) => {
  const [older = "", newer = "", both = ""] = runs;
  const fragment =
    how === "in one run"
      ? `#/compare?run=${both}&from=${OLD}&to=${NEW}`
      : `#/compare/runs?run=${older}&from=${newer}`;
  await open(page, pathToFileURL(join(out, "index.html")).href + fragment);
  while (await page.locator(".more").count()) await page.locator(".more").first().click();
  const section = (heading: string) => page.locator(`section:has(> h2:text("${heading}"))`);
  expect(await page.locator(".sides").textContent()).toMatch(/Version0\.3\.00\.4\./);
  expect(await section(kept).textContent()).toContain("Rejects a schema extension");
  // The old release is judged on verdicts alone, which does not make its trees right.
  expect(await section("Not compared").textContent()).toContain("Gives the wrong value");

  await section(gone).getByRole("link", { name: MENDED }).click();
  await settled(page);
  const command = await page.locator(".facts code", { hasText: "gqlconform repro" }).innerText();
  expect(pasted(command).stdout).toContain("still stands in graphql-parser 0.3.0");
});
