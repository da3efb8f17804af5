import type { Control } from "./bindings";
import { BUTTONS, type Button } from "./buttons";
import type { Device } from "./device";

const KEY_CAPS: Partial<Record<string, string>> = { ShiftLeft: "Shift", Equal: "+", Minus: "−" };

function keyCaps(...buttons: Button[]): string[] {
  const codes = buttons.flatMap((button) => BUTTONS[button].keys.slice(0, 1));
  return codes.map((code) => KEY_CAPS[code] ?? code.replace(/^(Key|Digit)/, ""));
}

function padCaps(...buttons: Button[]): string[] {
  return buttons.flatMap((button) => BUTTONS[button].pad ?? []);
}

const GROUPS: Record<Exclude<Control, Button>, Record<Device, string[]>> = {
  stick: {
    keyboard: keyCaps("forward", "left", "back", "right"),
    gamepad: ["LS"],
    touch: ["Stick"],
  },
  pedals: { keyboard: keyCaps("forward", "back"), gamepad: ["RT", "LT"], touch: ["Stick ↕"] },
  wheel: { keyboard: keyCaps("left", "right"), gamepad: ["LS"], touch: ["Stick ↔"] },
  look: {
    keyboard: [...keyCaps("turnLeft", "turnRight"), "Drag"],
    gamepad: ["RS"],
    touch: ["Drag"],
  },
  zoom: {
    keyboard: [...keyCaps("zoomIn", "zoomOut"), "Wheel"],
    gamepad: padCaps("zoomIn", "zoomOut"),
    touch: ["Pinch"],
  },
  tabs: {
    keyboard: keyCaps("turnLeft", "turnRight"),
    gamepad: padCaps("zoomOut", "zoomIn"),
    touch: [],
  },
  close: { keyboard: ["Esc"], gamepad: padCaps("cancel"), touch: [] },
};

function isButton(control: Control): control is Button {
  return control in BUTTONS;
}

/** What is printed on a control. A touch screen's buttons need none: they say what they do. */
export function glyphsOf(control: Control, device: Device): string[] {
  if (!isButton(control)) return GROUPS[control][device];
  return { keyboard: keyCaps(control), gamepad: padCaps(control), touch: [] }[device];
}
