import type { Frame, Player } from "../net/frame";
import type { Status } from "../protocol";
import { Playhead } from "./playhead";
import { Pose } from "./pose";
import { Track } from "./track";

const incoming = new Pose();

/**
 * What the frames of one revision have said. It needs no scenery, so it fills while that downloads:
 * frames are deltas, and a dropped one could leave something in the wrong place for good.
 */
export class Timeline {
  /** By instance; things that never move have none. */
  readonly tracks: (Track | undefined)[] = [];
  player: Player | undefined;
  status: Status | undefined;
  tick = 0;
  private readonly playhead = new Playhead();

  record(frame: Frame): void {
    const rewound = frame.tick < this.tick;
    if (rewound) for (const track of this.tracks) track?.restartAt(frame.tick);
    for (let index = 0; index < frame.poseCount; index++) {
      if (frame.isPiece(index)) continue;
      const instance = frame.readPose(index, incoming);
      this.tracks[instance] ??= new Track();
      this.tracks[instance].record(incoming, frame.tick, this.tick);
    }
    this.player = frame;
    this.tick = frame.tick;
  }

  /** Returns the tick to draw. After an infinite time, that is the latest. */
  advance(seconds: number): number {
    return Number.isFinite(seconds) ? this.playhead.advance(seconds, this.tick) : this.tick;
  }
}
