import {
  type BufferGeometry,
  type Material,
  Mesh,
  type Renderer,
  type WebGPURenderer,
} from "three/webgpu";
import type { Range } from "./catalogue";
import { slotTable } from "./tables";

/** The parts of three's two back ends that issue a draw. Its types leave them out. */
interface Internals {
  _currentRenderContext: object;
  backend:
    | { bufferRenderer: { renderInstances(byte: number, indices: number, copies: number): void } }
    | { get(context: object): { currentPass: PassEncoder } };
}

interface PassEncoder {
  drawIndexed(indices: number, copies: number, firstIndex: number): void;
}

/**
 * All the copies that one pass draws. To three it is one mesh, because its work for each mesh would
 * be most of a frame's script. Once it has bound that mesh, each shape costs a single call.
 */
export class Batch {
  readonly mesh: Mesh;
  /** The shapes that it draws, and how many copies of each. */
  private readonly ranges: Range[] = [];
  private readonly copies: number[] = [];

  constructor(
    catalogue: BufferGeometry,
    material: Material,
    private readonly pass: number,
  ) {
    this.mesh = new Mesh(catalogue, material);
    this.mesh.frustumCulled = false;
    this.mesh.layers.set(pass);
    this.mesh.onAfterRender = (renderer) => this.drawShapes(renderer as unknown as WebGPURenderer);
  }

  /** The rows of the placements that it will draw. */
  get rows(): number[] {
    return this.ranges.flatMap(({ firstSlot }, run) =>
      Array.from({ length: this.copies[run] ?? 0 }, (_, copy) =>
        slotTable.number(firstSlot + copy, this.pass),
      ),
    );
  }

  clear(): void {
    this.ranges.length = this.copies.length = 0;
  }

  /** The copies of a shape must be added one after another. */
  add(range: Range, row: number): void {
    const { ranges, copies } = this;
    if (ranges.at(-1) !== range) {
      ranges.push(range);
      copies.push(0);
    }
    const before = copies.at(-1) as number;
    copies[copies.length - 1] = before + 1;
    slotTable.setNumber(range.firstSlot + before, this.pass, row);
  }

  private drawShapes(renderer: Renderer): void {
    const { backend, _currentRenderContext } = renderer as unknown as Internals;
    const encoder = "bufferRenderer" in backend ? undefined : backend.get(_currentRenderContext);
    for (let run = 0; run < this.ranges.length; run++) {
      const { firstIndex, indices } = this.ranges[run] as Range;
      const copies = this.copies[run] as number;
      if ("bufferRenderer" in backend) {
        const byte = firstIndex * Uint32Array.BYTES_PER_ELEMENT;
        backend.bufferRenderer.renderInstances(byte, indices, copies);
      } else {
        encoder?.currentPass.drawIndexed(indices, copies, firstIndex);
        renderer.info.update(this.mesh, indices, copies);
      }
    }
  }
}
