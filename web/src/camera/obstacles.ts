import { type BufferGeometry, Matrix4, Ray, Vector3 } from "three/webgpu";
import type { Placement } from "../render/placement";
import { raycast } from "../render/raycast";

/** Smaller things, such as people, cars and lamp posts, would only make the camera twitch. */
const LEAST_HEIGHT = 22;
const LEAST_LENGTH = 30;
/** Buildings are shortlisted this far beyond a ray, for this many casts. */
const SHORTLIST_MARGIN = 400;
const SHORTLIST_CASTS = 30;

const local = new Ray();
const toLocal = new Matrix4();

/** What the camera keeps out of. It tests triangles, not boxes, so it can follow you indoors. */
export class Obstacles {
  /** What the camera is following, which is never in its own way. */
  ignored: Placement | undefined;
  private readonly buildings: Placement[];
  private shortlist = { buildings: [] as Placement[], centre: new Vector3(), radius: 0, casts: 0 };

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
    for (const building of this.buildingsAround(ray.origin, reach)) {
      const { pose, sphere, matrix, scale, shape } = building;
      if (building === this.ignored || !pose.shown || !ray.intersectsSphere(sphere)) continue;
      if (sphere.distanceToPoint(ray.origin) > nearest) continue;
      local.copy(ray).applyMatrix4(toLocal.copy(matrix).invert());
      nearest = this.cast(shape.geometry, local, nearest / scale) * scale;
    }
    return nearest;
  }

  private buildingsAround(point: Vector3, reach: number): Placement[] {
    const { centre, radius, casts } = this.shortlist;
    if (casts >= SHORTLIST_CASTS || point.distanceTo(centre) + reach > radius) {
      const wider = reach + SHORTLIST_MARGIN;
      const buildings = this.buildings.filter(
        ({ sphere }) => sphere.distanceToPoint(point) < wider,
      );
      const radius = reach + SHORTLIST_MARGIN / 2;
      this.shortlist = { buildings, centre: point.clone(), radius, casts: 0 };
    }
    this.shortlist.casts++;
    return this.shortlist.buildings;
  }

  private cast(geometry: BufferGeometry, ray: Ray, reach: number): number {
    return raycast(geometry, ray, reach)?.distance ?? reach;
  }
}
