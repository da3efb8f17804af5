import { int, ivec2, texture } from "three/tsl";
import { DataTexture, FloatType, type Node, RGBAFormat } from "three/webgpu";

const WIDTH_BITS = 9;
const WIDTH = 2 ** WIDTH_BITS;

/**
 * Rows of numbers that shaders look up, in fields of four. It is a texture, because WebGL 2 has no
 * storage buffers.
 */
export class Table<Field extends string> {
  private values = new Float32Array(4 * WIDTH);
  private readonly node = texture(textureOf(this.values));

  constructor(private readonly fields: readonly Field[]) {}

  /** Replaces every row with this many of zeros. */
  allocate(rows: number): void {
    const lines = Math.ceil((rows * this.fields.length) / WIDTH) || 1;
    this.values = new Float32Array(4 * WIDTH * lines);
    this.node.value.dispose();
    this.node.value = textureOf(this.values);
  }

  write(row: number, field: Field, x: number, y = 0, z = 0, w = 0): void {
    const { values } = this;
    const at = 4 * (row * this.fields.length + this.fields.indexOf(field));
    values[at] = x;
    values[at + 1] = y;
    values[at + 2] = z;
    values[at + 3] = w;
    this.node.value.needsUpdate = true;
  }

  /** One of a row's numbers, counting across its fields. */
  number(row: number, column: number): number {
    return this.values[4 * row * this.fields.length + column] ?? 0;
  }

  /** Changes one number. The table is sent to the GPU again only if that makes a difference. */
  setNumber(row: number, column: number, value: number): void {
    if (this.number(row, column) === value) return;
    this.values[4 * row * this.fields.length + column] = value;
    this.node.value.needsUpdate = true;
  }

  read(row: Node<"float">, field: Field): Node<"vec4"> {
    const at = int(row).mul(this.fields.length).add(this.fields.indexOf(field)).toVar();
    return this.node.load(ivec2(at.bitAnd(WIDTH - 1), at.shiftRight(WIDTH_BITS))).toVar();
  }
}

function textureOf(values: Float32Array): DataTexture {
  const made = new DataTexture(values, WIDTH, values.length / (4 * WIDTH), RGBAFormat, FloatType);
  made.needsUpdate = true;
  return made;
}
