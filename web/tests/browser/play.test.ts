import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Point } from "../../src/handle";
import { untilReady } from "../../tools/viewer";
import {
  afterTicks,
  holding,
  hue,
  LANE,
  Photo,
  positionOf,
  until,
  type Visit,
  visit,
} from "./visit";

const BACKENDS = { webgpu: ["manual"], webgl2: ["manual", "webgl"] };
const TOWER_HALF_WIDTH = 30;
const BOARD = "#use[data-verb=board]";

const STEPS = [
  drawsTheCarOnTheRoad,
  castsShadows,
  keepsTheCameraOutOfTheTower,
  switchesToOverhead,
  orbitsAndZoomsByPointer,
  drivesAndBrakes,
  releasesKeysOnBlur,
  steersRight,
  getsOutAndJumps,
  walksOffAndComesBack,
  reloadsOnSave,
  keepsTheLastGoodWorld,
];

for (const [backend, flags] of Object.entries(BACKENDS)) {
  test(`playing on ${backend}`, async (context) => {
    const played = await visit(context, { flags });
    await untilReady(played.page);
    assert.equal(await played.page.evaluate(() => window.oneiro.backend), backend);
    // Each step starts where the last one ended, so the first failure ends the run.
    for (const step of STEPS) {
      await step(played);
      assert.deepEqual(played.errors, [], `the page complained in ${step.name}`);
    }
  });
}

const offset = ([x, h, y]: Point, dx: number, dh: number, dy: number): Point => [
  x + dx,
  h + dh,
  y + dy,
];

const sum = (values: number[]) => values.reduce((a, b) => a + b);
const eyeOf = (page: Page) => page.evaluate(() => window.oneiro.eye);
const untilStill = (page: Page) => page.waitForFunction(() => Math.abs(window.oneiro.speed) < 0.5);

async function lookAtTower(page: Page): Promise<Point> {
  const middle = offset(await positionOf(page, "lookout"), 0, 50, 0);
  const eye = offset(middle, 0, 120, -320);
  await page.evaluate((view) => window.oneiro.look(view.eye, view.middle), { eye, middle });
  return middle;
}

async function drawsTheCarOnTheRoad({ page }: Visit) {
  const car = await positionOf(page, "player.car");
  const photo = await Photo.take(page);
  assert.equal(await photo.hueAt(offset(car, 0, 10, 0)), "red");
  assert.equal(await photo.hueAt(offset(car, 150, 0, 25)), "grey");
  assert.equal(await photo.hueAt(offset(car, 300, 0, 130)), "green");
  const sky = [100, 250, 400, 550, 700].map((x) => hue(photo.pixel(x, 5)));
  assert.ok(sky.includes("blue"), "the sky is blue between its clouds");
  assert.ok((await eyeOf(page))[0] < car[0] - 50, "the camera is behind the car");
  assert.ok(await page.getByRole("button", { name: "Get out" }).isVisible());
}

async function castsShadows({ page }: Visit) {
  await lookAtTower(page);
  const foot = await positionOf(page, "lookout");
  const photo = await Photo.take(page);
  const shaded = sum(await photo.colorAt(offset(foot, 10, 0, -55)));
  const sunlit = sum(await photo.colorAt(offset(foot, -90, 0, -55)));
  assert.ok(shaded < 0.8 * sunlit, `${shaded} in the shade, ${sunlit} in the sun`);
  await page.evaluate(() => window.oneiro.follow());
}

async function keepsTheCameraOutOfTheTower({ page }: Visit) {
  const [car, tower] = [await positionOf(page, "player.car"), await positionOf(page, "lookout")];
  for (const key of "ee") await page.keyboard.press(key);
  const photo = await Photo.take(page);
  const [x, , y] = await eyeOf(page);
  assert.ok(Math.abs(x - tower[0]) < 1 && y > tower[2] + TOWER_HALF_WIDTH, `eye at ${x}, ${y}`);
  assert.equal(await photo.hueAt(offset(car, 0, 8, 0)), "red");
  for (const key of "qq") await page.keyboard.press(key);
}

async function switchesToOverhead({ page }: Visit) {
  await page.keyboard.press("c");
  const photo = await Photo.take(page);
  assert.ok((await eyeOf(page))[1] > 300);
  assert.equal(await photo.hueAt(offset(await positionOf(page, "player.car"), 0, 12, 0)), "red");
  await page.keyboard.press("c");
}

async function orbitsAndZoomsByPointer({ page }: Visit) {
  const [x, , y] = await positionOf(page, "player.car");
  const drag = async (from: number, to: number) => {
    await page.mouse.move(from, 300);
    await page.mouse.down();
    await page.mouse.move(to, 300);
    await page.mouse.up();
  };
  await drag(400, 300);
  await page.mouse.wheel(0, 300);
  await page.evaluate(() => window.oneiro.render());
  const eye = await eyeOf(page);
  assert.ok(eye[2] > y + 30, "the camera swung round to the right-hand side");
  assert.ok(Math.hypot(eye[0] - x, eye[2] - y) > 125, "the camera backed away");
  await drag(300, 400);
  await page.mouse.wheel(0, -300);
}

async function drivesAndBrakes({ page }: Visit) {
  const start = await positionOf(page, "player.car");
  await holding(page, ["w"], async () => {
    await page.waitForFunction((x) => window.oneiro.position("player.car")[0] > x + 150, start[0]);
    assert.ok(Number(await page.locator("#speed").textContent()) > 10);
  });
  await holding(page, ["Space"], () => untilStill(page));
  const stop = await positionOf(page, "player.car");
  assert.ok(Math.abs(stop[2] - start[2]) < 1, "it drove straight");
  assert.equal(await (await Photo.take(page)).hueAt(offset(stop, 0, 10, 0)), "red");
}

async function releasesKeysOnBlur({ page }: Visit) {
  await holding(page, ["ArrowUp"], async () => {
    await page.waitForFunction(() => window.oneiro.speed > 20);
    const [x] = await page.evaluate(() => {
      dispatchEvent(new Event("blur"));
      return window.oneiro.position("player.car");
    });
    await untilStill(page);
    const [stop] = await positionOf(page, "player.car");
    assert.ok(stop < x + 1500, "it coasted to a stop, well short of the hedge");
  });
}

async function steersRight({ page }: Visit) {
  // However long it circles before it is seen, it stays on the side that it turned to.
  const [, , start] = await positionOf(page, "player.car");
  const aside = await holding(page, ["d", "w"], () =>
    page.waitForFunction((from) => {
      const moved = window.oneiro.position("player.car")[2] - from;
      return Math.abs(moved) > 5 && moved;
    }, start),
  );
  assert.ok(Number(await aside.jsonValue()) > 0);
  await holding(page, ["Space"], () => untilStill(page));
}

async function getsOutAndJumps({ page }: Visit) {
  await page.keyboard.press("f");
  await page.waitForFunction(() => !window.oneiro.driving);
  await page.locator(BOARD).waitFor();
  assert.ok(await page.locator("#legend").getByText("Jump").isVisible());
  // A busy page can miss a whole jump, so this looks only for its being asked for.
  const sent = await page.evaluateHandle(() => {
    const [lines, { send }] = [[] as unknown[], WebSocket.prototype];
    WebSocket.prototype.send = function (line) {
      lines.push(line);
      send.call(this, line);
    };
    return lines;
  });
  await page.keyboard.press("Space");
  assert.match((await sent.jsonValue()).join(), /jump=1/);
  await afterTicks(page, 60);
}

async function walksOffAndComesBack({ page }: Visit) {
  await page.evaluate(() => window.oneiro.render());
  const [start, car] = [await positionOf(page, "player"), await positionOf(page, "player.car")];
  const bearing = (from: Point, to: Point) => Math.atan2(to[2] - from[2], to[0] - from[0]);
  const forward = bearing(await eyeOf(page), start);
  const quartersTo = (heading: number) => Math.round((heading - forward) / (Math.PI / 2));
  // Of W, D, S and A, the key that leads most directly away from the car.
  const quarters = quartersTo(bearing(car, start));
  const key = (turns: number) => "wdsa".charAt((turns + 8) % 4);

  await holding(page, [key(quarters)], () => page.locator(BOARD).waitFor({ state: "hidden" }));
  await untilStill(page);
  const walked = bearing(start, await positionOf(page, "player"));
  assert.ok(Math.cos(walked - forward - (quarters * Math.PI) / 2) > 0.95, "keys follow the camera");

  await page.keyboard.press("f");
  await page.waitForFunction(() => document.getElementById("toast")?.textContent);

  // In short steps, each aimed afresh, since a key may be let go late.
  await until(async () => {
    const towards = key(quartersTo(bearing(await positionOf(page, "player"), car)));
    await holding(page, [towards], () => afterTicks(page, 6));
    await untilStill(page);
    return page.locator(BOARD).isVisible();
  });
  await page.keyboard.press("f");
  await page.waitForFunction(() => window.oneiro.driving);
  await page.locator("#toast").waitFor({ state: "hidden" });
}

async function reloadsOnSave({ page, save }: Visit) {
  const tower = await lookAtTower(page);
  assert.equal(await (await Photo.take(page)).hueAt(tower), "blue");
  const before = await page.evaluate(() => [window.oneiro.revision, window.oneiro.counts] as const);

  await save(LANE.replaceAll("#2850d0", "#d02828"));
  await page.waitForFunction((old) => window.oneiro.revision !== old, before[0]);
  await untilReady(page);
  assert.equal(await (await Photo.take(page)).hueAt(tower), "red");
  await page.evaluate(() => window.oneiro.render());
  const { geometryBytes } = await page.evaluate(() => window.oneiro.counts);
  assert.ok(geometryBytes <= before[1].geometryBytes, "the old world was freed");
}

async function keepsTheLastGoodWorld({ page, save }: Visit) {
  await save(LANE.replace("material=plaster", "materal=plaster"));
  const panel = page.locator("#problems");
  await panel.getByText("materal").first().waitFor();
  const photo = await Photo.take(page);
  assert.equal(hue(photo.pixel(400, 385)), "red", "the tower's foot shows below the panel");
  await afterTicks(page, 1);

  await save(LANE);
  await panel.waitFor({ state: "hidden" });
}
