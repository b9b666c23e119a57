import axe from "axe-core";
import { chromium, type Browser, type Page } from "playwright-core";
import { program } from "./programs.ts";

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 740 };

export function launch(): Promise<Browser> {
  const executablePath = program("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Matches once the view has all its data. */
export const SETTLED = "main:has(h1, [role=alert]):not(:has(.loading, [aria-busy=true]))";

export async function settled(page: Page): Promise<void> {
  await page.waitForSelector(SETTLED, { state: "attached" });
}

/** Loads the page afresh, as from a pasted link. */
export async function open(page: Page, url: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(url);
  await settled(page);
}

/** Collects console errors, exceptions, dialogs, and requests for anything outside `root`. */
export function watch(page: Page, root: string): string[] {
  const complaints: string[] = [];
  page.on("console", (message) => {
    if (message.type() === "error") complaints.push(`${message.text()} ${message.location().url}`);
  });
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => {
    complaints.push(`dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  page.on("request", (request) => {
    if (!request.url().startsWith(root)) complaints.push(`request: ${request.url()}`);
  });
  return complaints;
}

/** Serious axe violations, and sideways scrolling of the whole page. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] }),
  );
  const faults = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""} ${nodes[0]?.failureSummary ?? ""}`);
  return (await overflows(page)) ? [...faults, "the page scrolls sideways"] : faults;
}

export function overflows(page: Page): Promise<boolean> {
  return page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
}
