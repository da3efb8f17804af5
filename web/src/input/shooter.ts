import type { Pixel } from "./gestures";

/** A pointer that strays this many pixels is turning the camera instead. */
const STRAY = 10;

export interface Shooting {
  hasBall(): boolean;
  gripChanged(): void;
  shoot(at?: Pixel): void;
}

/** Builds a shot's power while its button or a point of the picture is held, and shoots on release. */
export class Shooter {
  private pointer: PointerEvent | undefined;
  /** It is spent once a click has used its power, and must not shoot again. */
  private button: "up" | "held" | "spent" = "up";

  constructor(
    surface: HTMLElement,
    private readonly shooting: Shooting,
  ) {
    surface.addEventListener("pointerdown", (event) => {
      // A second finger makes a pinch.
      this.point(!this.pointer && event.button === 0 && shooting.hasBall() ? event : undefined);
    });
    surface.addEventListener("pointermove", ({ x, y }) => {
      const { pointer } = this;
      if (pointer && Math.hypot(x - pointer.x, y - pointer.y) > STRAY) this.point(undefined);
    });
    surface.addEventListener("pointerup", (event) => {
      if (!this.pointer) return;
      shooting.shoot(event);
      this.button = "spent";
      this.point(undefined);
    });
    surface.addEventListener("pointercancel", () => this.point(undefined));
    // Losing the focus lets go of every key, and that must not look like a release.
    const forget = ({ target }: Event) => {
      if (target === window) this.button = "spent";
    };
    addEventListener("blur", forget, { capture: true });
  }

  get isCharging(): boolean {
    return this.button === "held" || this.pointer !== undefined;
  }

  /** While the player is not playing, the button does nothing: it is also a gamepad's throttle. */
  follow(isDown: boolean, isPlaying: boolean): void {
    if (this.button === "held" && isPlaying && !isDown) this.shooting.shoot();
    if (!isPlaying) this.pointer = undefined;
    if (!isDown || !isPlaying) this.button = "up";
    else if (this.button === "up") this.button = "held";
  }

  private point(pointer: PointerEvent | undefined): void {
    this.pointer = pointer;
    this.shooting.gripChanged();
  }
}
