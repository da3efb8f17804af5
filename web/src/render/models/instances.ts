import { type Frustum, Group, type Material, type Sphere } from "three/webgpu";
import type { Lens } from "../../camera/lens";
import type { Pose } from "../../motion/pose";
import { hasMovingJoints, type Moment, Skeleton } from "../../motion/skeleton";
import { isEmpty } from "../geometry";
import { cascades } from "../light/shadows";
import type { Placement, Shape } from "../placement";
import { currentTier } from "../tiers";
import { Batch } from "./batch";
import { Chunks } from "./chunks";
import { casterMaterial, liveliness, modelMaterial } from "./material";
import { writePart, writePlacement, writeSkeleton } from "./rows";
import { jointTable, partTable, placementTable, slotTable } from "./tables";

/** An object has at most 12 joints. Those without a skeleton share this many rows of zeros. */
const RESTING_ROWS = 13;
/** Joints are posed only on what looks this many times larger than the least that is drawn. */
const POSED_SIZE = 2;
/** A caster narrower than this many texels would leave only a smudge. */
const LEAST_TEXELS = 2.5;

/** A placement, and where it is in the tables. */
interface Copy {
  placement: Placement;
  row: number;
  /** One for the camera, and one for each cascade. */
  batches: Batch[];
  skeleton: Skeleton | undefined;
  firstJoint: number;
}

/** Draws placements with one call per shape in each pass, leaving out those it cannot see. */
export class Instances {
  readonly root = new Group();
  /** By shape. */
  readonly batches = new Map<Shape, Batch[]>();
  private readonly copies = new Map<Placement, Copy>();
  private readonly chunks = new Chunks<Copy>();
  /** Those that were last given anything to draw. */
  private readonly busy: Batch[] = [];

  constructor(placements: readonly Placement[]) {
    const drawn = placements.filter(({ shape }) => !isEmpty(shape.geometry));
    const firstParts = this.addShapes(drawn);
    placementTable.allocate(drawn.length);
    let jointRows = RESTING_ROWS;
    for (const [row, placement] of drawn.entries()) {
      const { shape, atRest } = placement;
      const isJointed = !atRest && !placement.flap && hasMovingJoints(shape.joints);
      const skeleton = isJointed ? new Skeleton(shape.joints, placement.scale, row) : undefined;
      const firstJoint = skeleton ? jointRows : 0;
      if (skeleton) jointRows += shape.joints.length + 1;
      const batches = this.batches.get(shape) ?? [];
      this.copies.set(placement, { placement, row, batches, skeleton, firstJoint });
      placementTable.write(row, "links", firstParts.get(shape) ?? 0, firstJoint, Number(!atRest));
      this.refresh(placement);
    }
    jointTable.allocate(jointRows);
  }

  move(placement: Placement, pose: Pose): void {
    if (placement.pose.equals(pose)) return;
    placement.moveTo(pose);
    this.refresh(placement);
  }

  cutAway(placement: Placement, sides: number): void {
    if (placement.cutaway === sides) return;
    placement.cutaway = sides;
    this.refresh(placement);
  }

  /** Chooses what each pass draws, and poses it. */
  prepare({ frustum, camera }: Lens, moment: Moment): void {
    liveliness.value = Number(!moment.still);
    for (const batch of this.busy) batch.clear();
    this.busy.length = 0;
    const { leastSize } = currentTier();
    const looksLarger = ({ center, radius }: Sphere, size: number) =>
      radius * radius > size * size * center.distanceToSquared(camera.position);

    this.gather(0, frustum, (copy) => {
      const { sphere } = copy.placement;
      if (looksLarger(sphere, POSED_SIZE * leastSize)) animate(copy, moment);
      return looksLarger(sphere, leastSize);
    });
    for (const { layer, frustum, texel } of cascades) {
      this.gather(layer, frustum, (copy) => {
        const { sphere } = copy.placement;
        // What is close behind the camera throws its shadow into the picture.
        if (looksLarger(sphere, 10 * leastSize)) animate(copy, moment);
        return sphere.radius > LEAST_TEXELS * texel && looksLarger(sphere, POSED_SIZE * leastSize);
      });
    }
  }

  dispose(): void {
    for (const { mesh } of [...this.batches.values()].flat()) {
      mesh.dispose();
      mesh.geometry.dispose();
    }
  }

  private refresh(placement: Placement): void {
    const copy = this.copies.get(placement);
    if (!copy) return;
    writePlacement(copy.row, placement);
    if (placement.pose.shown) this.chunks.file(copy, placement.sphere);
  }

  private gather(pass: number, frustum: Frustum, admit: (copy: Copy) => boolean): void {
    for (const { bounds, items } of this.chunks.all) {
      if (!frustum.intersectsSphere(bounds)) continue;
      for (const copy of items) {
        const { pose, sphere } = copy.placement;
        if (!pose.shown || !frustum.intersectsSphere(sphere) || !admit(copy)) continue;
        const batch = copy.batches[pass] as Batch;
        if (!batch.mesh.visible) this.busy.push(batch);
        batch.add(copy.row);
      }
    }
  }

  /** Makes each shape's batches, and returns the row of its first part. */
  private addShapes(placements: readonly Placement[]): Map<Shape, number> {
    const counts = new Map<Shape, number>();
    for (const { shape } of placements) counts.set(shape, (counts.get(shape) ?? 0) + 1);
    partTable.allocate([...counts.keys()].reduce((sum, { parts }) => sum + parts.length, 0));
    slotTable.allocate((1 + cascades.length) * placements.length);

    const firstParts = new Map<Shape, number>();
    let [partRows, slots] = [0, 0];
    for (const [shape, count] of counts) {
      firstParts.set(shape, partRows);
      for (const part of shape.parts) writePart(partRows++, part);
      const batch = (layer: number, material: Material) => {
        const made = new Batch(shape.geometry, material, slots, count);
        slots += count;
        made.mesh.layers.set(layer);
        made.mesh.castShadow = layer > 0;
        this.root.add(made.mesh);
        return made;
      };
      const casters = cascades.map(({ layer }) => batch(layer, casterMaterial));
      this.batches.set(shape, [batch(0, modelMaterial), ...casters]);
    }
    return firstParts;
  }
}

function animate({ placement, row, skeleton, firstJoint }: Copy, moment: Moment): void {
  if (skeleton?.follow(placement.pose, moment)) writeSkeleton(firstJoint, skeleton);
  const { flap, shape } = placement;
  if (!flap) return;
  const beat = moment.still ? 0 : Math.sin(moment.clock * flap.rate + row);
  // A parabola, whose chord to the wing's tip rises at the angle.
  writePlacement(row, placement, Math.tan(beat * flap.angle) / (shape.size.z / 2));
}
