import {
  cameraPosition,
  Fn,
  float,
  If,
  mix,
  normalWorldGeometry,
  positionWorld,
  smoothstep,
  vec2,
  vec3,
} from "three/tsl";
import type { Node } from "three/webgpu";
import { noise } from "../noise";
import { clock, sharedFloat } from "../uniforms";
import { daylight } from "./daylight";

type Direction = Node<"vec3">;

const { zenith, horizon, glow, cloud, direct, towardsSun, night } = daylight;
const hazeStart = sharedFloat();
const hazeEnd = sharedFloat();

/** Holds the haze behind something this far away. Returns how far anything shows through it. */
export function clearHazeTo(distance: number): number {
  hazeStart.value = 150 + distance;
  hazeEnd.value = 7000 + 3 * distance;
  return hazeEnd.value;
}

/** The colour of a point of the world once the air between has had its share. */
export function throughHaze(color: Node<"vec3">): Node<"vec3"> {
  const sight = positionWorld.sub(cameraPosition);
  const depth = sight.length().sub(hazeStart).div(hazeEnd.sub(hazeStart)).saturate();
  return mix(color, haze(sight.normalize()), depth.mul(smoothstep(-1.2, 1, depth)));
}

/** The sky without anything in it. */
export function clearSky(direction: Direction): Node<"vec3"> {
  const altitude = direction.y.saturate().oneMinus().pow(6).oneMinus();
  return mix(haze(direction), zenith, altitude);
}

function haze(direction: Direction): Node<"vec3"> {
  const sunward = direction.dot(towardsSun).mul(0.5).add(0.5).saturate();
  return mix(horizon, glow, sunward.pow(5));
}

export const skyColor = Fn(() => {
  const direction = normalWorldGeometry.normalize().toVar();
  const pixel = direction.y.fwidth().toVar();
  const ground = haze(direction).toVar();
  const color = vec3(ground).toVar();
  If(direction.y.greaterThan(0), () => {
    color.assign(clearSky(direction).add(sun(direction)));
    If(night.greaterThan(0), () => {
      color.addAssign(moon(direction).add(stars(direction)).mul(night.pow(3)));
    });
    const clouds = cloudsIn(direction);
    color.assign(mix(color, clouds.color, clouds.cover));
    for (const range of RANGES) {
      const { color: slope, height } = mountains(direction, ground, range);
      color.assign(mix(color, slope, height.sub(direction.y).div(pixel).saturate()));
    }
  });
  return color;
})();

function sun(direction: Direction): Node<"vec3"> {
  const away = direction.distance(towardsSun);
  const disc = smoothstep(0.024, 0.03, away).oneMinus().mul(6);
  return glow.mul(disc.add(away.mul(-9).exp().mul(0.7))).mul(night.oneMinus());
}

function moon(direction: Direction): Node<"vec3"> {
  const away = direction.distance(towardsSun.negate());
  const seas = noise(direction.mul(90)).mul(0.25).add(1.2);
  const disc = smoothstep(0.026, 0.029, away).oneMinus().mul(seas);
  return vec3(0.8, 0.88, 1).mul(disc.add(away.mul(-11).exp().mul(0.16)));
}

/** At most one in each cell of a lattice round the eye. */
function stars(direction: Direction): Node<"float"> {
  const at = direction.mul(110).toVar();
  const luck = noise(at.floor().add(noise(at.div(32).floor()).mul(99).floor())).toVar();
  const core = smoothstep(0.03, 0.2, at.fract().distance(vec3(0.5))).oneMinus();
  const twinkle = clock.mul(2).add(luck.mul(900)).sin().mul(0.25).add(1);
  const risen = smoothstep(0.02, 0.2, direction.y);
  return core
    .mul(smoothstep(0.6, 1.1, luck))
    .mul(twinkle)
    .mul(risen)
    .mul(2.5);
}

function cloudsIn(direction: Direction) {
  const at = direction.xz.div(direction.y.add(0.16)).mul(1.25).add(clock.mul(0.012)).toVar();
  const layer = (point: Node<"vec2">, scale: number) => noise(vec3(point.mul(scale), scale * 3));
  const bulk = (point: Node<"vec2">) => layer(point, 1).add(layer(point, 2.3).mul(0.45));
  const body = bulk(at).toVar();
  const density = body.add(layer(at, 5.1).mul(0.2)).add(layer(at, 12).mul(0.09)).toVar();
  // A cloud is bright where it thins towards the light, and overhead, which is its top on screen.
  const lightwards = at.mul(0.95).add(towardsSun.xz.mul(0.12));
  const lit = smoothstep(-0.3, 0.25, density.sub(bulk(lightwards)));
  return {
    color: mix(mix(zenith, horizon, 0.6).add(cloud.mul(0.16)), cloud, lit),
    cover: smoothstep(0.24, 0.46, density)
      .mul(smoothstep(0.02, 0.14, direction.y))
      .mul(0.94),
  };
}

/** From the furthest to the nearest. Heights are in radians. */
const RANGES = [
  { height: 0.05, peaks: 5.5, solidity: 0.3 },
  { height: 0.024, peaks: 8.5, solidity: 0.46 },
];

function mountains(direction: Direction, ground: Node<"vec3">, range: (typeof RANGES)[number]) {
  const around = direction.xz.normalize().mul(range.peaks).add(vec2(range.peaks));
  const ridge = (scale: number) => noise(vec3(around.mul(scale), 0));
  const outline = ridge(1).mul(0.55).add(ridge(2.7).mul(0.2)).add(ridge(8).mul(0.05)).add(0.8);
  const rock = zenith.mul(0.55).add(direct.mul(vec3(0.03, 0.07, 0.03)));
  const outOfMist = smoothstep(float(0), range.height, direction.y).mul(range.solidity);
  return { color: mix(ground, rock, outOfMist), height: outline.mul(range.height) };
}
