import { PACKED_POSE, Pose } from "./pose";

/** More than the ticks by which drawing can trail the server. */
const HISTORY = 12;
/** Units a tick; four times the speed of anything that drives or flies. */
const TELEPORT_SPEED = 20;
/** Across a long silence any distance would pass for driving, so only this much of it counts. */
const LONGEST_GAP_TICKS = 15;
/** A tick, and the pose at it. */
const SAMPLE = 1 + PACKED_POSE;

const [last, next] = [new Pose(), new Pose()];

/** The last few poses of one instance. */
export class Track {
  /** A ring, each sample one step older than the one after it. Packed, since hundreds move at once. */
  private readonly samples = new Float64Array(HISTORY * SAMPLE);
  private head = 0;
  private count = 0;

  get latest(): Pose {
    return this.read(0, new Pose());
  }

  /** Adds the pose at `tick`. `previousTick` is that of the frame before, listed there or not. */
  record(pose: Pose, tick: number, previousTick: number): void {
    this.read(0, last);
    if (this.count === 0 || !isContinuous(last, pose, tick - previousTick)) this.count = 0;
    // Frames leave out what has not moved: it stood where it was until the frame before this one.
    else if (this.tickOf(0) < previousTick) this.push(last, previousTick);
    this.push(pose, tick);
  }

  /** Writes the pose at a fractional tick. Outside the history it holds still; it never guesses. */
  poseAt(tick: number, pose: Pose): void {
    let age = 0;
    while (age < this.count - 1 && this.tickOf(age) > tick) age++;
    const from = this.tickOf(age);
    if (age === 0 || from >= tick) {
      this.read(age, pose);
    } else {
      const fraction = (tick - from) / (this.tickOf(age - 1) - from);
      pose.blend(this.read(age, last), this.read(age - 1, next), fraction);
    }
  }

  /** Forgets all but the latest pose, and dates that to `tick`. */
  restartAt(tick: number): void {
    this.count = 1;
    this.samples[this.startOf(0)] = tick;
  }

  private push(pose: Pose, tick: number): void {
    this.head = (this.head + 1) % HISTORY;
    this.count = Math.min(this.count + 1, HISTORY);
    this.samples[this.startOf(0)] = tick;
    pose.pack(this.samples, this.startOf(0) + 1);
  }

  private read(age: number, pose: Pose): Pose {
    pose.unpack(this.samples, this.startOf(age) + 1);
    return pose;
  }

  private tickOf(age: number): number {
    return this.samples[this.startOf(age)] as number;
  }

  private startOf(age: number): number {
    return ((this.head - age + HISTORY) % HISTORY) * SAMPLE;
  }
}

function isContinuous(from: Pose, to: Pose, ticks: number): boolean {
  const reach = TELEPORT_SPEED * Math.min(ticks, LONGEST_GAP_TICKS);
  return ticks > 0 && from.shown === to.shown && from.position.distanceTo(to.position) <= reach;
}
