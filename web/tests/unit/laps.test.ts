import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three/webgpu";
import { lapsInView } from "../../src/hud/laps";
import type { Status } from "../../src/protocol";
import { status } from "./status";

const GATES = [new Vector3(0, 0, 0), new Vector3(1000, 0, 0), new Vector3(500, 0, 900)];

function isShown(vehicle: Status["vehicle"], next: number, x: number): boolean {
  const laps = { next, count: 0, started_s: 0, last_s: null, best_s: null };
  return lapsInView(status({ vehicle, laps }), GATES, new Vector3(x, 0, 0)) === laps;
}

test("laps show near the first leg, and anywhere once a checkpoint is passed", () => {
  assert.deepEqual(
    [-300, 500, 5000].map((x) => isShown("car", 1, x)),
    [true, true, false],
  );
  assert.ok(isShown("car", 2, 5000) && isShown("car", 0, 5000));
});

test("they do not show out of a car", () => {
  assert.ok(!isShown("bicycle", 2, 500) && !isShown(null, 2, 500));
});
