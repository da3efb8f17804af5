import {
  attribute,
  cameraIndex,
  Fn,
  float,
  instanceIndex,
  int,
  normalLocal,
  positionGeometry,
  select,
  varyingProperty,
  vec3,
  vec4,
} from "three/tsl";
import { type Node, NodeMaterial } from "three/webgpu";
import { emission, finishedColor, gloss, isCloth, owner } from "../finishes";
import { daylight } from "../light/daylight";
import { shade } from "../light/shade";
import { clock, sharedFloat } from "../uniforms";
import { FIRST_ZONE_BIT, jointTable, partTable, placementTable, slotTable } from "./tables";

const NIGHT_GLOW = 1.5;
/** Cloth flutters by this share of its distance from the middle of its part, up to so many units. */
const FLUTTER = 0.12;
const WIDEST_FLUTTER = 0.6;

/** 0 while every part is held at rest, and otherwise 1. */
export const liveliness = sharedFloat(1);

const nightColor = varyingProperty("vec3", "nightColor");

function rotated(point: Node<"vec3">, { xyz, w }: Node<"vec4">): Node<"vec3"> {
  return point.add(xyz.cross(xyz.cross(point).add(point.mul(w))).mul(2));
}

/** It depends only on where the vertex is in its part, so faces that share a corner stay joined. */
function flutter(gust: Node<"float">): Node<"vec3"> {
  const point = attribute("pattern", "vec3");
  const phase = point
    .dot(vec3(0.5, 0.35, 0.5))
    .sub(clock.mul(3))
    .add(gust)
    .toVar();
  const reach = select(isCloth, point.length().mul(FLUTTER).min(WIDEST_FLUTTER), 0);
  return vec3(phase.cos().mul(0.5), 0, phase.sin()).mul(reach);
}

/** The placement that this copy stands for, in each pass. */
function placementRows(): Node<"vec4"> {
  return slotTable.read(attribute("firstSlot", "float").add(float(instanceIndex)), "placements");
}

/** Takes a vertex through its part's hinge, its joint and its placement, into the world. */
function placeVertex(row: Node<"float">, hidingBits: number) {
  const [place, rotation] = [
    placementTable.read(row, "place"),
    placementTable.read(row, "rotation"),
  ];
  const [state, links] = [placementTable.read(row, "state"), placementTable.read(row, "links")];
  const part = links.x.add(owner).toVar();
  const [pivot, axis] = [partTable.read(part, "pivot"), partTable.read(part, "axis")];
  const [turn, night] = [partTable.read(part, "turn"), partTable.read(part, "night")];
  const joint = links.y.add(pivot.w).toVar();
  const [bend, shift] = [jointTable.read(joint, "rotation"), jointTable.read(joint, "shift")];

  const life = links.z.mul(liveliness).toVar();
  const sway = clock.mul(turn.w).add(night.w).add(state.w).sin().mul(turn.z);
  const angle = clock.mul(turn.x).add(state.x.mul(turn.y)).add(sway).mul(life);
  const hinge = vec4(axis.xyz.mul(angle.div(2).sin()), angle.div(2).cos()).toVar();

  const blown = positionGeometry.add(flutter(state.w).mul(life)).toVar();
  const hinged = rotated(blown.sub(pivot.xyz), hinge).add(pivot.xyz).toVar();
  const jointed = rotated(hinged, bend).add(shift.xyz).toVar();
  const flexed = jointed.add(vec3(0, jointed.z.mul(jointed.z).mul(state.z), 0)).toVar();
  // A hidden part shrinks to a point, where it covers no pixel.
  const hidden = int(state.y).bitAnd(int(axis.w)).bitAnd(hidingBits).notEqual(0);
  const position = rotated(flexed, rotation)
    .mul(select(hidden, 0, place.w))
    .add(place.xyz);
  const normal = rotated(rotated(normalLocal, hinge).toVar(), bend);
  return { position, normal: () => rotated(normal.toVar(), rotation), night: night.rgb };
}

export const modelMaterial = Object.assign(new NodeMaterial(), {
  positionNode: Fn(() => {
    const { position, normal, night } = placeVertex(placementRows().x, ~0);
    normalLocal.assign(normal());
    nightColor.assign(night);
    return position;
  })(),
  colorNode: Fn(() => {
    const glow = emission.add(nightColor.mul(daylight.night.mul(NIGHT_GLOW)));
    return shade(finishedColor, gloss, glow);
  })(),
});

/** A roof that is cut away for the camera still keeps the sun out. */
export const casterMaterial = Object.assign(new NodeMaterial(), {
  positionNode: Fn(() => {
    const { y: near, z: far } = placementRows();
    return placeVertex(select(cameraIndex.equal(0), near, far), -FIRST_ZONE_BIT).position;
  })(),
});
