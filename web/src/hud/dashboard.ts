import type { Frame } from "../net/frame";
import type { Status } from "../protocol";
import { element, show, write } from "./dom";
import { clockText, speedText } from "./format";

const [SUNRISE, SUNSET] = [6, 18];

/** The figures: speed, boost and the time of day. */
export function showDashboard(frame: Frame, status: Status): void {
  showSpeed(frame.speed, status);
  showClock(frame.hour);
}

function showSpeed(speed: number, { activity, boost }: Status): void {
  show(element("speedometer"), activity === "driving" || activity === "passenger");
  write(element("speed"), speedText(speed));
  const gauge = element("boost");
  show(gauge, boost !== null);
  if (boost === null || gauge.ariaValueNow === String(boost)) return;
  gauge.ariaValueNow = String(boost);
  gauge.style.setProperty("--charge", String(boost));
}

function showClock(hour: number | undefined): void {
  const clock = element("clock");
  show(clock, hour !== undefined);
  if (hour === undefined) return;
  write(clock, clockText(hour));
  clock.classList.toggle("night", hour < SUNRISE || hour >= SUNSET);
}
