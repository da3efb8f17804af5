import { Group } from "three/webgpu";
import type { Lens } from "../../camera/lens";
import type { Pose } from "../../motion/pose";
import { hasMovingJoints, type Moment, Skeleton } from "../../motion/skeleton";
import { isEmpty } from "../geometry";
import { cascades } from "../light/shadows";
import type { Placement, Shape } from "../placement";
import { currentTier } from "../tiers";
import { Batch } from "./batch";
import { Bounds } from "./bounds";
import { Catalogue, type Range } from "./catalogue";
import { casterMaterial, liveliness, modelMaterial } from "./material";
import { writePart, writePlacement, writeSkeleton } from "./rows";
import { jointTable, partTable, placementTable, slotTable } from "./tables";

/** An object has at most 12 joints. Those without a skeleton share this many rows of zeros. */
const RESTING_ROWS = 13;
/** Joints are posed only on what looks this many times larger than the least that is drawn. */
const POSED_SIZE = 2;
/** What is close behind the camera throws its shadow into the picture, so it is posed too. */
const POSED_CASTER_SIZE = 10;
/** A caster narrower than this many texels would leave only a smudge. */
const LEAST_TEXELS = 2.5;

/** A placement, and where it is in the tables. */
interface Copy {
  placement: Placement;
  row: number;
  range: Range;
  isAnimated: boolean;
  skeleton: Skeleton | undefined;
  firstJoint: number;
}

/** Draws placements with one call per shape in each pass, leaving out those it cannot see. */
export class Instances {
  readonly root = new Group();
  readonly casters = new Group();
  /** One for the camera, and one for each cascade. */
  readonly batches: [Batch, ...Batch[]];
  /** By row. The copies of a shape are next to each other. */
  private readonly copies: Copy[] = [];
  private readonly byPlacement = new Map<Placement, Copy>();
  private readonly bounds: Bounds;
  private readonly catalogue: Catalogue;

  constructor(placements: readonly Placement[]) {
    const drawn = placements.filter(({ shape }) => !isEmpty(shape.geometry));
    const byShape = new Map<Shape, Placement[]>(drawn.map(({ shape }) => [shape, []]));
    for (const placement of drawn) byShape.get(placement.shape)?.push(placement);
    this.catalogue = new Catalogue(new Map([...byShape].map(([it, { length }]) => [it, length])));
    this.bounds = new Bounds(drawn.length);
    this.fillTables(byShape, drawn.length);

    const { geometry } = this.catalogue;
    const seen = new Batch(geometry, modelMaterial, 0);
    const casting = cascades.map(({ layer }) => new Batch(geometry, casterMaterial, layer));
    this.batches = [seen, ...casting];
    this.root.add(seen.mesh);
    this.casters.add(...casting.map(({ mesh }) => mesh));
    this.root.visible = this.casters.visible = drawn.length > 0;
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
    const { bounds, batches, copies } = this;
    const { leastSize } = currentTier();
    const gather = (batch: Batch, rows: Int32Array, drawnSize: number, posedSize: number) => {
      batch.clear();
      for (let at = 0; at < rows.length; at++) {
        const row = rows[at] as number;
        if (!bounds.looksLarger(row, camera.position, drawnSize * leastSize)) continue;
        const copy = copies[row] as Copy;
        batch.add(copy.range, row);
        if (copy.isAnimated && bounds.looksLarger(row, camera.position, posedSize * leastSize)) {
          animate(copy, moment);
        }
      }
    };
    gather(batches[0], bounds.within(frustum, 0), 1, POSED_SIZE);
    for (const { layer, frustum, texel } of cascades) {
      const rows = bounds.within(frustum, LEAST_TEXELS * texel);
      gather(batches[layer] as Batch, rows, POSED_SIZE, POSED_CASTER_SIZE);
    }
  }

  dispose(): void {
    for (const { mesh } of this.batches) mesh.dispose();
    this.catalogue.geometry.dispose();
  }

  private refresh(placement: Placement): void {
    const copy = this.byPlacement.get(placement);
    if (!copy) return;
    writePlacement(copy.row, placement);
    this.bounds.set(copy.row, placement.pose.shown ? placement.sphere : undefined);
  }

  private fillTables(byShape: ReadonlyMap<Shape, Placement[]>, rows: number): void {
    partTable.allocate([...byShape.keys()].reduce((sum, { parts }) => sum + parts.length, 0));
    placementTable.allocate(rows);
    slotTable.allocate(rows);
    let [partRows, jointRows] = [0, RESTING_ROWS];
    for (const [shape, range] of this.catalogue.ranges) {
      const firstPart = partRows;
      for (const part of shape.parts) writePart(partRows++, part);
      for (const placement of byShape.get(shape) ?? []) {
        const [row, { atRest, flap, scale }] = [this.copies.length, placement];
        const isJointed = !atRest && !flap && hasMovingJoints(shape.joints);
        const skeleton = isJointed ? new Skeleton(shape.joints, scale, row) : undefined;
        const firstJoint = skeleton ? jointRows : 0;
        if (skeleton) jointRows += shape.joints.length + 1;
        const isAnimated = isJointed || flap !== null;
        const copy = { placement, row, range, isAnimated, skeleton, firstJoint };
        this.copies.push(copy);
        this.byPlacement.set(placement, copy);
        placementTable.write(row, "links", firstPart, firstJoint, Number(!atRest));
        this.refresh(placement);
      }
    }
    jointTable.allocate(jointRows);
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
