import type { Prompt, Status } from "../protocol";
import { kilometresPerHour, UNITS_PER_METRE } from "../units";

const twoDigits = (value: number) => String(value).padStart(2, "0");

/** In km/h, forwards or back. */
export function speedText(unitsPerSecond: number): string {
  return String(Math.round(kilometresPerHour(Math.abs(unitsPerSecond))));
}

export function clockText(hour: number): string {
  const minutes = Math.floor(hour * 60) % (24 * 60);
  return `${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
}

export function minutesText(seconds: number): string {
  const whole = Math.floor(Math.max(seconds, 0));
  return `${Math.floor(whole / 60)}:${twoDigits(whole % 60)}`;
}

export function lapTimeText(seconds: number | null): string {
  if (seconds === null) return "–";
  const hundredths = Math.round(Math.max(seconds, 0) * 100);
  return `${minutesText(hundredths / 100)}.${twoDigits(hundredths % 100)}`;
}

export function distanceText(units: number): string {
  const metres = Math.round(units / UNITS_PER_METRE);
  return metres < 1000 ? `${metres} m` : `${(metres / 1000).toFixed(1)} km`;
}

export function countText(count: number): string {
  return count.toLocaleString("en");
}

export function changeText(change: number): string {
  return (change < 0 ? "−" : "+") + countText(Math.abs(change));
}

/** The server's sentences begin in lower case. */
export function sentence(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

const VERBS: Partial<Record<string, string>> = {
  board: "Ride",
  exit: "Get out",
  stand: "Stand up",
  deliver: "Hand over",
  share: "Share a meal",
  join: "Play a match",
  call: "Call for the ball",
};
const RIDDEN_ON_TOP: Status["vehicle"][] = ["bicycle", "scooter", "skateboard"];

export function verbText({ verb }: Pick<Prompt, "verb">, vehicle: Status["vehicle"]): string {
  if (verb === "exit" && RIDDEN_ON_TOP.includes(vehicle)) return "Get off";
  return VERBS[verb] ?? sentence(verb);
}
