import { GENERAL_HINTS, type Hint } from "../input/bindings";
import type { Button } from "../input/buttons";
import type { Panel } from "../input/controls";
import { QUALITIES, settings } from "../settings";
import { element, show } from "./dom";
import { operate } from "./focus";
import { Legend } from "./legend";

/** The pause menu. It only asks the server to resume, and closes when the server says it has. */
export class Menu implements Panel {
  private readonly dialog = element("menu", HTMLDialogElement);
  private readonly question = element("question");
  private readonly legend = new Legend(element("menu-legend"));
  private isPaused = false;

  constructor(private readonly send: (line: string) => void) {
    const choices = {
      resume: () => send("resume"),
      // Nothing can be acted on during a pause.
      recover: () => ["resume", "act recover"].forEach(send),
      "start-over": () => this.ask(true),
      "keep-playing": () => this.ask(false),
      restart: () => ["restart", "resume"].forEach(send),
    };
    for (const [id, choose] of Object.entries(choices)) element(id).onclick = choose;
    // The browser may close it too, as Android's back gesture does.
    this.dialog.onclose = () => this.isPaused && !this.isOpen && send("resume");
    offerSettings();
  }

  get isOpen(): boolean {
    return this.dialog.open;
  }

  /** Lists these controls before those that are always the same. */
  suit(hints: readonly Hint[]): void {
    this.legend.show([...hints, ...GENERAL_HINTS]);
  }

  showPaused(isPaused: boolean): void {
    if (isPaused === this.isPaused) return;
    this.isPaused = isPaused;
    if (isPaused) {
      this.turnTo(false);
      this.dialog.showModal();
    } else {
      this.dialog.close();
    }
  }

  press(button: Button): void {
    if (button !== "pause" && button !== "cancel") operate(this.dialog, button);
    else if (this.question.hidden) this.send("resume");
    else this.ask(false);
  }

  private ask(isAsking: boolean): void {
    this.turnTo(isAsking);
    element(isAsking ? "keep-playing" : "start-over").focus();
  }

  private turnTo(question: boolean): void {
    show(this.question, question);
    show(element("choices"), !question);
  }
}

function offerSettings(): void {
  const { quality, reducedMotion } = settings;
  const radios = QUALITIES.map(
    (tier) => [tier, element(`quality-${tier}`, HTMLInputElement)] as const,
  );
  const stillness = element("reduced-motion", HTMLInputElement);
  const reflect = () => {
    for (const [tier, radio] of radios) radio.checked = tier === quality.value;
    stillness.checked = reducedMotion.value;
  };
  reflect();
  quality.onChange(reflect);
  reducedMotion.onChange(reflect);

  for (const [tier, radio] of radios) {
    radio.onchange = () => {
      quality.value = tier;
    };
  }
  stillness.onchange = () => {
    reducedMotion.value = stillness.checked;
  };
}
