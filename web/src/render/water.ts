import {
  cameraViewMatrix,
  color,
  mix,
  normalView,
  positionViewDirection,
  positionWorld,
  uniform,
  vec3,
} from "three/tsl";
import { MeshPhongNodeMaterial, type Node } from "three/webgpu";
import { mainColor, opacity } from "./finishes";
import { noise, resolved } from "./noise";
import { HORIZON } from "./sky";

/** Seconds. Not the renderer's clock, so that a still picture comes out the same every time. */
export const waterTime = uniform(0);

const unitsPerPixel = positionWorld.xz.fwidth().length();

function ripple(size: number, speed: number): Node<"float"> {
  const drift = waterTime.mul(speed);
  const at = positionWorld.xz.div(size).add(drift.mul(0.4));
  // Skewed, so that the lattice does not show as squares.
  const skewed = vec3(at.x.add(at.y.mul(0.5)), at.y.mul(1.4).sub(at.x.mul(0.4)), drift);
  return noise(skewed).mul(resolved(size, unitsPerPixel));
}

const tiltX = ripple(13, 0.35).add(ripple(4, -0.7).mul(0.6));
const tiltZ = ripple(10, -0.4).add(ripple(3, 0.8).mul(0.6));
const grazing = normalView.dot(positionViewDirection).saturate().oneMinus().pow(3);

export const waterMaterial = Object.assign(
  new MeshPhongNodeMaterial({ transparent: true, depthWrite: false, shininess: 140 }),
  {
    normalNode: cameraViewMatrix.transformDirection(vec3(tiltX.mul(0.08), 1, tiltZ.mul(0.08))),
    colorNode: mix(mainColor, color(HORIZON), grazing.mul(0.45)),
    opacityNode: opacity,
  },
);
