import assert from "node:assert/strict";
import { test } from "node:test";
import { Box3, Vector3 } from "three/webgpu";
import { Lens } from "../../src/camera/lens";
import { daylight, setHour } from "../../src/render/light/daylight";
import { Cascade } from "../../src/render/light/shadows";
import { Instances } from "../../src/render/models/instances";
import { CUTAWAY_BITS } from "../../src/render/models/tables";
import { cutawayFor } from "../../src/show/cutaway";
import { block, momentAt, place, poseAt } from "./shapes";

function lookingAlongX(): Lens {
  const lens = new Lens({ width: 800, height: 600 });
  lens.aim({ eye: new Vector3(0, 10, 0), target: new Vector3(100, 10, 0) }, 8000);
  return lens;
}

/** Culls, and returns which placements are left for the camera. */
function drawn(instances: Instances): number[] {
  instances.prepare(lookingAlongX(), momentAt(0));
  return instances.batches[0].rows;
}

test("only shown instances in view are drawn, even one that has moved 500 m", () => {
  const barn = block(60, 60, 60);
  const [ahead, behind] = [place(barn, 200, 0), place(barn, -200, 0)];
  const instances = new Instances([behind, ahead]);
  assert.deepEqual(drawn(instances), [1]);
  instances.move(behind, poseAt(4800, 0));
  assert.deepEqual(drawn(instances), [0, 1]);
  instances.move(ahead, Object.assign(poseAt(200, 0), { size: 0 }));
  assert.deepEqual(drawn(instances), [0]);
});

test("copies are grouped by shape, however they were placed", () => {
  const [barn, shed] = [block(60, 60, 60), block(30, 30, 30)];
  const placed = [barn, shed, barn, shed].map((shape, at) =>
    place(shape, at === 2 ? -200 : 200, 0),
  );
  assert.deepEqual(drawn(new Instances(placed)), [0, 2, 3]);
});

test("small things thin out with distance", () => {
  const crate = block(6, 6, 6);
  const instances = new Instances([place(crate, 300, 0), place(crate, 3000, 0)]);
  assert.deepEqual(drawn(instances), [0]);
});

test("a point is projected from the top left, unless it is behind the camera", () => {
  const pixel = { x: 0, y: 0 };
  assert.ok(lookingAlongX().project(new Vector3(100, 20, 10), pixel));
  assert.ok(pixel.x > 400 && pixel.y < 300);
  assert.ok(!lookingAlongX().project(new Vector3(-100, 10, 0), pixel));
});

/** Where a point lies in a cascade's map, in texels, with the camera over `x` and `z`. */
function texelOf(point: Vector3, cascade: Cascade, x: number, z: number, hour: number): Vector3 {
  setHour(hour);
  const shot = { eye: new Vector3(x - 90, 40, z + (x % 50)), target: new Vector3(x, 14, z) };
  cascade.cover(shot, daylight.towardsLight.value, 200, 2048);
  return point.clone().applyMatrix4(cascade.toMap.value).multiplyScalar(2048);
}

test("shadows hold still as the camera moves: the map moves by whole texels", () => {
  const [cascade, point] = [new Cascade(1), new Vector3()];
  const { x, y } = texelOf(point, cascade, 0, 0, 10).sub(texelOf(point, cascade, 31.37, 7.77, 10));
  assert.ok(Math.hypot(x, y) > 1);
  assert.ok(Math.hypot(x - Math.round(x), y - Math.round(y)) < 1e-6, `${x}, ${y}`);
});

test("far from the world's corner, a turning sun does not sweep the texels past", () => {
  const [cascade, point] = [new Cascade(1), new Vector3(9000, 0, 9000)];
  const at = (hour: number) => texelOf(point, cascade, 9000, 9000, hour);
  const { x, y } = at(10).sub(at(10.0005));
  assert.ok(Math.hypot(x, y) < 0.1, `${x}, ${y}`);
});

test("night falls after sunset, and is never too dark to play in", () => {
  const nightAt = (hour: number) => {
    setHour(hour);
    return daylight.night.value;
  };
  assert.deepEqual([12, 17.4, 18.9, 3].map(nightAt), [0, 0, 1, 1]);
  for (let hour = 0; hour < 24; hour += 0.1) {
    setHour(hour);
    assert.ok(daylight.above.value.g > 0.1 && daylight.towardsLight.value.y > 0.15, `at ${hour}`);
  }
});

test("a room loses its roof and the walls that face the eye, unless the eye is inside", () => {
  const room = new Box3(new Vector3(-10, 0, -10), new Vector3(10, 15, 10));
  const house = place({ ...block(22, 30, 22), room }, 500, 500, 2);
  const { roof, front, right } = CUTAWAY_BITS;
  assert.equal(cutawayFor(house, new Vector3(560, 50, 440)), roof | right | front);
  assert.equal(cutawayFor(house, new Vector3(500, 200, 500)), roof);
  assert.equal(cutawayFor(house, new Vector3(515, 25, 485)), 0);
});
