import { make, write } from "../hud/dom";
import { countText, minutesText } from "../hud/format";
import { type Entry, List } from "../hud/list";
import type { Series } from "../protocol";
import { ceilingOver, stepPath } from "./scales";

const SVG = "http://www.w3.org/2000/svg";
/** The first is the player's colour. Steps of the golden angle keep any number of others apart. */
const [FIRST_HUE, HUE_STEP] = [38, 137.5];

interface Line extends Series {
  readonly index: number;
  readonly color: string;
}

/** Some series against time. Choosing one in the key shows it alone, at its own scale. */
export class Plot {
  private readonly drawing = document.createElementNS(SVG, "svg");
  private readonly levels = [1, 0.5, 0].map((share) => ({ share, label: make("span", "") }));
  private readonly times = [0, 0.5, 1].map((share) => ({ share, label: make("span", "") }));
  private readonly key: List<Line>;
  private seconds: readonly number[] = [];
  private lines: readonly Line[] = [];
  private chosen: number | undefined;

  constructor(parent: HTMLElement, title: string, note: string) {
    const heading = make("header", "", make("h2", "", title), make("small", "", note));
    const levels = make("div", "levels", ...this.levels.map(({ label }) => label));
    const times = make("div", "times", ...this.times.map(({ label }) => label));
    const key = make("div", "key");
    parent.append(make("section", "plot row", heading, levels, this.drawing, times, key));
    this.drawing.setAttribute("viewBox", "0 0 100 100");
    this.drawing.setAttribute("preserveAspectRatio", "none");
    this.drawing.role = "img";
    this.drawing.ariaLabel = `${title} over time`;
    this.key = new List(
      key,
      ({ label }) => label,
      () => this.keyEntry(),
    );
  }

  show(seconds: readonly number[], series: readonly Series[]): void {
    this.seconds = seconds;
    this.lines = series.map((it, index) => {
      return { ...it, index, color: `oklch(0.6 0.15 ${FIRST_HUE + index * HUE_STEP})` };
    });
    this.draw();
  }

  private draw(): void {
    const { seconds, lines } = this;
    const shown = lines.some(this.isChosen) ? lines.filter(this.isChosen) : lines;
    const top = ceilingOver(Math.max(...shown.map(({ values }) => Math.max(...values))));
    const [start, end] = [seconds[0] ?? 0, seconds.at(-1) ?? 0];
    for (const { share, label } of this.levels) write(label, countText(share * top));
    for (const { share, label } of this.times) {
      write(label, minutesText(start + share * (end - start)));
    }
    const paths = shown.map(({ values, color }) => {
      const path = document.createElementNS(SVG, "path");
      path.setAttribute("d", stepPath(seconds, values, top));
      path.setAttribute("stroke", color);
      return path;
    });
    // The first is drawn over the rest.
    this.drawing.replaceChildren(...paths.reverse());
    this.key.show(lines);
  }

  private readonly isChosen = ({ index }: Line) => index === this.chosen;

  private keyEntry(): Entry<Line> {
    const [label, latest] = [make("span", ""), make("b", "")];
    const button = make("button", "", label, " ", latest);
    const show = (line: Line) => {
      write(label, line.label);
      write(latest, countText(line.values.at(-1) ?? 0));
      button.style.setProperty("--color", line.color);
      button.ariaPressed = String(this.isChosen(line));
      button.onclick = () => {
        this.chosen = this.isChosen(line) ? undefined : line.index;
        this.draw();
      };
    };
    return { element: button, show };
  }
}
