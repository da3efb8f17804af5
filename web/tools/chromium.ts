import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const OFFLINE = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Both back ends in software, so that a picture is the same with a GPU or without. */
const SWIFTSHADER = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];

export function launchChromium(graphics = SWIFTSHADER): Promise<Browser> {
  const executablePath = process.env.CHROMIUM || onPath() || downloaded();
  return chromium.launch({ executablePath, args: [...OFFLINE, ...graphics] });
}

function onPath(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

function downloaded(): string {
  if (!existsSync(chromium.executablePath())) {
    const manifest = createRequire(import.meta.url).resolve("playwright-core/package.json");
    const install = [join(dirname(manifest), "cli.js"), "install", "--no-shell", "chromium"];
    execFileSync(process.execPath, install, { stdio: "inherit" });
  }
  return chromium.executablePath();
}
