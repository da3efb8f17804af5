import type { Pages, Wallet } from "../protocol";

const AT_COUNTERS = ["shop", "work", "business"] as const;

/** The market that the player is at, and the first page that has something of it. */
export function counterAtHand(
  wallet: Wallet | null,
): { page: keyof Pages; title: string } | undefined {
  for (const page of AT_COUNTERS) {
    const section = wallet?.pages[page].find(({ is_near }) => is_near);
    if (section) return { page, title: section.title };
  }
  return undefined;
}
