import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three/webgpu";
import { Pose } from "../../src/motion/pose";
import { Skeleton } from "../../src/motion/skeleton";
import type { Bone, Drive, Joint } from "../../src/protocol";
import { momentAt } from "./shapes";

const SCALE = 0.3;
const ANKLE_HEIGHT = 3;
const ANKLES = [3, 6];
const FRAME = 1 / 60;

function bone(bone: Bone, parent: number | null, height: number, z = 0): Joint {
  return { bone, parent, pivot: [0, height, z], hinge: null };
}

const LEGS = [
  bone("root", null, 28),
  bone("left_hip", 0, 28, 4),
  bone("left_knee", 1, 15, 4),
  bone("left_ankle", 2, ANKLE_HEIGHT, 4),
  bone("right_hip", 0, 28, -4),
  bone("right_knee", 4, 15, -4),
  bone("right_ankle", 5, ANKLE_HEIGHT, -4),
];

/** Where a point of the model is carried by one of its joints. */
function carried(skeleton: Skeleton, joint: number, point?: Vector3): Vector3 {
  const link = skeleton.links[joint];
  assert.ok(link);
  return (point ?? link.pivot).clone().applyQuaternion(link.rotation).add(link.shift);
}

/** Walks along X, and returns where each ankle is in each frame, above its rest and in the world. */
function footsteps(speedAt: (time: number) => number, seconds: number, still = false) {
  const [skeleton, pose] = [new Skeleton(LEGS, SCALE, 0), new Pose()];
  return Array.from({ length: seconds / FRAME }, (_, frame) => {
    pose.travelled += speedAt(frame * FRAME) * FRAME;
    skeleton.follow(pose, { ...momentAt(frame * FRAME), still });
    return ANKLES.map((ankle) => {
      const { x, y } = carried(skeleton, ankle);
      return { x: pose.travelled + SCALE * x, lift: SCALE * (y - ANKLE_HEIGHT) };
    });
  });
}

const isDown = (foot: { lift: number }) => Math.abs(foot.lift) < 1e-6;

const PACES: Record<string, (time: number) => number> = {
  strolling: () => 12,
  jogging: () => 55,
  sprinting: () => 95,
  "backing away": () => -10,
  "stopping and starting": (time) => Math.max(70 * Math.sin(2 * time), 0),
};

for (const [name, speedAt] of Object.entries(PACES)) {
  test(`feet neither slide nor sink while ${name}`, () => {
    const frames = footsteps(speedAt, 8);
    let planted = 0;
    for (const [frame, feet] of frames.entries()) {
      for (const [side, foot] of feet.entries()) {
        assert.ok(foot.lift > -1e-6, `sunk by ${-foot.lift} in frame ${frame}`);
        const before = frames[frame - 1]?.[side];
        if (!before || !isDown(before) || !isDown(foot)) continue;
        assert.ok(
          Math.abs(foot.x - before.x) < 1e-6,
          `slid ${foot.x - before.x} in frame ${frame}`,
        );
        planted++;
      }
    }
    assert.ok(planted > frames.length / 5, `a foot was planted in only ${planted} frames`);
  });
}

for (const [name, normal] of Object.entries({
  "up a slope": new Vector3(-0.35, 1, 0),
  "down a slope": new Vector3(0.35, 1, 0),
  "across a slope": new Vector3(0, 1, 0.4),
})) {
  test(`feet neither hover nor slide ${name}`, () => {
    const heightAt = ({ x, z }: Vector3) => -(normal.x * x + normal.z * z);
    const ground = () => normal.clone().normalize();
    const [skeleton, pose] = [new Skeleton(LEGS, SCALE, 0), new Pose()];
    let before: (Vector3 | undefined)[] = [];
    for (let frame = 0; frame < 300; frame++) {
      pose.position.x = pose.travelled += 12 * FRAME;
      pose.position.y = heightAt(pose.position);
      skeleton.follow(pose, { ...momentAt(frame * FRAME), ground });
      const planted = ANKLES.map((ankle) => {
        const sole = carried(skeleton, ankle).multiplyScalar(SCALE).add(pose.position);
        const lift = sole.y - SCALE * ANKLE_HEIGHT - heightAt(sole);
        assert.ok(lift > -1e-6, `sunk by ${-lift} in frame ${frame}`);
        return isDown({ lift }) ? sole : undefined;
      });
      assert.ok(planted.some(Boolean), `both feet hover in frame ${frame}`);
      for (const [side, sole] of planted.entries()) {
        assert.ok(!sole || sole.distanceTo(before[side] ?? sole) < 1e-6, `slid in frame ${frame}`);
      }
      before = planted;
    }
  });
}

test("a walker always has a foot on the ground", () => {
  assert.ok(footsteps(() => 12, 8).every((feet) => feet.some(isDown)));
});

test("someone who stops in mid-stride brings both feet down, side by side", () => {
  for (const stop of [1, 1.1, 1.2, 1.3]) {
    const [left, right] = footsteps((time) => (time < stop ? 55 : 0), 3).at(-1) ?? [];
    assert.ok(left && right && isDown(left) && isDown(right) && Math.abs(left.x - right.x) < 0.02);
  }
});

test("under reduced motion the feet stay at rest", () => {
  assert.ok(footsteps(() => 55, 1, true).every((feet) => feet.every(isDown)));
});

function hinged(drive: Drive): Skeleton {
  const pivot: Joint["pivot"] = [5, 0, 0];
  const hinge = { pivot, axis: [0, 1, 0] as Joint["pivot"], drive };
  return new Skeleton([{ parent: null, pivot, bone: null, hinge }], 2, 0);
}

/** How far the hinge has turned. */
function angleOf(skeleton: Skeleton): number {
  const { x, z } = carried(skeleton, 0, new Vector3(6, 0, 0));
  return Math.round(100 * Math.atan2(-z, x - 5)) / 100 + 0;
}

test("a door opens over the first 24 inside its radius", () => {
  const door = hinged({ type: "open", angle: 1.5, radius: 60 });
  const angles = [70, 60, 48, 36, 5].map((away) => {
    door.follow(new Pose(), momentAt(away, new Vector3(0, 0, away)));
    return angleOf(door);
  });
  assert.deepEqual(angles, [0, 0, 0.75, 1.5, 1.5]);
});

test("a wheel turns by the distance travelled, at its placement's scale", () => {
  const wheel = hinged({ type: "roll", rate: 1 / 4 });
  wheel.follow(Object.assign(new Pose(), { travelled: 8 }), momentAt(99));
  assert.equal(angleOf(wheel), 1);
});
