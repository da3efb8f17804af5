import { BufferAttribute, BufferGeometry, Sphere, type TypedArray } from "three/webgpu";
import type { Shape } from "../placement";

/** Where a shape is in the catalogue's indices, and where its copies are in the table of slots. */
export interface Range {
  readonly firstIndex: number;
  readonly indices: number;
  readonly firstSlot: number;
}

/** Every shape in one geometry, so that a pass binds its buffers once. */
export class Catalogue {
  readonly geometry = new BufferGeometry();
  readonly ranges = new Map<Shape, Range>();

  /** Each shape is given a slot for each of its copies. */
  constructor(copies: ReadonlyMap<Shape, number>) {
    const sources = [...copies.keys()].map(({ geometry }) => geometry);
    for (const name of Object.keys(sources[0]?.attributes ?? {})) {
      const columns = sources.map((source) => source.getAttribute(name) as BufferAttribute);
      this.geometry.setAttribute(name, joined(columns));
    }
    const index = new Uint32Array(sources.reduce((sum, it) => sum + (it.index?.count ?? 0), 0));
    const firstSlots = new Float32Array(this.geometry.attributes.position?.count ?? 0);

    let [firstVertex, firstIndex, firstSlot] = [0, 0, 0];
    for (const [shape, count] of copies) {
      const own = shape.geometry.index?.array ?? [];
      const vertices = shape.geometry.getAttribute("position").count;
      for (let at = 0; at < own.length; at++) {
        index[firstIndex + at] = firstVertex + (own[at] as number);
      }
      firstSlots.fill(firstSlot, firstVertex, firstVertex + vertices);
      this.ranges.set(shape, { firstIndex, indices: own.length, firstSlot });
      firstVertex += vertices;
      firstIndex += own.length;
      firstSlot += count;
    }
    this.geometry.setAttribute("firstSlot", new BufferAttribute(firstSlots, 1));
    this.geometry.setIndex(new BufferAttribute(index, 1));
    // One corner of a triangle: enough for three to bind everything, and too little to show.
    this.geometry.setDrawRange(0, 1);
    this.geometry.boundingSphere = new Sphere();
  }
}

function joined(columns: readonly BufferAttribute[]): BufferAttribute {
  const { array, itemSize, normalized } = columns[0] as BufferAttribute;
  const Type = array.constructor as new (length: number) => TypedArray;
  const all = new Type(columns.reduce((sum, column) => sum + column.array.length, 0));
  let offset = 0;
  for (const column of columns) {
    all.set(column.array, offset);
    offset += column.array.length;
  }
  return new BufferAttribute(all, itemSize, normalized);
}
