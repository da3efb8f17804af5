import { Vector2 } from "three/webgpu";
import { element } from "../hud/dom";
import type { Sight } from "../hud/guide";
import type { Mode } from "../input/bindings";
import { Chart } from "./chart";
import { Marks } from "./marks";
import { INK, Pen } from "./pen";

/** Units from one side to the other. The faster the player can go, the more is shown. */
const SPANS: Partial<Record<Mode, number>> = { car: 1200, passenger: 1200, plane: 2400 };
const SLOW_SPAN = 700;
/** From the rim to the middle of a badge that is held inside it, in pixels. */
const INSET = 11;

/** The player's surroundings, turned so that up is where the camera looks. */
export class Minimap {
  private readonly chart = new Chart(element("minimap"));

  draw(sight: Sight, mode: Mode, yaw: number): void {
    const { view } = this.chart;
    const { x, z } = sight.followed.pose.position;
    this.chart.measure();
    view.centre.set(x, z);
    view.scale = view.size.x / (SPANS[mode] ?? SLOW_SPAN);
    view.turn = -Math.PI / 2 - yaw;
    const context = this.chart.begin(sight.guide);
    if (!context) return;

    const pen = new Pen(context);
    const marks = new Marks(pen, view, sight);
    const rim = view.size.x / 2 - INSET;
    marks.vehicles();
    marks.sites();
    pen.badge(new Vector2(Math.sin(view.turn), -Math.cos(view.turn)).multiplyScalar(rim), "N", INK);
    marks.checkpoints(rim);
    marks.player();
  }
}
