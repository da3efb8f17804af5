export function element(id: string): HTMLElement;
export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind;
export function element(id: string, kind = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

/** Strings go in as text, so nothing that a world's author wrote can become markup. */
export function make(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function show(target: Element, visible: boolean): void {
  target.toggleAttribute("hidden", !visible);
}

/** Cheap to call for every frame: the page is laid out again only if the text differs. */
export function write(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}
