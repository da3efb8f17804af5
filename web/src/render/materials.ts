import { cameraProjectionMatrix, positionView, vec4 } from "three/tsl";
import { FrontSide, MeshLambertNodeMaterial } from "three/webgpu";
import { emission, finishedColor } from "./finishes";

/** The share of its distance by which paint is drawn nearer than it is. */
const PAINT_LIFT = 0.002;

/** For every model, the ground and the structures. */
export const solidMaterial = Object.assign(new MeshLambertNodeMaterial(), {
  colorNode: finishedColor,
  emissiveNode: emission,
  // Casting from back faces, the default, leaks light at the foot of every wall.
  shadowSide: FrontSide,
});

/**
 * For roads and markings. Sliding a vertex along its line of sight changes only its depth, and by
 * the same share in any depth format, which a constant polygon offset does not. The slope term covers
 * the rasteriser's rounding at grazing angles. Solids are drawn afterwards, so no bias can hide them.
 */
export const paintMaterial = Object.assign(new MeshLambertNodeMaterial(), {
  colorNode: finishedColor,
  emissiveNode: emission,
  vertexNode: cameraProjectionMatrix.mul(vec4(positionView.mul(1 - PAINT_LIFT), 1)),
  polygonOffset: true,
  polygonOffsetFactor: -1,
  polygonOffsetUnits: -2,
  depthWrite: false,
});
