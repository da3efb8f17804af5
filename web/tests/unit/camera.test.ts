import assert from "node:assert/strict";
import { test } from "node:test";
import { PlaneGeometry, Vector3 } from "three/webgpu";
import { situationOf } from "../../src/camera/framings";
import { Obstacles } from "../../src/camera/obstacles";
import { Rig, type Subject } from "../../src/camera/rig";
import type { Placement } from "../../src/render/placement";
import { block, place } from "./shapes";
import { status } from "./status";

const AT_REST = Number.POSITIVE_INFINITY;

/** A car at the origin, facing +X, on ground that falls by `slope` radians that way. */
function car(placements: Placement[] = [], slope = 0): Subject {
  const ground = new PlaneGeometry(4000, 4000).rotateX(-Math.PI / 2).rotateZ(-slope);
  const obstacles = new Obstacles(ground, placements);
  const focus = new Vector3(0, 14, 0);
  return { focus, distance: 100, heading: 0, speed: 10, kind: "car", obstacles };
}

function following(subject: Subject): Rig {
  const rig = new Rig();
  rig.follow(subject, 0);
  return rig;
}

test("the chase camera starts behind the vehicle", () => {
  const { eye } = following(car());
  assert.ok(eye.x < -90 && eye.y > 14 && Math.abs(eye.z) < 1e-6, `${eye.toArray()}`);
});

test("it swings the short way round when the heading wraps", () => {
  const rig = following({ ...car(), heading: 3.1 });
  const before = rig.yaw;
  rig.follow({ ...car(), heading: -3.1 }, AT_REST);
  assert.ok(Math.abs(rig.yaw - before - (2 * Math.PI - 6.2)) < 1e-9);
});

test("it does not turn with someone on foot, whose keys depend on it", () => {
  const rig = following(car());
  rig.follow({ ...car(), kind: "walking", heading: 2 }, AT_REST);
  assert.equal(rig.yaw, 0);
});

test("it rises over a hill behind instead of closing in", () => {
  const { eye } = following(car([], 0.7));
  assert.ok(eye.x < -85 && eye.y > -eye.x * Math.tan(0.7), `${eye.toArray()}`);
});

test("it comes in front of a scaled building, and backs off gradually", () => {
  const rig = following(car([place(block(30, 60, 30), -90, 0, 2)]));
  assert.ok(rig.eye.x > -60 && rig.eye.x < -50, `${rig.eye.x}`);
  rig.follow(car(), 0.1);
  assert.ok(rig.eye.x < -60 && rig.eye.x > -85, `${rig.eye.x}`);
});

test("it ignores a lamp post", () => {
  const { eye } = following(car([place(block(3, 70, 3), -50, 0)]));
  assert.deepEqual(eye, following(car()).eye);
});

test("the overhead camera rises over a tower", () => {
  const rig = new Rig();
  rig.switchView();
  rig.follow(car([place(block(300, 900, 300), 0, 300)]), 0);
  assert.ok(rig.eye.y > 900);
});

test("a teleport is a cut", () => {
  const rig = following(car());
  const focus = new Vector3(1500, 14, 0);
  rig.follow({ ...car(), focus }, 1 / 60);
  assert.deepEqual(rig.target, focus);
});

test("indoors it looks down into the room, and the walls do not push it in", () => {
  const kind = situationOf(status({ room: 3 }));
  const { eye } = following({ ...car([place(block(80, 40, 80), 0, 0)]), kind });
  assert.ok(eye.y > 100 && eye.y > Math.hypot(eye.x, eye.z), `${eye.toArray()}`);
});

test("it comes round to the front of someone who sits, and then stays where it is put", () => {
  const sitter: Subject = { ...car(), kind: "sitting", speed: 0 };
  const rig = following(car());
  rig.follow(sitter, AT_REST);
  assert.ok(rig.eye.x > 50, `${rig.eye.x}`);
  rig.turn(1, 0);
  const { yaw } = rig;
  rig.follow(sitter, AT_REST);
  assert.equal(rig.yaw, yaw);
});

test("it aims at a skater, not at the board", () => {
  const { target } = following({ ...car(), focus: new Vector3(0, 2, 0), kind: "skateboard" });
  assert.ok(target.y > 15);
});

test("it dips behind a plane that climbs", () => {
  const heightOver = (climb: number) => {
    const plane: Subject = { ...car(), kind: "plane", focus: new Vector3(0, 300, 0) };
    const rig = following(plane);
    for (let tick = 0; tick < 90; tick++) {
      plane.focus.y += climb / 60;
      rig.follow(plane, 1 / 60);
    }
    return rig.eye.y - rig.target.y;
  };
  assert.ok(heightOver(80) < heightOver(0) - 10 && heightOver(0) < heightOver(-80) - 10);
});
