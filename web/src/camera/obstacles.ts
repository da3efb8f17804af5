import { type BufferGeometry, Matrix4, Ray } from "three/webgpu";
import type { Placement } from "../render/placement";
import { raycast } from "../render/raycast";

/** Smaller things, such as people, cars and lamp posts, would only make the camera twitch. */
const LEAST_HEIGHT = 22;
const LEAST_LENGTH = 30;

const local = new Ray();
const toLocal = new Matrix4();

/** What the camera keeps out of. It tests triangles, not boxes, so it can follow you indoors. */
export class Obstacles {
  /** What the camera is following, which is never in its own way. */
  ignored: Placement | undefined;
  private readonly buildings: Placement[];

  constructor(
    private readonly ground: BufferGeometry,
    placements: readonly Placement[],
  ) {
    this.buildings = placements.filter(
      ({ shape: { size }, scale }) =>
        size.y * scale >= LEAST_HEIGHT && Math.max(size.x, size.z) * scale >= LEAST_LENGTH,
    );
  }

  /** How far the ray travels before it meets the ground, up to `reach`. */
  toGround(ray: Ray, reach: number): number {
    return this.cast(this.ground, ray, reach);
  }

  /** How far the ray travels before it meets the ground or a building, up to `reach`. */
  toAnything(ray: Ray, reach: number): number {
    let nearest = this.toGround(ray, reach);
    for (const building of this.buildings) {
      const { pose, sphere, matrix, scale, shape } = building;
      if (building === this.ignored || !pose.shown || !ray.intersectsSphere(sphere)) continue;
      if (sphere.distanceToPoint(ray.origin) > nearest) continue;
      local.copy(ray).applyMatrix4(toLocal.copy(matrix).invert());
      nearest = this.cast(shape.geometry, local, nearest / scale) * scale;
    }
    return nearest;
  }

  private cast(geometry: BufferGeometry, ray: Ray, reach: number): number {
    return raycast(geometry, ray, reach)?.distance ?? reach;
  }
}
