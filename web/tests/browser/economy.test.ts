import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { fingersOn, gamepadOn } from "./hands";
import { afterTicks, FETE, holding, playQuickly, textOf, untilText } from "./visit";

const SHORT_OF_CREDITS = /short of credits/;
const FULL_POWER = "#power-bar[style*='--share: 1']";

const untilCredits = (page: Page, credits: number) =>
  untilText(page, "#credits", new RegExp(`^${credits}$`));

/** The notice keeps its words after it has gone, which may be before a slow machine looks. */
const untilRefused = (page: Page, reason: RegExp) =>
  page.locator("#toast", { hasText: reason }).waitFor({ state: "attached" });

async function type(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** The walk to the kiosk ends with the ball, before the goal. */
async function untilAtKiosk(page: Page): Promise<void> {
  await untilText(page, "#pages", "Kiosk");
  await page.waitForFunction(() => window.oneiro.speed === 0);
  await page.locator("#power").waitFor();
}

test("buying, working, delivering and scoring, by keyboard", async (context) => {
  const { page, errors } = await playQuickly(context, FETE);
  let charts = 0;
  page.on("request", (request) => {
    charts += Number(request.url().endsWith("/chart"));
  });

  await context.test("a driver is refused the walk to a market, but has it marked", async () => {
    await type(page, "1");
    await page.getByRole("button", { name: "Walk there" }).click();
    await untilRefused(page, /already in a vehicle/);
    await page.evaluate(() => window.oneiro.render());
    assert.equal(await textOf(page, "#destination"), "40 m");
    // The minimap moves with every other picture.
    await page.evaluate(() => window.oneiro.render());
    assert.ok(await page.locator("#minimap .destination").isVisible());

    await type(page, "1");
    await page.getByRole("button", { name: "Mark", pressed: true }).click();
    await page.evaluate(() => window.oneiro.render());
    assert.ok(await page.locator("#destination").isHidden());
    await type(page, "Escape", "f");
  });

  await context.test("buying keeps the focus, and labels stay text", async () => {
    await untilText(page, "#pages", "Shop Stall");
    await type(page, "l", "Enter");
    await untilCredits(page, 15);
    assert.match(await textOf(page, "li:focus-within"), /^<b>Bun<\/b> 5 credits .* 1 in your bag/);
    await type(page, "Space");
    await untilCredits(page, 10);
    await type(page, "ArrowRight", "Space");
    await untilCredits(page, 15);
  });

  await context.test("a refusal is explained before and after it is met", async () => {
    await type(page, "ArrowDown");
    assert.match(await textOf(page, "li:focus-within"), SHORT_OF_CREDITS);
    await type(page, "b");
    await untilRefused(page, SHORT_OF_CREDITS);
  });

  await context.test("what is bought can be eaten", async () => {
    await type(page, "Escape", "g");
    await untilText(page, "#satiety", "90");
    assert.equal(await textOf(page, "#load"), "0/6");
  });

  await context.test("work pays, shows its progress and can be given up", async () => {
    await type(page, "2", "Space");
    await untilCredits(page, 18);
    await type(page, "ArrowDown", "Space");
    await untilText(page, "#doing", "At work: Slow dough");
    assert.ok(await page.locator("#task-bar").isVisible());
    await type(page, "x");
    await page.locator("#task").waitFor({ state: "hidden" });
  });

  await context.test("money and stock are plotted, and fetched only for that", async () => {
    assert.equal(charts, 0);
    await type(page, "5");
    await untilText(page, "#plots li", "You18");
    assert.equal(await page.getByRole("img", { name: "over time" }).count(), 7);
    const line = page.getByRole("img", { name: "You over time" }).locator("path");
    assert.match((await line.getAttribute("d")) ?? "", /^M0 0H[\d.]+V/, "it began at its highest");
    await type(page, "2");
    await afterTicks(page, 10);
    charts = 0;
  });

  await context.test("a delivery is marked, and paid for when handed over", async () => {
    await type(page, "ArrowUp", "Space");
    await untilText(page, "#doing", "Carrying <b>Bun</b> to Kiosk");
    await page.evaluate(() => window.oneiro.render());
    assert.equal(await textOf(page, "#destination"), "40 m");
    await type(page, "1", "ArrowUp", "Space");
    await untilAtKiosk(page);
    await type(page, "h");
    await untilCredits(page, 22);
    await page.evaluate(() => window.oneiro.render());
    assert.ok(await page.locator("#destination").isHidden());
    assert.equal(charts, 0);
  });

  await context.test("a charged shot scores a goal", async () => {
    assert.ok(await page.locator("#target").isVisible());
    await holding(page, ["j"], () => page.locator(FULL_POWER).waitFor());
    await untilText(page, "#practice-score", "1");
    await page.evaluate(() => window.oneiro.render());
    assert.ok(await page.locator("#ball").isVisible());
  });

  await context.test("one key joins a match and rests from it", async () => {
    await type(page, "n");
    await untilText(page, "#period", "Match 1 · first to 21");
    assert.match(await textOf(page, "#legend"), /J Shoot K Pass, call, tackle/);
    await type(page, "n");
    await untilText(page, "#period", "Resting");
  });

  assert.deepEqual(errors, []);
});

test("trading, dining and scoring by gamepad and by touch, on a phone", async (context) => {
  const { page, errors } = await playQuickly(context, FETE, { width: 360, height: 640 });
  const { press } = gamepadOn(page);
  const { touch, tap } = await fingersOn(page);

  await context.test("the direction pad opens the pages, and then only moves", async () => {
    await press("Y");
    await untilText(page, "#pages", "↑Shop Stall");
    await press("↑", "↓", "↑", "→", "←", "A");
    await untilCredits(page, 15);
    await press("RB", "↓", "A");
    await untilText(page, "#doing", "Slow dough");
    await press("B", "←");
    await page.locator("#task").waitFor({ state: "hidden" });
  });

  await context.test("an offer of a meal is shown, and taken up", async () => {
    await press("Y");
    await untilText(page, "#use", "Stand up");
    await press("B");
    await untilText(page, "#invitation", "Hiker offers you a meal");
    await tap("#share");
    await page.locator("#invitation").waitFor({ state: "hidden" });
    assert.equal(await page.locator("#doing").textContent(), "Sharing a meal");
    await tap("#use");
  });

  await context.test("a touch on the ground powers a shot and aims it", async () => {
    await untilText(page, "#use", "Sit");
    await tap("#pages");
    await page.getByRole("button", { name: "Walk there" }).scrollIntoViewIfNeeded();
    await tap("text=Walk there");
    await untilAtKiosk(page);
    const goalLine = await page.evaluate(async () => {
      window.oneiro.look([640, 80, 430], [740, 0, 430]);
      await window.oneiro.render();
      return window.oneiro.project([740, 0, 410]);
    });
    assert.ok(goalLine);
    assert.ok(await page.locator("#shoot").isVisible());
    await touch("touchStart", goalLine);
    await page.locator(FULL_POWER).waitFor();
    await touch("touchEnd");
    await untilText(page, "#practice-score", "1");
  });

  assert.deepEqual(errors, []);
});
