import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { PAD_BUTTONS, type PadButton } from "../../src/input/buttons";
import type { Pixel } from "../../src/input/gestures";
import { boxOf, GREEN, playQuickly, positionOf, textOf } from "./visit";

async function middleOf(page: Page, selector: string): Promise<Pixel> {
  const box = await boxOf(page, selector);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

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
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 2 });
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...points: Pixel[]) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  const tap = async (selector: string) => {
    await touch("touchStart", await middleOf(page, selector));
    await touch("touchEnd");
  };

  assert.ok(await page.locator("#stick").isHidden(), "nothing shows before the first touch");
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
  // Returns once the viewer has polled it, which it does not do while it changes its renderer.
  const hold = (...held: PadButton[]) =>
    page.evaluate(
      async (down) => {
        const buttons = down.map((pressed) => ({ pressed, value: Number(pressed) }));
        const pads = [null, { mapping: "standard", axes: [], buttons }];
        dispatchEvent(new Event("gamepadconnected"));
        await new Promise<void>((polled) => {
          Reflect.set(navigator, "getGamepads", () => {
            polled();
            return pads;
          });
        });
      },
      PAD_BUTTONS.map((name) => held.includes(name)),
    );
  const press = async (...names: PadButton[]) => {
    for (const name of names) await hold(name).then(() => hold());
  };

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
