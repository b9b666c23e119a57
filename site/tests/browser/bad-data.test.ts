import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import type { ResultsFile, RunsFile, Summary } from "../../src/data/generated/types";
import { finding, synthetic, writeFolder, type Folder } from "../synthetic";
import { launch, open, overflows, PHONE, watch } from "./chromium";
import { fileHost } from "./hosts";
import { tour } from "./tour";

const browser = await launch();
afterAll(() => browser.close());

async function show(spoil: (folder: Folder) => unknown, fragment = "") {
  const folder = synthetic({ runs: 3, findings: 28 });
  spoil(folder);
  const out = mkdtempSync(join(tmpdir(), "gqlconform-site-"));
  writeFolder(folder, out);
  const host = await fileHost(out);
  const page = await browser.newPage({ viewport: PHONE });
  onTestFinished(async () => {
    await page.close();
    await host.stop();
    rmSync(out, { recursive: true });
  });
  const complaints = watch(page, host.url);
  await open(page, host.url + fragment);
  return { page, complaints, text: await page.locator("main").innerText() };
}

const SUMMARY = "runs/run-0/summary.json";
const ALPHA = "runs/run-0/results/alpha.json";
const HOSTILE = `</script><img src=x onerror=alert(1)>\u202e\0\`<b id=hostile>\`${"W".repeat(900)}`;

test("hostile text in every free field stays text, in every view", async () => {
  const text =
    /^(title|input|seen|message|diff|report|version|path|reason|section|construct|last_exact|effect|notes|file|function|label|text)$/;
  const link = /^(url|spec_url|upstream|repository)$/;
  const poison = (key: string, value: unknown) => {
    if (key === "losses" || key === "harness_faults" || key === "versions") return [HOSTILE];
    return link.test(key) ? "javascript:alert(1)" : text.test(key) ? HOSTILE : value;
  };
  const { page, complaints } = await show((folder) => {
    for (const [name, file] of folder) folder.set(name, JSON.stringify(file, poison));
  });
  await tour(page, async (view) => {
    const shown = (await page.locator("main").textContent()) ?? "";
    if (view !== "try") expect(shown, view).toContain("<img src=x onerror=alert(1)>U+202ENUL");
    expect(shown + (await page.title()), view).not.toMatch(/[\u202e\0]/);
    expect(await page.locator("img, #hostile, a[href^=javascript]").count(), view).toBe(0);
    expect(await overflows(page), view).toBe(false);
  });
  expect(complaints).toEqual([]);
});

test("a megabyte on one line is cut to the marked place, and stray bytes are named", async () => {
  const half = "a".repeat(500_000);
  const bytes = Buffer.concat([Buffer.from(half), Buffer.from([0xff, 0]), Buffer.from(half)]);
  const { page, complaints } = await show((folder) => {
    const mark = { start: half.length, end: half.length + 2 };
    const input = { input: undefined, input_base64: bytes.toString("base64") };
    (folder.get(ALPHA) as ResultsFile).findings = [{ ...finding("alpha", 0), ...input, mark }];
  }, "#/finding/alpha-00000000");
  expect(await page.locator(".source mark").textContent()).toBe("0xFFNUL");
  expect(await page.locator(".source").first().textContent()).toMatch(
    /^… 499,500 more bytes …a{500}0x/,
  );
  expect(await overflows(page)).toBe(false);

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save input" }).click();
  const chunks = (await (await (await download).createReadStream()).toArray()) as Buffer[];
  expect(Buffer.concat(chunks).equals(bytes)).toBe(true);
  expect(complaints).toEqual([]);
});

test("a finding shows what its issue says of it, and its evidence", async () => {
  const { page, text } = await show(() => undefined, "#/finding/alpha-00000002");
  expect(text).toMatch(/A server drops the field.*Evidence.*Subgraph a.*type Query/s);
  expect(text).toMatch(
    /parse_field in src\/field.rs, at line 7 with 1.0.0.*It never looks.*0.9.0, 1.0.0/s,
  );
  expect(await page.locator(".facts a[href='https://example.com/issues/1']").count()).toBe(1);
});

test("the bug report is copied, or offered as text where there is no clipboard", async () => {
  const { page } = await show(() => undefined, "#/finding/alpha-00000001");
  const { report } = finding("alpha", 1);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByText("Copy bug report").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(report);
  await page.evaluate(() => Reflect.deleteProperty(Navigator.prototype, "clipboard"));
  await page.getByText("Copy bug report").click();
  expect(await page.locator("textarea").inputValue()).toBe(report);
});

test.each<[file: string, content: string | null, fragment: string, says: RegExp]>([
  ["runs.json", null, "", /No runs yet.*gqlconform run/s],
  ["runs.json", '{"format":1,"runs":[]}', "#/findings", /No runs yet/],
  ["runs.json", '{"format":1,"ru', "", /data\/runs.json is damaged: it is not JSON.*reindex/s],
  ["runs.json", '{"format":2}', "", /newer format \(2\).*Update gqlconform/],
  [SUMMARY, null, "", /run-0\/summary.json is missing.*gqlconform reindex/s],
  [SUMMARY, '{"format":1}', "", /summary.json is damaged: the file must have required/],
  [ALPHA, "null", "#/findings", /alpha.json is damaged.*24 findings/s],
  [ALPHA, null, "#/matrix", /alpha.json is missing.*beta/s],
  [ALPHA, '{"format":7}', "#/finding/alpha-00000000", /alpha.json is of a newer format/],
  ["corpus/0.json", null, "#/matrix", /corpus\/0.json is missing/],
  ["known-issues.json", "[]", "#/issues", /known-issues.json is damaged/],
  ["history/alpha.json", "", "#/parser/alpha", /history\/alpha.json is damaged.*largest integer/is],
])("%s as %j is explained", async (file, content, fragment, says) => {
  const spoil = (folder: Folder) =>
    content === null ? folder.delete(file) : folder.set(file, content);
  expect((await show(spoil, fragment)).text).toMatch(says);
});

test.each([
  ["#/nowhere", "No such page"],
  ["#/overview?run=gone", "No such run"],
  ["#/parser/constructor", "no such parser"],
  ["#/finding/alpha-ffffffff", "Not in this run"],
  ["#/rule/__proto__", "no such rule"],
  ["#/findings?kind=constructor", "No finding matches"],
])("the stale link %s is explained", async (fragment, says) => {
  const { text, complaints } = await show(() => undefined, fragment);
  expect(text).toContain(says);
  expect(complaints).toEqual([]);
});

test("a partial, filtered, unconfirmed or reused run says so, and is not shown first", async () => {
  const { page, text } = await show((folder) => {
    const flags = { partial: true, scope: "filtered" };
    const summary = Object.assign(folder.get(SUMMARY) as Summary, flags, { witnesses: [] });
    delete summary.files;
    Object.assign(summary.impls.alpha ?? {}, { reused_from: "run-1" });
    Object.assign((folder.get("runs.json") as RunsFile).runs[0] ?? {}, flags);
  });
  expect(text).not.toContain("Partial run");
  await page.getByLabel("Run", { exact: true }).selectOption("run-0");
  await page.getByText("Partial run.").waitFor();
  const notices = await page.locator(".notice strong").allTextContents();
  expect(notices).toEqual(["Partial run.", "Filtered run.", "Unconfirmed.", "Reused results."]);
});
