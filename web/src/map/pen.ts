import { Box2, Vector2 } from "three/webgpu";

export const INK = "#33291f";
export const PAPER = "#fffaf0";

const FONT = "ui-rounded, system-ui, sans-serif";
const NAME_HEIGHT = 16;
const LONGEST_NAME = 220;

/** Draws a map's symbols. Every position is in pixels from its middle. */
export class Pen {
  private readonly names: Box2[] = [];

  constructor(private readonly context: CanvasRenderingContext2D) {
    context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.strokeStyle = PAPER;
  }

  dot({ x, y }: Vector2, radius: number, color: string): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.fillAndEdge(color, radius / 2);
  }

  badge(at: Vector2, text: string, color: string): void {
    this.dot(at, 8, color);
    this.context.font = `800 10px ${FONT}`;
    this.context.fillStyle = PAPER;
    this.context.fillText(text, at.x, at.y + 0.5);
  }

  /** A polygon, given as it would be facing right with a size of 1. */
  shape(outline: Outline, at: Vector2, angle: number, size: number, color: string): void {
    this.context.beginPath();
    for (const [ahead, aside] of outline) {
      const corner = new Vector2(ahead, aside).multiplyScalar(size).add(at).rotateAround(at, angle);
      this.context.lineTo(corner.x, corner.y);
    }
    this.context.closePath();
    this.fillAndEdge(color, size / 2.5);
  }

  /** Writes under a point or over it, unless either would cover an earlier name. */
  name(at: Vector2, text: string): void {
    const { context, names } = this;
    context.font = `600 12px ${FONT}`;
    const width = Math.min(context.measureText(text).width, LONGEST_NAME);
    const size = new Vector2(width + 8, NAME_HEIGHT);
    const box = [1, -1]
      .map((side) => new Vector2(at.x, at.y + side * NAME_HEIGHT))
      .map((middle) => new Box2().setFromCenterAndSize(middle, size))
      .find((spot) => !names.some((name) => name.intersectsBox(spot)));
    if (!box) return;
    names.push(box);
    const { x, y } = box.getCenter(new Vector2());
    context.lineWidth = 4;
    context.fillStyle = INK;
    context.strokeText(text, x, y, LONGEST_NAME);
    context.fillText(text, x, y, LONGEST_NAME);
  }

  private fillAndEdge(color: string, edge: number): void {
    this.context.lineWidth = edge;
    this.context.fillStyle = color;
    this.context.stroke();
    this.context.fill();
  }
}

export type Outline = readonly (readonly [ahead: number, aside: number])[];
