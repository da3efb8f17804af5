import { make, write } from "../hud/dom";
import { countText, minutesText } from "../hud/format";
import { type Entry, List } from "../hud/list";
import type { Series } from "../protocol";
import { stepPath } from "./line";

const SVG = "http://www.w3.org/2000/svg";

interface Line extends Series {
  readonly seconds: readonly number[];
}

/** Series against one time axis. Each has a scale of its own, or a full silo would flatten the rest. */
export class Plot {
  private readonly start = make("small", "");
  private readonly end = make("small", "");
  private readonly lines: List<Line>;

  constructor(parent: HTMLElement, title: string) {
    const heading = make("header", "", make("h2", "", title), make("p", "", this.start, this.end));
    const list = make("ul", "");
    parent.append(make("section", "plot", heading, list));
    this.lines = new List(
      list,
      ({ label }) => label,
      () => new LineEntry(),
    );
  }

  show(seconds: readonly number[], series: readonly Series[]): void {
    write(this.start, minutesText(seconds[0] ?? 0));
    write(this.end, minutesText(seconds.at(-1) ?? 0));
    this.lines.show(series.map((it) => ({ ...it, seconds })));
  }
}

class LineEntry implements Entry<Line> {
  private readonly label = make("small", "");
  private readonly latest = make("b", "");
  private readonly most = make("small", "");
  private readonly least = make("small", "");
  private readonly drawing = document.createElementNS(SVG, "svg");
  private readonly path = this.drawing.appendChild(document.createElementNS(SVG, "path"));
  readonly element = make(
    "li",
    "row",
    make("div", "", this.label, this.latest),
    this.drawing,
    make("div", "range", this.most, this.least),
  );

  constructor() {
    this.element.tabIndex = 0;
    this.drawing.setAttribute("viewBox", "0 0 100 100");
    this.drawing.setAttribute("preserveAspectRatio", "none");
    this.drawing.role = "img";
  }

  show({ label, values, seconds }: Line): void {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    write(this.label, label);
    write(this.latest, countText(values.at(-1) ?? 0));
    write(this.most, most > least ? countText(most) : "");
    write(this.least, most > least ? countText(least) : "");
    this.drawing.ariaLabel = `${label} over time`;
    this.path.setAttribute("d", stepPath(seconds, values));
  }
}
