export const UNITS_PER_METRE = 10;
export const TICKS_PER_SECOND = 60;

export function kilometresPerHour(unitsPerSecond: number): number {
  return (unitsPerSecond / UNITS_PER_METRE) * 3.6;
}
