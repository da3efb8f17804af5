import type { Frustum, Object3D } from "three/webgpu";
import type { Lens } from "../camera/lens";
import type { Subject } from "../camera/rig";

/** One revision of the scenery, set up to be looked at: a world or a turntable. */
export interface Show {
  readonly root: Object3D;
  /** Moves everything on, and returns what to follow if that is known yet. */
  advance(seconds: number): Subject | undefined;
  /** Readies what this lens and the sun can see. */
  prepare(lens: Lens, sun: Frustum): void;
  dispose(): void;
}
