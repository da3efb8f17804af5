import type { Browser, Page, ViewportSize } from "playwright-core";
import type {} from "../src/handle";

/** Only a guard against hanging: software rendering on a busy machine is very slow. */
const PATIENCE_MILLISECONDS = 180_000;

export interface ViewerOptions {
  viewport: ViewportSize;
  /** The page's query, such as `["manual", "webgl"]`. */
  flags: string[];
  /** Called for every error that the page throws or logs. */
  onError(message: string): void;
  /** The path of a script to run before the page's own. */
  preamble?: string;
}

export async function openViewer(browser: Browser, url: string, options: ViewerOptions) {
  const page = await browser.newPage({ viewport: options.viewport });
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  page.on("pageerror", (error) => options.onError(error.message));
  page.on("console", (message) => {
    if (message.type() === "error") options.onError(message.text());
  });
  if (options.preamble) await page.addInitScript({ path: options.preamble });
  await page.goto(`${url}?${options.flags.join("&")}`);
  return page;
}

/** Waits for something to draw. Throws what the page says instead, if it says why there is not. */
export async function untilReady(page: Page): Promise<void> {
  const alert = "[role=alert]:not([hidden])";
  await page.waitForFunction((it) => window.oneiro?.ready || document.querySelector(it), alert);
  if (await page.locator(alert).count()) throw new Error(await page.locator(alert).innerText());
}

/** Draws the latest tick and returns the page as a PNG. */
export async function photograph(page: Page): Promise<Buffer> {
  await page.evaluate(() => window.oneiro.render());
  // Whatever is fading would otherwise be caught part of the way, by the machine's speed.
  return page.screenshot({ animations: "disabled" });
}

export async function hideHud(page: Page): Promise<void> {
  await page.evaluate(() => {
    for (const part of document.querySelectorAll<HTMLElement>("body > :not(#screen)")) {
      part.style.display = "none";
    }
  });
}
