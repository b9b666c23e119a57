import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { go, showAll, textOf, visit } from "./session";
import { RUNS, sideOf } from "./stored";

/** The titles under each heading, whose counts are checked on the way. */
async function groups(page: Page): Promise<Record<string, string[] | undefined>> {
  await showAll(page);
  const sections = await page.locator("section:has(> h2:text(':'))").evaluateAll((sections) =>
    sections.map((section) => ({
      heading: section.querySelector("h2")?.textContent ?? "",
      titles: Array.from(section.querySelectorAll("a.title"), (link) => link.textContent),
    })),
  );
  for (const { heading, titles } of sections) {
    const counted = (heading.match(/\d+/g) ?? []).reduce((sum, count) => sum + Number(count), 0);
    expect(titles, heading).toHaveLength(counted);
  }
  return Object.fromEntries(
    sections.map(({ heading, titles }) => [heading.replace(/:.*/, ""), titles]),
  );
}

test("the bugs that both parsers have are kept, whichever way round", async () => {
  const page = await visit("disk", "#/compare?from=graphql-parser&to=juniper");
  const there = await groups(page);
  await page.getByRole("button", { name: "Swap" }).click();
  expect(await groups(page)).toEqual({
    ...there,
    "You leave behind": there["You take on"],
    "You take on": there["You leave behind"],
  });
  expect(there["You keep"]).toContain("Rejects a number that touches the next token");
  expect(
    there["You take on"]?.filter((title) => there["You leave behind"]?.includes(title)),
  ).toEqual([]);
});

test("a parser gets no credit for what it cannot parse", async () => {
  const page = await visit("disk", "#/compare?from=apollo-parser&to=juniper");
  const nearMiss = "Accepts a schema extension with nothing in it";
  const toJuniper = await groups(page);
  expect(toJuniper["Not compared"]).toContain(nearMiss);
  expect(toJuniper["You leave behind"]?.join()).not.toMatch(/schema|extend/);
  expect(await textOf(page)).toContain("juniper was not judged: it does not read schemas");

  // This one reads schemas, but refuses every schema extension.
  await go(page, "#/compare?from=apollo-parser&to=graphql-parser");
  expect((await groups(page))["Not compared"]).toContain(nearMiss);
});

test("two real versions of one parser", async () => {
  const page = await visit("disk", "#/compare?from=graphql-js-16&to=graphql-js-17");
  const causes = (name: string) =>
    sideOf(RUNS.latest, name).results.findings.map(({ id }) => id.slice(-8));
  const [older, newer] = [causes("graphql-js-16"), causes("graphql-js-17")];
  const shown = await groups(page);
  expect(await textOf(page, ".sides")).toMatch(/Version16\.\d+\.\d+17\./);
  expect(shown["You keep"]).toHaveLength(newer.filter((cause) => older.includes(cause)).length);
  expect(shown["You take on"]).toContain("Accepts a directive on a directive definition");
});

test("two runs go from the older to the newer, and say how they differ", async () => {
  const { latest, filtered } = RUNS;
  const page = await visit("disk");
  const texts = [];
  for (const [run, from] of [
    [latest.id, filtered.id],
    [filtered.id, latest.id],
  ] as const) {
    texts.push(await go(page, `#/compare/runs?run=${run}&from=${from}&parser=graphql-parser`));
    expect(await page.getByLabel("Older run").inputValue()).toBe(latest.id);
    expect(await page.getByLabel("Newer run").inputValue()).toBe(filtered.id);
  }
  const [there = "", back = ""] = texts.map((text) =>
    text.slice(text.indexOf("Not like for like")),
  );
  expect(there).toBe(back);
  expect(there).toContain("The edition differs: September 2025, then October 2021.");
  expect(there).toMatch(/The parsers differ: only the older has apollo-parser/);
  expect(there).toMatch(/Cases that only one fails, of the [\d,]+ cases that both were judged on/);
});
