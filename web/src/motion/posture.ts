import { MathUtils } from "three/webgpu";

/** One leg and one arm. A limb's angle is positive towards the front. */
export class Side {
  /** The ankle, in front of the model's origin and above where it rests. */
  ahead = 0;
  lift = 0;
  /** Positive lifts the toes. */
  toes = 0;
  shoulder = 0;
  /** Away from the body. */
  spread = 0;
  elbow = 0;
}

/** How a humanoid holds itself, whatever its size. Lengths are in legs, and angles in radians. */
export class Posture {
  /** The pelvis, above where it rests. */
  rise = 0;
  /** The whole body, forwards about the pelvis. */
  pitch = 0;
  /** The chest, forwards and round. */
  lean = 0;
  twist = 0;
  /** Left and right. */
  readonly sides = [new Side(), new Side()] as const;

  /** Moves a share of the way to another. */
  approach(goal: Posture, share: number): void {
    const { lerp } = MathUtils;
    this.rise = lerp(this.rise, goal.rise, share);
    this.pitch = lerp(this.pitch, goal.pitch, share);
    this.lean = lerp(this.lean, goal.lean, share);
    this.twist = lerp(this.twist, goal.twist, share);
    for (const index of [0, 1] as const) {
      const [side, other] = [this.sides[index], goal.sides[index]];
      side.ahead = lerp(side.ahead, other.ahead, share);
      side.lift = lerp(side.lift, other.lift, share);
      side.toes = lerp(side.toes, other.toes, share);
      side.shoulder = lerp(side.shoulder, other.shoulder, share);
      side.spread = lerp(side.spread, other.spread, share);
      side.elbow = lerp(side.elbow, other.elbow, share);
    }
  }
}
