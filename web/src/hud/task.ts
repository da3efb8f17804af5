import { device } from "../input/device";
import type { Occupation } from "../protocol";
import { element, fill, show, write } from "./dom";
import { sentence } from "./format";
import { keysFor } from "./legend";

/** The task in hand: how far along it is, or what it waits for. */
export function showTask(occupation: Occupation | null): void {
  show(element("task"), occupation !== null);
  if (!occupation) return;
  const { doing, progress, waiting } = occupation;
  write(element("doing"), sentence(doing));
  show(element("waiting"), waiting !== null);
  write(element("waiting"), sentence(waiting ?? ""));
  show(element("task-bar"), progress !== null);
  fill(element("task-bar"), progress ?? 0);
}

export function offerToGiveUp(send: (line: string) => void): void {
  const button = element("give-up");
  const label = () => button.replaceChildren(keysFor("decline"), "Give up");
  button.onclick = () => send("act cancel");
  device.onChange(label);
  label();
}
