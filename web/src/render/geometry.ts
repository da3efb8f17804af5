import { BufferAttribute, BufferGeometry, Sphere, type TypedArray } from "three/webgpu";
import type { MeshLayout, Slice } from "../protocol";

interface ArrayType {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): TypedArray;
}

/** Wraps a mesh's slices of the scenery's body without copying them. */
export function meshGeometry(layout: MeshLayout, body: Uint8Array): BufferGeometry {
  const attribute = (slice: Slice, Type: ArrayType, size: number, normalized = false) => {
    const length = slice.length / Type.BYTES_PER_ELEMENT;
    const array = new Type(body.buffer, body.byteOffset + slice.offset, length);
    return new BufferAttribute(array, size, normalized);
  };
  const geometry = new BufferGeometry()
    .setAttribute("position", attribute(layout.positions, Float32Array, 3))
    .setAttribute("normal", attribute(layout.normals, Int16Array, 4, true))
    .setAttribute("color", attribute(layout.colors, Uint8Array, 4, true))
    .setAttribute("accent", attribute(layout.accents, Uint8Array, 4, true))
    .setAttribute("pattern", attribute(layout.patterns, Float32Array, 3))
    .setIndex(attribute(layout.indices, Uint32Array, 1));
  // The renderer would scan every vertex for this, only to sort by it. Culling does not use it.
  geometry.boundingSphere = new Sphere();
  return geometry;
}

/** Which of its model's parts, or which water, a vertex belongs to. */
export function ownerOf(geometry: BufferGeometry, vertex: number): number {
  return geometry.getAttribute("normal").array[4 * vertex + 3] ?? 0;
}

export function isEmpty(geometry: BufferGeometry): boolean {
  return !geometry.index?.count;
}
