import { type Quality, settings } from "../settings";

/** What a quality setting buys. Lengths are in units. */
export interface Tier {
  /** Denser screens than this are drawn coarser. */
  pixelRatio: number;
  /** Of each pixel. With none, edges are smoothed afterwards. */
  samples: number;
  /** Along each side of each cascade. */
  shadowTexels: number;
  /** From the middle of the wider cascade to its rim. */
  shadowReach: number;
  occlusionSamples: number;
  bloom: boolean;
  /** From the middle of the tufts of grass to the last of them. */
  grassReach: number;
  /** Anything whose radius is a smaller share of its distance than this is left out. */
  leastSize: number;
}

const TIERS: Record<Quality, Tier> = {
  low: {
    pixelRatio: 1,
    samples: 0,
    shadowTexels: 1024,
    shadowReach: 800,
    occlusionSamples: 0,
    bloom: false,
    grassReach: 0,
    leastSize: 1 / 120,
  },
  medium: {
    pixelRatio: 1.5,
    samples: 4,
    shadowTexels: 2048,
    shadowReach: 1300,
    occlusionSamples: 10,
    bloom: false,
    grassReach: 190,
    leastSize: 1 / 250,
  },
  high: {
    pixelRatio: 2,
    samples: 4,
    shadowTexels: 4096,
    shadowReach: 2000,
    occlusionSamples: 24,
    bloom: true,
    grassReach: 300,
    leastSize: 1 / 500,
  },
};

export function currentTier(): Tier {
  return TIERS[settings.quality.value];
}
