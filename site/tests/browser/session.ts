// One Chromium for a file of tests, and the shared runs under each kind of host.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions, Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { DESKTOP, launch, open, settled, watch } from "./chromium";
import { fileHost, gqlconformServe } from "./hosts";
import { out } from "./stored";

export const browser = await launch();
const [served, subPath] = [await gqlconformServe(out), await fileHost(out)];
const urls = {
  served: served.url,
  "sub-path": subPath.url,
  disk: pathToFileURL(join(out, "index.html")).href,
};

afterAll(async () => {
  await browser.close();
  await Promise.all([served.stop(), subPath.stop()]);
});

/** The test fails if the page logs an error, or asks another host for anything. */
export async function visit(
  host: keyof typeof urls,
  fragment = "",
  options?: BrowserContextOptions,
): Promise<Page> {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ viewport: DESKTOP, permissions, ...options });
  const complaints = watch(page, new URL(".", urls[host]).href);
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await open(page, urls[host] + fragment);
  return page;
}

/** The view's text, once it has loaded. */
export async function textOf(page: Page, selector = "main"): Promise<string> {
  await settled(page);
  return (await page.locator(selector).allTextContents()).join("\n");
}

/** Changes the fragment, as by typing it, and gives the view's text. */
export async function go(page: Page, fragment: string): Promise<string> {
  await page.goto(new URL(fragment, page.url()).href);
  return textOf(page);
}

export async function showAll(page: Page): Promise<void> {
  await settled(page);
  while (await page.locator(".more").count()) await page.locator(".more").first().click();
}

/** What a button puts on the clipboard. */
export async function copiedBy(page: Page, name: string): Promise<string> {
  const button = page.getByRole("button", { name, exact: true }).first();
  await button.click();
  await button.locator("..").getByText("Copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}
