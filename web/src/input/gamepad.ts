import {
  BUTTONS,
  type Button,
  buttonsWhere,
  DIRECTIONS,
  PAD_BUTTONS,
  type PadButton,
} from "./buttons";
import { device, type Receiver } from "./device";
import { type Grip, gripOn, LOOSE, together, withoutSlack } from "./grip";

/** Tilted this far, the left stick also counts as a press, which is what moves through a menu. */
const FIRM_TILT = 0.6;
/** A worn trigger never quite returns. */
const TRIGGER_SLACK = 0.05;

export interface PadState {
  readonly axes: readonly number[];
  readonly buttons: readonly { readonly pressed: boolean; readonly value: number }[];
}

export interface PadReading {
  readonly grip: Grip;
  readonly down: ReadonlySet<Button>;
  /** The right stick: rightwards, and downwards. */
  readonly look: readonly [number, number];
}

const UNTOUCHED: PadReading = { grip: LOOSE, down: new Set(), look: [0, 0] };

/** What a gamepad with the standard mapping is being made to do. */
export function readPad({ axes, buttons }: PadState): PadReading {
  const state = (name: PadButton) => buttons[PAD_BUTTONS.indexOf(name)];
  const pull = (name: PadButton) => {
    const value = state(name)?.value ?? 0;
    return value > TRIGGER_SLACK ? value : 0;
  };
  const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = axes;
  const [right, back] = withoutSlack(leftX, leftY);

  const down = new Set(buttonsWhere(({ pad }) => Boolean(pad && state(pad)?.pressed)));
  const grip = together(gripOn(down), { right, ahead: -back, pedal: pull("RT") - pull("LT") });
  if (Math.abs(right) > FIRM_TILT) down.add(right > 0 ? "right" : "left");
  if (Math.abs(back) > FIRM_TILT) down.add(back > 0 ? "back" : "forward");
  return { grip, down, look: withoutSlack(rightX, rightY) };
}

function isInUse({ grip, down, look }: PadReading): boolean {
  return down.size > 0 || [...Object.values(grip), ...look].some((amount) => amount !== 0);
}

function meaningInPanel(button: Button): Button {
  const { pad } = BUTTONS[button];
  return (pad && DIRECTIONS[pad]) ?? button;
}

/** Whichever gamepad is in use. Browsers say only that one has come, so it has to be polled. */
export class Pad {
  reading = UNTOUCHED;
  private isConnected = false;

  constructor(private readonly receiver: Receiver) {
    addEventListener("gamepadconnected", () => (this.isConnected = true));
  }

  poll(): void {
    if (!this.isConnected) return;
    const pads = document.hasFocus() ? navigator.getGamepads() : [];
    const readings = pads.flatMap((pad) => (pad?.mapping === "standard" ? readPad(pad) : []));
    const before = this.reading;
    this.reading = readings.find(isInUse) ?? UNTOUCHED;
    if (this.reading !== UNTOUCHED) device.value = "gamepad";
    const pressed = [...this.reading.down].filter((button) => !before.down.has(button));
    const meant = this.receiver.isInPanel ? new Set(pressed.map(meaningInPanel)) : pressed;
    for (const button of meant) this.receiver.press(button);
  }
}
