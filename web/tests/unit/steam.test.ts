import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three/webgpu";
import { Sprites } from "../../src/render/sprites";
import { Steam } from "../../src/show/steam";
import { block, place, poseAt } from "./shapes";

/** How far behind its funnel the last of the steam is, after a move of 500 that takes `seconds`. */
function trailAfter(seconds: number): number {
  const ferry = place(block(80, 30, 30), 0, 0);
  const [steam, sprites] = [new Steam(ferry, new Vector3(0, 30, 0), 3), new Sprites()];
  steam.draw(sprites, 10);
  ferry.moveTo(poseAt(500, 0));
  let longest = 0;
  sprites.puff = ({ x }) => (longest = Math.max(longest, 500 - x));
  steam.draw(sprites, 10 + seconds);
  return longest;
}

test("steam trails behind, but is not left stranded while its clock stands still", () => {
  assert.ok(trailAfter(1) > 400);
  assert.ok(trailAfter(0) < 10);
});
