import type { Button } from "../input/buttons";

const STOPS = "button, input[type=checkbox], input[type=radio]:checked";
const STEPS: Partial<Record<Button, number>> = { forward: -1, left: -1, back: 1, right: 1 };

/** Works a dialog's controls from arrows and one button, as a gamepad has to. */
export function operate(dialog: HTMLElement, button: Button): void {
  const focused = document.activeElement;
  const step = STEPS[button] ?? 0;
  const isSideways = button === "left" || button === "right";

  if (button === "primary") {
    if (focused instanceof HTMLElement) focused.click();
  } else if (isSideways && focused instanceof HTMLInputElement && focused.type === "radio") {
    moveFocus(dialog, `input[name=${focused.name}]`, step)?.click();
  } else if (step) {
    moveFocus(dialog, STOPS, step);
  }
}

/** The same for rows of buttons: up and down go from row to row, and sideways goes along one. */
export function operateRows(list: HTMLElement, button: Button): void {
  if (button === "primary") operate(list, button);
  const step = STEPS[button];
  if (!step) return;
  const rows = shown(list, ".row").filter((row) => stopsOf(row)[0]);
  const row = rows.find((it) => it.contains(document.activeElement));
  if (!row) focusFirst(list);
  else if (button === "left" || button === "right") moveFocus(row, STOPS, step);
  else {
    const next = rows.at((rows.indexOf(row) + step) % rows.length) ?? row;
    stopsOf(next)[0]?.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest" });
  }
}

/** The first item's stop, rather than a heading's, and without scrolling. */
export function focusFirst(list: HTMLElement): void {
  const first = stopsOf(list).find((stop) => !stop.closest("header")) ?? list;
  first.focus({ preventScroll: true });
}

function stopsOf(part: HTMLElement): HTMLElement[] {
  return part.matches(".row[tabindex]") ? [part] : shown(part, `${STOPS}, .row[tabindex]`);
}

function shown(part: HTMLElement, selector: string): HTMLElement[] {
  return [...part.querySelectorAll<HTMLElement>(selector)].filter((it) => !it.closest("[hidden]"));
}

function moveFocus(dialog: HTMLElement, selector: string, step: number): HTMLElement | undefined {
  const stops = shown(dialog, selector);
  const current = stops.findIndex((stop) => stop.contains(document.activeElement));
  const next = stops.at((current + step) % stops.length);
  next?.focus();
  return next;
}
