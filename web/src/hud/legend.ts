import type { Control, Hint } from "../input/bindings";
import { device } from "../input/device";
import { glyphsOf } from "../input/glyphs";
import { make } from "./dom";

/** A control as it looks on the device in use. */
export function keysFor(control: Control): HTMLElement {
  const caps = glyphsOf(control, device.value).map((glyph) => {
    const cap = make("kbd", "", glyph);
    cap.dataset.glyph = glyph;
    return cap;
  });
  return make("span", "keys", ...caps);
}

/** A list of controls and what they do, less those that the device in use does not have. */
export class Legend {
  private hints: readonly Hint[] = [];

  constructor(private readonly list: HTMLElement) {
    device.onChange(() => this.show(this.hints));
  }

  show(hints: readonly Hint[]): void {
    this.hints = hints;
    const rows = hints
      .filter(({ control }) => glyphsOf(control, device.value).length > 0)
      .map(({ control, label }) => make("li", "", keysFor(control), make("span", "", label)));
    this.list.replaceChildren(...rows);
  }
}
