import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three/webgpu";
import { Playhead } from "../../src/motion/playhead";
import { Pose } from "../../src/motion/pose";
import { Timeline } from "../../src/motion/timeline";
import { frame } from "./wire";

/** A tick, and the instance's X if that frame lists it. */
type Step = [tick: number, x?: number, hidden?: boolean];

/** Records the frames, and returns the instance's X at each of `ticks`. */
function play(steps: Step[], ticks: number[]): number[] {
  const timeline = new Timeline();
  for (const [tick, x, hidden = false] of steps) {
    const position: [number, number, number] = [x ?? 0, 0, 0];
    timeline.record(frame(tick, x === undefined ? [] : [{ instance: 3, position, hidden }]));
  }
  const pose = new Pose();
  return ticks.map((tick) => {
    timeline.tracks[3]?.poseAt(tick, pose);
    return pose.position.x;
  });
}

const at = (...step: Step) => step;

test("motion is interpolated between ticks and never extrapolated", () => {
  assert.deepEqual(play([at(1, 10), at(2, 14), at(3, 16)], [0, 1.5, 2.5, 9]), [10, 12, 15, 16]);
});

test("missed frames are bridged at an even speed", () => {
  assert.deepEqual(play([at(1, 0), at(11, 40)], [3.5, 6]), [10, 20]);
});

test("something left out of frames stands still until it is listed again", () => {
  assert.deepEqual(play([at(1, 10), at(50), at(51, 14)], [25, 50, 50.5]), [10, 10, 12]);
});

test("a teleport is not swept across the map, even after a long silence", () => {
  assert.deepEqual(play([at(1, 0), at(2, 500)], [1.5]), [500]);
  assert.deepEqual(play([at(1, 0), at(900, 5000)], [898]), [5000]);
});

test("something that appears does not slide from where it was hidden", () => {
  assert.deepEqual(play([at(1, 0, true), at(2, 15)], [1.5]), [15]);
});

test("when time goes back, nothing replays its old future", () => {
  assert.deepEqual(play([at(100, 0), at(101, 4), at(5), at(6, 8)], [4, 5.5, 100]), [4, 6, 8]);
});

test("a long drive overwrites only the oldest history", () => {
  const drive = Array.from({ length: 100 }, (_, tick) => at(tick, 2 * tick));
  assert.deepEqual(play(drive, [92.5, 98.5]), [185, 197]);
});

test("a heading is a turn of its negative about Y", () => {
  const pose = new Pose();
  pose.rotation.setFromAxisAngle(new Vector3(0, 1, 0), -2.5);
  assert.ok(Math.abs(pose.heading - 2.5) < 1e-9);
});

test("the playhead runs evenly though frames arrive in pairs", () => {
  const playhead = new Playhead();
  const ticks = Array.from({ length: 600 }, (_, index) => {
    return playhead.advance(1 / 120, 2 * Math.floor(index / 4));
  });
  for (let index = 300; index < ticks.length; index++) {
    const step = Number(ticks[index]) - Number(ticks[index - 1]);
    assert.ok(Math.abs(step - 0.5) < 0.05, `step ${index} was ${step} ticks`);
  }
});

test("the playhead waits for a stalled server and leaps after a racing one", () => {
  const playhead = new Playhead();
  playhead.advance(0, 100);
  assert.ok(playhead.advance(1, 100) <= 100);
  assert.ok(playhead.advance(1 / 60, 5000) > 4990);
});
