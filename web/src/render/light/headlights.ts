import { positionWorld, smoothstep, vec3 } from "three/tsl";
import type { Node } from "three/webgpu";
import type { Placement } from "../placement";
import { sharedFloat, sharedVector } from "../uniforms";
import { daylight } from "./daylight";

const REACH = 330;
const HEIGHT = 9;
const DIP = 0.1;

const source = sharedVector();
const aim = sharedVector();
const power = sharedFloat();

/** Lights the way ahead of a vehicle after dusk, or of none. */
export function aimHeadlights(vehicle: Placement | undefined): void {
  power.value = vehicle ? 1 : 0;
  if (!vehicle) return;
  const { shape, scale, matrix, pose } = vehicle;
  source.value.set(shape.box.max.x, HEIGHT / scale, 0).applyMatrix4(matrix);
  aim.value.set(1, -DIP, 0).normalize().applyQuaternion(pose.rotation);
}

export function headlight(normal: Node<"vec3">): Node<"vec3"> {
  const ray = positionWorld.sub(source);
  const cone = smoothstep(0.84, 0.98, ray.normalize().dot(aim));
  const fading = ray.length().div(REACH).saturate().oneMinus().pow(2);
  // The road is lit at a graze, and would stay dark by the cosine alone.
  const facing = normal.dot(ray.normalize()).mul(-0.4).add(0.6);
  return vec3(3.4, 2.9, 2).mul(cone.mul(fading).mul(facing).mul(power).mul(daylight.night));
}
