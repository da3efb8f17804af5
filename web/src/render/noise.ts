import { float, smoothstep, texture3D, vec3 } from "three/tsl";
import {
  Data3DTexture,
  LinearFilter,
  MathUtils,
  type Node,
  RedFormat,
  RepeatWrapping,
} from "three/webgpu";

const SIZE = 32;

/** One filtered look-up here costs far less than hashing eight lattice corners in the shader. */
const lattice = new Data3DTexture(
  Uint8Array.from({ length: SIZE ** 3 }, (_, index) => {
    return MathUtils.seededRandom(index === 0 ? 1 : undefined) * 256;
  }),
  SIZE,
  SIZE,
  SIZE,
);
lattice.format = RedFormat;
lattice.minFilter = lattice.magFilter = LinearFilter;
lattice.wrapS = lattice.wrapT = lattice.wrapR = RepeatWrapping;
lattice.needsUpdate = true;

/** A value from -1 to 1 that is fixed for each whole-numbered cell and smooth between cells. */
export function noise(point: Node<"vec3">): Node<"float"> {
  const within = smoothstep(vec3(0), vec3(1), point.fract());
  const texel = point.floor().add(within).add(0.5).div(SIZE);
  // An explicit level needs no derivatives, which a branch cannot have.
  return texture3D(lattice, texel, float(0)).r.mul(2).sub(1);
}

/** 1 while a feature of this size spans several pixels; 0 before it is small enough to shimmer. */
export function resolved(size: number, unitsPerPixel: Node<"float">): Node<"float"> {
  return smoothstep(size * 0.2, size * 0.7, unitsPerPixel).oneMinus();
}
