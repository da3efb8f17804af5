import type { Pose } from "../motion/pose";
import { STANCES } from "../protocol";

const HEADER_BYTES = 20;
const POSE_BYTES = 40;
const LOST_ZONES = 15;
const BROKEN = 16;
const WITHDRAWN = 32;

const offsetOf = (pose: number) => HEADER_BYTES + pose * POSE_BYTES;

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

  /** Which piece of its instance's debris the pose at `index` is of, if it is of one. */
  pieceAt(index: number): number | undefined {
    const piece = this.u8(offsetOf(index) + 4);
    return piece === 0 ? undefined : piece - 1;
  }

  isWithdrawn(index: number): boolean {
    return (this.u8(offsetOf(index) + 6) & WITHDRAWN) !== 0;
  }

  /** Reads the pose at `index` into `pose` and returns the instance it belongs to. */
  readPose(index: number, pose: Pose): number {
    const at = offsetOf(index);
    pose.stance = STANCES[this.u8(at + 5)] ?? "still";
    pose.lostZones = this.u8(at + 6) & LOST_ZONES;
    pose.broken = (this.u8(at + 6) & BROKEN) !== 0;
    pose.size = this.u8(at + 7) / 255;
    pose.position.set(this.f32(at + 8), this.f32(at + 12), this.f32(at + 16));
    pose.rotation.set(this.f32(at + 20), this.f32(at + 24), this.f32(at + 28), this.f32(at + 32));
    pose.travelled = this.f32(at + 36);
    return this.u32(at);
  }

  private u8(offset: number): number {
    return this.bytes.getUint8(offset);
  }

  private u32(offset: number): number {
    return this.bytes.getUint32(offset, true);
  }

  private f32(offset: number): number {
    return this.bytes.getFloat32(offset, true);
  }
}
