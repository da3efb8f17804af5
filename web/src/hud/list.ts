/** The part of the page that shows one item. */
export interface Entry<Item> {
  readonly element: Element;
  show(item: Item): void;
}

/** An element's children, changed in place, so that focus, scrolling and a tap under way survive. */
export class List<Item, Shown extends Entry<Item> = Entry<Item>> {
  private byKey = new Map<string, Shown>();

  constructor(
    private readonly parent: Element,
    private readonly keyOf: (item: Item) => string,
    private readonly create: () => Shown,
  ) {}

  get entries(): Shown[] {
    return [...this.byKey.values()];
  }

  show(items: readonly Item[]): void {
    const before = this.byKey;
    this.byKey = new Map();
    for (const item of items) {
      let key = this.keyOf(item);
      // Labels need not be unique.
      while (this.byKey.has(key)) key += "'";
      const entry = before.get(key) ?? this.create();
      before.delete(key);
      this.byKey.set(key, entry);
      entry.show(item);
    }
    for (const { element } of before.values()) element.remove();
    this.entries.forEach(({ element }, index) => {
      const occupant = this.parent.children[index] ?? null;
      if (occupant !== element) this.parent.insertBefore(element, occupant);
    });
  }
}
