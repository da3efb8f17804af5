import type { Pages, Status } from "../protocol";
import type { Button } from "./buttons";
import type { Grip, HeldButton } from "./grip";

/** What the player is doing, as far as the controls and the camera care. */
export type Mode =
  Exclude<Status["activity"], "driving"> | NonNullable<Status["vehicle"]> | "practice" | "match";

export function modeOf({ activity, vehicle, scoreboard }: Status): Mode {
  if (activity === "walking" && scoreboard) {
    return scoreboard.period === "playing" ? "match" : "practice";
  }
  return activity === "driving" ? (vehicle ?? "car") : activity;
}

/** A button, or several that are used as one. */
export type Control = Button | "stick" | "pedals" | "wheel" | "look" | "zoom" | "tabs" | "close";

/** One line of a legend. */
export interface Hint {
  readonly control: Control;
  readonly label: string;
}

const RELEASED = {
  throttle: 0,
  steer: 0,
  brake: 0,
  move_x: 0,
  move_y: 0,
  run: 0,
  jump: 0,
  boost: 0,
  climb: 0,
  charge: 0,
};

type Input = keyof typeof RELEASED;

interface Binding extends Hint {
  /** `yaw` is the heading that is forward on the screen. */
  inputs(grip: Grip, yaw: number): Partial<Record<Input, number>>;
}

function move(label: string): Binding {
  const inputs = ({ ahead, right }: Grip, yaw: number) => {
    const length = Math.max(Math.hypot(ahead, right), 1);
    return {
      move_x: (ahead * Math.cos(yaw) - right * Math.sin(yaw)) / length,
      move_y: (ahead * Math.sin(yaw) + right * Math.cos(yaw)) / length,
    };
  };
  return { control: "stick", label, inputs };
}

function drive(label: string): Binding[] {
  return [
    { control: "pedals", label, inputs: ({ pedal }) => ({ throttle: pedal }) },
    { control: "wheel", label: "Steer", inputs: ({ right }) => ({ steer: right }) },
  ];
}

function hold(control: HeldButton, label: string, input: Input, value = 1): Binding {
  return { control, label, inputs: (grip) => ({ [input]: value * grip[control] }) };
}

const HOP = hold("primary", "Hop", "jump");
const ON_FOOT = [move("Walk"), hold("secondary", "Run", "run"), hold("primary", "Jump", "jump")];
const WITH_A_BALL = [...ON_FOOT, hold("shoot", "Shoot", "charge")];

/** What the held controls do in each mode. The inputs, legend and touch buttons all come from it. */
export const BINDINGS: Record<Mode, readonly Binding[]> = {
  walking: ON_FOOT,
  practice: WITH_A_BALL,
  match: [...WITH_A_BALL, { control: "team", label: "Pass, call, tackle", inputs: () => ({}) }],
  swimming: [move("Swim"), hold("secondary", "Swim fast", "run")],
  car: [...drive("Drive"), hold("secondary", "Boost", "boost"), hold("primary", "Brake", "brake")],
  bicycle: [...drive("Pedal"), HOP],
  skateboard: [...drive("Push"), HOP],
  scooter: [...drive("Push"), HOP],
  boat: [...drive("Throttle"), HOP],
  plane: [
    ...drive("Throttle"),
    hold("secondary", "Dive", "climb", -1),
    hold("primary", "Climb", "climb"),
  ],
  passenger: [],
  sitting: [],
};

export const PROMPTED_BUTTONS = [
  "use",
  "talk",
  "work",
  "share",
  "decline",
  "join",
  "team",
] as const;
export type PromptedButton = (typeof PROMPTED_BUTTONS)[number];

/** The server's prompts that each button takes. */
export const VERBS: Record<PromptedButton, readonly string[]> = {
  use: ["stand", "exit", "sit", "board"],
  talk: ["talk"],
  work: ["deliver"],
  share: ["accept", "share"],
  decline: ["decline"],
  join: ["join", "rest"],
  team: ["pass", "call", "tackle"],
};

export const PAGES = ["shop", "work", "bag", "business", "trends"] as const;
export type Page = (typeof PAGES)[number];

/** The page that a button turns to. */
export function pageOf(button: Button): Page | undefined {
  return PAGES.find((page) => button === `${page}Page`);
}

export type Shortcut = "buy" | "sell" | "eat" | "work";

/** The choices on a page that each button takes. */
export const SHORTCUTS: Record<Shortcut, { page: keyof Pages; verbs: readonly string[] }> = {
  buy: { page: "shop", verbs: ["buy"] },
  sell: { page: "shop", verbs: ["sell"] },
  eat: { page: "bag", verbs: ["eat"] },
  work: { page: "work", verbs: ["work", "collect", "repair"] },
};

export function isPrompted(button: Button): button is PromptedButton {
  return button in VERBS;
}

export function isShortcut(button: Button): button is Shortcut {
  return button in SHORTCUTS;
}

export const CAMERA_HINTS: readonly Hint[] = [
  { control: "look", label: "Look around" },
  { control: "zoom", label: "Zoom" },
];

export const MENU_HINTS: readonly Hint[] = [
  { control: "map", label: "Map" },
  { control: "pause", label: "Menu" },
];

/** In a world with an economy. */
export const PAGES_HINT: Hint = { control: "pages", label: "Shop, work, bag" };

export const SHORTCUT_HINTS: readonly Hint[] = [
  { control: "buy", label: "Buy one" },
  { control: "sell", label: "Sell one" },
  { control: "eat", label: "Eat" },
  { control: "work", label: "Work, hand over" },
];

/** What is the same in every mode. */
export const GENERAL_HINTS: readonly Hint[] = [
  { control: "use", label: "Get in, out, sit, stand" },
  { control: "talk", label: "Talk" },
  { control: "recover", label: "Return to start" },
  ...CAMERA_HINTS,
  { control: "zoomReset", label: "Usual zoom" },
  { control: "view", label: "Overhead view" },
  ...MENU_HINTS,
];

/** The `input` line for a grip. It names every input, so that none stays held in another mode. */
export function inputLine(mode: Mode, grip: Grip, yaw: number): string {
  const given = BINDINGS[mode].map((binding) => binding.inputs(grip, yaw));
  const fields = (Object.keys(RELEASED) as Input[]).map((name) => {
    const value = given.reduce((sum, inputs) => sum + (inputs[name] ?? 0), 0);
    return `${name}=${+value.toFixed(3)}`;
  });
  return `input ${fields.join(" ")}`;
}

/** The line that shoots at a point of the map, or with none straight ahead. */
export function shotLine(at: readonly number[] = []): string {
  return ["act shoot", ...at.map((value) => value.toFixed(1))].join(" ");
}
