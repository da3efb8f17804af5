export const QUALITIES = ["low", "medium", "high"] as const;
export type Quality = (typeof QUALITIES)[number];

/** A value that can be changed while the viewer runs. */
export class Setting<Value> {
  private readonly listeners = new Set<(value: Value) => void>();

  constructor(private current: Value) {}

  get value(): Value {
    return this.current;
  }

  set value(value: Value) {
    if (value === this.current) return;
    this.current = value;
    for (const listener of this.listeners) listener(value);
  }

  /** Calls `listener` after every change, until the returned function is called. */
  onChange(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

/** The tier that a query such as `?quality=low` asks for, or else the default. */
export function qualityIn(query: string): Quality {
  const asked = new URLSearchParams(query).get("quality");
  return QUALITIES.find((quality) => quality === asked) ?? "medium";
}

// Unit tests load this outside a page.
const prefersStillness = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");

/** How the player wants the world drawn. */
export const settings = {
  quality: new Setting(qualityIn(globalThis.location?.search ?? "")),
  /** Rests every pose and freezes the sky. */
  reducedMotion: new Setting(prefersStillness?.matches ?? false),
};

prefersStillness?.addEventListener("change", ({ matches }) => {
  settings.reducedMotion.value = matches;
});
