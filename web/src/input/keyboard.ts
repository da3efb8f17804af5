import { type Button, buttonsWhere } from "./buttons";
import { device, type Receiver } from "./device";
import { type Grip, gripOn } from "./grip";

export class Keyboard {
  /** By key, since two keys may hold one button. */
  private readonly held = new Map<string, Button>();

  constructor(private readonly receiver: Receiver) {
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("keyup", (event) => this.release(event));
    addEventListener("blur", () => {
      this.held.clear();
      receiver.gripChanged();
    });
  }

  get grip(): Grip {
    return gripOn(new Set(this.held.values()));
  }

  private press(event: KeyboardEvent): void {
    const [button] = buttonsWhere(({ keys }) => keys.includes(event.code));
    if (!button || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    device.value = "keyboard";
    this.held.set(event.code, button);
    if (!event.repeat) this.receiver.press(button);
    this.receiver.gripChanged();
  }

  private release(event: KeyboardEvent): void {
    // macOS reports no release for a key let go while Command is down.
    if (event.key === "Meta") this.held.clear();
    this.held.delete(event.code);
    this.receiver.gripChanged();
  }
}
