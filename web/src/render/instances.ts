import { type BufferGeometry, type Frustum, Group, InstancedMesh } from "three/webgpu";
import { isEmpty } from "./geometry";
import { solidMaterial } from "./materials";
import type { Placement, Shape } from "./placement";
import { SHADOW_LAYER } from "./sun";

/** Draws placements with one call per shape in each pass, leaving out those it cannot see. */
export class Instances {
  readonly root = new Group();
  private readonly shapes: Shape[] = [];
  private readonly seen: Batch[] = [];
  private readonly casting: Batch[] = [];

  constructor(placements: readonly Placement[]) {
    const byShape = new Map<Shape, Placement[]>();
    for (const placement of placements) {
      const copies = byShape.get(placement.shape) ?? [];
      copies.push(placement);
      byShape.set(placement.shape, copies);
    }
    for (const [shape, copies] of byShape) {
      if (isEmpty(shape.geometry)) continue;
      const seen = new Batch(shape.geometry, copies);
      seen.mesh.receiveShadow = true;
      const casting = new Batch(shape.geometry, copies);
      casting.mesh.castShadow = true;
      casting.mesh.layers.set(SHADOW_LAYER);
      this.shapes.push(shape);
      this.seen.push(seen);
      this.casting.push(casting);
      this.root.add(seen.mesh, casting.mesh);
    }
  }

  cull(view: Frustum, sun: Frustum): void {
    for (const batch of this.seen) batch.keepWithin(view);
    for (const batch of this.casting) batch.keepWithin(sun);
  }

  dispose(): void {
    for (const { mesh } of [...this.seen, ...this.casting]) mesh.dispose();
    for (const { geometry } of this.shapes) geometry.dispose();
  }
}

/** The copies of one shape that one pass draws. It uploads matrices only when they change. */
class Batch {
  readonly mesh: InstancedMesh;
  /** For each slot of the mesh, which placement it holds and at which version. */
  private readonly occupants: (Placement | undefined)[];
  private readonly versions: Uint32Array;

  constructor(
    geometry: BufferGeometry,
    private readonly placements: readonly Placement[],
  ) {
    this.mesh = new InstancedMesh(geometry, solidMaterial, placements.length);
    this.mesh.frustumCulled = false;
    this.mesh.matrixAutoUpdate = false;
    this.occupants = placements.map(() => undefined);
    this.versions = new Uint32Array(placements.length);
  }

  keepWithin(frustum: Frustum): void {
    let slot = 0;
    for (const placement of this.placements) {
      if (!placement.pose.shown || !frustum.intersectsSphere(placement.sphere)) continue;
      if (this.occupants[slot] !== placement || this.versions[slot] !== placement.version) {
        this.occupants[slot] = placement;
        this.versions[slot] = placement.version;
        this.mesh.setMatrixAt(slot, placement.matrix);
        this.mesh.instanceMatrix.needsUpdate = true;
      }
      slot++;
    }
    this.mesh.count = slot;
    this.mesh.visible = slot > 0;
  }
}
