import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three/webgpu";
import { Timeline } from "../../src/motion/timeline";
import type { Instance } from "../../src/protocol";
import type { Placement } from "../../src/render/placement";
import { Movers } from "../../src/show/movers";
import { block, momentAt, place } from "./shapes";
import { frame } from "./wire";

const LAKE = { flow: [0, 0] as [number, number], wave_speed: 70, wave_damping: 1, level: 2 };

/** A vehicle at the origin, which the camera follows, and the player on it. */
function afloat(wave_strength: number, boats = [0]) {
  const vehicle = place(block(46, 8, 17), 0, 0);
  const rider = place(block(4, 18, 4), -15, 0);
  const instance = (id: string, { pose }: Placement): Instance => {
    const position = pose.position.toArray();
    return { id, model: 0, position, rotation: [0, 0, 0, 1], scale: 1, at_rest: false, flap: null };
  };
  const stage = {
    instances: [instance("launch", vehicle), instance("player", rider)],
    landmarks: { sites: [], checkpoints: [], vehicles: [0], boats },
  };
  const waters = () => ({ ...LAKE, wave_strength });
  const movers = new Movers(stage, [vehicle, rider], waters, (it, pose) => it.moveTo(pose));
  const timeline = new Timeline();
  timeline.player = { followed: 0, speed: 0 };
  const draw = (serial: number, eye = new Vector3(0, 50, 50)) => {
    movers.seenFrom(eye, momentAt(serial));
    movers.moveTo(timeline.tick, timeline);
  };
  return { vehicle, rider, timeline, draw };
}

function heave(strength: number, boats?: number[]): number {
  const { vehicle, draw } = afloat(strength, boats);
  const heights = [1, 2, 3, 4, 5].map((second) => {
    draw(second);
    return vehicle.pose.position.y;
  });
  return Math.max(...heights) - Math.min(...heights);
}

test("waves lift a boat by their strength, and leave a car in a ford alone", () => {
  assert.ok(heave(1) > 0.3 && heave(1) < 1);
  assert.deepEqual([heave(2), heave(0), heave(1, [])], [2 * heave(1), 0, 0]);
});

test("whoever is aboard keeps their seat as the boat rocks", () => {
  const { vehicle, rider, draw } = afloat(2);
  for (const second of [1, 2, 3]) {
    draw(second);
    const seat = new Vector3(-15, 0, 0).applyMatrix4(vehicle.matrix);
    assert.ok(rider.pose.position.distanceTo(seat) < 1e-6);
  }
});

test("what is too far off to see still moves, and is exact as soon as the camera cuts to it", () => {
  const { vehicle, timeline, draw } = afloat(0);
  const sailTo = (x: number, eye?: Vector3) => {
    timeline.record(frame(x, [{ instance: 0, position: [x, 0, 0] }]));
    draw(x, eye);
    return x - vehicle.pose.position.x;
  };
  const lags = Array.from({ length: 30 }, (_, step) => sailTo(step + 1, new Vector3(2e4, 0, 0)));
  assert.ok(Math.max(...lags) > 0 && Math.max(...lags) < 8, `${lags}`);
  assert.equal(sailTo(31), 0);
});
