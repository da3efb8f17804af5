import type { Vector2 } from "three/webgpu";
import { make, transform } from "../hud/dom";

/** Something that the browser moves over a map, which costs far less than drawing it again. */
export class Pin {
  readonly element: HTMLElement;

  constructor(frame: HTMLElement, kind: string, text = "") {
    this.element = frame.appendChild(make("span", `pin ${kind}`, text));
  }

  /** In pixels from the middle, and radians clockwise. */
  place({ x, y }: Vector2, turn = 0): void {
    transform(this.element, x, y, turn);
  }
}
