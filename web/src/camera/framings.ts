import { type Mode, modeOf } from "../input/bindings";
import type { Status } from "../protocol";

/** How the chase camera treats one kind of subject. */
export interface Framing {
  /** A multiple of the distance at which the subject fills the picture well. */
  readonly distance: number;
  /** Radians further above the horizon than the player has set it. */
  readonly tilt: number;
  /** Units from the top of the subject's model up to where the camera aims. */
  readonly lift: number;
  /** Where it swings to, in radians from straight behind. Without one, it stays as it was left. */
  readonly bearing?: number;
  readonly swingLagSeconds: number;
}

export type Situation = Mode | "indoors" | "turntable";

const PLAIN: Framing = { distance: 1, tilt: 0, lift: 0, swingLagSeconds: 0.3 };
const BEHIND: Framing = { ...PLAIN, bearing: 0 };

export const FRAMINGS: Record<Situation, Framing> = {
  // Keys follow the camera on foot, so it must not turn by itself.
  walking: { ...PLAIN, tilt: 0.04 },
  // High and wide, to see the ball, the goal and who is open.
  practice: { ...PLAIN, distance: 1.8, tilt: 0.12 },
  match: { ...PLAIN, distance: 3.3, tilt: 0.2 },
  swimming: { ...PLAIN, tilt: 0.08, lift: -3 },
  // From the front: there is often a wall behind a seat, and a face is the better view.
  sitting: { ...PLAIN, distance: 0.85, lift: -9, bearing: 2.6, swingLagSeconds: 0.45 },
  // Over the walls, whose near sides are cut away with the roof.
  indoors: { ...PLAIN, distance: 1.7, tilt: 0.62, lift: -8 },
  car: BEHIND,
  // The rider stands taller than the vehicle.
  bicycle: { ...BEHIND, lift: 7, swingLagSeconds: 0.4 },
  scooter: { ...BEHIND, distance: 1.1, lift: 7, swingLagSeconds: 0.4 },
  skateboard: { ...BEHIND, distance: 1.3, lift: 16, swingLagSeconds: 0.4 },
  boat: { ...BEHIND, distance: 0.95, lift: 5, swingLagSeconds: 0.7 },
  plane: { ...BEHIND, distance: 1.05, tilt: -0.1, lift: 4, swingLagSeconds: 0.55 },
  // From one side, to see where the ride is going.
  passenger: { ...PLAIN, tilt: 0.12, bearing: 0.5, swingLagSeconds: 1 },
  turntable: PLAIN,
};

export function situationOf(status: Status | undefined): Situation {
  if (!status) return "car";
  return status.room === null ? modeOf(status) : "indoors";
}
