import { MathUtils, Vector2 } from "three/webgpu";
import { element } from "../hud/dom";
import type { Sight } from "../hud/guide";
import { Legend } from "../hud/legend";
import type { Button } from "../input/buttons";
import type { Panel } from "../input/controls";
import { watchGestures } from "../input/gestures";
import type { Grip } from "../input/grip";
import { Chart } from "./chart";
import { Marks } from "./marks";
import { Pen } from "./pen";

const PIXELS_PER_SECOND = 700;
const ZOOM_PER_PRESS = 1.5;
/** Pixels to the unit: as close as it goes, and as far out as it opens in a large world. */
const CLOSEST = 2;
const OPENING = 0.2;
/** The share of the frame that the whole world fills. */
const FILL = 0.92;

/** The full map, with north at the top. The world goes on while it is open. */
export class Atlas implements Panel {
  private readonly dialog = element("atlas", HTMLDialogElement);
  private readonly sheet = element("sheet");
  private readonly findMe = element("find-me");
  private readonly chart = new Chart(this.sheet);
  private readonly view = this.chart.view;

  private readonly actions: Partial<Record<Button, () => void>> = {
    map: () => this.close(),
    pause: () => this.close(),
    cancel: () => this.close(),
    zoomIn: () => this.zoom(1 / ZOOM_PER_PRESS),
    zoomOut: () => this.zoom(ZOOM_PER_PRESS),
    zoomReset: () => this.showAll(),
    primary: () => (this.dialog.querySelector<HTMLElement>("button:focus") ?? this.findMe).click(),
  };

  constructor(private readonly sight: () => Sight | undefined) {
    this.findMe.onclick = () => this.findPlayer();
    watchGestures(this.sheet, {
      drag: (right, down) => this.view.pan(right, down),
      zoom: (factor, { x, y }) => {
        const { left, top, width, height } = this.sheet.getBoundingClientRect();
        this.zoom(factor, new Vector2(x - left - width / 2, y - top - height / 2));
      },
    });
    new Legend(element("atlas-legend")).show([
      { control: "stick", label: "Pan" },
      { control: "zoom", label: "Zoom" },
      { control: "primary", label: "Find me" },
      { control: "map", label: "Close" },
    ]);
  }

  get isOpen(): boolean {
    return this.dialog.open;
  }

  open(): void {
    this.dialog.showModal();
    this.chart.measure();
    this.showAll();
    if (this.view.scale < OPENING) {
      this.view.scale = OPENING;
      this.findPlayer();
      // No more of the void beyond the edge than there has to be.
      const half = this.view.size.clone().divideScalar((2 * OPENING) / FILL);
      half.min(this.worldSize.divideScalar(2));
      this.view.centre.clamp(half, this.worldSize.sub(half));
    }
    this.draw();
  }

  close(): void {
    this.dialog.close();
  }

  press(button: Button): void {
    this.actions[button]?.();
  }

  hold({ right, ahead }: Grip, seconds: number): void {
    const pixels = PIXELS_PER_SECOND * seconds;
    this.view.pan(-right * pixels, ahead * pixels);
    this.draw();
  }

  private draw(): void {
    const sight = this.sight();
    this.view.centre.clamp(new Vector2(), this.worldSize);
    const context = sight && this.chart.begin(sight.guide);
    if (!context) return;
    const marks = new Marks(new Pen(context), this.view, sight);
    marks.vehicles();
    marks.sites();
    marks.checkpoints();
    marks.siteNames();
    marks.destination();
    marks.player();
  }

  private zoom(factor: number, around?: Vector2): void {
    const { view, furthest } = this;
    view.rescale(MathUtils.clamp(view.scale / factor, furthest, CLOSEST), around);
  }

  private showAll(): void {
    this.view.scale = this.furthest;
    this.view.centre.copy(this.worldSize).divideScalar(2);
  }

  private findPlayer(): void {
    const position = this.sight()?.followed.pose.position;
    if (position) this.view.centre.set(position.x, position.z);
  }

  private get worldSize(): Vector2 {
    return new Vector2(...(this.sight()?.guide.stage.size ?? [1, 1]));
  }

  /** The scale at which the whole world is in view. */
  private get furthest(): number {
    const { x, y } = this.view.size.clone().divide(this.worldSize);
    return Math.min(FILL * x, FILL * y, CLOSEST);
  }
}
