import { MathUtils, Ray, Vector3 } from "three/webgpu";
import { ease } from "../easing";
import type { Obstacles } from "./obstacles";
import { Orbit } from "./orbit";

/** Kept between the eye and any surface; more than the near plane reaches. */
const CLEARANCE = 4;
/** Above every roof on every hill. */
const SKY = 4000;
/** A subject that jumps further than this gets a cut instead of a swoop. */
const CUT_DISTANCE = 300;
const FOLLOW_LAG_SECONDS = 0.07;
const SWING_LAG_SECONDS = 0.3;
const BACK_OFF_LAG_SECONDS = 0.35;
/** How long a driver can look around before the camera returns behind the vehicle. */
const GLANCE_SECONDS = 1.5;
const CRAWLING_SPEED = 5;

/** What the camera follows. */
export interface Subject {
  readonly focus: Vector3;
  /** From how far away it fills the picture well. */
  distance: number;
  heading: number;
  speed: number;
  kind: "vehicle" | "walker" | "turntable";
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
  private kind: Subject["kind"] | undefined;
  private distance = 0;
  /** The share of its distance that obstacles leave to the chase camera. */
  private room = 1;
  private secondsSinceTurn = Number.POSITIVE_INFINITY;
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
  }

  zoomBy(factor: number): void {
    this.orbit.zoomBy(factor);
  }

  follow(subject: Subject, elapsed: number): void {
    const cut = !this.kind || this.target.distanceTo(subject.focus) > CUT_DISTANCE;
    const seconds = cut ? Number.POSITIVE_INFINITY : elapsed;
    const boarded = subject.kind === "vehicle" && this.kind !== "vehicle";
    this.kind = subject.kind;

    this.secondsSinceTurn = boarded ? GLANCE_SECONDS : this.secondsSinceTurn + seconds;
    const moving = Math.abs(subject.speed) > CRAWLING_SPEED;
    const attentive = this.secondsSinceTurn >= GLANCE_SECONDS && (moving || cut);
    if (subject.kind === "vehicle" && attentive) {
      this.chase.turnTowards(subject.heading, ease(seconds, SWING_LAG_SECONDS));
    }

    const backOff = ease(seconds, BACK_OFF_LAG_SECONDS);
    this.target.lerp(subject.focus, ease(seconds, FOLLOW_LAG_SECONDS));
    this.distance = MathUtils.lerp(this.distance, subject.distance, backOff);
    this.orbit.advance(seconds);
    this.orbit.placeEye(this.target, this.distance, this.eye);

    if (!subject.obstacles) return;
    this.riseAbove(subject.obstacles);
    if (this.orbit === this.chase) this.stayInSight(subject.focus, subject.obstacles, backOff);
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
  private stayInSight(focus: Vector3, obstacles: Obstacles, backOff: number): void {
    const { ray, eye } = this;
    const wanted = focus.distanceTo(eye);
    ray.origin.copy(focus);
    ray.lookAt(eye);
    const clear = obstacles.toAnything(ray, wanted + CLEARANCE);
    const room = Math.max(clear - CLEARANCE, clear / 2) / wanted;
    this.room = Math.min(room, MathUtils.lerp(this.room, room, backOff));
    eye.lerpVectors(focus, eye, this.room);
    // So close that the lag would put the target behind the eye.
    if (wanted * this.room < 2 * this.target.distanceTo(focus)) this.target.copy(focus);
  }
}
