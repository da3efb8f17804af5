import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Page } from "playwright-core";
import type { Point } from "../src/handle";
import { launchChromium } from "./chromium";
import { play } from "./play";
import { hideHud, openViewer, photograph, untilReady } from "./viewer";

const USAGE = `usage: npm run screenshot -- FILE [--webgl] [--size WxH] [--quality TIER] [--bare] VIEW...
  VIEW: OUT.png [--hour H] [--play KEYS:SECONDS,...] [--overhead | --eye X,H,Y --target X,H,Y]
A view with no options is the player's own. --bare leaves out the HUD. --play holds keys first, as
in f:0.5,w+Shift:2 to get out and run; the last are still held when the picture is taken.`;

interface Press {
  keys: string[];
  seconds: number;
}

interface View {
  out: string;
  hour?: number;
  play?: Press[];
  overhead?: boolean;
  eye?: Point;
  target?: Point;
}

/** npm runs scripts in the package's folder, but paths are meant from where it was called. */
const fromCaller = (path: string) => resolve(process.env.INIT_CWD ?? ".", path);

function usage(): never {
  throw new Error(USAGE);
}

function numbers(text: string, separator: string, count: number): number[] {
  const values = text.split(separator).map(Number.parseFloat);
  if (values.length !== count || !values.every(Number.isFinite)) usage();
  return values;
}

function press(text: string): Press {
  const [keys = "", duration = ""] = text.split(":");
  const [seconds = 0] = numbers(duration, ",", 1);
  return { keys: keys.split("+").filter(Boolean), seconds };
}

function parse() {
  const { values, tokens } = parseArgs({
    allowPositionals: true,
    tokens: true,
    options: {
      webgl: { type: "boolean" },
      size: { type: "string", default: "1280x720" },
      quality: { type: "string", default: "medium" },
      bare: { type: "boolean" },
      play: { type: "string" },
      hour: { type: "string" },
      overhead: { type: "boolean" },
      eye: { type: "string" },
      target: { type: "string" },
    },
  });
  let file: string | undefined;
  const views: View[] = [];
  for (const token of tokens) {
    if (token.kind === "positional") {
      if (file) views.push({ out: fromCaller(token.value) });
      else file = fromCaller(token.value);
      continue;
    }
    if (token.kind !== "option") continue;
    const latest = () => views.at(-1) ?? usage();
    if (token.name === "overhead") latest().overhead = true;
    if (token.name === "hour") latest().hour = numbers(token.value, ",", 1)[0] as number;
    if (token.name === "play") latest().play = token.value.split(",").map(press);
    if (token.name === "eye" || token.name === "target") {
      latest()[token.name] = numbers(token.value, ",", 3) as Point;
    }
  }
  if (!file || views.length === 0 || views.some(({ eye, target }) => !eye !== !target)) usage();
  const [width, height] = numbers(values.size, "x", 2) as [number, number];
  const flags = ["manual", `quality=${values.quality}`, ...(values.webgl ? ["webgl"] : [])];
  return { file, views, bare: values.bare, flags, viewport: { width, height } };
}

async function shoot(page: Page, view: View): Promise<void> {
  await page.evaluate(({ eye, target, hour }) => {
    window.oneiro.showHour(hour);
    if (eye && target) window.oneiro.look(eye, target);
    else window.oneiro.follow();
  }, view);
  if (view.overhead) await page.keyboard.press("c");
  let held: string[] = [];
  const hold = async (keys: string[]) => {
    for (const key of held) await page.keyboard.up(key);
    for (const key of keys) await page.keyboard.down(key);
    held = keys;
  };
  for (const { keys, seconds } of view.play ?? []) {
    await hold(keys);
    await page.evaluate((it) => window.oneiro.watch(it), seconds);
  }
  await writeFile(view.out, await photograph(page));
  await hold([]);
  if (view.overhead) await page.keyboard.press("c");
  const { drawCalls, triangles } = await page.evaluate(() => window.oneiro.counts);
  console.log(`${view.out}: ${drawCalls} draws, ${triangles} triangles`);
}

async function main(): Promise<void> {
  const { file, views, bare, ...options } = parse();
  const server = await play(file);
  try {
    await using browser = await launchChromium();
    const page = await openViewer(browser, server.url, { ...options, onError: console.error });
    await untilReady(page);
    if (bare) await hideHud(page);
    for (const view of views) await shoot(page, view);
  } finally {
    await server.stop();
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
