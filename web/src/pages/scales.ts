const ROUND_STEPS = [10, 12, 16, 20, 30, 40, 50, 60, 80, 100];

/** The top of an axis that holds a count: round, and with a whole number half way up. */
export function ceilingOver(most: number): number {
  if (most <= 10) return 2 * Math.max(Math.ceil(most / 2), 1);
  const power = 10 ** Math.floor(Math.log10(most) - 1);
  return power * (ROUND_STEPS.find((step) => step * power >= most) ?? 100);
}

/** An SVG path across a square of side 100. It goes in steps, as counts do. */
export function stepPath(seconds: readonly number[], values: readonly number[], top: number) {
  const start = seconds[0] ?? 0;
  const span = (seconds.at(-1) ?? 0) - start || 1;
  const percent = (share: number) => +(100 * share).toFixed(2);
  const steps = values.map((value, index) => {
    if (value === values[index - 1]) return "";
    const [x, y] = [percent(((seconds[index] ?? 0) - start) / span), percent(1 - value / top)];
    return index === 0 ? `M0 ${y}` : `H${x}V${y}`;
  });
  return values.length > 0 ? `${steps.join("")}H100` : "";
}
