import { Vector3 } from "three/webgpu";
import type { Lens } from "../camera/lens";
import { element, make, show, transform, write } from "./dom";
import { distanceText } from "./format";

/** The marker keeps within an ellipse of this share of the screen, clear of the cards. */
const SPREAD = { x: 0.52, y: 0.66 };

const point = new Vector3();
const pixel = { x: 0, y: 0 };

/** Hangs over a place, or points to it when it is out of view. */
export class Waypoint {
  private readonly marker: HTMLElement;
  private readonly drop = make("span", "drop");
  private readonly distance = make("span", "distance");

  /** It floats `height` units over the place. */
  constructor(
    id: string,
    private readonly height: number,
  ) {
    this.marker = element(id);
    this.marker.append(this.drop, this.distance);
  }

  place(goal: Vector3 | undefined, player: Vector3, lens: Lens): void {
    show(this.marker, goal !== undefined);
    if (!goal) return;
    const [halfWidth, halfHeight] = [lens.screen.width / 2, lens.screen.height / 2];
    const isAhead = lens.project(point.copy(goal).setY(goal.y + this.height), pixel);
    // What is behind the camera has no place in the picture, so it goes round by the nearer side.
    const { x: aside, z: behind } = point.applyMatrix4(lens.camera.matrixWorldInverse);
    const [x, y] = isAhead ? [pixel.x / halfWidth - 1, pixel.y / halfHeight - 1] : [aside, behind];
    const overshoot = Math.hypot(x / SPREAD.x, y / SPREAD.y);
    const isInView = isAhead && overshoot <= 1;
    const pull = isInView ? 1 : overshoot;

    transform(this.marker, (1 + x / pull) * halfWidth, (1 + y / pull) * halfHeight);
    transform(this.drop, 0, 0, isInView ? Math.PI / 2 : Math.atan2(y, x));
    write(this.distance, distanceText(goal.distanceTo(player)));
  }
}
