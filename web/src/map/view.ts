import { Vector2 } from "three/webgpu";

const ORIGIN = new Vector2();

/** Which part of the world a map shows. */
export class MapView {
  /** The point of the world in the middle. */
  readonly centre = new Vector2();
  /** In pixels. */
  readonly size = new Vector2();
  /** Pixels to the unit. */
  scale = 1;
  /** Radians clockwise. At 0, x runs to the right and y down. */
  turn = 0;

  /** Where a point of the world is, in pixels from the middle. */
  offsetOf(x: number, y: number): Vector2 {
    const offset = new Vector2(x, y).sub(this.centre);
    return offset.multiplyScalar(this.scale).rotateAround(ORIGIN, this.turn);
  }

  shows(offset: Vector2, margin: number): boolean {
    const { x, y } = this.size;
    return Math.abs(offset.x) < x / 2 + margin && Math.abs(offset.y) < y / 2 + margin;
  }

  /** Slides the world by some pixels. */
  pan(right: number, down: number): void {
    const shift = new Vector2(right, down).rotateAround(ORIGIN, -this.turn);
    this.centre.addScaledVector(shift, -1 / this.scale);
  }

  /** Changes the scale, keeping still whatever is at an offset from the middle. */
  rescale(scale: number, { x, y } = ORIGIN): void {
    this.pan(-x, -y);
    this.scale = scale;
    this.pan(x, y);
  }
}
