import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector2 } from "three/webgpu";
import { MapView } from "../../src/map/view";

/** Turned so that +X is up. */
function turned(): MapView {
  return Object.assign(new MapView(), { scale: 0.5, turn: -Math.PI / 2 });
}

function assertNear(actual: Vector2, x: number, y: number): void {
  assert.ok(actual.distanceTo(new Vector2(x, y)) < 1e-9, `${actual.toArray()}`);
}

test("what is ahead is up, and what is to the right is right", () => {
  assertNear(turned().offsetOf(100, 0), 0, -50);
  assertNear(turned().offsetOf(0, 100), 50, 0);
});

test("the world follows a drag", () => {
  const view = turned();
  view.pan(30, 10);
  assertNear(view.offsetOf(0, 0), 30, 10);
});

test("a zoom keeps still what is under the pointer", () => {
  const view = turned();
  view.rescale(2, view.offsetOf(100, 40));
  assertNear(view.offsetOf(100, 40), 20, -50);
  assertNear(view.offsetOf(101, 40), 20, -52);
});
