import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { boxOf, GREEN, holding, playQuickly, positionOf, textOf, untilTicking } from "./visit";

const focused = (page: Page) => page.evaluate(() => document.activeElement?.id);

async function pause(page: Page): Promise<void> {
  await page.keyboard.press("p");
  await page.getByRole("dialog", { name: "Paused" }).waitFor();
}

async function getOut(page: Page): Promise<void> {
  await page.keyboard.press("f");
  await page.getByRole("button", { name: "Ride Runabout" }).waitFor();
}

test("the interface, by keyboard", async (context) => {
  const { page, errors } = await playQuickly(context, GREEN);
  const start = await positionOf(page, "player.car");
  const menu = page.locator("#menu");

  await context.test("a driver sees the lap, the clock and the next checkpoint", async () => {
    await page.evaluate(() => window.oneiro.render());
    assert.match(await textOf(page, "#laps"), /^Lap 1 1 \/ 2 \d+:\d\d\.\d\d$/);
    assert.match(await textOf(page, "#clock"), /^1\d:\d\d$/);
    assert.equal(await textOf(page, "#waypoint"), "94 m");
    assert.match(await textOf(page, "#legend"), /Shift Boost Space Brake/);
    assert.ok(await page.locator("#stick").isHidden());
  });

  await context.test("prompts name what is in reach, and its key", async () => {
    assert.equal(await textOf(page, "#prompts"), "F Get out");
    await getOut(page);
    assert.equal(await textOf(page, "#prompts"), "F Ride Runabout T Talk <i>Warden</i>");
    assert.match(await textOf(page, "#legend"), /Shift Run Space Jump/);
  });

  await context.test("what someone says hangs over them, as text", async () => {
    await page.keyboard.press("t");
    await page.getByText("Mind the <b>kerb</b>.").waitFor();
    const [x, , y] = await positionOf(page, "keeper");
    const head = await page.evaluate(
      async ({ x, y }) => {
        window.oneiro.look([x - 90, 30, y - 20], [x, 30, y - 20]);
        await window.oneiro.render();
        window.oneiro.follow();
        return window.oneiro.project([x, 18, y]);
      },
      { x, y },
    );
    const box = await boxOf(page, ".bubble");
    assert.ok(head);
    const gap = head.y - box.y - box.height;
    assert.ok(Math.abs(box.x + box.width / 2 - head.x) < 2 && gap > 0 && gap < 30, `${gap}`);
  });

  await context.test("a pause stops the world, and Escape ends it", async () => {
    await pause(page);
    assert.equal(await focused(page), "resume");
    await page.keyboard.press("ArrowUp");
    assert.equal(await focused(page), "reduced-motion");
    const tick = await page.evaluate(() => window.oneiro.tick);
    await page.keyboard.press("Space");
    assert.equal(await page.evaluate(() => localStorage.getItem("oneiro.reducedMotion")), "true");
    await page.evaluate(() => window.oneiro.render());
    assert.equal(await page.evaluate(() => window.oneiro.tick), tick);
    await page.keyboard.press("Escape");
    await menu.waitFor({ state: "hidden" });
    await untilTicking(page);
  });

  await context.test("the menu returns to the start", async () => {
    await pause(page);
    await page.getByRole("button", { name: "Return to start" }).click();
    await page.waitForFunction(() => window.oneiro.driving);
    assert.ok(await menu.isHidden());
  });

  await context.test("starting over asks first", async () => {
    await holding(page, ["w", "Shift"], async () => {
      await page.locator("#boost:not([aria-valuenow='1'])").waitFor();
      await page.waitForFunction((x) => window.oneiro.position("player.car")[0] > x + 20, start[0]);
    });
    await pause(page);
    await page.locator("#start-over").click();
    assert.equal(await focused(page), "keep-playing");
    await page.keyboard.press("Escape");
    assert.equal(await focused(page), "start-over");
    assert.notDeepEqual(await positionOf(page, "player.car"), start);

    for (const key of ["Enter", "Tab", "Enter"]) await page.keyboard.press(key);
    await menu.waitFor({ state: "hidden" });
    await page.waitForFunction((x) => window.oneiro.position("player.car")[0] === x, start[0]);
    await untilTicking(page);
    assert.deepEqual(await positionOf(page, "player.car"), start);
    assert.equal(await page.locator("#boost").getAttribute("aria-valuenow"), "1");
  });

  await context.test("the map shows the server's plan, and zooms and pans", async () => {
    await page.keyboard.press("m");
    const plan = page.locator("#sheet img");
    await plan.evaluate((image: HTMLImageElement) => image.decode());
    const whole = await boxOf(page, "#sheet img");
    assert.ok(Math.abs(whole.width / whole.height - 2400 / 1600) < 0.01);

    const until = (side: "width" | "x", least: number) =>
      page.waitForFunction(
        (it) =>
          (document.querySelector("#sheet img")?.getBoundingClientRect()[it.side] ?? 0) > it.least,
        { side, least },
      );
    await page.keyboard.press("Equal");
    await until("width", 1.4 * whole.width);
    await holding(page, ["a", "w"], () => until("x", whole.x + 50));
    assert.deepEqual(await positionOf(page, "player.car"), start, "the keys did not drive");

    await page.keyboard.press("Escape");
    await untilTicking(page);
    assert.equal(await page.locator("dialog[open]").count(), 0);
  });

  assert.deepEqual(errors, []);
});
