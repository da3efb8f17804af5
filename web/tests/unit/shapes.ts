import { Box3, BoxGeometry, Sphere, Vector3 } from "three/webgpu";
import { Pose } from "../../src/motion/pose";
import type { Moment } from "../../src/motion/skeleton";
import { Placement, type Shape } from "../../src/render/placement";

/** A box standing on its origin. */
export function block(length: number, height: number, width: number): Shape {
  const geometry = new BoxGeometry(length, height, width).translate(0, height / 2, 0);
  const size = new Vector3(length, height, width);
  const box = new Box3().setFromCenterAndSize(new Vector3(0, height / 2, 0), size);
  return {
    geometry,
    size,
    box,
    sphere: box.getBoundingSphere(new Sphere()),
    parts: [],
    joints: [],
    pieces: [],
  };
}

export function poseAt(x: number, z: number): Pose {
  const pose = new Pose();
  pose.position.set(x, 0, z);
  return pose;
}

export function place(shape: Shape, x: number, z: number, scale = 1): Placement {
  const placement = new Placement(shape, scale);
  placement.moveTo(poseAt(x, z));
  return placement;
}

export function momentAt(time: number, player?: Vector3): Moment {
  return { serial: time, time, clock: time, still: false, player };
}
