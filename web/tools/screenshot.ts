import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Page } from "playwright-core";
import type { Point } from "../src/handle";
import { launchChromium } from "./chromium";
import { play } from "./play";
import { openViewer, photograph, untilReady } from "./viewer";

const USAGE = `usage: npm run screenshot -- FILE [--webgl] [--size WxH] VIEW...
  VIEW: OUT.png [--overhead | --eye X,H,Y --target X,H,Y]
A view with no options is the player's own.`;

interface View {
  out: string;
  overhead?: boolean;
  eye?: Point;
  target?: Point;
}

/** npm runs scripts in the package's folder, but paths are meant from where it was called. */
const fromCaller = (path: string) => resolve(process.env.INIT_CWD ?? ".", path);

function numbers(text: string, separator: string, count: number): number[] {
  const values = text.split(separator).map(Number.parseFloat);
  if (values.length !== count || !values.every(Number.isFinite)) throw new Error(USAGE);
  return values;
}

function parse() {
  const { values, tokens } = parseArgs({
    allowPositionals: true,
    tokens: true,
    options: {
      webgl: { type: "boolean" },
      size: { type: "string", default: "1280x720" },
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
    } else if (token.kind === "option" && token.name !== "webgl" && token.name !== "size") {
      const view = views.at(-1);
      if (!view) throw new Error(USAGE);
      if (token.name === "overhead") view.overhead = true;
      else view[token.name] = numbers(token.value, ",", 3) as Point;
    }
  }
  if (!file || views.length === 0 || views.some(({ eye, target }) => !eye !== !target)) {
    throw new Error(USAGE);
  }
  const [width, height] = numbers(values.size, "x", 2) as [number, number];
  const flags = values.webgl ? ["manual", "webgl"] : ["manual"];
  return { file, views, flags, viewport: { width, height } };
}

async function shoot(page: Page, view: View): Promise<void> {
  await page.evaluate(({ eye, target }) => {
    if (eye && target) window.oneiro.look(eye, target);
    else window.oneiro.follow();
  }, view);
  if (view.overhead) await page.keyboard.press("c");
  await writeFile(view.out, await photograph(page));
  if (view.overhead) await page.keyboard.press("c");
  const { drawCalls, triangles } = await page.evaluate(() => window.oneiro.counts);
  console.log(`${view.out}: ${drawCalls} draws, ${triangles} triangles`);
}

async function main(): Promise<void> {
  const { file, views, ...options } = parse();
  const server = await play(file);
  try {
    await using browser = await launchChromium();
    const page = await openViewer(browser, server.url, { ...options, onError: console.error });
    await untilReady(page);
    for (const view of views) await shoot(page, view);
  } finally {
    await server.stop();
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
