import assert from "node:assert/strict";
import { test } from "node:test";
import type { WebSocketRoute } from "playwright-core";
import { untilReady } from "../../tools/viewer";
import { holding, LANE, Photo, positionOf, visit } from "./visit";

test("a file without a world puts its models on a turntable", async (context) => {
  const source = LANE.replace(/^(world|street|place)\b.*$/gm, "");
  const { page, errors } = await visit(context, { source });
  await untilReady(page);
  const photo = await Photo.take(page);
  assert.ok(photo.count("red") > 2000, "the car is drawn");
  assert.ok(photo.count("blue") > 2000, "the tower is drawn");
  assert.ok(await page.getByText("Runabout").isVisible());
  assert.ok(await page.getByText("<b>Tower</b>").isVisible(), "a label is text, not markup");
  assert.ok(await page.locator("#speedometer").isHidden());
  assert.deepEqual(errors, []);
});

test("left to itself, the viewer draws and follows the car", async (context) => {
  const { page, errors } = await visit(context, { flags: [] });
  await untilReady(page);
  const [start] = await positionOf(page, "player.car");
  await holding(page, ["w"], () => page.waitForFunction((x) => window.oneiro.eye[0] > x, start));
  assert.ok((await page.evaluate(() => window.oneiro.counts.drawCalls)) > 0);
  assert.deepEqual(errors, []);
});

test("the picture is the same after the graphics context is lost", async (context) => {
  const { page } = await visit(context, { flags: ["manual", "webgl"] });
  await untilReady(page);
  // The minimap's plan arrives in its own time.
  await page.locator("#minimap").evaluate((minimap) => minimap.style.setProperty("opacity", "0"));
  const before = await Photo.take(page);
  const lost = await page.locator("#screen canvas").evaluateHandle((canvas: HTMLCanvasElement) => {
    canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
    return canvas;
  });
  await page.waitForFunction((canvas) => !canvas.isConnected, lost);
  assert.ok((await Photo.take(page)).png.data.equals(before.png.data));
});

test("a dropped socket is opened again, and held keys still count", async (context) => {
  const { page } = await visit(context, {});
  const sockets: WebSocketRoute[] = [];
  let reachable = true;
  await page.routeWebSocket(/socket$/, (socket) => {
    if (!reachable) return socket.close();
    sockets.push(socket, socket.connectToServer());
  });
  await page.reload();
  await untilReady(page);

  reachable = false;
  for (const socket of sockets) await socket.close();
  await page.getByText("Reconnecting").waitFor();
  await holding(page, ["w"], async () => {
    reachable = true;
    await page.waitForFunction(() => window.oneiro.speed > 50);
  });
  await page.locator("#status").waitFor({ state: "hidden" });
});

test("frames that arrive during the download are kept", async (context) => {
  const { page } = await visit(context, {});
  await untilReady(page);
  const [start] = await positionOf(page, "player.car");
  await holding(page, ["w"], () => page.waitForFunction(() => window.oneiro.speed > 50));
  await holding(page, ["Space"], () => page.waitForFunction(() => window.oneiro.speed === 0));
  const parked = await positionOf(page, "player.car");
  assert.ok(parked[0] > start);

  // Only a socket's first frame places a parked car, so the scenery is held back until after it.
  const framesCame = new Promise<void>((resolve) => {
    page.on("websocket", (socket) => {
      socket.on("framereceived", ({ payload }) => typeof payload !== "string" && resolve());
    });
  });
  await page.route("**/scenery", (route) => framesCame.then(() => route.continue()));
  await page.reload();
  await untilReady(page);
  assert.deepEqual(await positionOf(page, "player.car"), parked);
});

test("a browser that cannot draw is told so", async (context) => {
  const graphics = ["--disable-gpu", "--disable-software-rasterizer", "--disable-3d-apis"];
  const { page } = await visit(context, { graphics });
  await assert.rejects(untilReady(page), /WebGPU or WebGL 2/);
});
