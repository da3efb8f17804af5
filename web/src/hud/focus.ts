import type { Button } from "../input/buttons";

const STOPS = "button, input[type=checkbox], input[type=radio]:checked";

/** Works a dialog's controls from arrows and one button, as a gamepad has to. */
export function operate(dialog: HTMLElement, button: Button): void {
  const focused = document.activeElement;
  const step = button === "back" || button === "right" ? 1 : -1;
  const isSideways = button === "left" || button === "right";

  if (button === "primary") {
    if (focused instanceof HTMLElement) focused.click();
  } else if (isSideways && focused instanceof HTMLInputElement && focused.type === "radio") {
    moveFocus(dialog, `input[name=${focused.name}]`, step)?.click();
  } else if (isSideways || button === "forward" || button === "back") {
    moveFocus(dialog, STOPS, step);
  }
}

function moveFocus(dialog: HTMLElement, selector: string, step: number): HTMLElement | undefined {
  const all = [...dialog.querySelectorAll<HTMLElement>(selector)];
  const stops = all.filter((stop) => !stop.closest("[hidden]"));
  const current = stops.findIndex((stop) => stop.contains(document.activeElement));
  const next = stops.at((current + step) % stops.length);
  next?.focus();
  return next;
}
