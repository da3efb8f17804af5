import type { Object3D, Ray, Vector3, WebGPURenderer } from "three/webgpu";
import type { Lens } from "../camera/lens";
import type { Shot, Subject } from "../camera/rig";
import type { Moment } from "../motion/skeleton";

/** One revision of the scenery, set up to be looked at: a world or a turntable. */
export interface Show {
  readonly root: Object3D;
  /** What is drawn into the shadow maps. */
  readonly casters: Object3D;
  /** Of the day, from 0 to 24. */
  readonly hour: number;
  /** Seconds of play so far. They do not pass while the world stands still. */
  readonly time: number;
  /** Moves everything on, and returns what to follow if that is known yet. */
  advance(seconds: number): Subject | undefined;
  /** Readies what the lens and the shadows can see. */
  prepare(view: View): void;
  /** Where a ray meets the ground, if it does within `reach`. */
  groundAlong?(ray: Ray, reach: number): Vector3 | undefined;
  dispose(): void;
}

/** The picture that is about to be drawn. */
export interface View {
  shot: Shot;
  lens: Lens;
  renderer: WebGPURenderer;
  moment: Moment;
}
