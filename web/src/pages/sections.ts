import { make, show, write } from "../hud/dom";
import { sentence } from "../hud/format";
import { type Entry, List } from "../hud/list";
import type { Choice, Row, Section } from "../protocol";

/** What the buttons of a page report to. */
export interface Reader {
  choose(choice: Choice, section: Section): void;
  isMarked(section: Section): boolean;
  toggleMark(section: Section): void;
}

/** A market, or another heading, with its rows. */
export class SectionEntry implements Entry<Section> {
  private readonly title = make("h2", "");
  private readonly note = make("small", "");
  private readonly reason = make("small", "reason");
  private readonly mark = make("button", "mark", "Mark");
  private readonly list = make("ul", "");
  private section: Section | undefined;
  readonly element = make(
    "section",
    "",
    make("header", "row", make("div", "", this.title, this.note), this.mark, this.reason),
    this.list,
  );
  readonly rows: List<Row, RowEntry>;

  constructor(private readonly reader: Reader) {
    const choose = (choice: Choice) => this.section && reader.choose(choice, this.section);
    this.rows = new List(
      this.list,
      ({ title }) => title,
      () => new RowEntry(choose),
    );
    this.mark.onclick = () => this.section && reader.toggleMark(this.section);
  }

  show(section: Section): void {
    this.section = section;
    this.element.classList.toggle("near", section.is_near);
    this.element.classList.toggle("far", isFar(section));
    write(this.title, section.title);
    write(this.note, section.note);
    show(this.mark, isFar(section));
    this.mark.ariaPressed = String(this.reader.isMarked(section));
    this.rows.show(section.rows);
    // A reason that every row has, such as being closed, is given once.
    const [reason = "", ...others] = section.rows.map(reasonOf);
    const isCommon = others.length > 0 && others.every((other) => other === reason);
    write(this.reason, isCommon ? reason : "");
    this.list.classList.toggle("explained", isCommon);
  }
}

export function isFar({ position, is_near }: Section): boolean {
  return position !== null && !is_near;
}

/** Its other choices give theirs when pressed, or every good would say that there is none to sell. */
function reasonOf({ choices }: Row): string {
  return sentence(choices[0]?.refusal ?? "");
}

class RowEntry implements Entry<Row> {
  row: Row | undefined;
  private readonly title = make("b", "");
  private readonly detail = make("small", "");
  private readonly reason = make("small", "reason");
  private readonly buttons = make("div", "choices");
  private readonly choices: List<Choice>;
  readonly element = make(
    "li",
    "row",
    make("div", "", this.title, this.detail),
    this.buttons,
    this.reason,
  );

  constructor(choose: (choice: Choice) => void) {
    this.choices = new List(
      this.buttons,
      ({ command }) => command,
      () => choiceEntry(choose),
    );
  }

  show(row: Row): void {
    this.row = row;
    write(this.title, row.title);
    write(this.detail, row.detail);
    write(this.reason, reasonOf(row));
    this.choices.show(row.choices);
    // Arrows stop at a row with nothing to press too, which is how they scroll to it.
    if (row.choices.length > 0) this.element.removeAttribute("tabindex");
    else this.element.tabIndex = 0;
  }
}

/** One that would be refused can still be pressed, for the server to say why. */
function choiceEntry(choose: (choice: Choice) => void): Entry<Choice> {
  const button = make("button", "");
  return {
    element: button,
    show(choice) {
      write(button, choice.label);
      button.title = sentence(choice.refusal ?? "");
      button.ariaDisabled = String(choice.refusal !== null);
      button.onclick = () => choose(choice);
    },
  };
}
