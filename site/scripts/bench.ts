// The committed page on a year of runs: how long until the first view, and how long a filter takes.

import { mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { DESKTOP, launch } from "../tests/browser/chromium.ts";
import { fileHost } from "../tests/browser/hosts.ts";
import { synthetic, writeFolder } from "../tests/synthetic.ts";

const SIZE = { runs: 365, findings: 5000 };
const LOADS = 7;
const FILTERS: [selector: string, value: string][] = [
  ...["f", "fi", "field", "field1", "field12", "no such thing", ""].map(
    (words): [string, string] => ["input", words],
  ),
  [".field:nth-of-type(1) select", "beta"],
  [".field:nth-of-type(2) select", "crash"],
  [".field:nth-of-type(1) select", ""],
  [".field:nth-of-type(2) select", ""],
];

/** From the start of navigation to the end of the first frame that holds `selector`. */
async function timeToShow(page: Page, url: string, selector: string): Promise<number> {
  await page.addInitScript(`window.shown = new Promise((resolve) => {
    const look = () => document.querySelector(${JSON.stringify(selector)})
      ? setTimeout(() => resolve(performance.now()))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  })`);
  await page.goto(url);
  return page.evaluate<number>("window.shown");
}

/** From the event to the end of the frame that shows its result. */
function timeToFilter(page: Page, [selector, value]: [string, string]): Promise<number> {
  return page.evaluate<number>(`new Promise((resolve, reject) => {
    const control = document.querySelector(${JSON.stringify(`.filters ${selector}`)});
    const [start, before] = [performance.now(), location.hash];
    // React ignores an assignment to the element's own property.
    Reflect.set(Object.getPrototypeOf(control), "value", ${JSON.stringify(value)}, control);
    control.dispatchEvent(new Event(control.list === undefined ? "change" : "input", { bubbles: true }));
    if (location.hash === before) reject(new Error("the filter did not change"));
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  })`);
}

const out = mkdtempSync(join(tmpdir(), "gqlconform-bench-"));
writeFolder(synthetic(SIZE), out);
const host = await fileHost(out);
const browser = await launch();
const times = { overview: [] as number[], findings: [] as number[], filter: [] as number[] };
try {
  for (let load = 0; load < LOADS; load++) {
    // Each page has a context of its own, and so an empty cache.
    const overview = await browser.newPage({ viewport: DESKTOP });
    times.overview.push(await timeToShow(overview, host.url, ".scoreboard"));
    await overview.close();
    const findings = await browser.newPage({ viewport: DESKTOP });
    times.findings.push(await timeToShow(findings, `${host.url}#/findings`, ".findings"));
    for (const filter of FILTERS) times.filter.push(await timeToFilter(findings, filter));
    await findings.close();
  }
} finally {
  await browser.close();
  await host.stop();
  rmSync(out, { recursive: true });
}

function spread(samples: number[], goal: number) {
  const sorted = samples.map(Math.round).sort((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(sorted.length * share) - 1];
  return { samples: sorted.length, median: at(0.5), "95th": at(0.95), worst: at(1), goal };
}

console.log(`${SIZE.runs} runs, ${SIZE.findings} findings; Chromium ${browser.version()}`);
console.log(`${cpus().length} × ${cpus()[0]?.model ?? "?"}, load ${loadavg()[0] ?? "?"}; in ms:`);
console.table({
  "first view: overview": spread(times.overview, 1000),
  "first view: findings": spread(times.findings, 1000),
  "a change of filter": spread(times.filter, 100),
});
