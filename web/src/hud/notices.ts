import { element, make, show } from "./dom";

const TOAST_MILLISECONDS = 2500;

/** What the viewer has to say about itself and the server. */
export class Notices {
  private readonly toast = element("toast");
  private readonly status = element("status");
  private readonly progress = element("progress");
  private toastTimer = 0;

  showToast(message: string): void {
    this.toast.textContent = message;
    show(this.toast, true);
    clearTimeout(this.toastTimer);
    this.toastTimer = window.setTimeout(() => show(this.toast, false), TOAST_MILLISECONDS);
  }

  /** Says what the viewer is waiting for and, where that is known, how far along it is. */
  showStatus(text: string, fraction?: number): void {
    element("status-text").textContent = text;
    if (fraction === undefined) this.progress.removeAttribute("value");
    else this.progress.setAttribute("value", String(fraction));
    show(this.status, true);
  }

  hideStatus(): void {
    show(this.status, false);
  }

  showProblems(reports: readonly string[]): void {
    element("reports").replaceChildren(...reports.map((report) => make("pre", "", report)));
    show(element("problems"), reports.length > 0);
  }

  showNoGraphics(): void {
    show(element("no-graphics"), true);
  }
}
