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

/** In a panel, the direction pad does this and nothing else. */
export const DIRECTIONS: Partial<Record<PadButton, Button>> = {
  "↑": "forward",
  "↓": "back",
  "←": "left",
  "→": "right",
};

interface Places {
  /** By position on the keyboard, so that WASD keeps its shape in every layout. */
  readonly keys: readonly string[];
  readonly pad?: PadButton;
}

const PLACES = {
  forward: { keys: ["KeyW", "ArrowUp"] },
  back: { keys: ["KeyS", "ArrowDown"] },
  left: { keys: ["KeyA", "ArrowLeft"] },
  right: { keys: ["KeyD", "ArrowRight"] },
  primary: { keys: ["Space"], pad: "A" },
  secondary: { keys: ["ShiftLeft", "ShiftRight"], pad: "X" },
  use: { keys: ["KeyF"], pad: "Y" },
  talk: { keys: ["KeyT"], pad: "B" },
  buy: { keys: ["KeyB"] },
  sell: { keys: ["KeyV"] },
  eat: { keys: ["KeyG"] },
  work: { keys: ["KeyH"], pad: "→" },
  share: { keys: ["KeyY"], pad: "↓" },
  decline: { keys: ["KeyX"], pad: "←" },
  join: { keys: ["KeyN"], pad: "↓" },
  shoot: { keys: ["KeyJ"], pad: "RT" },
  team: { keys: ["KeyK"], pad: "LT" },
  pages: { keys: ["KeyL"], pad: "↑" },
  shopPage: { keys: ["Digit1"] },
  workPage: { keys: ["Digit2"] },
  bagPage: { keys: ["KeyI", "Digit3"] },
  businessPage: { keys: ["Digit4"] },
  trendsPage: { keys: ["Digit5"] },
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
