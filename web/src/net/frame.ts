import type { Pose } from "../motion/pose";

const HEADER_BYTES = 20;
const POSE_BYTES = 36;
const DRIVING = 1;
const CAN_BOARD = 2;

/** What a frame says about this socket's player. */
export interface Player {
  /** The instance to follow: the player's vehicle, or the player on foot. */
  readonly followed: number;
  readonly driving: boolean;
  readonly canBoard: boolean;
  /** Units a second. */
  readonly speed: number;
}

/** One binary message from the server, read in place. `docs/protocol.md` has the layout. */
export class Frame implements Player {
  readonly revision: number;
  readonly tick: number;
  readonly followed: number;
  readonly driving: boolean;
  readonly canBoard: boolean;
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
    this.driving = (this.u32(12) & DRIVING) !== 0;
    this.canBoard = (this.u32(12) & CAN_BOARD) !== 0;
    this.speed = this.f32(16);
  }

  /** Reads the pose at `index` into `pose` and returns the instance it belongs to. */
  readPose(index: number, pose: Pose): number {
    const at = HEADER_BYTES + index * POSE_BYTES;
    pose.shown = this.u32(at + 4) !== 0;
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
