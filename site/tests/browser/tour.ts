import type { Page } from "playwright-core";
import { settled } from "./chromium.ts";

/** Goes through every view by its links, from the overview, and stops at each. */
export async function tour(page: Page, stop: (view: string) => Promise<void>): Promise<void> {
  const follow = async (selector: string, view?: string): Promise<void> => {
    await page.locator(selector).first().click();
    await settled(page);
    if (view) await stop(view);
  };
  const tab = (name: string, view?: string) => follow(`header a:text-is("${name}")`, view);

  await tab("Overview", "overview");
  await follow(".scoreboard >> nth=0 >> tbody tr:last-child th a", "parser");
  await tab("Spec matrix", "matrix");
  await follow("a.cell.fails", "rule");
  await tab("Findings", "findings");
  await page.getByLabel("Kind").selectOption("wrong-tree");
  await follow(".findings a.title", "finding");
  await tab("Your files", "files");
  if (await page.locator(".files a").count()) await follow(".files a", "file");
  await tab("Known issues", "issues");
  await follow(".issues a.title", "issue");
  await tab("Compare", "compare-parsers");
  await follow('a:text-is("Two runs")', "compare-runs");
  await tab("Try an input", "try");
}
