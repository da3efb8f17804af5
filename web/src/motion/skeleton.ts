import { MathUtils, Quaternion, Vector3 } from "three/webgpu";
import { ease } from "../easing";
import type { Drive, Joint, Status } from "../protocol";
import type { Ground } from "./footing";
import { Humanoid } from "./humanoid";
import type { Pose } from "./pose";

/** A door is fully open once the player is this far inside its radius. */
const OPENING_DISTANCE = 24;
const VIGOUR_LAG_SECONDS = 0.15;

/** What everything that moves by itself is told about the picture being drawn. */
export interface Moment {
  /** Counts the pictures. */
  serial: number;
  /** Seconds of play. */
  time: number;
  /** The same, less any spent under reduced motion. */
  clock: number;
  /** Reduced motion: whatever need not move is at rest. */
  still: boolean;
  player: Vector3 | undefined;
  /** What the player is driving. */
  vehicle?: Status["vehicle"];
  /** Without it, the ground is level. */
  ground?: Ground;
}

/** A joint's move from rest, in its model's axes: a point goes to `rotation` of it, plus `shift`. */
interface Link {
  readonly joint: Joint;
  readonly parent: Link | undefined;
  readonly pivot: Vector3;
  /** Relative to its parent. */
  readonly turn: Quaternion;
  readonly rotation: Quaternion;
  readonly shift: Vector3;
}

const scratch = new Vector3();

export function hasMovingJoints(joints: readonly Joint[]): boolean {
  return joints.some(({ bone, hinge }) => bone || hinge);
}

/** The joints of one placement. */
export class Skeleton {
  readonly links: Link[] = [];
  private readonly humanoid: Humanoid | undefined;
  /** How much of its swing it makes: an animal that stops must stop its legs. */
  private vigour = 1;
  private serial: number | undefined;
  private time: number | undefined;

  /** Copies with different seeds move out of step. */
  constructor(
    joints: readonly Joint[],
    private readonly scale: number,
    private readonly seed: number,
  ) {
    if (joints.some(({ bone }) => bone)) this.humanoid = new Humanoid(joints, scale, seed);
    for (const joint of joints) {
      this.links.push({
        joint,
        parent: joint.parent === null ? undefined : this.links[joint.parent],
        pivot: new Vector3(...joint.pivot),
        turn: (joint.bone && this.humanoid?.turnOf(joint.bone)) || new Quaternion(),
        rotation: new Quaternion(),
        shift: new Vector3(),
      });
    }
  }

  /** Poses the joints, unless it already has for this moment. Says whether it did. */
  follow(pose: Pose, moment: Moment): boolean {
    if (moment.serial === this.serial) return false;
    const seconds = Math.max(moment.time - (this.time ?? moment.time), 0);
    [this.serial, this.time] = [moment.serial, moment.time];
    this.vigour +=
      (Number(pose.stance !== "still") - this.vigour) * ease(seconds, VIGOUR_LAG_SECONDS);
    this.humanoid?.follow(pose, seconds, moment);

    for (const { joint, parent, pivot, turn, rotation, shift } of this.links) {
      if (joint.hinge) {
        const angle = this.angle(joint.hinge.drive, pose, moment);
        turn.setFromAxisAngle(scratch.fromArray(joint.hinge.axis), angle);
      }
      // Its parent carries the pivot, and it turns about wherever that has gone.
      shift.copy(pivot);
      if (parent) {
        shift.applyQuaternion(parent.rotation).add(parent.shift);
        rotation.multiplyQuaternions(parent.rotation, turn);
      } else {
        shift.y += this.humanoid?.rise ?? 0;
        rotation.copy(turn);
      }
      shift.sub(scratch.copy(pivot).applyQuaternion(rotation));
    }
    return true;
  }

  private angle(drive: Drive, pose: Pose, { clock, still, player }: Moment): number {
    // A shut door would lie about the way through, so it opens even under reduced motion.
    if (drive.type === "open") {
      const inside = player ? drive.radius - player.distanceTo(pose.position) : 0;
      return drive.angle * MathUtils.smoothstep(inside, 0, OPENING_DISTANCE);
    }
    if (still) return 0;
    const byClock = drive.type === "spin" || drive.type === "swing";
    const turned = drive.rate * (byClock ? clock + this.seed : pose.travelled / this.scale);
    return "phase" in drive ? this.vigour * drive.angle * Math.sin(turned + drive.phase) : turned;
  }
}
