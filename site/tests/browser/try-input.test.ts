import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { accessibilityFaults, open, settled } from "./chromium";
import { gqlconformServe } from "./hosts";
import { browser, go, textOf, visit } from "./session";
import { out } from "./stored";

const rowOf = (page: Page, name: string) =>
  page.locator(`.verdicts tr:has(th:text-matches("^${name}"))`);

async function answers(page: Page, input: string, label = "GraphQL"): Promise<string> {
  await page.getByLabel(label, { exact: true }).fill(input);
  return textOf(page, ".verdicts");
}

test("a typed input is answered by the real parsers, even one that makes one panic", async () => {
  const page = await visit("served", "#/try");
  expect(await answers(page, "{a(x:9223372036854775808)}")).toContain("panicked");
  const atALimit = rowOf(page, "graphql-parser");
  expect(await atALimit.textContent()).toMatch(/rejected.*limit/s);
  expect(await atALimit.locator(".bad, .severe, .warn").count()).toBe(0);
  expect(await answers(page, "{a()}")).toMatch(/the judgerejected.*accepts invalid/s);
  expect(await answers(page, '{a(b:"</script>\u202e")}')).toMatch(/the judgeaccepted/);
  expect(await page.locator(".source").textContent()).toBe('{a(b:"</script>U+202E")}');
});

test("on a mixed document each parser stands beside what its own entry point expects", async () => {
  const page = await visit("served", "#/try?input={a}+type+T{a:Int}");
  const cells = (name: string) => rowOf(page, name).locator("td").allTextContents();
  expect(await cells("apollo-parser")).toEqual(["accepted", "accepted", "✓ agrees"]);
  expect((await cells("juniper")).join("|")).toMatch(
    /^rejected\|rejected.*\|✓ as expected.*its own entry point/s,
  );
  await answers(page, "type T{a:Int}");
  expect(await rowOf(page, "juniper").textContent()).toContain("not judged");
});

test("lines are numbered, and a CR reaches the parsers from a link, a paste or the button", async () => {
  const page = await visit("served", "#/try?input={a%0Db%0Ac");
  const box = page.getByLabel("GraphQL");
  await box.press("Control+End");
  await page.evaluate(() => navigator.clipboard.writeText("\r\nd"));
  await box.press("Control+V");
  await page.getByRole("button", { name: "Insert a CR" }).click();
  await box.pressSequentially("?");
  expect(await textOf(page, ".source")).toBe("{aCRb\ncCR\ndCR?");
  expect(await textOf(page, ".numbered pre")).toBe("1\n3\n4");
  expect(await rowOf(page, "reference").textContent()).toContain("line 5");
  expect(await textOf(page)).toContain("The mark on line 5");
});

test("the text survives leaving the view, however long it is", async () => {
  const page = await visit("served", "#/try");
  for (const text of ["{mine}", `{${"a ".repeat(2500)}}`, ""]) {
    await page.getByLabel("GraphQL").fill(text);
    await page.getByRole("link", { name: "Findings" }).click();
    await page.getByRole("link", { name: "Try an input" }).click();
    expect(await page.getByLabel("GraphQL").inputValue()).toBe(text);
  }
});

test("no verdict outlasts its text, while typing or once the server has stopped", async () => {
  const server = await gqlconformServe(out, "--adapters", "juniper");
  const page = await browser.newPage();
  onTestFinished(async () => {
    await Promise.all([page.close(), server.stop()]);
  });
  await open(page, `${server.url}#/try?input={a}`);
  expect(await textOf(page, ".verdicts")).toContain("✓ agrees");
  await server.stop();
  await page.getByLabel("GraphQL").press("?");
  expect(await page.locator(".verdicts, .source").count()).toBe(0);
  expect(await textOf(page, "[role=alert]")).toMatch(/Nothing was judged.*still running/);
  expect(await page.locator(".verdicts, .source").count()).toBe(0);
});

test("the suites and the planner take a schema and variables", async () => {
  const page = await visit("served", "#/try?suite=execute");
  await answers(page, "query($x: Boolean!){kept: __typename @include(if: $x)}", "Operation");
  expect(await answers(page, '{"x": true}', "Variables, as JSON")).toContain('{"kept":"Query"}');
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await answers(page, "{nonesuch}", "Operation")).toMatch(
    /not judgedthe operation is not valid/,
  );
  expect(await textOf(page, ".verdicts")).not.toContain("✓");

  await page.getByRole("link", { name: "Validate" }).click();
  await settled(page);
  expect(await answers(page, "type Query{other:Int}", "Schema")).toMatch(/the judgerejected/);
  expect(await go(page, "#/try?suite=schema")).toMatch(/the judgeaccepted.*✓ agrees/s);
  expect(await go(page, "#/try?suite=plan")).toMatch(/Its plan.*names/s);
});
