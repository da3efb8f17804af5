import {
  cameraPosition,
  float,
  If,
  luminance,
  mix,
  normalWorld,
  positionWorld,
  smoothstep,
  vec3,
} from "three/tsl";
import type { Node } from "three/webgpu";
import { noise } from "../noise";
import { clock } from "../uniforms";
import { daylight } from "./daylight";
import { headlight } from "./headlights";
import { lamplight } from "./lamps";
import { unshadowed } from "./shadows";
import { throughHaze } from "./sky";

const CLOUD_SIZE = 900;

/** The light that falls on a fragment. */
export interface Lighting {
  /** Of the sun or the moon, past shadows and clouds, on a surface that faces it. */
  direct: Node<"vec3">;
  /** From the sky and all that is in it, on the surface as it lies. */
  natural: Node<"vec3">;
  /** From lamps and headlights. */
  artificial: Node<"vec3">;
}

/** Shadows are those that fall on `shadowed`, blurred by `blur` units. */
export function lighting(shadowed: Node<"vec3"> = positionWorld, blur = 0): Lighting {
  // Named before any branch, so that every branch can see them.
  const [normal, position] = [normalWorld.toVar(), positionWorld.toVar()];
  const facing = normal.dot(daylight.towardsLight).toVar();
  const drifting = vec3(position.xz.div(CLOUD_SIZE).add(clock.mul(0.02)), 7);
  const reaching = smoothstep(0.25, 0.7, noise(drifting)).mul(-0.3).add(1).toVar();
  If(facing.greaterThan(0), () => {
    reaching.mulAssign(unshadowed(shadowed, blur));
  }).Else(() => {
    reaching.assign(0);
  });
  const direct = daylight.direct.mul(reaching).toVar();
  // Fuller than the cosine, so that low light still warms the ground and forms read as in a painting.
  const caught = mix(facing.max(0), smoothstep(0, 0.3, facing), 0.25);
  const ambient = mix(daylight.below, daylight.above, normal.y.mul(0.5).add(0.5));
  const artificial = lamplight(normal).add(headlight(normal));
  return { direct, natural: direct.mul(caught).add(ambient), artificial };
}

/** The colour on screen of a matt or satin surface. */
export function shade(
  albedo: Node<"vec3">,
  gloss: Node<"float"> = float(0),
  emission: Node<"vec3"> = vec3(0),
): Node<"vec3"> {
  const paint = albedo.toVar();
  const { direct, natural, artificial } = lighting();
  // The eye sees little colour by moonlight.
  const moonlit = mix(paint, vec3(luminance(paint)), daylight.night.mul(0.45));
  const towardsEye = cameraPosition.sub(positionWorld).normalize();
  const halfway = towardsEye.add(daylight.towardsLight).normalize();
  const highlight = direct.mul(normalWorld.dot(halfway).saturate().pow(40).mul(0.12));
  const rim = daylight.horizon.mul(normalWorld.dot(towardsEye).saturate().oneMinus().pow(4));
  const sheen = highlight.add(rim.mul(0.12)).mul(gloss);
  return throughHaze(moonlit.mul(natural).add(paint.mul(artificial)).add(sheen).add(emission));
}
