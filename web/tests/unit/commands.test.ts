import assert from "node:assert/strict";
import { test } from "node:test";
import { type Control, inputLine } from "../../src/input/commands";

const FACING_MINUS_Z = -Math.PI / 2;

/** The inputs that are not zero. */
function active(held: Control[], driving: boolean, yaw = 0): string {
  const [, ...fields] = inputLine(new Set(held), driving, yaw).split(" ");
  return fields.filter((field) => !field.endsWith("=0")).join(" ");
}

test("with nothing held, every input is released", () => {
  assert.equal(
    inputLine(new Set(), false, 2),
    "input throttle=0 steer=0 brake=0 move_x=0 move_y=0 run=0 jump=0",
  );
});

test("driving ignores the camera, and right raises the heading", () => {
  assert.equal(active(["forward", "right"], true, 1), "throttle=1 steer=1");
  assert.equal(active(["back", "left"], true), "throttle=-1 steer=-1");
});

test("walking is relative to the camera, and no faster on a diagonal", () => {
  assert.equal(active(["forward"], false, FACING_MINUS_Z), "move_y=-1");
  assert.equal(active(["right"], false, FACING_MINUS_Z), "move_x=1");
  assert.equal(active(["forward", "right", "run"], false), "move_x=0.707 move_y=0.707 run=1");
});

test("opposite keys cancel", () => {
  assert.equal(active(["left", "right"], false), "");
});

test("the same key brakes a vehicle and jumps on foot", () => {
  assert.equal(active(["jumpOrBrake"], true), "brake=1");
  assert.equal(active(["jumpOrBrake"], false), "jump=1");
});
