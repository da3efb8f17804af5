import type { Pose } from "../motion/pose";

const HEADER_BYTES = 20;
const POSE_BYTES = 40;

/** What a frame says about this socket's player. */
export interface Player {
  /** The instance to follow: the player's vehicle, or the player on foot. */
  readonly followed: number;
  /** Units a second. */
  readonly speed: number;
}

/** One binary message from the server, read in place. `docs/protocol.md` has the layout. */
export class Frame implements Player {
  readonly revision: number;
  readonly tick: number;
  readonly followed: number;
  /** Undefined in a world without daylight. */
  readonly hour: number | undefined;
  readonly speed: number;
  readonly poseCount: number;
  private readonly bytes: DataView;

  constructor(message: ArrayBuffer) {
    this.poseCount = (message.byteLength - HEADER_BYTES) / POSE_BYTES;
    if (!Number.isInteger(this.poseCount)) {
      throw new Error(`a frame cannot be ${message.byteLength} bytes long`);
    }
    this.bytes = new DataView(message);
    this.revision = this.u32(0);
    this.tick = this.u32(4);
    this.followed = this.u32(8);
    this.hour = this.f32(12) < 0 ? undefined : this.f32(12);
    this.speed = this.f32(16);
  }

  /** Whether the pose at `index` is that of a piece of debris. */
  isPiece(index: number): boolean {
    return this.bytes.getUint8(HEADER_BYTES + index * POSE_BYTES + 4) !== 0;
  }

  /** Reads the pose at `index` into `pose` and returns the instance it belongs to. */
  readPose(index: number, pose: Pose): number {
    const at = HEADER_BYTES + index * POSE_BYTES;
    pose.shown = this.bytes.getUint8(at + 7) !== 0;
    pose.position.set(this.f32(at + 8), this.f32(at + 12), this.f32(at + 16));
    pose.rotation.set(this.f32(at + 20), this.f32(at + 24), this.f32(at + 28), this.f32(at + 32));
    return this.u32(at);
  }

  private u32(offset: number): number {
    return this.bytes.getUint32(offset, true);
  }

  private f32(offset: number): number {
    return this.bytes.getFloat32(offset, true);
  }
}
