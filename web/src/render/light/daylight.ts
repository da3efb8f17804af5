import { Color, MathUtils, Vector3 } from "three/webgpu";
import { sharedColor, sharedFloat, sharedVector } from "../uniforms";

/** The hour of a world without `daylight`, and of a turntable. */
export const FIXED_HOUR = 13 + 1 / 3;

const NOON = new Vector3(0, 0.74, 0.58).normalize();
/** The height of the sun at which the moon takes over. Neither gives any light then. */
const HANDOVER = -0.07;
/** Light from any lower would stretch shadows across the world. */
const LOWEST_LIGHT = 0.2;

const TINTS = ["zenith", "horizon", "glow", "cloud", "direct", "above", "below"] as const;
type Palette = Record<(typeof TINTS)[number], Color>;

const tint = (hex: string, strength = 1) => new Color(hex).multiplyScalar(strength);

const NIGHT: Palette = {
  zenith: tint("#0d1838"),
  horizon: tint("#2c4070"),
  glow: tint("#2c4070"),
  cloud: tint("#414f7c"),
  direct: tint("#9dbcff", 0.42),
  above: tint("#7c9ae0", 0.4),
  below: tint("#5c6498", 0.3),
};

const TWILIGHT: Palette = {
  zenith: tint("#27356f"),
  horizon: tint("#8f76a4"),
  glow: tint("#ff8a55"),
  cloud: tint("#d67f8c"),
  direct: tint("#000000"),
  above: tint("#a099e0", 0.62),
  below: tint("#9a7488", 0.5),
};

const SUNSET: Palette = {
  zenith: tint("#4767b0"),
  horizon: tint("#e3a9a2"),
  glow: tint("#ffa850", 1.3),
  cloud: tint("#ffb48c", 1.1),
  direct: tint("#ffa860", 2.1),
  above: tint("#aab0e4", 0.85),
  below: tint("#c09080", 0.55),
};

const GOLDEN: Palette = {
  zenith: tint("#4c8ad6"),
  horizon: tint("#ecdcc6"),
  glow: tint("#ffdc9c", 1.2),
  cloud: tint("#ffeed6", 1.1),
  direct: tint("#ffd49a", 1.7),
  above: tint("#b6c8f4", 0.76),
  below: tint("#cdb090", 0.6),
};

const DAY: Palette = {
  zenith: tint("#3c8ae6"),
  horizon: tint("#c8e3f5"),
  glow: tint("#f0f3ee"),
  cloud: tint("#ffffff", 1.15),
  direct: tint("#fff0d2", 1.2),
  above: tint("#bcd4ff", 0.72),
  below: tint("#d6c4a0", 0.62),
};

/** By the height of the sun, from -1 to 1. */
const PALETTES: [height: number, Palette][] = [
  [-0.28, NIGHT],
  [HANDOVER, TWILIGHT],
  [0.07, SUNSET],
  [0.3, GOLDEN],
  [0.62, DAY],
];

/** The light of the hour, as every shader sees it. */
export const daylight = {
  zenith: sharedColor(),
  horizon: sharedColor(),
  /** The horizon beneath the sun. */
  glow: sharedColor(),
  cloud: sharedColor(),
  /** From the sun or the moon. */
  direct: sharedColor(),
  /** From the sky, and back from the ground. */
  above: sharedColor(),
  below: sharedColor(),
  towardsSun: sharedVector(),
  /** Where the direct light comes from. */
  towardsLight: sharedVector(),
  /** 0 by day and 1 by night. */
  night: sharedFloat(),
};

export function setHour(hour: number): void {
  const sinceSunrise = MathUtils.degToRad(15 * (hour - 6));
  const height = Math.sin(sinceSunrise);
  const sun = daylight.towardsSun.value.copy(NOON).multiplyScalar(height);
  sun.x = Math.cos(sinceSunrise);
  const light = daylight.towardsLight.value.copy(sun).multiplyScalar(height < HANDOVER ? -1 : 1);
  light.setY(Math.hypot(light.y, LOWEST_LIGHT)).normalize();
  daylight.night.value = 1 - MathUtils.smoothstep(height, -0.2, 0.12);

  const reached = PALETTES.findLastIndex(([at]) => at <= height);
  const [low, from] = PALETTES[reached] ?? [-1, NIGHT];
  const [high, to] = PALETTES[reached + 1] ?? [1, DAY];
  const share = MathUtils.smoothstep(height, low, high);
  for (const name of TINTS) daylight[name].value.lerpColors(from[name], to[name], share);
}
