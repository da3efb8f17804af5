import { MathUtils } from "three/webgpu";
import { element, show, write } from "../hud/dom";
import { BINDINGS, type Mode } from "./bindings";
import type { Button } from "./buttons";
import { device, type Receiver } from "./device";
import { type Grip, gripOn, HELD_BUTTONS, together, withoutSlack } from "./grip";

/** So that a thumb pushed forward and to one side still gives full throttle. */
const PEDAL_GAIN = 1.5;

/** The stick and buttons on the screen, and every other element that stands for a button. */
export class Touch {
  private readonly stick = element("stick");
  private readonly held = new Set<Button>();
  private tilt: Partial<Grip> = {};

  constructor(private readonly receiver: Receiver) {
    addEventListener("pointerdown", ({ pointerType }) => {
      if (pointerType === "touch") device.value = "touch";
    });
    this.whileHeld(this.stick, (pointer) => this.push(pointer));
    for (const button of HELD_BUTTONS) {
      this.whileHeld(element(button), (pointer) => {
        if (pointer) this.held.add(button);
        else this.held.delete(button);
      });
    }
    for (const target of document.querySelectorAll<HTMLElement>("[data-press]")) {
      onTap(target, () => receiver.press(target.dataset.press as Button));
    }
  }

  get grip(): Grip {
    return together(gripOn(this.held), this.tilt);
  }

  /** Shows only what does something in a mode. */
  suit(mode: Mode | undefined): void {
    const bindings = mode ? BINDINGS[mode] : [];
    show(this.stick, bindings.length > 0);
    show(
      element("team-play"),
      bindings.some(({ control }) => control === "team"),
    );
    for (const button of HELD_BUTTONS) {
      const binding = bindings.find(({ control }) => control === button);
      show(element(button), binding !== undefined);
      write(element(button), binding?.label ?? "");
    }
  }

  private push(pointer: PointerEvent | undefined): void {
    const { left, top, width } = this.stick.getBoundingClientRect();
    const radius = width / 2;
    const [right, back] =
      pointer && radius > 0
        ? withoutSlack((pointer.x - left) / radius - 1, (pointer.y - top) / radius - 1)
        : [0, 0];
    this.tilt = { right, ahead: -back, pedal: MathUtils.clamp(-back * PEDAL_GAIN, -1, 1) };
    this.stick.style.setProperty("--right", String(right));
    this.stick.style.setProperty("--back", String(back));
  }

  /** Reports each move of the finger that is on a target, and nothing when it lifts. */
  private whileHeld(target: HTMLElement, report: (pointer?: PointerEvent) => void): void {
    let finger: number | undefined;
    const follow = (event: PointerEvent) => {
      if (event.pointerId !== finger) return;
      const isDown = event.type === "pointerdown" || event.type === "pointermove";
      if (!isDown) finger = undefined;
      target.classList.toggle("held", isDown);
      report(isDown ? event : undefined);
      this.receiver.gripChanged();
    };
    target.addEventListener("pointerdown", (event) => {
      finger = event.pointerId;
      target.setPointerCapture(finger);
      follow(event);
    });
    // On the window, since a change of mode may hide the target under the finger.
    for (const type of ["pointermove", "pointerup", "pointercancel"] as const) {
      addEventListener(type, follow);
    }
  }
}

/** Browsers make no click of a second finger's tap, and the first is usually on the stick. */
function onTap(target: HTMLElement, act: () => void): void {
  target.addEventListener("click", act);
  target.addEventListener("touchend", (event) => {
    event.preventDefault();
    act();
  });
}
