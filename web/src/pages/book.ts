import { element, show, write } from "../hud/dom";
import { focusFirst, operateRows } from "../hud/focus";
import { Legend } from "../hud/legend";
import { List } from "../hud/list";
import { isShortcut, PAGES, type Page, pageOf, SHORTCUTS, type Shortcut } from "../input/bindings";
import type { Button } from "../input/buttons";
import type { Panel } from "../input/controls";
import { choiceFor } from "../input/prompts";
import type { Choice, Pages, Section, Wallet } from "../protocol";
import { Bookmark } from "./bookmark";
import { counterAtHand } from "./counter";
import { isFar, type Reader, SectionEntry } from "./sections";
import { Trends } from "./trends";

const BLANKS: Record<keyof Pages, string> = {
  shop: "Nothing is sold here.",
  work: "There is no work here.",
  bag: "Your bag is empty.",
  business: "No business is for sale.",
};

/** The pages of shops, work, the bag, businesses and trends. The world goes on while it is open. */
export class Book implements Panel, Reader {
  readonly bookmark = new Bookmark();
  readonly passes = ["work", "share", "decline"] as const;
  private readonly dialog = element("book", HTMLDialogElement);
  private readonly leaf = element("leaf");
  private readonly trends = new Trends();
  private readonly sections = new List<Section, SectionEntry>(
    element("sections"),
    ({ title, position }) => `${title} ${position}`,
    () => new SectionEntry(this),
  );
  private page: Page = "shop";
  private wallet: Wallet | null = null;

  private readonly actions: Partial<Record<Button, () => void>> = {
    pages: () => this.close(),
    map: () => this.close(),
    pause: () => this.close(),
    cancel: () => this.close(),
    turnLeft: () => this.turnBy(-1),
    turnRight: () => this.turnBy(1),
    zoomOut: () => this.turnBy(-1),
    zoomIn: () => this.turnBy(1),
  };

  constructor(private readonly send: (line: string) => void) {
    for (const page of PAGES) element(`page-${page}`).onchange = () => this.turnTo(page);
    new Legend(element("book-legend")).show([
      { control: "tabs", label: "Page" },
      { control: "primary", label: "Choose" },
      { control: "close", label: "Close" },
    ]);
  }

  get isOpen(): boolean {
    return this.dialog.open;
  }

  /** With no page named, it opens at the counter at hand, or else where it was left. */
  open(page?: Page): void {
    if (!this.wallet) return;
    this.dialog.show();
    this.turnTo(page ?? counterAtHand(this.wallet)?.page ?? this.page);
  }

  close(): void {
    this.dialog.close();
    this.trends.stop();
  }

  show(wallet: Wallet | null): void {
    this.wallet = wallet;
    this.bookmark.follow(wallet?.pages);
    if (!this.isOpen) return;
    if (wallet) this.fill();
    else this.close();
  }

  /** Takes a choice without opening, or opens at the page that says where one could be had. */
  takeShortcut(shortcut: Shortcut): void {
    const { page } = SHORTCUTS[shortcut];
    const rows = this.isOpen ? this.focusedRows : this.wallet?.pages[page].flatMap((it) => it.rows);
    const choice = choiceFor(shortcut, rows ?? []);
    if (choice) this.send(choice.command);
    else if (!this.isOpen || page !== this.page) this.open(page);
  }

  press(button: Button): void {
    const [action, page] = [this.actions[button], pageOf(button)];
    if (action) action();
    else if (page === this.page) this.close();
    else if (page) this.turnTo(page);
    else if (isShortcut(button)) this.takeShortcut(button);
    else operateRows(this.leaf, button);
  }

  choose({ command }: Choice, section: Section): void {
    this.send(command);
    if (!isFar(section)) return;
    // The mark shows the way to someone who takes over the walk, or is riding and is refused it.
    this.bookmark.put(section);
    this.close();
  }

  isMarked(section: Section): boolean {
    return this.bookmark.isOn(section);
  }

  toggleMark(section: Section): void {
    this.bookmark.put(this.isMarked(section) ? undefined : section);
    this.fill();
  }

  private get focusedRows() {
    return this.sections.entries
      .flatMap(({ rows }) => rows.entries)
      .flatMap(({ element, row }) => (row && element.contains(document.activeElement) ? row : []));
  }

  private turnBy(step: number): void {
    this.turnTo(PAGES.at((PAGES.indexOf(this.page) + step) % PAGES.length) ?? this.page);
  }

  private turnTo(page: Page): void {
    this.page = page;
    element(`page-${page}`, HTMLInputElement).checked = true;
    if (page === "trends") this.trends.start();
    else this.trends.stop();
    this.fill();
    this.leaf.scrollTop = 0;
    focusFirst(this.leaf);
  }

  private fill(): void {
    const { page, wallet, leaf } = this;
    const sections = page === "trends" ? [] : (wallet?.pages[page] ?? []);
    const hadFocus = leaf.contains(document.activeElement);
    this.sections.show(sections);
    write(element("blank"), page === "trends" ? "" : BLANKS[page]);
    show(element("blank"), page !== "trends" && sections.length === 0);
    if (hadFocus && !leaf.contains(document.activeElement)) focusFirst(leaf);
  }
}
