import { Euler, MathUtils, Quaternion } from "three/webgpu";
import type { Bone, Joint } from "../protocol";
import { Footing } from "./footing";
import { Gait } from "./gait";
import type { Pose, Stance } from "./pose";
import { Posture, type Side } from "./posture";
import type { Moment } from "./skeleton";
import { type Cue, STANCES } from "./stances";

const BLEND_SECONDS = 0.18;
/** Further than this many legs between two pictures is not walking. */
const LONGEST_STEP = 2;

const AT_REST = new Posture();
const angles = new Euler(0, 0, 0, "YZX");

/** The height of each bone's pivot, at rest. */
type Heights = (bone: Bone) => number;

/** Turns a stance and a distance travelled into a turn for each of the twelve bones. */
export class Humanoid {
  /** How far the root is above its rest, in the model's units. */
  rise = 0;
  private readonly turns = new Map<Bone, Quaternion>();
  private readonly limbs: Limbs[];
  /** From hip to ankle, in the model's units. */
  private readonly leg: number;
  private readonly cue: Cue;
  private readonly posture = new Posture();
  /** The posture that it is blending out of, and how much of that is left. */
  private readonly former = new Posture();
  private fading = 0;
  private stance: Stance | undefined;
  private height = 0;

  constructor(
    joints: readonly Joint[],
    private readonly scale: number,
    private readonly seed: number,
  ) {
    const heightOf: Heights = (bone) => joints.find((it) => it.bone === bone)?.pivot[1] ?? 0;
    this.limbs = (["left", "right"] as const).map((it) => new Limbs(it, heightOf, this));
    this.leg = heightOf("left_hip") - heightOf("left_ankle");
    const pelvis = heightOf("root") / this.leg;
    const hip = (joints.find((it) => it.bone === "left_hip")?.pivot[2] ?? 0) / this.leg;
    const [gait, footing] = [new Gait(), new Footing()];
    this.cue = { gait, footing, clock: 0, travelled: 0, climb: 0, pelvis, hip, steers: false };
  }

  /** Relative to its parent. The same object holds every later turn. */
  turnOf(bone: Bone): Quaternion {
    const turn = this.turns.get(bone) ?? new Quaternion();
    this.turns.set(bone, turn);
    return turn;
  }

  /** While `still`, it holds its stance without moving. */
  follow(pose: Pose, seconds: number, { clock, still, ground, vehicle }: Moment): void {
    const { cue, posture } = this;
    const unitsPerLeg = this.leg * this.scale;
    const travelled = still ? 0 : pose.travelled / unitsPerLeg;
    const step = travelled - cue.travelled;
    cue.gait.advance(Math.abs(step) > LONGEST_STEP || still ? 0 : step, seconds);
    if (seconds > 0) cue.climb = (pose.position.y - this.height) / unitsPerLeg / seconds;
    if (ground) cue.footing.follow(pose, ground, seconds);
    cue.steers = vehicle === "scooter";
    cue.travelled = travelled;
    cue.clock = still ? 0 : clock + this.seed;
    this.height = pose.position.y;

    if (this.stance && STANCES[this.stance] !== STANCES[pose.stance]) {
      this.former.approach(posture, 1);
      this.fading = 1;
    }
    this.stance = pose.stance;
    this.fading = Math.max(this.fading - seconds / BLEND_SECONDS, 0);
    posture.approach(AT_REST, 1);
    STANCES[pose.stance](posture, cue);
    if (this.fading > 0) posture.approach(this.former, MathUtils.smoothstep(this.fading, 0, 1));

    this.rise = posture.rise * this.leg;
    turn(this.turnOf("root"), -posture.pitch);
    turn(this.turnOf("spine"), -posture.lean, 0, posture.twist);
    this.limbs[0]?.reach(posture, posture.sides[0], this.leg);
    this.limbs[1]?.reach(posture, posture.sides[1], this.leg);
  }
}

/** The leg and the arm of one side. */
class Limbs {
  private readonly thigh: number;
  private readonly shin: number;
  private readonly outwards: number;
  private readonly turns: Record<"hip" | "knee" | "ankle" | "shoulder" | "elbow", Quaternion>;

  constructor(side: "left" | "right", heightOf: Heights, body: Humanoid) {
    this.thigh = heightOf(`${side}_hip`) - heightOf(`${side}_knee`);
    this.shin = heightOf(`${side}_knee`) - heightOf(`${side}_ankle`);
    this.outwards = side === "left" ? -1 : 1;
    this.turns = {
      hip: body.turnOf(`${side}_hip`),
      knee: body.turnOf(`${side}_knee`),
      ankle: body.turnOf(`${side}_ankle`),
      shoulder: body.turnOf(`${side}_shoulder`),
      elbow: body.turnOf(`${side}_elbow`),
    };
  }

  /** Bends the knee forwards until the ankle is where the posture wants it. */
  reach({ rise, pitch }: Posture, side: Side, leg: number): void {
    const { thigh, shin, turns } = this;
    const ahead = side.ahead * leg;
    const below = thigh + shin + (rise - side.lift) * leg;
    const span = Math.hypot(ahead, below);
    const hip = Math.atan2(ahead, below) + cornerBetween(thigh, span, shin);
    const knee = cornerBetween(thigh, shin, span) - Math.PI;
    turn(turns.hip, hip + pitch);
    turn(turns.knee, knee);
    turn(turns.ankle, side.toes - hip - knee);
    turn(turns.shoulder, side.shoulder, this.outwards * side.spread);
    turn(turns.elbow, side.elbow);
  }
}

/** The law of cosines. Sides too short to meet lie straight. */
function cornerBetween(a: number, b: number, opposite: number): number {
  return Math.acos(MathUtils.clamp((a * a + b * b - opposite * opposite) / (2 * a * b), -1, 1));
}

function turn(bone: Quaternion, aboutZ: number, aboutX = 0, aboutY = 0): void {
  bone.setFromEuler(angles.set(aboutX, aboutY, aboutZ));
}
