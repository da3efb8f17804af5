import type { Wallet } from "../protocol";
import { element, fill, flash, show, write } from "./dom";
import { changeText, countText } from "./format";

const FULL = 100;

/** Credits, satiety and the bag, with what has just been earned or spent. */
export function showPurse(wallet: Wallet | null, before: Wallet | null | undefined): void {
  show(element("purse"), wallet !== null);
  if (!wallet) return;
  write(element("credits"), countText(wallet.credits));
  write(element("load"), `${wallet.load}/${wallet.capacity}`);
  write(element("satiety"), String(wallet.satiety));
  fill(element("satiety-bar"), wallet.satiety / FULL);

  const change = wallet.credits - (before ?? wallet).credits;
  if (change !== 0) flash(element("takings"), changeText(change), change > 0);
}
