import type { Player } from "../net/frame";
import type { Status } from "../protocol";
import { kilometresPerHour } from "../units";

const TOAST_MILLISECONDS = 2500;

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** Everything written over the picture. Text from a world's author only ever goes in as text. */
export class Hud {
  private readonly controls = element("controls");
  private readonly speedometer = element("speedometer");
  private readonly speed = element("speed");
  private readonly board = element("board");
  private readonly toast = element("toast");
  private readonly status = element("status");
  private readonly statusText = element("status-text");
  private readonly progress = element("progress");
  private readonly problems = element("problems");
  private toastTimer = 0;
  private shownSpeed = 0;

  showTitle(title: string): void {
    document.title = title ? `${title} · Oneiro` : "Oneiro";
  }

  showPlayer({ speed }: Player, { activity, prompts }: Status): void {
    const driving = activity === "driving";
    const canBoard = prompts.some(({ verb }) => verb === "board");
    this.showControls(driving ? "driving" : "walking");
    show(this.speedometer, true);
    show(this.board, canBoard && !driving);
    const rounded = Math.round(kilometresPerHour(Math.abs(speed)));
    if (rounded !== this.shownSpeed) this.speed.textContent = String(rounded);
    this.shownSpeed = rounded;
  }

  showTurntable(): void {
    this.showControls("turntable");
    show(this.speedometer, false);
    show(this.board, false);
  }

  showToast(message: string): void {
    this.toast.textContent = message;
    show(this.toast, true);
    clearTimeout(this.toastTimer);
    this.toastTimer = window.setTimeout(() => show(this.toast, false), TOAST_MILLISECONDS);
  }

  /** Says what the viewer is waiting for and, where that is known, how far along it is. */
  showStatus(text: string, fraction?: number): void {
    this.statusText.textContent = text;
    if (fraction === undefined) this.progress.removeAttribute("value");
    else this.progress.setAttribute("value", String(fraction));
    show(this.status, true);
  }

  hideStatus(): void {
    show(this.status, false);
  }

  showProblems(reports: readonly string[]): void {
    const blocks = reports.map((textContent) =>
      Object.assign(document.createElement("pre"), { textContent }),
    );
    element("reports").replaceChildren(...blocks);
    show(this.problems, reports.length > 0);
  }

  showNoGraphics(): void {
    show(element("no-graphics"), true);
  }

  private showControls(activity: "driving" | "walking" | "turntable"): void {
    if (this.controls.dataset.activity !== activity) this.controls.dataset.activity = activity;
    show(this.controls, true);
  }
}

function show(target: HTMLElement, visible: boolean): void {
  target.toggleAttribute("hidden", !visible);
}
