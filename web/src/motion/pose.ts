import { Quaternion, Vector3 } from "three/webgpu";
import { STANCES } from "../protocol";

export type Stance = (typeof STANCES)[number];

/** How many numbers a pose packs into. */
export const PACKED_POSE = 12;

/** Where an instance is, and what state it is in. */
export class Pose {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  /** A share of its usual size. */
  size = 1;
  stance: Stance = "active";
  /** Units forwards, which turn its wheels and move its legs. */
  travelled = 0;
  /** A bit for each zone that has been broken off. */
  lostZones = 0;
  broken = false;

  get shown(): boolean {
    return this.size > 0;
  }

  /** The direction of the model's +X over the ground: 0 is +X, a quarter turn is +Z. */
  get heading(): number {
    const { x, y, z, w } = this.rotation;
    return Math.atan2(2 * (x * z - w * y), 1 - 2 * (y * y + z * z));
  }

  equals(other: Pose): boolean {
    return (
      this.position.equals(other.position) &&
      this.rotation.equals(other.rotation) &&
      this.size === other.size &&
      this.stance === other.stance &&
      this.travelled === other.travelled &&
      this.lostZones === other.lostZones &&
      this.broken === other.broken
    );
  }

  copy(other: Pose): void {
    this.position.copy(other.position);
    this.rotation.copy(other.rotation);
    this.size = other.size;
    this.stance = other.stance;
    this.travelled = other.travelled;
    this.lostZones = other.lostZones;
    this.broken = other.broken;
  }

  pack(numbers: Float64Array, at: number): void {
    this.position.toArray(numbers, at);
    this.rotation.toArray(numbers, at + 3);
    numbers[at + 7] = this.size;
    numbers[at + 8] = STANCES.indexOf(this.stance);
    numbers[at + 9] = this.travelled;
    numbers[at + 10] = this.lostZones;
    numbers[at + 11] = Number(this.broken);
  }

  unpack(numbers: Float64Array, at: number): void {
    this.position.fromArray(numbers, at);
    this.rotation.fromArray(numbers, at + 3);
    this.size = numbers[at + 7] as number;
    this.stance = STANCES[numbers[at + 8] as number] as Stance;
    this.travelled = numbers[at + 9] as number;
    this.lostZones = numbers[at + 10] as number;
    this.broken = numbers[at + 11] === 1;
  }

  blend(from: Pose, to: Pose, fraction: number): void {
    this.copy(to);
    this.position.lerpVectors(from.position, to.position, fraction);
    this.rotation.slerpQuaternions(from.rotation, to.rotation, fraction);
    this.travelled = from.travelled + (to.travelled - from.travelled) * fraction;
  }
}
