import { Pose } from "../motion/pose";
import type { Piece } from "../motion/timeline";
import type { Instances } from "../render/models/instances";
import { Placement, type Shape } from "../render/placement";
import type { Effects } from "./effects";

/** No more things than this are ever in pieces at once. */
const MOST_BROKEN = 24;

const pose = new Pose();
const HIDDEN = Object.assign(new Pose(), { size: 0 });

/** Lends a placement to each flying piece, from a stock of hidden ones. */
export class Debris {
  readonly stock: Placement[] = [];
  private readonly spares = new Map<Shape, Placement[]>();
  private readonly lent = new Map<Piece, Placement>();

  constructor(private readonly wholes: readonly Placement[]) {
    for (const shape of wholes.flatMap((whole) => whole.shape.pieces)) {
      const spares = this.spares.get(shape) ?? [];
      this.spares.set(shape, spares);
      if (spares.length === MOST_BROKEN) continue;
      const spare = new Placement(shape, 1);
      spare.moveTo(HIDDEN);
      spares.push(spare);
      this.stock.push(spare);
    }
  }

  follow(
    pieces: ReadonlyMap<number, Piece>,
    tick: number,
    drawn: Instances,
    effects: Effects,
  ): void {
    for (const [piece, placement] of this.lent) {
      if (pieces.get(piece.key) === piece) continue;
      drawn.move(placement, HIDDEN);
      this.spares.get(placement.shape)?.push(placement);
      this.lent.delete(piece);
    }
    for (const piece of pieces.values()) {
      const whole = this.wholes[piece.instance];
      const shape = whole?.shape.pieces[piece.number];
      const placement = this.lent.get(piece) ?? (shape && this.spares.get(shape)?.pop());
      if (!whole || !placement) continue;
      piece.track.poseAt(tick, pose);
      pose.size *= whole.scale;
      drawn.move(placement, pose);
      if (!this.lent.has(piece)) effects.crash(pose.position);
      this.lent.set(piece, placement);
    }
  }
}
