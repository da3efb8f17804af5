import { transform } from "../hud/dom";
import type { Guide } from "../hud/guide";
import { MapView } from "./view";

/** The server's plan of the world in a frame, under a canvas for all that moves or is written. */
export class Chart {
  readonly view = new MapView();
  private readonly plan = Object.assign(new Image(), { alt: "", draggable: false });
  private readonly canvas = document.createElement("canvas");
  private guide: Guide | undefined;

  constructor(private readonly frame: HTMLElement) {
    frame.prepend(this.plan, this.canvas);
    new ResizeObserver(() => this.measure()).observe(frame);
  }

  /** Gives the view the size that the frame has now, at the cost of laying the page out. */
  measure(): void {
    this.view.size.set(this.frame.clientWidth, this.frame.clientHeight);
  }

  /** Lines the plan up with the view, and returns the canvas, clear and with its origin in the middle. */
  begin(guide: Guide): CanvasRenderingContext2D | null {
    if (guide !== this.guide) this.plan.src = `map?revision=${guide.revision}`;
    this.guide = guide;
    const { size, scale, turn } = this.view;
    const [width, height] = guide.stage.size;
    const corner = this.view.offsetOf(0, 0).addScaledVector(size, 0.5);
    // Sized rather than scaled, so that the drawing stays sharp and is only redone on a zoom.
    this.plan.style.width = `${width * scale}px`;
    this.plan.style.height = `${height * scale}px`;
    transform(this.plan, corner.x, corner.y, turn);

    const { canvas } = this;
    const pixels = size.clone().multiplyScalar(devicePixelRatio).round();
    if (canvas.width !== pixels.x) canvas.width = pixels.x;
    if (canvas.height !== pixels.y) canvas.height = pixels.y;
    const context = canvas.getContext("2d");
    context?.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, pixels.x / 2, pixels.y / 2);
    context?.clearRect(-size.x, -size.y, 2 * size.x, 2 * size.y);
    return context;
  }
}
