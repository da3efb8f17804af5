import { Vector3 } from "three/webgpu";
import { Pose } from "../motion/pose";
import type { Moment } from "../motion/skeleton";
import type { Timeline } from "../motion/timeline";
import type { Instance, Stage } from "../protocol";
import type { Placement } from "../render/placement";
import { currentTier } from "../render/tiers";
import { Hull, type Waters } from "./hull";

/** What is too far off to be drawn is moved in one picture out of this many, for the maps. */
const DISTANT_PERIOD = 8;
/** It counts as that once it looks this share of the least that is drawn. */
const DISTANT_SIZE = 0.7;
/** A camera that jumps this far may have landed beside anything. */
const CUT_DISTANCE = 200;

const pose = new Pose();

/** Works out where each instance of a stage is to be drawn. */
export class Movers {
  /** By instance, whether frames have taken it from where the scenery places it. */
  private readonly displaced: boolean[];
  private readonly distant: boolean[];
  private readonly hulls: (Hull | undefined)[];
  private readonly player: number;
  private readonly eye = new Vector3();
  private serial = 0;
  private clock = 0;

  constructor(
    private readonly stage: Pick<Stage, "instances" | "landmarks">,
    private readonly placements: readonly Placement[],
    waters: Waters,
    private readonly move: (placement: Placement, pose: Pose, waterline?: number) => void,
  ) {
    this.displaced = placements.map(() => false);
    this.distant = placements.map(() => false);
    const boats = new Set(stage.landmarks.boats);
    this.hulls = placements.map((it, index) =>
      boats.has(index) ? new Hull(it, waters) : undefined,
    );
    this.player = stage.instances.findIndex(({ id }) => id === "player");
  }

  /** Takes note of the picture being drawn, which the next will be much like. */
  seenFrom(eye: Vector3, { serial, clock }: Moment): void {
    if (eye.distanceTo(this.eye) > CUT_DISTANCE) this.wake();
    this.eye.copy(eye);
    [this.serial, this.clock] = [serial, clock];
  }

  /** Makes the next move an exact one, for even the furthest. */
  wake(): void {
    this.distant.fill(false);
  }

  moveTo(tick: number, timeline: Timeline): void {
    const { displaced, distant, hulls, player } = this;
    const { tracks } = timeline;
    for (let index = 0; index < hulls.length; index++) {
      if (distant[index] && (index + this.serial) % DISTANT_PERIOD !== 0) continue;
      if (index === player || !(tracks[index] || displaced[index] || hulls[index])) continue;
      this.read(index, tick, timeline);
      hulls[index]?.float(pose, this.clock);
      hulls[index]?.rock(pose);
      this.place(index);
    }
    // Last, to be rocked by what they ride.
    if (player < 0) return;
    this.read(player, tick, timeline);
    hulls[timeline.player?.followed ?? player]?.rock(pose);
    this.place(player);
  }

  private read(index: number, tick: number, { tracks }: Timeline): void {
    const track = tracks[index];
    if (track) track.poseAt(tick, pose);
    else pose.copy(placedPose(this.stage.instances[index] as Instance));
    this.displaced[index] = track !== undefined;
  }

  private place(index: number): void {
    const placement = this.placements[index] as Placement;
    this.move(placement, pose, this.hulls[index]?.waterline);
    const least = DISTANT_SIZE * currentTier().leastSize * pose.position.distanceTo(this.eye);
    this.distant[index] = placement.shape.sphere.radius * placement.scale < least;
  }
}

export function placedPose({ position, rotation }: Instance): Pose {
  const placed = new Pose();
  placed.position.fromArray(position);
  placed.rotation.fromArray(rotation);
  return placed;
}
