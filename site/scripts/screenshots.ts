// npm run screenshots -- URL FOLDER [FRAGMENT...]
// Writes one sheet for each view of the dashboard at URL, or for each address named: both themes,
// at both widths.

import { join } from "node:path";
import { DESKTOP, launch, open, PHONE } from "../tests/browser/chromium.ts";
import { tour } from "../tests/browser/tour.ts";

const [url, folder, ...fragments] = process.argv.slice(2);
if (!url || !folder) throw new Error("usage: npm run screenshots -- URL FOLDER [FRAGMENT...]");

const browser = await launch();
const page = await browser.newPage();
const sheet = await browser.newPage({ viewport: { width: 1700, height: 100 } });
const photograph = async (view: string): Promise<void> => {
  let images = "";
  for (const colorScheme of ["light", "dark"] as const) {
    for (const { width } of [DESKTOP, PHONE]) {
      await page.setViewportSize({ width, height: colorScheme === "light" ? 1400 : 700 });
      await page.emulateMedia({ colorScheme });
      await page.evaluate("scrollTo(0, 0)");
      const image = (await page.screenshot()).toString("base64");
      images += `<img src="data:image/png;base64,${image}" style="margin: 4px">`;
    }
  }
  await sheet.setContent(`<body style="background: gray">${images}`);
  await sheet.screenshot({ path: join(folder, `${view}.png`), fullPage: true });
};
for (const fragment of fragments) {
  await open(page, url + fragment);
  await photograph(fragment.replace(/^#\//, "").replace(/\W+/g, "-"));
}
if (fragments.length === 0) {
  await open(page, url);
  await tour(page, photograph);
}
await browser.close();
