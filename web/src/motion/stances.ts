import { MathUtils } from "three/webgpu";
import type { Footing } from "./footing";
import type { Gait } from "./gait";
import type { Stance } from "./pose";
import type { Posture } from "./posture";

const { lerp } = MathUtils;
const TAU = 2 * Math.PI;
const SIDES = [0, 1] as const;
/** A leg that locked straight would snap. */
const LONGEST_LEG = 0.995;

/** What a stance is acted from. Lengths are in legs. */
export interface Cue {
  gait: Gait;
  footing: Footing;
  /** Seconds, out of step with everyone else's. */
  clock: number;
  travelled: number;
  /** Legs a second. */
  climb: number;
  /** The height of the pelvis at rest. */
  pelvis: number;
  /** How far the left hip is along Z. */
  hip: number;
  /** Whether a skater has a handlebar to hold. */
  steers: boolean;
}

/** Each is given a posture at rest, and changes what it needs to. */
export const STANCES: Record<Stance, (posture: Posture, cue: Cue) => void> = {
  still: walk,
  active: walk,
  performing: wave,
  airborne: jump,
  swimming: swim,
  sitting: sit,
  cycling: pedal,
  skating: balance,
  flying: jump,
  boosting: walk,
};

/** Standing, walking and running. */
function walk(posture: Posture, { gait, footing, clock, hip }: Cue): void {
  const { effort, haste, phase, feet } = gait;
  const breath = Math.sin(1.7 * clock) * (1 - effort);
  const stride = Math.cos(TAU * phase) * effort;
  // A runner is lowest over the planted foot, and highest between steps.
  posture.rise = haste * (-0.03 - 0.07 * Math.cos(2 * TAU * (phase - 0.1)));
  posture.lean = 0.04 * effort + 0.26 * haste + 0.015 * breath;
  posture.twist = stride * lerp(0.1, 0.22, haste) + 0.07 * Math.sin(0.4 * clock) * (1 - effort);
  for (const index of SIDES) {
    const [side, { ahead, lift, swing }] = [posture.sides[index], feet[index]];
    // A runner's heel kicks up behind, and the knee drives through in front.
    const flourish = swing === undefined ? 0 : -Math.sin(TAU * swing) * Math.sin(Math.PI * swing);
    side.ahead = ahead + 0.4 * haste * flourish;
    const floor = footing.ahead * side.ahead + footing.aside * (index === 0 ? hip : -hip);
    side.lift = floor + lift;
    side.toes = Math.atan(footing.ahead) - Math.min(2.2 * lift, 0.9) * (1 - (swing ?? 1));
    side.shoulder = (index === 0 ? -stride : stride) * lerp(0.45, 0.95, haste) - 0.1 * haste;
    side.spread = 0.06 + 0.015 * breath + 0.08 * haste;
    side.elbow = lerp(0.14 + 0.2 * effort, 1.5, haste) + 0.25 * Math.max(side.shoulder, 0);
    const highest = Math.sqrt(Math.max(LONGEST_LEG ** 2 - ahead ** 2, 0)) + side.lift - 1;
    posture.rise = Math.min(posture.rise, highest);
  }
}

/** Waves, bobbing at the knees. */
function wave(posture: Posture, cue: Cue): void {
  walk(posture, cue);
  const beat = Math.sin(6 * cue.clock);
  posture.rise -= 0.03 + 0.03 * beat;
  posture.sides[1].spread = 2.5 + 0.3 * beat;
  posture.sides[1].elbow = 0.4;
}

/** Tucked on the way up, and reaching for the ground on the way down. */
function jump(posture: Posture, { climb }: Cue): void {
  const falling = MathUtils.smoothstep(-climb, -8, 10);
  const [lead, trail] = posture.sides;
  posture.lean = lerp(0.02, 0.2, falling);
  lead.ahead = 0.4;
  lead.lift = lerp(0.55, 0.16, falling);
  trail.ahead = lerp(-0.45, -0.2, falling);
  trail.lift = lerp(0.2, 0.3, falling);
  trail.toes = -0.7;
  lead.shoulder = lerp(-0.7, 0.3, falling);
  trail.shoulder = lerp(2, 0.6, falling);
  for (const side of posture.sides) {
    side.spread = lerp(0.2, 0.95, falling);
    side.elbow = 0.6;
  }
}

/** Treading water, which becomes a crawl with speed. */
function swim(posture: Posture, { gait, clock }: Cue): void {
  const crawl = MathUtils.smoothstep(Math.abs(gait.speed), 0.8, 3);
  const stroke = 5 * clock;
  posture.pitch = lerp(0.12, 1.38, crawl);
  posture.rise = 0.34 * crawl + 0.03 * Math.sin(stroke / 2);
  posture.lean = -0.2 * crawl;
  posture.twist = 0.4 * crawl * Math.sin(stroke);
  for (const index of SIDES) {
    const [side, turn] = [posture.sides[index], stroke + Math.PI * index];
    const leg =
      posture.pitch +
      lerp(0.35 * Math.sin(turn), 0.22 * Math.sin(2 * stroke + Math.PI * index), crawl);
    const length = lerp(0.8 + 0.1 * Math.cos(turn), 0.97, crawl);
    side.ahead = -length * Math.sin(leg);
    side.lift = 1 + posture.rise - length * Math.cos(leg);
    side.toes = -0.5 - 1.9 * crawl;
    // The arm pulls under the body, and comes back out to the side and over the water.
    const recovery = Math.max(-Math.sin(turn), 0);
    side.shoulder = lerp(0.5 + 0.4 * Math.sin(stroke), 1.5 + 1.5 * Math.cos(turn), crawl);
    side.spread = lerp(0.95, 0.12 + 1.5 * recovery, crawl);
    side.elbow = lerp(0.6, 0.2 + 0.7 * recovery, crawl);
  }
}

/** The model's origin is on the seat. Returns the lift that puts an ankle level with the hips. */
function takeSeat(posture: Posture, pelvis: number): number {
  posture.rise = 0.13 - pelvis;
  return 1 + posture.rise;
}

function sit(posture: Posture, { clock, pelvis }: Cue): void {
  const hips = takeSeat(posture, pelvis);
  posture.lean = -0.04 + 0.015 * Math.sin(1.7 * clock);
  for (const side of posture.sides) {
    side.ahead = 0.56;
    side.lift = hips - 0.5;
    side.shoulder = 0.3;
    side.elbow = 0.85;
  }
}

function pedal(posture: Posture, { travelled, pelvis }: Cue): void {
  const hips = takeSeat(posture, pelvis);
  posture.lean = 0.5;
  for (const index of SIDES) {
    const [side, crank] = [posture.sides[index], 0.9 * travelled + Math.PI * index];
    side.ahead = 0.24 + 0.2 * Math.sin(crank);
    side.lift = hips - 0.74 + 0.2 * Math.cos(crank);
    side.shoulder = 1.3;
    side.elbow = 0.3;
  }
}

/** On a skateboard or a scooter. */
function balance(posture: Posture, { clock, steers }: Cue): void {
  const sway = Math.sin(2.2 * clock);
  posture.rise = -0.13 + 0.015 * sway;
  posture.lean = steers ? 0.08 : 0.2;
  posture.twist = steers ? 0 : 0.3;
  for (const index of SIDES) {
    const side = posture.sides[index];
    side.ahead = index === 0 ? 0.26 : -0.26;
    side.shoulder = steers ? 0.3 : 0.7 - 0.9 * index;
    side.spread = steers ? 0 : 0.7 + 0.08 * sway;
    side.elbow = steers ? 1.2 : 0.6;
  }
}
