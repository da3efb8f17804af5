import { MathUtils, Vector3 } from "three/webgpu";
import type { Lens } from "../camera/lens";
import type { Speech } from "../protocol";
import { element, make, write } from "./dom";
import type { Guide } from "./guide";

/** Between a bubble and the edge of the screen, in pixels. */
const MARGIN = 12;

const head = new Vector3();
const pixel = { x: 0, y: 0 };

/** What people say, over their heads. */
export class Bubbles {
  private readonly container = element("bubbles");
  private readonly bySpeaker = new Map<number, { bubble: HTMLElement; words: HTMLElement }>();

  show(speech: readonly Speech[], guide: Guide): void {
    for (const [speaker, { bubble }] of this.bySpeaker) {
      if (speech.some(({ instance }) => instance === speaker)) continue;
      bubble.remove();
      this.bySpeaker.delete(speaker);
    }
    for (const { instance, text } of speech) {
      const { words } = this.bySpeaker.get(instance) ?? this.add(instance, guide.labelOf(instance));
      write(words, text);
    }
  }

  /** A bubble stays on the screen when its speaker does not, but loses its tail. */
  place(guide: Guide, lens: Lens): void {
    for (const [speaker, { bubble }] of this.bySpeaker) {
      const placement = guide.placements[speaker];
      if (!placement) continue;
      head.copy(placement.pose.position).y += placement.shape.box.max.y * placement.scale;
      const { clientWidth, clientHeight } = this.container;
      if (!lens.project(head, pixel)) Object.assign(pixel, { x: clientWidth / 2, y: 0 });
      const reach = bubble.offsetWidth / 2 + MARGIN;
      const x = MathUtils.clamp(pixel.x, reach, clientWidth - reach);
      const y = MathUtils.clamp(pixel.y, bubble.offsetHeight + 2 * MARGIN, clientHeight);
      const isAnchored = y === pixel.y && Math.abs(pixel.x - x) < reach - 2 * MARGIN;
      bubble.classList.add("placed");
      bubble.classList.toggle("anchored", isAnchored);
      bubble.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
      bubble.style.setProperty("--tail", `${Math.round(pixel.x - x)}px`);
    }
  }

  private add(speaker: number, name: string) {
    const words = make("p", "");
    const entry = { bubble: make("div", "bubble", make("small", "", name), words), words };
    this.container.append(entry.bubble);
    this.bySpeaker.set(speaker, entry);
    return entry;
  }
}
