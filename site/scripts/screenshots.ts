// npm run screenshots -- URL FOLDER
// Writes one sheet for each view of the dashboard at URL: both themes, at both widths.

import { join } from "node:path";
import { DESKTOP, launch, open, PHONE } from "../tests/browser/chromium.ts";
import { tour } from "../tests/browser/tour.ts";

const [url, folder] = process.argv.slice(2);
if (!url || !folder) throw new Error("usage: npm run screenshots -- URL FOLDER");

const browser = await launch();
const page = await browser.newPage();
const sheet = await browser.newPage({ viewport: { width: 1700, height: 100 } });
await open(page, url);
await tour(page, async (view) => {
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
});
await browser.close();
