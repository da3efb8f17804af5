import type { Frustum, Sphere, Vector3 } from "three/webgpu";

/** A sphere for each row, packed, so that thousands are sifted in a few microseconds. */
export class Bounds {
  private readonly spheres: Float32Array;
  private readonly planes = new Float64Array(4 * 6);
  private readonly found: Int32Array;

  constructor(rows: number) {
    this.spheres = new Float32Array(4 * rows);
    this.found = new Int32Array(rows);
  }

  /** A row with no sphere is never found. */
  set(row: number, sphere: Sphere | undefined): void {
    const { spheres } = this;
    spheres[4 * row + 3] = sphere?.radius ?? 0;
    sphere?.center.toArray(spheres, 4 * row);
  }

  /** Whether a row's radius is more than this share of its distance from the eye. */
  looksLarger(row: number, eye: Vector3, share: number): boolean {
    const { spheres } = this;
    const x = (spheres[4 * row] as number) - eye.x;
    const y = (spheres[4 * row + 1] as number) - eye.y;
    const z = (spheres[4 * row + 2] as number) - eye.z;
    return (spheres[4 * row + 3] as number) ** 2 > share * share * (x * x + y * y + z * z);
  }

  /** The rows that reach into a frustum and exceed a radius, in order. The next call overwrites them. */
  within(frustum: Frustum, leastRadius: number): Int32Array {
    const { spheres, planes, found } = this;
    for (const [side, { normal, constant }] of frustum.planes.entries()) {
      normal.toArray(planes, 4 * side);
      planes[4 * side + 3] = constant;
    }
    let count = 0;
    for (let row = 0; row < found.length; row++) {
      const radius = spheres[4 * row + 3] as number;
      let isInside = radius > leastRadius;
      for (let at = 0; isInside && at < planes.length; at += 4) {
        const height =
          (planes[at] as number) * (spheres[4 * row] as number) +
          (planes[at + 1] as number) * (spheres[4 * row + 1] as number) +
          (planes[at + 2] as number) * (spheres[4 * row + 2] as number) +
          (planes[at + 3] as number);
        isInside = height > -radius;
      }
      if (isInside) found[count++] = row;
    }
    return found.subarray(0, count);
  }
}
