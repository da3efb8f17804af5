import { Quaternion, Vector3 } from "three/webgpu";
import { ease } from "../easing";
import type { Pose } from "./pose";

/** The ground is looked up again after this many units. */
const SOUNDING_SPACING = 3;
const LAG_SECONDS = 0.08;
const UP = new Vector3(0, 1, 0);

/** Which way the ground faces at a point. Nothing where the point is not on it, as on a floor. */
export type Ground = (point: Vector3) => Vector3 | undefined;

const local = new Vector3();
const toBody = new Quaternion();

/** The slope under someone's feet. */
export class Footing {
  /** How much the ground rises for each unit along the model's X, and along its Z. */
  ahead = 0;
  aside = 0;
  private readonly soundedAt = new Vector3().setScalar(Number.POSITIVE_INFINITY);
  private readonly sounded = UP.clone();
  private normal: Vector3 | undefined;

  follow({ position, rotation }: Pose, ground: Ground, seconds: number): void {
    if (position.distanceTo(this.soundedAt) > SOUNDING_SPACING) {
      this.soundedAt.copy(position);
      this.sounded.copy(ground(position) ?? UP);
    }
    this.normal ??= this.sounded.clone();
    this.normal.lerp(this.sounded, ease(seconds, LAG_SECONDS));
    local.copy(this.normal).applyQuaternion(toBody.copy(rotation).invert());
    this.ahead = -local.x / local.y;
    this.aside = -local.z / local.y;
  }
}
