import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { fingersOn, gamepadOn, middleOf } from "./hands";
import { GREEN, playQuickly, positionOf, textOf } from "./visit";

async function eyeFromPlayer(page: Page) {
  await page.evaluate(() => window.oneiro.render());
  const [x, , y] = await positionOf(page, "player");
  const eye = await page.evaluate(() => window.oneiro.eye);
  return {
    distance: Math.hypot(eye[0] - x, eye[2] - y),
    angle: Math.atan2(y - eye[2], x - eye[0]),
  };
}

test("playing by touch, on a phone", async (context) => {
  const { page, errors } = await playQuickly(context, GREEN, { width: 360, height: 640 });
  const { touch, tap } = await fingersOn(page);

  assert.ok(await page.locator("#stick").isHidden(), "nothing shows before the first touch");
  await tap("#use");
  await page.locator("#use[data-verb=board]").waitFor();
  await tap("#use");
  await page.getByRole("button", { name: "Boost" }).waitFor();
  const before = await eyeFromPlayer(page);
  await touch("touchStart", { x: 150, y: 250 }, { x: 210, y: 250 });
  await touch("touchMove", { x: 120, y: 250 }, { x: 240, y: 250 });
  await touch("touchEnd");
  assert.ok((await eyeFromPlayer(page)).distance < 0.7 * before.distance, "a pinch zooms");
  await touch("touchStart", { x: 100, y: 250 });
  await touch("touchMove", { x: 200, y: 250 });
  await touch("touchEnd");
  assert.ok((await eyeFromPlayer(page)).angle > before.angle + 0.3, "a drag orbits");

  assert.equal(await textOf(page, "#touch"), "Boost Brake");
  await tap("#use");
  await page.getByRole("button", { name: "Jump" }).waitFor();
  await tap("#talk");
  await page.locator(".bubble").waitFor();

  const stick = await middleOf(page, "#stick");
  const thumb = { x: stick.x + 60, y: stick.y };
  await touch("touchStart", thumb);
  await page.waitForFunction(() => window.oneiro.speed > 20);
  await touch("touchStart", thumb, await middleOf(page, "#secondary"));
  await page.waitForFunction(() => window.oneiro.speed > 70);
  await touch("touchEnd");
  await page.waitForFunction(() => window.oneiro.speed === 0);

  await tap("#minimap");
  await tap("#atlas [aria-label=Close]");
  await tap("#pause");
  await tap("#recover");
  await page.waitForFunction(() => window.oneiro.driving);
  assert.deepEqual(errors, []);
});

test("playing by gamepad", async (context) => {
  const { page, errors } = await playQuickly(context, GREEN);
  const { hold, press } = gamepadOn(page);

  await press("Y");
  await page.getByRole("button", { name: "Ride" }).waitFor();
  assert.equal(await textOf(page, "#prompts"), "Y Ride Runabout B Talk <i>Warden</i>");

  await press("Start");
  await page.locator("#menu").waitFor();
  await press("↑", "↑", "→");
  assert.ok(await page.getByLabel("Medium").isChecked());
  await press("←", "↑", "↑", "A");
  await page.waitForFunction(() => window.oneiro.driving);

  await hold("RT");
  await page.waitForFunction(() => window.oneiro.speed > 50);
  assert.deepEqual(errors, []);
});
