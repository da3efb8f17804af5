import { Setting } from "../settings";
import type { Button } from "./buttons";

export type Device = "keyboard" | "gamepad" | "touch";

/** The one that was last used, whose glyphs are shown. */
export const device = new Setting<Device>("keyboard");

/** What a device reports to. */
export interface Receiver {
  readonly isInPanel: boolean;
  press(button: Button): void;
  gripChanged(): void;
}
