import { MathUtils } from "three/webgpu";
import type { Button } from "./buttons";

export const HELD_BUTTONS = ["primary", "secondary", "shoot"] as const;
export type HeldButton = (typeof HELD_BUTTONS)[number];

/** What is being held. The first three run from -1 to 1, and the others are 0 or 1. */
export interface Grip {
  right: number;
  ahead: number;
  /** The same as `ahead`, except on a gamepad, whose triggers work it. */
  pedal: number;
  primary: number;
  secondary: number;
  shoot: number;
}

export const LOOSE: Readonly<Grip> = {
  right: 0,
  ahead: 0,
  pedal: 0,
  primary: 0,
  secondary: 0,
  shoot: 0,
};

export function gripOn(held: ReadonlySet<Button>): Grip {
  const amount = (button: Button) => Number(held.has(button));
  const ahead = amount("forward") - amount("back");
  const right = amount("right") - amount("left");
  const [primary, secondary, shoot] = [amount("primary"), amount("secondary"), amount("shoot")];
  return { right, ahead, pedal: ahead, primary, secondary, shoot };
}

/** Several grips at once, such as a stick's and its buttons'. */
export function together(...grips: Partial<Grip>[]): Grip {
  const total = { ...LOOSE };
  for (const name of Object.keys(total) as (keyof Grip)[]) {
    const sum = grips.reduce((sum, grip) => sum + (grip[name] ?? 0), 0);
    total[name] = MathUtils.clamp(sum, -1, 1);
  }
  return total;
}

const DEAD_ZONE = 0.15;

/** A stick's tilt without its slack: nothing near the middle, then rising smoothly to 1. */
export function withoutSlack(x: number, y: number): [x: number, y: number] {
  const tilt = Math.hypot(x, y);
  if (tilt <= DEAD_ZONE) return [0, 0];
  const scale = (Math.min(tilt, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / tilt;
  return [x * scale, y * scale];
}
