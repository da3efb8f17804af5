import { ease } from "../easing";
import { TICKS_PER_SECOND } from "../units";

/** Drawing trails the newest frame by this much, so that a late frame causes no stutter. */
const DELAY_TICKS = 2;
const LARGEST_DRIFT_TICKS = 6;
const DRIFT_LAG_SECONDS = 0.4;

/** The fractional tick being drawn: it runs on the local clock, steered by the server's. */
export class Playhead {
  private tick = Number.NEGATIVE_INFINITY;

  advance(seconds: number, latestTick: number): number {
    const goal = latestTick - DELAY_TICKS;
    const free = Math.min(this.tick + seconds * TICKS_PER_SECOND, latestTick);
    this.tick =
      goal - free > LARGEST_DRIFT_TICKS
        ? goal
        : free + (goal - free) * ease(seconds, DRIFT_LAG_SECONDS);
    return this.tick;
  }
}
