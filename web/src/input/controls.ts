import type { Rig } from "../camera/rig";
import type { Status } from "../protocol";
import {
  inputLine,
  isPrompted,
  isShortcut,
  type Mode,
  modeOf,
  type Page,
  pageOf,
  type Shortcut,
  shotLine,
} from "./bindings";
import type { Button } from "./buttons";
import type { Receiver } from "./device";
import { Pad } from "./gamepad";
import { type Pixel, watchGestures } from "./gestures";
import { type Grip, LOOSE, together } from "./grip";
import { Keyboard } from "./keyboard";
import { commandFor } from "./prompts";
import { Shooter } from "./shooter";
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
  /** The buttons that keep their usual meaning, while they have one. */
  readonly passes?: readonly Button[];
  press(button: Button): void;
  hold?(grip: Grip, seconds: number): void;
}

export interface Panels {
  readonly openPanel: Panel | undefined;
  readonly book: { open(page?: Page): void; takeShortcut(shortcut: Shortcut): void };
  openMap(): void;
}

/** The picture, as something to steer and to point at. */
export interface Viewpoint {
  readonly screen: { readonly container: HTMLElement };
  readonly rig: Rig;
  /** The point of the map, `[x, y]`, that is under a pixel. */
  groundAt(pixel: Pixel): [number, number] | undefined;
}

/** Turns what every device does into console lines, camera moves, or the use of a panel. */
export class Controls implements Receiver {
  private readonly keyboard = new Keyboard(this);
  private readonly pad = new Pad(this);
  private readonly touch = new Touch(this);
  private readonly shooter: Shooter;
  private readonly rig: Rig;
  /** Nothing while there is no player to command. */
  private status: Status | undefined;
  private sent = "";
  /** What `advance` last saw. */
  private seen: readonly unknown[] = [];
  /** The press that chose "Resume" must not also jump. */
  private isPrimarySpent = false;

  private readonly actions: Partial<Record<Button, () => void>> = {
    recover: () => this.status && this.send("act recover"),
    pause: () => this.status && this.send("pause"),
    pages: () => this.status && this.panels.book.open(),
    map: () => this.status && this.panels.openMap(),
    view: () => this.rig.switchView(),
    turnLeft: () => this.rig.turn(-RADIANS_PER_PRESS, 0),
    turnRight: () => this.rig.turn(RADIANS_PER_PRESS, 0),
    zoomIn: () => this.rig.zoomBy(1 / ZOOM_PER_PRESS),
    zoomOut: () => this.rig.zoomBy(ZOOM_PER_PRESS),
    zoomReset: () => this.rig.resetZoom(),
  };

  constructor(
    viewpoint: Viewpoint,
    private readonly panels: Panels,
    private readonly send: (line: string) => void,
  ) {
    const { rig, screen } = viewpoint;
    this.rig = rig;
    this.shooter = new Shooter(screen.container, {
      hasBall: () => !this.isInPanel && typeof this.status?.scoreboard?.charge === "number",
      gripChanged: () => this.gripChanged(),
      shoot: (pixel) => send(shotLine(pixel && viewpoint.groundAt(pixel))),
    });
    watchGestures(screen.container, {
      drag: (right, down) => rig.turn(right * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL),
      zoom: (factor) => rig.zoomBy(factor),
    });
  }

  get isInPanel(): boolean {
    return this.panels.openPanel !== undefined;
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
    if (panel?.passes?.includes(button) && this.answer(button)) return;
    if (panel) panel.press(button);
    else if (button in this.actions) this.actions[button]?.();
    else if (this.status && !this.answer(button)) this.consult(button);
  }

  gripChanged(): void {
    const { grip, mode } = this;
    this.isPrimarySpent &&= grip.primary > 0;
    if (this.isPrimarySpent) grip.primary = 0;
    if (!mode) return;
    // A shot goes before the line that lets go of its power.
    this.shooter.follow(grip.shoot > 0, !this.isInPanel && Boolean(this.status?.scoreboard));
    grip.shoot = Number(this.shooter.isCharging);
    const line = inputLine(mode, this.isInPanel ? LOOSE : grip, this.rig.yaw);
    if (line !== this.sent) this.send(line);
    this.sent = line;
  }

  private get mode(): Mode | undefined {
    return this.status && modeOf(this.status);
  }

  private get grip(): Grip {
    return together(this.keyboard.grip, this.pad.reading.grip, this.touch.grip);
  }

  /** Sends what a prompt's button means now, and says whether it meant anything. */
  private answer(button: Button): boolean {
    const command = this.status && isPrompted(button) && commandFor(button, this.status);
    if (command) this.send(command);
    return Boolean(command);
  }

  private consult(button: Button): void {
    const page = pageOf(button);
    if (page) this.panels.book.open(page);
    else if (isShortcut(button)) this.panels.book.takeShortcut(button);
  }
}
