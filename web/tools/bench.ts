// Measures the viewer on a world and prints one line of JSON, for `cargo xtask bench view`.

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import type { Browser, Page } from "playwright-core";
import { launchChromium } from "./chromium";
import { play } from "./play";
import { openViewer } from "./viewer";

const LOADS = 3;
const TOUR_FRAMES = 300;

interface TraceEvent {
  name: string;
  /** Microseconds of its thread's CPU time. */
  tdur?: number;
  args: { data?: { functionName?: string } };
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** Opens a world in a new browser. `seconds` is what it took to issue its first picture. */
async function visit<T>(file: string, use: (page: Page, seconds: number) => Promise<T>) {
  await using browser = await launchChromium();
  const page = await openViewer(browser, "about:blank", {
    viewport: { width: 1920, height: 1080 },
    flags: [],
    preamble: fileURLToPath(new URL("no-raster.js", import.meta.url)),
    onError: assert.fail,
  });
  const session = await page.context().newCDPSession(page);
  const start = performance.now();
  const server = await play(file);
  try {
    while (!(await fetch(`${server.url}scenery`, { method: "HEAD" })).ok);
    const serving = (performance.now() - start) / 1000;
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    await page.goto(server.url);
    // The sky alone takes one draw.
    await page.waitForFunction(
      () => window.oneiro?.ready && window.oneiro.counts.mainDrawCalls > 1,
    );
    const { metrics } = await session.send("Performance.getMetrics");
    const loading = metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
    return await use(page, serving + loading);
  } finally {
    // A page that outlived its server would complain of it.
    await page.close();
    await server.stop();
  }
}

/** Flies once round the world at roof height, looking ahead and panning from side to side. */
function tour(page: Page) {
  return page.evaluate(async (frames) => {
    const { oneiro } = window;
    const [width, depth] = oneiro.size;
    const counts = [];
    for (let frame = 0; frame < frames; frame++) {
      const round = (2 * Math.PI * frame) / frames;
      const [x, y] = [width * (0.5 + 0.3 * Math.cos(round)), depth * (0.5 + 0.3 * Math.sin(round))];
      const heading = round + 2 + Math.sin(5 * round);
      oneiro.look([x, 110, y], [x + 150 * Math.cos(heading), 70, y + 150 * Math.sin(heading)]);
      await new Promise(requestAnimationFrame);
      counts.push(oneiro.counts);
    }
    return counts;
  }, TOUR_FRAMES);
}

async function measure(page: Page) {
  assert.equal(await page.evaluate(() => window.oneiro.backend), "webgpu");
  // The first lap warms the script up.
  await tour(page);
  const browser = page.context().browser() as Browser;
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  const counts = await tour(page);
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;

  const milliseconds = (found: TraceEvent[]) => sum(found.map(({ tdur = 0 }) => tdur)) / 1000;
  const pictures = events.filter(({ name }) => name === "FireAnimationFrame");
  const messages = events.filter(({ args }) => args?.data?.functionName?.endsWith("onmessage"));
  assert.ok(pictures.length >= TOUR_FRAMES && messages.length > 0, "the trace is incomplete");
  const most = (count: keyof (typeof counts)[number]) => Math.max(...counts.map((it) => it[count]));
  return {
    // At 60 pictures a second there is one message for each.
    script_ms: milliseconds(pictures) / TOUR_FRAMES + milliseconds(messages) / messages.length,
    draws: most("mainDrawCalls"),
    all_draws: most("drawCalls"),
    triangles: most("triangles"),
    geometry_mib: most("geometryBytes") / 2 ** 20,
  };
}

const [file] = process.argv.slice(2);
assert.ok(file, "usage: npm run bench -- FILE");
const loads: number[] = [];
while (loads.length < LOADS) loads.push(await visit(file, async (_, seconds) => seconds));
console.log(JSON.stringify({ load_seconds: median(loads), ...(await visit(file, measure)) }));
