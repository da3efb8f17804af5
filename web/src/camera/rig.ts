import { MathUtils, Ray, Vector3 } from "three/webgpu";
import { ease } from "../easing";
import { settings } from "../settings";
import { FRAMINGS, type Framing, type Situation } from "./framings";
import type { Obstacles } from "./obstacles";
import { Orbit } from "./orbit";

/** Kept between the eye and any surface; more than the near plane reaches. */
const CLEARANCE = 4;
/** Above every roof on every hill. */
const SKY = 4000;
/** A subject that jumps further than this gets a cut instead of a swoop. */
const CUT_DISTANCE = 300;
const FOLLOW_LAG_SECONDS = 0.07;
const BACK_OFF_LAG_SECONDS = 0.35;
/** How long a driver can look around before the camera returns behind the vehicle. */
const GLANCE_SECONDS = 1.5;
/** How long the camera has to come round to a new subject that is standing still. */
const SETTLE_SECONDS = 2;
const CRAWLING_SPEED = 5;
/** The camera drops back by its own distance again at this speed, which gives a boost its kick. */
const DOUBLING_SPEED = 1800;
/** It dips by this many radians for each unit a second that a plane climbs, to show the way ahead. */
const TILT_PER_CLIMB = 0.003;
const STEEPEST_CLIMB = 80;

/** What the camera follows. */
export interface Subject {
  readonly focus: Vector3;
  /** From how far away it fills the picture well. */
  distance: number;
  heading: number;
  speed: number;
  kind: Situation;
  obstacles?: Obstacles;
}

export interface Shot {
  readonly eye: Vector3;
  readonly target: Vector3;
}

/** Decides where the camera is: behind the player, overhead, or before the turntable. */
export class Rig implements Shot {
  readonly eye = new Vector3(0, 100, 100);
  readonly target = new Vector3();
  private readonly chase = new Orbit({ pitch: [0.03, 0.27, 1.35], zoom: [0.35, 1, 6] });
  private readonly overhead = new Orbit({ pitch: [0.6, 1.02, 1.5], zoom: [1.5, 5.5, 40] });
  private readonly showcase = new Orbit({ pitch: [0.05, 0.66, 1.45], zoom: [0.15, 1, 2] });
  private playing = this.chase;
  private kind: Situation | undefined;
  private readonly aim = new Vector3();
  private distance = 0;
  private tilt = 0;
  private lift = 0;
  /** The share of its distance that obstacles leave to the chase camera. */
  private room = 1;
  private secondsSinceTurn = Number.POSITIVE_INFINITY;
  private secondsToSettle = 0;
  private readonly ray = new Ray();

  /** The heading that is "forward" on the screen once the camera has settled. */
  get yaw(): number {
    return this.orbit.yaw;
  }

  switchView(): void {
    this.playing = this.playing === this.chase ? this.overhead : this.chase;
  }

  turn(yaw: number, pitch: number): void {
    this.orbit.turn(yaw, pitch);
    this.secondsSinceTurn = 0;
    this.secondsToSettle = 0;
  }

  zoomBy(factor: number): void {
    this.orbit.zoomBy(factor);
  }

  resetZoom(): void {
    this.orbit.resetZoom();
  }

  follow(subject: Subject, elapsed: number): void {
    const cut = !this.kind || this.target.distanceTo(subject.focus) > CUT_DISTANCE;
    const seconds = cut ? Number.POSITIVE_INFINITY : elapsed;
    if (cut || subject.kind !== this.kind) this.secondsToSettle = SETTLE_SECONDS;
    this.kind = subject.kind;
    const framing = FRAMINGS[subject.kind];
    const backOff = ease(seconds, BACK_OFF_LAG_SECONDS);

    this.swing(subject, framing, seconds);
    this.frame(subject, framing, seconds, backOff);
    this.target.lerp(this.aim, ease(seconds, FOLLOW_LAG_SECONDS));
    this.orbit.advance(seconds);
    const isChasing = this.orbit === this.chase;
    this.orbit.placeEye(this.target, this.distance, isChasing ? this.tilt : 0, this.eye);

    if (!subject.obstacles) return;
    this.riseAbove(subject.obstacles);
    if (isChasing && subject.kind !== "indoors") this.stayInSight(subject.obstacles, backOff);
    else if (isChasing) this.keepRoom(1, backOff);
  }

  /** Comes round to the framing's bearing, unless the player has just looked elsewhere. */
  private swing(subject: Subject, { bearing, swingLagSeconds }: Framing, seconds: number): void {
    this.secondsSinceTurn += seconds;
    const isUnderWay =
      Math.abs(subject.speed) > CRAWLING_SPEED && this.secondsSinceTurn >= GLANCE_SECONDS;
    if (bearing !== undefined && (isUnderWay || this.secondsToSettle > 0)) {
      this.chase.turnTowards(subject.heading + bearing, ease(seconds, swingLagSeconds));
    }
    this.secondsToSettle -= seconds;
  }

  /** Eases towards the framing, so that getting in or going indoors is one smooth move. */
  private frame(subject: Subject, framing: Framing, seconds: number, share: number): void {
    const rise = subject.focus.y + this.lift - this.aim.y;
    const climb = subject.kind === "plane" && seconds > 0 ? rise / seconds : 0;
    const dip = TILT_PER_CLIMB * MathUtils.clamp(climb, -STEEPEST_CLIMB, STEEPEST_CLIMB);
    const rush = settings.reducedMotion.value ? 0 : Math.abs(subject.speed) / DOUBLING_SPEED;
    const distance = subject.distance * framing.distance * (1 + rush);
    this.distance = MathUtils.lerp(this.distance, distance, share);
    this.tilt = MathUtils.lerp(this.tilt, framing.tilt - dip, share);
    this.lift = MathUtils.lerp(this.lift, framing.lift, share);
    this.aim.copy(subject.focus).y += this.lift;
  }

  private get orbit(): Orbit {
    return this.kind === "turntable" ? this.showcase : this.playing;
  }

  /** The chase camera climbs hills; the overhead one climbs roofs too. */
  private riseAbove(obstacles: Obstacles): void {
    const { ray, eye } = this;
    ray.origin.copy(eye).setY(eye.y + SKY);
    ray.direction.set(0, -1, 0);
    const reach = SKY + CLEARANCE;
    const drop =
      this.orbit === this.chase ? obstacles.toGround(ray, reach) : obstacles.toAnything(ray, reach);
    eye.y += reach - drop;
  }

  /**
   * Comes in front of whatever hides the subject at once, and backs off again slowly. It measures from
   * the subject itself, since the lagging target may be cutting through a corner.
   */
  private stayInSight(obstacles: Obstacles, backOff: number): void {
    const { ray, eye, aim } = this;
    const wanted = aim.distanceTo(eye);
    ray.origin.copy(aim);
    ray.lookAt(eye);
    const clear = obstacles.toAnything(ray, wanted + CLEARANCE);
    this.keepRoom(Math.max(clear - CLEARANCE, clear / 2) / wanted, backOff);
  }

  private keepRoom(room: number, backOff: number): void {
    const { eye, aim, target } = this;
    this.room = Math.min(room, MathUtils.lerp(this.room, room, backOff));
    eye.lerp(aim, 1 - this.room);
    // So close that the lag would put the target behind the eye.
    if (eye.distanceTo(aim) < 2 * target.distanceTo(aim)) target.copy(aim);
  }
}
