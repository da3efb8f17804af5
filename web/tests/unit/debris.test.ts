import assert from "node:assert/strict";
import { test } from "node:test";
import { Timeline } from "../../src/motion/timeline";
import { Instances } from "../../src/render/models/instances";
import { Debris } from "../../src/show/debris";
import { Effects } from "../../src/show/effects";
import { block, place } from "./shapes";
import { frame, type WirePose } from "./wire";

const WITHDRAWN = 32;

test("a piece is drawn at its owner's scale until it is withdrawn, and can fly again", () => {
  const bench = place({ ...block(20, 8, 6), pieces: [block(1, 1, 1), block(2, 2, 2)] }, 0, 0, 3);
  const [timeline, debris] = [new Timeline(), new Debris([bench])];
  const instances = new Instances([bench, ...debris.stock]);
  const shownAfter = (tick: number, pose: Partial<WirePose>) => {
    timeline.record(frame(tick, [{ instance: 0, piece: 2, position: [7, 0, 0], ...pose }]));
    debris.follow(timeline.pieces, tick, instances, new Effects([]));
    const shown = debris.stock.filter(({ pose }) => pose.shown);
    return shown.map(({ shape, pose, matrix }) => [
      shape.size.x,
      pose.position.x,
      matrix.getMaxScaleOnAxis(),
    ]);
  };
  assert.deepEqual(shownAfter(1, {}), [[2, 7, 3]]);
  assert.deepEqual(shownAfter(2, { flags: WITHDRAWN }), []);
  assert.deepEqual(shownAfter(3, {}), [[2, 7, 3]]);
  assert.equal(timeline.tracks[0], undefined, "a piece's pose is not its owner's");
});

test("an instance keeps its damage until it is withdrawn", () => {
  const timeline = new Timeline();
  timeline.record(frame(1, [{ instance: 0, position: [0, 0, 0], flags: 16 + 5 }]));
  const { lostZones, broken } = timeline.tracks[0]?.latest ?? {};
  assert.deepEqual({ lostZones, broken }, { lostZones: 5, broken: true });
  timeline.record(frame(2, [{ instance: 0, position: [0, 0, 0], flags: WITHDRAWN }]));
  assert.equal(timeline.tracks[0], undefined);
});
