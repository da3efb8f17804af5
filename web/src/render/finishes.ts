import {
  attribute,
  Fn,
  float,
  If,
  mix,
  select,
  sRGBTransferEOTF,
  varying,
  vec2,
  vec3,
} from "three/tsl";
import type { Node } from "three/webgpu";
import { FINISHES } from "../protocol";
import { noise, resolved } from "./noise";
import { clock } from "./uniforms";

type Finish = (typeof FINISHES)[number];

/** What a finish knows about the fragment it colours. Lengths are in the pattern's own axes. */
interface Surface {
  main: Node<"vec3">;
  accent: Node<"vec3">;
  point: Node<"vec3">;
  /** The change in `point` across one pixel, by axis. */
  pixel: Node<"vec3">;
  /** The largest of those. */
  blur: Node<"float">;
  /** The face's normal, unsigned and not normalised. */
  facing: Node<"vec3">;
}

const colorBytes = attribute("color", "vec4");
const accentBytes = attribute("accent", "vec4");
const linear = (bytes: Node<"vec4">) => varying(sRGBTransferEOTF(bytes.rgb) as Node<"vec3">);
const code = varying(colorBytes.a.mul(255)).round();
const is = (finish: Finish) => code.equal(FINISHES.indexOf(finish));

export const mainColor = linear(colorBytes);
export const isGrass = is("grass");
/** For the vertex stage. */
export const isCloth = colorBytes.a.mul(255).round().equal(FINISHES.indexOf("cloth"));
export const emission = select(is("glow"), mainColor.mul(1.5), vec3(0));
/** Plain paint has a sheen, and all that has a texture is matt. */
export const gloss = select(is("toon").or(is("stripes")), 1, 0.15);
/** Which of its model's parts, or which water, a vertex belongs to. */
export const owner = attribute("normal", "vec4").w.mul(32767).round();

/** Grass in broad patches, from cool and lush to sunlit and dry. */
export function meadow(color: Node<"vec3">, point: Node<"vec3">): Node<"vec3"> {
  const patches = noise(point.div(170))
    .mul(0.65)
    .add(noise(point.div(41)).mul(0.35));
  return color.mul(patches.mul(vec3(0.3, 0.17, -0.05)).add(vec3(1.12, 1.15, 0.85)));
}

/** Noise with features of this size, which flattens to 0 with distance. */
function mottle({ point, blur }: Surface, size: number): Node<"float"> {
  return noise(point.div(size)).mul(resolved(size, blur));
}

/**
 * How much of a pixel lies on bands that fill the last `share` of each period. This integrates the
 * bands over the pixel's width, so edges are smooth and distant bands melt into their average.
 */
function bands(along: Node<"float">, width: Node<"float">, period: number, share: number) {
  const covered = (to: Node<"float">) => {
    const partial = to.fract().sub(1 - share);
    return to.floor().mul(share).add(partial.max(0));
  };
  // Reducing to one period first keeps precision far from the origin.
  const centre = along.div(period).fract();
  const half = width.div(2 * period).max(1e-3);
  const exact = covered(centre.add(half))
    .sub(covered(centre.sub(half)))
    .div(half.mul(2));
  return mix(share, exact, resolved(period, width));
}

/** Blocks laid in running bond: how much of the pixel is joint, and a shade for each block. */
function bond(at: Node<"vec2">, pixel: Node<"vec2">, length: number, rise: number, gap: number) {
  const course = at.y.div(rise).floor();
  const along = at.x.add(course.mul(length / 2));
  const bed = bands(at.y, pixel.y, rise, gap / rise);
  const distinct = resolved(rise, pixel.x.max(pixel.y));
  const head = mix(gap / length, bands(along, pixel.x, length, gap / length), distinct);
  return {
    joint: bed.add(head).sub(bed.mul(head)),
    shade: noise(vec3(along.div(length).floor(), course, 0)).mul(distinct),
  };
}

/** The two axes that lie in the face, with courses level on a wall. */
function inFace(value: Node<"vec3">, { x, y, z }: Node<"vec3">): Node<"vec2"> {
  // A bevel lies at exactly 45°, where an even contest would be settled pixel by pixel.
  const onWall = vec2(select(x.greaterThan(z.mul(1.1)), value.z, value.x), value.y);
  return select(y.greaterThan(x.max(z).mul(1.1)), value.xz, onWall);
}

const shaded = (color: Node<"vec3">, change: Node<"float">) => color.mul(change.add(1));

const PATTERNS: Record<Finish, (surface: Surface) => Node<"vec3">> = {
  toon: ({ main }) => main,
  // Most of a glowing surface's colour is its emission.
  glow: ({ main }) => main.mul(0.2),
  grain: (surface) => shaded(surface.main, mottle(surface, 0.35).mul(0.08).sub(0.08)),
  stripes: ({ main, accent, point, pixel }) =>
    mix(main, accent, bands(point.y, pixel.y, 1 / 0.14, 0.38)),
  cloth: ({ main, point, blur }) => {
    const billow = point.y.mul(0.17).add(clock.mul(1.3)).sin();
    const ripples = point.x.add(point.z).mul(0.5).add(billow).sub(clock.mul(3)).sin();
    return shaded(main, ripples.mul(resolved(4, blur)).mul(0.08));
  },
  brick: ({ main, accent, point, pixel, facing }) => {
    const { joint, shade } = bond(inFace(point, facing), inFace(pixel, facing), 2.4, 0.75, 0.11);
    return mix(shaded(main, shade.mul(0.14)), accent, joint);
  },
  wood: ({ main, accent, point, blur, facing }) => {
    const fibres = noise(vec3(inFace(point, facing).div(vec2(7, 0.35)), 0));
    return mix(main, accent, fibres.mul(resolved(0.35, blur)).mul(0.11).add(0.27));
  },
  stone: (surface) => {
    const veins = mottle(surface, 3.5).mul(0.06).add(mottle(surface, 0.7).mul(0.03));
    return mix(surface.main, surface.accent, veins.add(0.21));
  },
  grass: (surface) => {
    const tufts = mottle(surface, 5).mul(0.04).add(mottle(surface, 1.1).mul(0.07));
    return meadow(shaded(surface.main, tufts), surface.point);
  },
  asphalt: (surface) =>
    shaded(surface.main, mottle(surface, 45).mul(0.04).add(mottle(surface, 0.5).mul(0.08))),
  paving: ({ main, point, pixel }) => {
    const { joint, shade } = bond(point.xz, pixel.xz, 9, 6, 0.3);
    return shaded(main, shade.mul(0.05).sub(joint.mul(0.24)));
  },
};

/** The colour of any solid or paint. One shader holds every finish, so they share a pipeline. */
export const finishedColor = Fn(() => {
  // Derivatives are undefined inside a branch, so all that the branches share is taken first.
  const point = attribute("pattern", "vec3").toVar();
  const pixel = point.fwidth().toVar();
  const surface: Surface = {
    main: mainColor.toVar(),
    accent: linear(accentBytes).toVar(),
    point,
    pixel,
    blur: float(pixel.x.max(pixel.y).max(pixel.z)).toVar(),
    facing: point.dFdx().cross(point.dFdy()).abs().toVar(),
  };
  const color = vec3(0).toVar();
  for (const finish of FINISHES) {
    If(is(finish), () => {
      color.assign(PATTERNS[finish](surface));
    });
  }
  return color;
})();
