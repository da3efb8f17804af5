import { Pose } from "./pose";

/** More than the ticks by which drawing can trail the server. */
const HISTORY = 12;
/** Units a tick; four times the speed of anything that drives or flies. */
const TELEPORT_SPEED = 20;
/** Across a long silence any distance would pass for driving, so only this much of it counts. */
const LONGEST_GAP_TICKS = 15;

class Sample extends Pose {
  tick = 0;
}

/** The last few poses of one instance. */
export class Track {
  /** A ring, each sample one step older than the one after it. */
  private readonly samples = Array.from({ length: HISTORY }, () => new Sample());
  private head = 0;
  private count = 0;

  get latest(): Pose {
    return this.sample(0);
  }

  /** Adds the pose at `tick`. `previousTick` is that of the frame before, listed there or not. */
  record(pose: Pose, tick: number, previousTick: number): void {
    const last = this.sample(0);
    if (this.count === 0 || !isContinuous(last, pose, tick - previousTick)) this.count = 0;
    // Frames leave out what has not moved: it stood where it was until the frame before this one.
    else if (last.tick < previousTick) this.push(last, previousTick);
    this.push(pose, tick);
  }

  /** Writes the pose at a fractional tick. Outside the history it holds still; it never guesses. */
  poseAt(tick: number, pose: Pose): void {
    let age = 0;
    while (age < this.count - 1 && this.sample(age).tick > tick) age++;
    const from = this.sample(age);
    if (age === 0 || from.tick >= tick) {
      pose.copy(from);
    } else {
      const to = this.sample(age - 1);
      pose.blend(from, to, (tick - from.tick) / (to.tick - from.tick));
    }
  }

  /** Forgets all but the latest pose, and dates that to `tick`. */
  restartAt(tick: number): void {
    this.count = 1;
    this.sample(0).tick = tick;
  }

  private push(pose: Pose, tick: number): void {
    this.head = (this.head + 1) % HISTORY;
    this.count = Math.min(this.count + 1, HISTORY);
    const sample = this.sample(0);
    sample.copy(pose);
    sample.tick = tick;
  }

  private sample(age: number): Sample {
    return this.samples[(this.head - age + HISTORY) % HISTORY] as Sample;
  }
}

function isContinuous(from: Pose, to: Pose, ticks: number): boolean {
  const reach = TELEPORT_SPEED * Math.min(ticks, LONGEST_GAP_TICKS);
  return ticks > 0 && from.shown === to.shown && from.position.distanceTo(to.position) <= reach;
}
