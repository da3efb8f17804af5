import { MathUtils, type Vector3 } from "three/webgpu";
import { ease } from "../easing";

const LAG_SECONDS = 0.09;
/** Straight down, the camera would have no up. */
const STEEPEST = 1.5;

/** Radians above the horizon, and multiples of the distance that suits the subject. */
export interface OrbitRange {
  pitch: [least: number, initial: number, most: number];
  zoom: [nearest: number, initial: number, furthest: number];
}

/** Where a camera stands around its target. It glides to wherever it has been asked to go. */
export class Orbit {
  /** The heading that the camera has been asked to look along. It starts with X to the right. */
  yaw = -Math.PI / 2;
  private pitch: number;
  private zoom: number;
  private readonly current: { yaw: number; pitch: number; zoom: number };

  constructor(private readonly range: OrbitRange) {
    this.pitch = range.pitch[1];
    this.zoom = range.zoom[1];
    this.current = { yaw: this.yaw, pitch: this.pitch, zoom: this.zoom };
  }

  turn(yaw: number, pitch: number): void {
    const [least, , most] = this.range.pitch;
    this.yaw += yaw;
    this.pitch = MathUtils.clamp(this.pitch + pitch, least, most);
  }

  /** Turns this share of the way to `heading`, the short way round. */
  turnTowards(heading: number, share: number): void {
    const gap = MathUtils.euclideanModulo(heading - this.yaw + Math.PI, 2 * Math.PI) - Math.PI;
    this.yaw += gap * share;
  }

  zoomBy(factor: number): void {
    const [nearest, , furthest] = this.range.zoom;
    this.zoom = MathUtils.clamp(this.zoom * factor, nearest, furthest);
  }

  resetZoom(): void {
    this.zoom = this.range.zoom[1];
  }

  advance(seconds: number): void {
    const { current } = this;
    const share = ease(seconds, LAG_SECONDS);
    current.yaw = MathUtils.lerp(current.yaw, this.yaw, share);
    current.pitch = MathUtils.lerp(current.pitch, this.pitch, share);
    current.zoom = MathUtils.lerp(current.zoom, this.zoom, share);
  }

  /** `tilt` is added to its own pitch. */
  placeEye(target: Vector3, distance: number, tilt: number, eye: Vector3): void {
    const { yaw, zoom } = this.current;
    const pitch = Math.min(this.current.pitch + tilt, STEEPEST);
    const level = Math.cos(pitch);
    eye.set(-Math.cos(yaw) * level, Math.sin(pitch), -Math.sin(yaw) * level);
    eye.multiplyScalar(distance * zoom).add(target);
  }
}
