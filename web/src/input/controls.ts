import type { Rig } from "../camera/rig";
import { type Control, inputLine } from "./commands";

/** By position on the keyboard, so that WASD keeps its shape in every layout. */
const HELD_KEYS: Partial<Record<string, Control>> = {
  KeyW: "forward",
  ArrowUp: "forward",
  KeyS: "back",
  ArrowDown: "back",
  KeyA: "left",
  ArrowLeft: "left",
  KeyD: "right",
  ArrowRight: "right",
  ShiftLeft: "run",
  ShiftRight: "run",
  Space: "jumpOrBrake",
};

const RADIANS_PER_PRESS = Math.PI / 4;
const RADIANS_PER_PIXEL = 0.005;
const ZOOM_PER_PIXEL = 0.0012;

/** Turns keys into console lines, and keys and the pointer into camera moves. */
export class Controls {
  private readonly keys = new Map<string, Control>();
  /** Nothing while there is no player to command. */
  private driving: boolean | undefined;
  private sent = "";

  private readonly pressedKeys: Partial<Record<string, () => void>> = {
    KeyF: () => this.exitOrBoard(),
    KeyC: () => this.rig.switchView(),
    KeyQ: () => this.rig.turn(-RADIANS_PER_PRESS, 0),
    KeyE: () => this.rig.turn(RADIANS_PER_PRESS, 0),
  };

  constructor(
    surface: HTMLElement,
    private readonly rig: Rig,
    private readonly send: (line: string) => void,
  ) {
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("keyup", (event) => this.release(event));
    addEventListener("blur", () => this.releaseAll());
    surface.addEventListener("pointerdown", (event) => surface.setPointerCapture(event.pointerId));
    surface.addEventListener("pointermove", (event) => {
      if (surface.hasPointerCapture(event.pointerId)) this.drag(event);
    });
    surface.addEventListener("wheel", (event) => this.zoom(event), { passive: false });
  }

  /** Says what the keys mean now. Held keys carry over, to a new socket too. */
  setDriving(driving: boolean | undefined): void {
    if (driving === this.driving) return;
    this.driving = driving;
    this.sent = "";
    this.sendInput();
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const control = HELD_KEYS[event.code];
    const action = this.pressedKeys[event.code];
    if (!control && !action) return;
    event.preventDefault();
    if (control) this.keys.set(event.code, control);
    if (!event.repeat) action?.();
    this.sendInput();
  }

  private release(event: KeyboardEvent): void {
    // macOS reports no release for a key let go while Command is down.
    if (event.key === "Meta") this.keys.clear();
    this.keys.delete(event.code);
    this.sendInput();
  }

  private releaseAll(): void {
    this.keys.clear();
    this.sendInput();
  }

  private drag({ movementX, movementY }: PointerEvent): void {
    this.rig.turn(movementX * RADIANS_PER_PIXEL, movementY * RADIANS_PER_PIXEL);
    this.sendInput();
  }

  private zoom(event: WheelEvent): void {
    event.preventDefault();
    this.rig.zoomBy(Math.exp(event.deltaY * ZOOM_PER_PIXEL));
  }

  private exitOrBoard(): void {
    if (this.driving !== undefined) this.send(this.driving ? "act exit" : "act board");
  }

  private sendInput(): void {
    if (this.driving === undefined) return;
    const line = inputLine(new Set(this.keys.values()), this.driving, this.rig.yaw);
    if (line !== this.sent) this.send(line);
    this.sent = line;
  }
}
