import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";
import type { Page, ViewportSize } from "playwright-core";
import { PNG } from "pngjs";
import type { Point } from "../../src/handle";
import { launchChromium } from "../../tools/chromium";
import { play } from "../../tools/play";
import { openViewer, photograph, untilReady } from "../../tools/viewer";

export const LANE = await readFile(new URL("lane.dream", import.meta.url), "utf8");
export const GREEN = await readFile(new URL("green.dream", import.meta.url), "utf8");
export const FETE = await readFile(new URL("fete.dream", import.meta.url), "utf8");

const MOST_ATTEMPTS = 200;

export interface Visit {
  page: Page;
  /** Everything that the page has thrown or logged as an error. */
  errors: string[];
  save(source: string): Promise<void>;
}

export interface Setup {
  flags?: string[];
  /** Chromium's graphics switches, in place of software rendering. */
  graphics?: string[];
  source?: string;
  viewport?: ViewportSize;
}

/** Plays a file in a browser of its own until the test ends. */
export async function visit(test: TestContext, setup: Setup): Promise<Visit> {
  const { source = LANE, flags = ["manual"], graphics } = setup;
  const { viewport = { width: 800, height: 600 } } = setup;
  const folder = await mkdtemp(join(tmpdir(), "oneiro-viewer-"));
  test.after(() => rm(folder, { recursive: true }));
  const file = join(folder, "lane.dream");
  const save = (text: string) => writeFile(file, text);
  await save(source);

  const server = await play(file);
  test.after(() => server.stop());
  const browser = await launchChromium(graphics);
  test.after(() => browser.close());

  const errors: string[] = [];
  const onError = (message: string) => errors.push(message);
  return {
    page: await openViewer(browser, server.url, {
      viewport,
      flags: [...flags, "quality=low"],
      onError,
    }),
    errors,
    save,
  };
}

/** For tests of the interface, which need little of the picture. */
export async function playQuickly(
  test: TestContext,
  source: string,
  viewport = { width: 560, height: 420 },
): Promise<Visit> {
  const played = await visit(test, { source, viewport, flags: ["manual", "webgl"] });
  await untilReady(played.page);
  return played;
}

export async function untilTicking(page: Page): Promise<void> {
  const tick = await page.evaluate(() => window.oneiro.tick);
  await page.waitForFunction((it) => window.oneiro.tick !== it, tick);
}

export async function afterTicks(page: Page, count: number): Promise<void> {
  const end = (await page.evaluate(() => window.oneiro.tick)) + count;
  await page.waitForFunction((it) => window.oneiro.tick >= it, end);
}

/** Repeats an attempt until it succeeds. */
export async function until(attempt: () => Promise<boolean>): Promise<void> {
  for (let left = MOST_ATTEMPTS; !(await attempt()); left--) assert.ok(left > 0, `${attempt}`);
}

/** Where an element is once it has appeared. */
export async function boxOf(page: Page, selector: string) {
  await page.locator(selector).waitFor();
  const box = await page.locator(selector).boundingBox();
  assert.ok(box, `${selector} is not shown`);
  return box;
}

/** What can be read in an element, on one line. */
export async function textOf(page: Page, selector: string): Promise<string> {
  return (await page.locator(selector).innerText()).replace(/\s+/g, " ").trim();
}

export async function untilText(page: Page, selector: string, text: string | RegExp) {
  await page.locator(selector, { hasText: text }).waitFor();
}

/** Holds keys down until `done` resolves. */
export async function holding<T>(page: Page, keys: string[], done: () => Promise<T>): Promise<T> {
  for (const key of keys) await page.keyboard.down(key);
  try {
    return await done();
  } finally {
    for (const key of keys) await page.keyboard.up(key);
  }
}

export function positionOf(page: Page, id: string): Promise<Point> {
  return page.evaluate((it) => window.oneiro.position(it), id);
}

export type Hue = "red" | "green" | "blue" | "grey";

/** A picture of the page, to be sampled. */
export class Photo {
  private constructor(
    private readonly page: Page,
    readonly png: PNG,
  ) {}

  static async take(page: Page): Promise<Photo> {
    return new Photo(page, PNG.sync.read(await photograph(page)));
  }

  pixel(x: number, y: number): number[] {
    const { width, height, data } = this.png;
    assert.ok(x >= 0 && x < width && y >= 0 && y < height, `${x}, ${y} is off the screen`);
    const offset = 4 * (Math.floor(y) * width + Math.floor(x));
    return [...data.subarray(offset, offset + 3)];
  }

  /** The colour where a point of the world appears. */
  async colorAt(point: Point): Promise<number[]> {
    const pixel = await this.page.evaluate((it) => window.oneiro.project(it), point);
    assert.ok(pixel, `${point} is behind the camera`);
    return this.pixel(pixel.x, pixel.y);
  }

  async hueAt(point: Point): Promise<Hue> {
    return hue(await this.colorAt(point));
  }

  /** How many pixels have this hue. */
  count(wanted: Hue): number {
    let total = 0;
    for (let y = 0; y < this.png.height; y++) {
      for (let x = 0; x < this.png.width; x++) total += Number(hue(this.pixel(x, y)) === wanted);
    }
    return total;
  }
}

/** The channel that clearly leads the other two, whatever the light. */
export function hue(color: number[]): Hue {
  const [, second = 0, first = 0] = color.toSorted((a, b) => a - b);
  if (first < 1.18 * second) return "grey";
  return color[0] === first ? "red" : color[1] === first ? "green" : "blue";
}
