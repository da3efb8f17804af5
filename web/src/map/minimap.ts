import { Vector2, type Vector3 } from "three/webgpu";
import { element, make, show, transform, write } from "../hud/dom";
import type { Sight } from "../hud/guide";
import { gateNumber } from "../hud/laps";
import type { Mode } from "../input/bindings";
import { Chart } from "./chart";
import { Marks } from "./marks";
import { Pen } from "./pen";
import { Pin } from "./pin";
import { MapView } from "./view";

/** Units from one side to the other. The faster the player can go, the more is shown. */
const SPANS: Partial<Record<Mode, number>> = { car: 1200, passenger: 1200, plane: 2400 };
const SLOW_SPAN = 700;
/** From the rim to the middle of a badge that is held inside it, in pixels. */
const INSET = 11;
/** Something this small and slow looks smooth at half the rate of the picture. */
const PICTURES_PER_MOVE = 2;
/** In this many pictures, traffic crosses a few pixels. */
const PICTURES_PER_DRAWING = 16;

const MIDDLE = new Vector2();

/**
 * The player's surroundings, turned so that up is where the camera looks. It is drawn now and then,
 * and in between that drawing is slid and turned.
 */
export class Minimap {
  private readonly frame = element("minimap");
  private readonly drawing = this.frame.appendChild(make("span", "drawing"));
  private readonly chart = new Chart(this.drawing);
  private readonly north = new Pin(this.frame, "north", "N");
  private readonly goal = new Pin(this.frame, "goal");
  private readonly destination = new Pin(this.frame, "destination", "★");
  private readonly player = new Pin(this.frame, "player");
  /** As it is now. The chart's own is as it was last drawn. */
  private readonly view = new MapView();
  private pictures = 0;

  follow(sight: Sight, mode: Mode, yaw: number): void {
    const picture = this.pictures++;
    if (picture % PICTURES_PER_MOVE !== 0) return;
    const { view } = this;
    const drawn = this.chart.view;
    const { position, heading } = sight.followed.pose;
    view.centre.set(position.x, position.z);
    view.scale = drawn.size.x / (SPANS[mode] ?? SLOW_SPAN);
    view.turn = -Math.PI / 2 - yaw;
    if (picture % PICTURES_PER_DRAWING === 0 || view.scale !== drawn.scale) this.draw(sight);
    const { x, y } = view.offsetOf(drawn.centre.x, drawn.centre.y);
    transform(this.drawing, x, y, view.turn - drawn.turn);

    const rim = drawn.size.x / 2 - INSET;
    this.north.place(new Vector2(Math.sin(view.turn), -Math.cos(view.turn)).multiplyScalar(rim));
    this.player.place(MIDDLE, heading + view.turn);
    this.pin(this.goal, sight.goal, rim);
    this.pin(this.destination, sight.destination, rim);
    const { laps, guide } = sight;
    if (laps) write(this.goal.element, String(gateNumber(laps.next, guide.checkpoints.length)));
  }

  private draw(sight: Sight): void {
    const { centre, scale, turn } = this.view;
    Object.assign(this.chart.view, { scale, turn }).centre.copy(centre);
    const context = this.chart.begin(sight.guide);
    if (!context) return;
    const marks = new Marks(new Pen(context), this.chart.view, sight);
    marks.vehicles();
    marks.sites();
    marks.checkpoints(sight.goal);
  }

  /** What is beyond the rim is held at it. */
  private pin(pin: Pin, at: Vector3 | undefined, rim: number): void {
    show(pin.element, at !== undefined);
    if (at) pin.place(this.view.offsetOf(at.x, at.z).clampLength(0, rim));
  }
}
