import assert from "node:assert/strict";
import { test } from "node:test";
import { DirectionalLight, Frustum, InstancedMesh, Matrix4, Scene, Vector3 } from "three/webgpu";
import { Lens } from "../../src/camera/lens";
import { Instances } from "../../src/render/instances";
import { Sun } from "../../src/render/sun";
import { block, place, poseAt } from "./shapes";

function lookingAlongX(): Lens {
  const lens = new Lens({ width: 800, height: 600 });
  lens.aim({ eye: new Vector3(0, 10, 0), target: new Vector3(100, 10, 0) }, 8000);
  return lens;
}

/** Culls, and returns the X of every instance left for the camera. */
function drawn(instances: Instances): number[] {
  instances.cull(lookingAlongX().frustum, new Frustum());
  const mesh = instances.root.children.find((child) => !child.castShadow);
  assert.ok(mesh instanceof InstancedMesh);
  return Array.from({ length: mesh.count }, (_, slot) => {
    return new Vector3().setFromMatrixPosition(mesh.getMatrixAt(slot, new Matrix4())).x;
  });
}

test("only shown instances in view are drawn, wherever they have moved from", () => {
  const crate = block(10, 10, 10);
  const [ahead, behind] = [place(crate, 100, 0), place(crate, -100, 0)];
  const instances = new Instances([behind, ahead]);
  assert.deepEqual(drawn(instances), [100]);
  behind.moveTo(poseAt(4900, 0));
  assert.deepEqual(drawn(instances), [4900, 100]);
  ahead.moveTo(poseAt(120, 0));
  assert.deepEqual(drawn(instances), [4900, 120]);
  behind.moveTo(Object.assign(poseAt(4900, 0), { shown: false }));
  assert.deepEqual(drawn(instances), [120]);
});

test("a point is projected from the top left, unless it is behind the camera", () => {
  const pixel = { x: 0, y: 0 };
  assert.ok(lookingAlongX().project(new Vector3(100, 20, 10), pixel));
  assert.ok(pixel.x > 400 && pixel.y < 300);
  assert.ok(!lookingAlongX().project(new Vector3(-100, 10, 0), pixel));
});

test("the shadow map moves by whole texels", () => {
  const scene = new Scene();
  const sun = new Sun(scene);
  const [light] = scene.children;
  assert.ok(light instanceof DirectionalLight);
  const texelOfOrigin = (x: number, z: number) => {
    sun.cover(new Vector3(x - 90, 40, z + x), new Vector3(x, 14, z));
    return new Vector3().applyMatrix4(light.shadow.matrix).multiplyScalar(light.shadow.mapSize.x);
  };
  const { x, y } = texelOfOrigin(0, 0).sub(texelOfOrigin(31.37, 7.77));
  assert.ok(Math.hypot(x, y) > 1);
  assert.ok(Math.hypot(x - Math.round(x), y - Math.round(y)) < 1e-6, `${x}, ${y}`);
});
