// Any call into the page is slow, even one that changes nothing, so these remember their last.
const elements = new Map<string, HTMLElement>();
const visibilities = new WeakMap<Element, boolean>();
const texts = new WeakMap<Element, string>();
const shares = new WeakMap<Element, number>();
const transforms = new WeakMap<Element, string>();

function isNews<Value>(last: WeakMap<Element, Value>, target: Element, value: Value): boolean {
  if (last.get(target) === value) return false;
  last.set(target, value);
  return true;
}

export function element(id: string): HTMLElement;
export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind;
export function element(id: string, kind = HTMLElement): HTMLElement {
  const found = elements.get(id) ?? document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  elements.set(id, found);
  return found;
}

/** Strings go in as text, so nothing that a world's author wrote can become markup. */
export function make(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function show(target: Element, visible: boolean): void {
  if (isNews(visibilities, target, visible)) target.toggleAttribute("hidden", !visible);
}

export function write(target: Element, text: string): void {
  if (!isNews(texts, target, text)) return;
  if (target.firstChild instanceof Text) target.firstChild.data = text;
  else target.textContent = text;
}

/** Fills a bar, from 0 to 1. */
export function fill(bar: HTMLElement, share: number): void {
  if (isNews(shares, bar, share)) bar.style.setProperty("--share", String(share));
}

/** Shows some news for as long as its animation lasts, which a new element plays from the start. */
export function flash(target: Element, text: string, isGood: boolean): void {
  const news = make("span", isGood ? "news good" : "news", text);
  news.onanimationend = () => news.remove();
  target.replaceChildren(news);
}

/** Moves an element by some pixels, and turns it clockwise by some radians. */
export function transform(target: HTMLElement, x: number, y: number, turn = 0): void {
  const [right, down] = [Math.round(10 * x) / 10, Math.round(10 * y) / 10];
  const text = `translate(${right}px,${down}px) rotate(${Math.round(1e4 * turn) / 1e4}rad)`;
  if (isNews(transforms, target, text)) target.style.transform = text;
}
