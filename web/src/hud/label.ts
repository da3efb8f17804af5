import type { Vector3 } from "three/webgpu";
import type { Lens } from "../camera/lens";
import { element, make, show } from "./dom";

const pixel = { x: 0, y: 0 };

/** A caption that hangs below a point in the scene. */
export class Label {
  private readonly caption: HTMLElement;
  private x = Number.NaN;
  private y = Number.NaN;

  constructor(
    title: string,
    detail: string,
    private readonly anchor: Vector3,
  ) {
    this.caption = make("div", "label", title, make("small", "", detail));
    show(this.caption, false);
    element("labels").append(this.caption);
  }

  place(lens: Lens): void {
    show(this.caption, lens.project(this.anchor, pixel));
    const x = Math.round(pixel.x);
    const y = Math.round(pixel.y);
    if (x === this.x && y === this.y) return;
    // Shrinking with distance keeps a crowd of labels from covering each other.
    this.caption.style.scale = String(Math.min(lens.pixelsPerUnit(this.anchor), 1));
    this.caption.style.translate = `${x}px ${y}px`;
    this.x = x;
    this.y = y;
  }

  remove(): void {
    this.caption.remove();
  }
}
