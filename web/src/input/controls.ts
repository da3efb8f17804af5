import type { Rig } from "../camera/rig";
import type { Status } from "../protocol";
import { inputLine, type Mode, modeOf } from "./bindings";
import type { Button } from "./buttons";
import type { Receiver } from "./device";
import { Pad } from "./gamepad";
import { watchGestures } from "./gestures";
import { type Grip, LOOSE, together } from "./grip";
import { Keyboard } from "./keyboard";
import { commandFor } from "./prompts";
import { Touch } from "./touch";

const RADIANS_PER_PRESS = Math.PI / 4;
const RADIANS_PER_PIXEL = 0.005;
/** At full tilt of the right stick. */
const YAW_PER_SECOND = 2.6;
const PITCH_PER_SECOND = 1.3;
const ZOOM_PER_PRESS = 1.3;
/** After a stall, a tilted stick counts for no more than this. */
const LONGEST_STEP_SECONDS = 0.1;

/** A menu or map, which has the controls to itself while it is open. */
export interface Panel {
  press(button: Button): void;
  hold?(grip: Grip, seconds: number): void;
}

export interface Panels {
  readonly openPanel: Panel | undefined;
  openMap(): void;
}

/** Turns what every device does into console lines, camera moves, or the use of a panel. */
export class Controls implements Receiver {
  private readonly keyboard = new Keyboard(this);
  private readonly pad = new Pad(this);
  private readonly touch = new Touch(this);
  /** Nothing while there is no player to command. */
  private status: Status | undefined;
  private sent = "";
  /** What `advance` last saw. */
  private seen: readonly unknown[] = [];
  /** The press that chose "Resume" must not also jump. */
  private isPrimarySpent = false;

  private readonly actions: Partial<Record<Button, () => void>> = {
    use: () => this.command((status) => commandFor("use", status)),
    talk: () => this.command((status) => commandFor("talk", status)),
    recover: () => this.command(() => "act recover"),
    pause: () => this.command(() => "pause"),
    map: () => this.status && this.panels.openMap(),
    view: () => this.rig.switchView(),
    turnLeft: () => this.rig.turn(-RADIANS_PER_PRESS, 0),
    turnRight: () => this.rig.turn(RADIANS_PER_PRESS, 0),
    zoomIn: () => this.rig.zoomBy(1 / ZOOM_PER_PRESS),
    zoomOut: () => this.rig.zoomBy(ZOOM_PER_PRESS),
    zoomReset: () => this.rig.resetZoom(),
  };

  constructor(
    surface: HTMLElement,
    private readonly rig: Rig,
    private readonly panels: Panels,
    private readonly send: (line: string) => void,
  ) {
    watchGestures(surface, {
      drag: (right, down) => rig.turn(right * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL),
      zoom: (factor) => rig.zoomBy(factor),
    });
  }

  /** Says what the controls mean now. What is held carries over, to a new socket too. */
  suit(status: Status | undefined): void {
    if (status === this.status) return;
    const before = this.mode;
    this.status = status;
    if (this.mode !== before) {
      this.touch.suit(this.mode);
      this.sent = "";
    }
    this.gripChanged();
  }

  /** Does what no event prompts: reading the gamepad, and walking where the camera has turned. */
  advance(elapsed: number): void {
    const seconds = Math.min(elapsed, LONGEST_STEP_SECONDS);
    this.pad.poll();
    const panel = this.panels.openPanel;
    const [right, down] = this.pad.reading.look;
    if (panel) panel.hold?.(this.grip, seconds);
    else if (right || down) {
      this.rig.turn(right * YAW_PER_SECOND * seconds, down * PITCH_PER_SECOND * seconds);
    }
    const now = [panel, this.pad.reading, this.rig.yaw];
    if (now.some((value, index) => value !== this.seen[index])) this.gripChanged();
    this.seen = now;
  }

  press(button: Button): void {
    const panel = this.panels.openPanel;
    if (panel && button === "primary") this.isPrimarySpent = true;
    if (panel) panel.press(button);
    else this.actions[button]?.();
  }

  gripChanged(): void {
    const { grip, mode } = this;
    this.isPrimarySpent &&= grip.primary > 0;
    if (this.isPrimarySpent) grip.primary = 0;
    if (!mode) return;
    const line = inputLine(mode, this.panels.openPanel ? LOOSE : grip, this.rig.yaw);
    if (line !== this.sent) this.send(line);
    this.sent = line;
  }

  private get mode(): Mode | undefined {
    return this.status && modeOf(this.status);
  }

  private get grip(): Grip {
    return together(this.keyboard.grip, this.pad.reading.grip, this.touch.grip);
  }

  private command(line: (status: Status) => string): void {
    if (this.status) this.send(line(this.status));
  }
}
