/** The buttons of a gamepad with the standard mapping, in the order of their indexes. */
export const PAD_BUTTONS = [
  "A",
  "B",
  "X",
  "Y",
  "LB",
  "RB",
  "LT",
  "RT",
  "Back",
  "Start",
  "L3",
  "R3",
  "↑",
  "↓",
  "←",
  "→",
] as const;

export type PadButton = (typeof PAD_BUTTONS)[number];

interface Places {
  /** By position on the keyboard, so that WASD keeps its shape in every layout. */
  readonly keys: readonly string[];
  readonly pad?: PadButton;
}

const PLACES = {
  forward: { keys: ["KeyW", "ArrowUp"], pad: "↑" },
  back: { keys: ["KeyS", "ArrowDown"], pad: "↓" },
  left: { keys: ["KeyA", "ArrowLeft"], pad: "←" },
  right: { keys: ["KeyD", "ArrowRight"], pad: "→" },
  primary: { keys: ["Space"], pad: "A" },
  secondary: { keys: ["ShiftLeft", "ShiftRight"], pad: "X" },
  use: { keys: ["KeyF"], pad: "Y" },
  talk: { keys: ["KeyT"], pad: "B" },
  recover: { keys: ["KeyR"] },
  pause: { keys: ["KeyP", "Escape"], pad: "Start" },
  map: { keys: ["KeyM"], pad: "Back" },
  cancel: { keys: [], pad: "B" },
  view: { keys: ["KeyC"], pad: "R3" },
  turnLeft: { keys: ["KeyQ"] },
  turnRight: { keys: ["KeyE"] },
  zoomIn: { keys: ["Equal", "NumpadAdd"], pad: "RB" },
  zoomOut: { keys: ["Minus", "NumpadSubtract"], pad: "LB" },
  zoomReset: { keys: ["Digit0", "Numpad0"], pad: "L3" },
} satisfies Record<string, Places>;

/** Something that the player can press, whatever the device. */
export type Button = keyof typeof PLACES;

/** Where each button is on a keyboard and on a gamepad. */
export const BUTTONS: Record<Button, Places> = PLACES;

export function buttonsWhere(matches: (places: Places) => boolean): Button[] {
  return (Object.keys(BUTTONS) as Button[]).filter((button) => matches(BUTTONS[button]));
}
