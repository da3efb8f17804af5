import type { Pixel } from "./gestures";

/** A pointer that strays this many pixels is turning the camera instead. */
const STRAY = 10;

export interface Aiming {
  canAim(): boolean;
  gripChanged(): void;
  shoot(at: Pixel): void;
}

/** A click or a touch on the picture, which builds a shot's power and says where it goes. */
export class Aim {
  private press: PointerEvent | undefined;

  constructor(
    surface: HTMLElement,
    private readonly aiming: Aiming,
  ) {
    surface.addEventListener("pointerdown", (event) => {
      // A second finger makes a pinch.
      this.hold(!this.press && event.button === 0 && aiming.canAim() ? event : undefined);
    });
    surface.addEventListener("pointermove", ({ x, y }) => {
      if (this.press && Math.hypot(x - this.press.x, y - this.press.y) > STRAY) this.hold();
    });
    surface.addEventListener("pointerup", (event) => {
      if (this.press) aiming.shoot(event);
      this.hold();
    });
    surface.addEventListener("pointercancel", () => this.hold());
  }

  get isHeld(): boolean {
    return this.press !== undefined;
  }

  private hold(press?: PointerEvent): void {
    this.press = press;
    this.aiming.gripChanged();
  }
}
