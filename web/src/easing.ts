/** The share of a gap to close after `seconds`, so that motion is the same at any frame rate. */
export function ease(seconds: number, lagSeconds: number): number {
  return 1 - Math.exp(-seconds / lagSeconds);
}
