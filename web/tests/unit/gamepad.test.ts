import assert from "node:assert/strict";
import { test } from "node:test";
import { readPad } from "../../src/input/gamepad";
import { LOOSE } from "../../src/input/grip";

/** `values` is by index in the standard mapping. */
function read(axes: number[], values: Record<number, number> = {}) {
  const buttons = Array.from({ length: 17 }, (_, index) => {
    const value = values[index] ?? 0;
    return { value, pressed: value > 0.5 };
  });
  return readPad({ axes, buttons });
}

test("drifting sticks and worn triggers do nothing", () => {
  const { grip, down, look } = read([0.1, -0.08, -0.05, 0.1], { 7: 0.03 });
  assert.deepEqual([grip, down.size, look], [LOOSE, 0, [0, 0]]);
});

test("steering is analogue, and reaches full lock", () => {
  const [gentle = 0, half = 0, full] = [0.2, 0.6, 1].map((x) => read([x, 0]).grip.right);
  assert.ok(gentle > 0 && gentle < 0.1 && half > 0.4 && half < 0.6, `${gentle}, ${half}`);
  assert.equal(full, 1);
});

test("the triggers work the pedal, and the stick does not", () => {
  assert.equal(read([], { 7: 0.75, 6: 0.25 }).grip.pedal, 0.5);
  assert.deepEqual(read([0, -1]).grip, { ...LOOSE, ahead: 1 });
});

test("the right stick only looks", () => {
  const { grip, look } = read([0, 0, -1, 0]);
  assert.deepEqual([grip, look], [LOOSE, [-1, 0]]);
});

test("buttons are where the standard mapping has them", () => {
  const pressed = [0, 1, 2, 3, 8, 9, 12].map((index) => [...read([], { [index]: 1 }).down].join());
  assert.deepEqual(pressed, [
    "primary",
    "talk,cancel",
    "secondary",
    "use",
    "map",
    "pause",
    "pages",
  ]);
});

test("a firm tilt counts as a press, for menus, and still steers in proportion", () => {
  assert.deepEqual([...read([0, 0.4]).down], []);
  assert.deepEqual([...read([0, 0.9]).down], ["back"]);
  assert.ok(read([0.9, 0]).grip.right < 1);
});
