import { expect, test } from "vitest";
import { settled } from "./chromium";
import { pasted } from "./hosts";
import { copiedBy, go, showAll, textOf, visit } from "./session";
import { RUNS, sideOf } from "./stored";

const ISSUE = "KI-QP-PANIC-MALFORMED-COST-LISTSIZE";

test("an issue shows each reproducer's answer, its controls, its notes and a command that replays it", async () => {
  const page = await visit("served", `#/issue/${ISSUE}`);
  const cases = (heading: string) =>
    page.locator(`section:has(> h2:text("${heading}")) .replays > li`).allTextContents();
  const [reproducers, controls] = [await cases("Reproducers"), await cases("Controls")];
  expect([reproducers.length, controls.length]).toEqual([8, 3]);
  for (const text of reproducers) expect(text).toMatch(/shows the fault panicked\S/);
  for (const text of controls) expect(text).toContain("does not show it accepted");
  expect(await textOf(page, ".facts")).toMatch(/Notes.*federation-composition.*Seen in\d/s);
  expect(pasted(await copiedBy(page, "Copy")).stdout).toContain("The fault still stands");
});

test("known issues can be searched and filtered, and each count is its list's length", async () => {
  const page = await visit("disk", "#/issues");
  const titles = async (): Promise<string[]> => {
    await showAll(page);
    const rows = await page.locator(".issues tbody th").allTextContents();
    expect(parseInt(await textOf(page, ".tally strong"))).toBe(rows.length);
    return rows;
  };
  await page.getByLabel("Severity").selectOption("crash");
  const crashes = await titles();
  await page.getByLabel("Parser").selectOption("cynic-parser");
  expect(await titles()).toEqual(crashes.filter((row) => row.includes("cynic-parser ·")));
  await page.getByText("Clear the filters").click();
  await page.getByLabel("Search").fill("THEGUILD listsize");
  expect(await titles()).toEqual([expect.stringContaining(ISSUE)]);
  await page.getByLabel("In this run").selectOption("fixed");
  expect(await textOf(page)).toContain("No issue matches");
});

test("a bug that is not on record is tagged as new, and listed beside the known issues", async () => {
  const page = await visit("disk", "#/issues?parser=bluejay-parser");
  await showAll(page);
  const tags = await page.locator(".findings .tags").allTextContents();
  expect(tags).toHaveLength(RUNS.latest.impls["bluejay-parser"]?.bugs ?? -1);
  for (const text of tags) expect(text).toContain("+ new");
  await go(page, "#/findings?parser=graphql-parser&status=known");
  expect(await textOf(page, ".findings .tags")).not.toContain("+ new");
});

test.each(["served", "disk"] as const)("copied commands work as pasted: %s", async (host) => {
  const bug = sideOf(RUNS.latest, "bluejay-parser").results.findings[0]?.id ?? "";
  const page = await visit(host, `#/finding/${bug}`);
  const repro = pasted(await copiedBy(page, "Copy repro command"));
  expect(repro).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("still stands") as string,
  });
  const accept = await copiedBy(page, "Copy triage command");

  await go(page, "#/issues");
  await settled(page);
  const list = await copiedBy(page, "Copy");
  // The built-in registry has this bug, so only the run's own lists it.
  expect(pasted(list)).toMatchObject({ status: 0, stdout: expect.stringContaining(bug) as string });
  expect(accept).toBe(list.replace("triage", `triage --accept ${bug}`));
});
