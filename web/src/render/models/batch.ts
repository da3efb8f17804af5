import {
  type BufferGeometry,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  type Material,
  Mesh,
  Sphere,
} from "three/webgpu";
import { slotTable } from "./tables";

/** The copies of one shape that one pass draws, in one call. */
export class Batch {
  readonly mesh: Mesh<InstancedBufferGeometry>;
  /** For each slot, the row of the placement in it. */
  private readonly occupants: Int32Array;

  constructor(
    shape: BufferGeometry,
    material: Material,
    private readonly firstSlot: number,
    capacity: number,
  ) {
    const geometry = new InstancedBufferGeometry().setIndex(shape.index);
    const slots = Float32Array.from({ length: capacity }, (_, slot) => firstSlot + slot);
    geometry.attributes = { ...shape.attributes, slot: new InstancedBufferAttribute(slots, 1) };
    geometry.boundingSphere = new Sphere();
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
    this.mesh.static = true;
    this.occupants = new Int32Array(capacity).fill(-1);
    this.clear();
  }

  /** The rows of the placements that it will draw. */
  get rows(): Int32Array {
    return this.occupants.subarray(0, this.mesh.geometry.instanceCount);
  }

  clear(): void {
    this.mesh.geometry.instanceCount = 0;
    this.mesh.visible = false;
  }

  add(row: number): void {
    const slot = this.mesh.geometry.instanceCount++;
    this.mesh.visible = true;
    if (this.occupants[slot] === row) return;
    this.occupants[slot] = row;
    slotTable.write(this.firstSlot + slot, "placement", row);
  }
}
