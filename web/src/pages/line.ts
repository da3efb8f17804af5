/** An SVG path that fills a square of side 100. It goes in steps, as counts do. */
export function stepPath(seconds: readonly number[], values: readonly number[]): string {
  const times = shares(seconds);
  const steps = shares(values).map((height, index) => {
    if (values[index] === values[index - 1]) return "";
    const y = percent(1 - height);
    return index === 0 ? `M0 ${y}` : `H${percent(times[index] ?? 0)}V${y}`;
  });
  return values.length > 0 ? `${steps.join("")}H100` : "";
}

/** How far each is from the least to the most, or half way if they are all the same. */
function shares(numbers: readonly number[]): number[] {
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  return numbers.map((number) => (most > least ? (number - least) / (most - least) : 0.5));
}

function percent(share: number): number {
  return +(100 * share).toFixed(2);
}
