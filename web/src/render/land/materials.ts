import { cameraProjectionMatrix, Fn, float, positionView, vec4 } from "three/tsl";
import { emission, finishedColor } from "../finishes";
import { FixtureMaterial } from "../fixtures";
import { shade } from "../light/shade";

/** The share of its distance by which paint is drawn nearer than it is. */
const PAINT_LIFT = 0.002;

const colorNode = Fn(() => shade(finishedColor, float(0), emission))();

/** For the ground and the structures. */
export const landMaterial = Object.assign(new FixtureMaterial(), { colorNode });

/**
 * For roads and markings. Sliding a vertex along its line of sight changes only its depth, and by
 * the same share in any depth format, which a constant polygon offset does not. The slope term covers
 * the rasteriser's rounding at grazing angles. Solids are drawn afterwards, so no bias can hide them.
 */
export const paintMaterial = Object.assign(new FixtureMaterial(), {
  colorNode,
  vertexNode: cameraProjectionMatrix.mul(vec4(positionView.mul(1 - PAINT_LIFT), 1)),
  polygonOffset: true,
  polygonOffsetFactor: -1,
  polygonOffsetUnits: -2,
  depthWrite: false,
});
