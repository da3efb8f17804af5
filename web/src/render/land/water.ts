import {
  attribute,
  cameraPosition,
  Fn,
  mix,
  positionWorld,
  smoothstep,
  varying,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import type { Node } from "three/webgpu";
import type { Water } from "../../protocol";
import { mainColor, owner } from "../finishes";
import { FixtureMaterial } from "../fixtures";
import { daylight } from "../light/daylight";
import { lampGlints } from "../light/lamps";
import { lighting } from "../light/shade";
import { clearSky, throughHaze } from "../light/sky";
import { noise, resolved } from "../noise";
import { Table } from "../table";
import { clock } from "../uniforms";

/** A shadow is moved this many units for each unit of a ripple's slope, and blurred by this many. */
const SHADOW_WOBBLE = 55;
const SHADOW_BLUR = 1.6;
/** The share of the light in deep water that has spread there from the side, and knows no shadow. */
const SCATTERED = 0.55;
/** Lamps are low, and only this share of their light enters the water. */
const GRAZED = 0.3;

const waters = new Table(["flow", "waves"]);

export function describeWaters(list: readonly Water[]): void {
  waters.allocate(list.length);
  for (const [row, { flow, wave_speed, wave_damping, wave_strength }] of list.entries()) {
    waters.write(row, "flow", ...flow);
    waters.write(row, "waves", wave_speed, wave_damping, wave_strength);
  }
}

const flow = varying(Fn(() => waters.read(owner, "flow").xy)());
const waves = varying(Fn(() => waters.read(owner, "waves").xyz)());
const depth = attribute("pattern", "vec3").y;

/** Which way the surface faces at a point that the current carries. */
function surfaceNormal(carried: Node<"vec2">, beat: Node<"float">): Node<"vec3"> {
  const unitsPerPixel = positionWorld.xz.fwidth().length().mul(0.5).toVar();
  const ripples = (size: number, haste: number) => {
    const { x, y } = carried.div(size).add(beat.mul(0.3 * haste));
    // Skewed, so that the lattice does not show as squares.
    const at = vec3(x.add(y.mul(0.5)), y.mul(1.4).sub(x.mul(0.4)), beat.mul(haste)).toVar();
    return vec2(noise(at), noise(at.add(11.5))).mul(resolved(size, unitsPerPixel));
  };
  // Damping takes the small waves first.
  const chop = ripples(8, -0.9).add(ripples(2.8, 1.5)).div(waves.y.mul(0.4).add(0.6));
  const tilt = ripples(26, 0.5).mul(0.7).add(chop).mul(waves.z.mul(0.055).add(0.01));
  return vec3(tilt.x, 1, tilt.y).normalize();
}

/** A rim along the shore, and the broken lines of waves that run in towards it. */
function foam(carried: Node<"vec2">, beat: Node<"float">): Node<"float"> {
  const ragged = noise(vec3(carried.div(7), beat.mul(0.4))).toVar();
  const shallows = depth.add(ragged.mul(0.3)).toVar();
  const rim = smoothstep(0.35, 0.6, shallows.add(beat.mul(2).sin().mul(0.12))).oneMinus();
  const crests = smoothstep(0.8, 0.95, shallows.mul(3.6).add(beat.mul(2)).sin());
  const lapping = crests.mul(smoothstep(0.6, 2.8, shallows).oneMinus()).mul(waves.z.min(1));
  return rim.max(lapping.mul(smoothstep(-0.5, 0.3, ragged)).mul(0.7));
}

export const waterMaterial = Object.assign(new FixtureMaterial(), {
  transparent: true,
  depthWrite: false,
  colorNode: Fn(() => {
    const carried = positionWorld.xz.sub(flow.mul(clock)).toVar();
    const beat = clock.mul(waves.x.div(80)).toVar();
    const normal = surfaceNormal(carried, beat).toVar();
    const white = foam(carried, beat).toVar();
    const slope = vec3(normal.x, 0, normal.z).toVar();
    const light = lighting(positionWorld.add(slope.mul(SHADOW_WOBBLE)).toVar(), SHADOW_BLUR);
    const withheld = daylight.direct.sub(light.direct).mul(daylight.towardsLight.y);
    const total = light.natural
      .add(withheld.mul(SCATTERED))
      .add(light.artificial.mul(GRAZED))
      .toVar();

    const sight = positionWorld.sub(cameraPosition).normalize().toVar();
    const mirrored = sight.reflect(normal).toVar();
    const mirror = sight.dot(normal).abs().oneMinus().pow(4).mul(0.75).add(0.05).toVar();
    const glint = smoothstep(0.994, 0.9998, mirrored.dot(daylight.towardsLight)).mul(1.6);
    const glints = light.direct.mul(glint).add(lampGlints(mirrored).mul(0.5)).toVar();
    const murk = depth.max(0).div(-4.5).exp().oneMinus().toVar();
    // From above there is little to mirror, and only this shows the ripples.
    const relief = slope.dot(daylight.towardsLight).mul(2.2).add(1);
    const body = mainColor
      .mul(relief)
      .mul(mix(vec3(1.1, 1.55, 1.25), vec3(0.38, 0.62, 0.74), murk));

    const surface = mix(body.mul(total), clearSky(mirrored), mirror).add(glints);
    const opacity = mix(mix(0.35, 1, murk), 1, mirror).max(white.mul(0.9));
    const color = throughHaze(mix(surface, total.mul(0.72), white));
    return vec4(color, opacity.mul(smoothstep(0, 0.15, depth)));
  })(),
});
