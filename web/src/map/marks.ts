import type { Vector2, Vector3 } from "three/webgpu";
import type { Sight } from "../hud/guide";
import { gateNumber } from "../hud/laps";
import type { Pose } from "../motion/pose";
import type { Site } from "../protocol";
import { type Outline, PAPER, type Pen } from "./pen";
import type { MapView } from "./view";

const COLORS = {
  player: "#d9532b",
  vehicle: "#3b6fb6",
  site: "#7a4fa3",
  checkpoint: "#8b8378",
  goal: "#1f857c",
};

const ARROW: Outline = [
  [1.1, 0],
  [-0.8, 0.8],
  [-0.35, 0],
  [-0.8, -0.8],
];
const VEHICLE: Outline = [
  [1.1, 0],
  [0.5, 0.55],
  [-1, 0.55],
  [-1, -0.55],
  [0.5, -0.55],
];

/** A mark whose middle is this many pixels out of view may still reach into it. */
const REACH = 16;
const NAME_REACH = 120;
const FEW = 3;
/** Pixels to the unit. */
const CLOSE_UP = 0.4;

/** Draws what a map marks, each thing over the last. */
export class Marks {
  constructor(
    private readonly pen: Pen,
    private readonly view: MapView,
    private readonly sight: Sight,
  ) {}

  vehicles(): void {
    const { guide, followed } = this.sight;
    for (const instance of guide.stage.landmarks.vehicles) {
      const vehicle = guide.placements[instance];
      if (!vehicle?.pose.shown || vehicle === followed) continue;
      const isOwn = instance === guide.ownCar;
      const halfLength = (vehicle.shape.size.x * vehicle.scale * this.view.scale) / 2;
      const size = Math.max(halfLength, isOwn ? 6 : 3.5);
      this.pointer(VEHICLE, vehicle.pose, size, isOwn ? COLORS.player : COLORS.vehicle);
    }
  }

  sites(): void {
    for (const { at } of this.sitesInView(REACH)) this.pen.dot(at, 4, COLORS.site);
  }

  /** The rarest names get first pick of the room, and one that many share waits for a closer look. */
  siteNames(): void {
    const { guide } = this.sight;
    const nameOf = (site: Site) => site.label ?? guide.labelOf(site.instance);
    const uses = new Map<string, number>();
    for (const name of guide.stage.landmarks.sites.map(nameOf)) {
      uses.set(name, (uses.get(name) ?? 0) + 1);
    }
    const names = this.sitesInView(NAME_REACH)
      .map(({ site, at }) => ({ at, name: nameOf(site), sharers: uses.get(nameOf(site)) ?? 0 }))
      .filter(({ sharers }) => sharers <= FEW || this.view.scale >= CLOSE_UP)
      .sort((a, b) => a.sharers - b.sharers);
    for (const { at, name } of names) this.pen.name(at, name);
  }

  checkpoints(except?: Vector3): void {
    const { guide, goal } = this.sight;
    guide.checkpoints.forEach((gate, index) => {
      const at = this.offsetOf(gate);
      if (gate === except || !this.view.shows(at, REACH)) return;
      const number = String(gateNumber(index, guide.checkpoints.length));
      this.pen.badge(at, number, gate === goal ? COLORS.goal : COLORS.checkpoint);
    });
  }

  destination(): void {
    const { destination } = this.sight;
    if (destination) this.pen.badge(this.offsetOf(destination), "★", COLORS.site);
  }

  player(): void {
    const { pose } = this.sight.followed;
    // The disc sets the arrow apart from red roofs.
    this.pen.dot(this.offsetOf(pose.position), 9, COLORS.player);
    this.pointer(ARROW, pose, 4.5, PAPER);
  }

  private pointer(outline: Outline, pose: Pose, size: number, color: string): void {
    const at = this.offsetOf(pose.position);
    if (!this.view.shows(at, REACH + size)) return;
    this.pen.shape(outline, at, pose.heading + this.view.turn, size, color);
  }

  /** A home with no label is one of very many, and is on the plan as a roof. */
  private sitesInView(reach: number): { site: Site; at: Vector2 }[] {
    return this.sight.guide.stage.landmarks.sites
      .filter(({ kind, label }) => kind !== "home" || label !== null)
      .map((site) => ({ site, at: this.view.offsetOf(...site.door) }))
      .filter(({ at }) => this.view.shows(at, reach));
  }

  private offsetOf({ x, z }: Vector3): Vector2 {
    return this.view.offsetOf(x, z);
  }
}
