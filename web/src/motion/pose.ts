import { Quaternion, Vector3 } from "three/webgpu";

/** Where an instance is, and whether it is drawn. */
export class Pose {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  shown = true;

  /** The direction of the model's +X over the ground: 0 is +X, a quarter turn is +Z. */
  get heading(): number {
    const { x, y, z, w } = this.rotation;
    return Math.atan2(2 * (x * z - w * y), 1 - 2 * (y * y + z * z));
  }

  copy(other: Pose): void {
    this.position.copy(other.position);
    this.rotation.copy(other.rotation);
    this.shown = other.shown;
  }

  blend(from: Pose, to: Pose, fraction: number): void {
    this.position.lerpVectors(from.position, to.position, fraction);
    this.rotation.slerpQuaternions(from.rotation, to.rotation, fraction);
    this.shown = to.shown;
  }
}
