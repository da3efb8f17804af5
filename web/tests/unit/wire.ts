import { Frame } from "../../src/net/frame";

export interface WirePose {
  instance: number;
  position: [number, number, number];
  rotation?: [number, number, number, number];
  hidden?: boolean;
  /** The bytes of these names in a pose. */
  piece?: number;
  flags?: number;
}

/** A frame as the server would write it. */
export function frame(
  tick: number,
  poses: WirePose[],
  { revision = 1, followed = 0, hour = -1, speed = 0 } = {},
): Frame {
  const u32 = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);
  const f32 = (...values: number[]) => new Uint8Array(Float32Array.from(values).buffer);
  const bytes = Buffer.concat([
    u32(revision, tick, followed),
    f32(hour, speed),
    ...poses.flatMap(
      ({ instance, hidden, piece = 0, flags = 0, position, rotation = [0, 0, 0, 1] }) => [
        u32(instance),
        Uint8Array.of(piece, 0, flags, hidden ? 0 : 255),
        f32(...position, ...rotation, 0),
      ],
    ),
  ]);
  return new Frame(Uint8Array.from(bytes).buffer);
}
