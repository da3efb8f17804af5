import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Point } from "../../src/handle";
import { hideHud, untilReady } from "../../tools/viewer";
import { hue, LANE, Photo, visit } from "./visit";

const EVENING = `${LANE}
daylight(cycle_s=3600, start_hour=23);
material pane(style=toon, colors=[#2850d0,#2850d0], night=#ff2010);
object beacon(label="Beacon") {
  body(interaction=solid, radius=10, height=40);
  lamp(at=[0,45,0], radius=40, color=#ffffff);
  part pillar(shape=box, material=pane, at=[0,20,0], size=[14,40,14]);
}
place light(object=beacon, at=[1000,2000]);`;

const WASHING = `${LANE}
material linen(style=cloth, colors=[#d02828,#d02828]);
object sheet(label="Sheet") {
  body(interaction=decor, radius=4, height=20);
  part hung(shape=box, material=linen, at=[0,14,0], size=[10,10,0.3]);
}
place washing(object=sheet, at=[1000,2000]);`;

const viewport = { width: 320, height: 240 };

const brightness = (color: number[]) => color.reduce((sum, channel) => sum + channel);

function look(page: Page, eye: Point, target: Point): Promise<void> {
  return page.evaluate((shot) => window.oneiro.look(shot.eye, shot.target), { eye, target });
}

test("lamps and night colours shine by night only, on every tier", async (context) => {
  const { page, errors } = await visit(context, { source: EVENING, viewport });
  await untilReady(page);
  await hideHud(page);
  await look(page, [1000, 150, 2260], [1000, 0, 2000]);
  const observe = async () => {
    const photo = await Photo.take(page);
    const [inside, outside] = [
      await photo.colorAt([1000, 0, 2025]),
      await photo.colorAt([1000, 0, 2090]),
    ];
    assert.ok(brightness(outside) > 60, "moonlight shows the ground");
    const pool = brightness(inside) > 1.5 * brightness(outside);
    return { pool, pane: hue(await photo.colorAt([1000, 14, 2007])) };
  };
  assert.deepEqual(await observe(), { pool: true, pane: "red" });
  await page.evaluate(() => window.oneiro.showHour(12));
  assert.deepEqual(await observe(), { pool: false, pane: "blue" });

  await page.evaluate(() => window.oneiro.showHour());
  for (const quality of ["medium", "high"] as const) {
    await page.evaluate((it) => (window.oneiro.settings.quality.value = it), quality);
    await page.waitForFunction(() => window.oneiro.backend);
    assert.deepEqual(await observe(), { pool: true, pane: "red" }, quality);
  }
  assert.deepEqual(errors, []);
});

test("cloth moves in the wind", async (context) => {
  const { page } = await visit(context, { source: WASHING, viewport });
  await untilReady(page);
  await hideHud(page);
  await look(page, [1000, 14, 2020], [1000, 14, 2000]);
  const atFirst = (await Photo.take(page)).count("red");
  assert.ok(atFirst > 5000);
  // A ripple's phase depends on the machine, so any one picture might happen to match the first.
  const changes = [];
  for (const seconds of [0.3, 0.5, 0.7]) {
    await page.evaluate((it) => window.oneiro.watch(it), seconds);
    changes.push(Math.abs((await Photo.take(page)).count("red") - atFirst));
  }
  assert.ok(Math.max(...changes) > 50, `${changes}`);
});

test("the edge of a shadow holds still as the camera moves", async (context) => {
  const { page } = await visit(context, { viewport });
  await untilReady(page);
  await hideHud(page);
  await page.evaluate(() => window.oneiro.showHour(12));
  // At noon the west edge of the tower's shadow runs north along x = 570.
  const edgeSeenFrom = async (x: number) => {
    await look(page, [x, 30, 1340], [x, 0, 1339.9]);
    const photo = await Photo.take(page);
    const across = Array.from({ length: 81 }, (_, step): Point => [566 + step / 10, 0, 1340]);
    const shades = (await Promise.all(across.map((it) => photo.colorAt(it)))).map(brightness);
    const [lit = 0, dark = 0] = [shades[0], shades.at(-1)];
    assert.ok(dark < 0.8 * lit, `${dark} in the shade, ${lit} in the sun`);
    return shades.filter((shade) => shade > (lit + dark) / 2).length / 10;
  };
  const edges = [];
  for (const x of [570, 570.07, 570.14, 570.21]) edges.push(await edgeSeenFrom(x));
  assert.ok(Math.max(...edges) - Math.min(...edges) < 0.15, `${edges}`);
});
