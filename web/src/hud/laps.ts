import type { Vector3 } from "three/webgpu";
import type { Laps, Status } from "../protocol";
import { element, show, write } from "./dom";
import { lapTimeText } from "./format";

/** A driver is on the first leg if the way by them is at most this many times its length, plus slack. */
const DETOUR = 2;
const SLACK = 800;

/** Laps are only clutter to someone who is not in a car, or has no lap under way and is elsewhere. */
export function lapsInView(
  { laps, vehicle }: Status,
  [start, first]: readonly Vector3[],
  player: Vector3,
): Laps | undefined {
  if (!laps || vehicle !== "car" || !start || !first) return undefined;
  const way = player.distanceTo(start) + player.distanceTo(first);
  return laps.next !== 1 || way <= DETOUR * start.distanceTo(first) + SLACK ? laps : undefined;
}

/** Counts from the first checkpoint after the start line, which is passed last. */
export function gateNumber(index: number, gates: number): number {
  return index || gates;
}

/** `now` is in seconds of the world's clock. */
export function showLaps(laps: Laps | undefined, now: number, gates: number): void {
  show(element("laps"), laps !== undefined);
  if (!laps) return;
  write(element("lap-number"), `Lap ${laps.count + 1}`);
  write(element("lap-gate"), `${gateNumber(laps.next, gates)} / ${gates}`);
  write(element("lap-time"), lapTimeText(now - laps.started_s));
  show(element("lap-records"), laps.last_s !== null);
  write(element("lap-last"), lapTimeText(laps.last_s));
  write(element("lap-best"), lapTimeText(laps.best_s));
}
