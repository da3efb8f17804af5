import { MathUtils } from "three/webgpu";
import { ease } from "../easing";

/** How far a planted foot may travel under the body. */
const LONGEST_SWEEP = 0.92;
/** The most of a cycle that a foot spends on the ground. */
const LONGEST_CONTACT = 0.6;
const SPEED_LAG_SECONDS = 0.08;
/** Someone who has stopped steps their feet together at this many cycles a second. */
const SETTLING_RATE = 1.8;
const HOME = 1e-3;

export class Foot {
  /** In front of the hip. */
  ahead = 0;
  /** Above the ground. It is 0 exactly while the foot is planted. */
  lift = 0;
  /** How much of its swing is done; nothing while it is planted. */
  swing: number | undefined;
  /** When in its cycle it last left the ground. */
  takeOff = 0;
}

/**
 * Where the feet of a walker are. Lengths are in legs. A planted foot goes back by exactly the
 * distance travelled, so it cannot slide, however the speed changes.
 */
export class Gait {
  readonly feet = [new Foot(), new Foot()] as const;
  /** Legs a second, smoothed and signed. */
  speed = 0;
  /** In cycles. The first foot lands at 0, and the second at a half. */
  phase = 0;

  /** 0 at a stand, and 1 at a walk or faster. */
  get effort(): number {
    return MathUtils.smoothstep(Math.abs(this.speed), 0, 1.4);
  }

  /** 0 at a walk, and 1 at a sprint. */
  get haste(): number {
    return MathUtils.smoothstep(Math.abs(this.speed), 2, 11);
  }

  advance(distance: number, seconds: number): void {
    if (seconds > 0)
      this.speed += (distance / seconds - this.speed) * ease(seconds, SPEED_LAG_SECONDS);
    const cycle = 1.2 + 0.28 * Math.abs(this.speed);
    const sweep = Math.min(LONGEST_SWEEP, LONGEST_CONTACT * cycle);
    const isHome = this.feet.every(({ ahead, lift }) => lift === 0 && Math.abs(ahead) < HOME);
    const idling = isHome ? 0 : seconds * SETTLING_RATE;
    const turn = distance === 0 ? idling : Math.abs(distance) / cycle;
    if (turn === 0) return;
    // Setting off, the planted foot is already half way through its sweep.
    if (isHome) this.phase = 0.25;

    const landing = (Math.sign(distance) * sweep) / 2;
    for (const [side, foot] of this.feet.entries()) {
      const reached = ((this.phase + side / 2) % 1) + turn;
      const phase = reached % 1;
      if (foot.swing !== undefined && reached >= 1) {
        foot.swing = undefined;
        foot.ahead = landing - Math.sign(distance) * Math.min(phase * cycle, sweep);
      } else if (foot.swing === undefined) {
        const trailing = Math.abs(foot.ahead - distance) > 0.62 * LONGEST_SWEEP;
        if (phase > sweep / cycle || trailing) {
          foot.takeOff = Math.max(phase - turn, 0);
          foot.swing = 0;
        } else foot.ahead -= distance;
      }
      this.carry(foot, phase, landing);
    }
    this.phase = (this.phase + turn) % 1;
  }

  private carry(foot: Foot, phase: number, landing: number): void {
    foot.lift = 0;
    if (foot.swing === undefined) return;
    const from = MathUtils.smoothstep(foot.swing, 0.08, 1);
    foot.swing = (phase - foot.takeOff) / (1 - foot.takeOff);
    const to = MathUtils.smoothstep(foot.swing, 0.08, 1);
    // A share of the way that is left, so that a change of goal in mid-swing makes no jump.
    foot.ahead += ((landing - foot.ahead) * (to - from)) / (1 - from || 1);
    const height = MathUtils.lerp(0.07 + 0.07 * this.effort, 0.52, this.haste);
    foot.lift = height * Math.sin(Math.PI * foot.swing ** 0.8);
  }
}
