import type { Frame, Player } from "../net/frame";
import type { Status } from "../protocol";
import { Playhead } from "./playhead";
import { Pose } from "./pose";
import { Track } from "./track";

/** More than any object breaks into. */
const MOST_PIECES = 256;

const incoming = new Pose();

/** One piece of an instance's debris. */
export interface Piece {
  readonly key: number;
  readonly instance: number;
  readonly number: number;
  readonly track: Track;
}

/**
 * What the frames of one revision have said. It needs no scenery, so it fills while that downloads:
 * frames are deltas, and a dropped one could leave something in the wrong place for good.
 */
export class Timeline {
  /** By instance; what is as the scenery places it has none. */
  readonly tracks: (Track | undefined)[] = [];
  /** By key. */
  readonly pieces = new Map<number, Piece>();
  player: Player | undefined;
  status: Status | undefined;
  /** Nothing in a world without daylight. */
  hour: number | undefined;
  tick = 0;
  private readonly playhead = new Playhead();

  record(frame: Frame): void {
    if (frame.tick < this.tick) {
      for (const track of this.tracks) track?.restartAt(frame.tick);
    }
    for (let index = 0; index < frame.poseCount; index++) {
      const instance = frame.readPose(index, incoming);
      const [piece, withdrawn] = [frame.pieceAt(index), frame.isWithdrawn(index)];
      const track =
        piece === undefined
          ? this.trackOf(instance, withdrawn)
          : this.trackOfPiece(instance, piece, withdrawn);
      track?.record(incoming, frame.tick, this.tick);
    }
    this.player = frame;
    this.hour = frame.hour;
    this.tick = frame.tick;
  }

  /** Returns the tick to draw. After an infinite time, that is the latest. */
  advance(seconds: number): number {
    return Number.isFinite(seconds) ? this.playhead.advance(seconds, this.tick) : this.tick;
  }

  private trackOf(instance: number, withdrawn: boolean): Track | undefined {
    this.tracks[instance] = withdrawn ? undefined : (this.tracks[instance] ?? new Track());
    return this.tracks[instance];
  }

  private trackOfPiece(instance: number, number: number, withdrawn: boolean): Track | undefined {
    const key = instance * MOST_PIECES + number;
    if (withdrawn) this.pieces.delete(key);
    else if (!this.pieces.has(key)) {
      this.pieces.set(key, { key, instance, number, track: new Track() });
    }
    return this.pieces.get(key)?.track;
  }
}
