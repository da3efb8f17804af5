const ZOOM_PER_PIXEL = 0.0012;
/** Some browsers count the wheel in lines. */
const PIXELS_PER_LINE = 32;

export interface Pixel {
  x: number;
  y: number;
}

export interface Gestures {
  drag(right: number, down: number): void;
  /** Above 1 backs away. */
  zoom(factor: number, around: Pixel): void;
}

/** Reports dragging, pinching and the wheel over a surface. */
export function watchGestures(surface: HTMLElement, gestures: Gestures): void {
  const pointers = new Map<number, Pixel>();

  surface.addEventListener("pointerdown", ({ pointerId, x, y }) => {
    surface.setPointerCapture(pointerId);
    pointers.set(pointerId, { x, y });
  });
  for (const ending of ["pointerup", "pointercancel"] as const) {
    surface.addEventListener(ending, ({ pointerId }) => pointers.delete(pointerId));
  }
  surface.addEventListener("pointermove", ({ pointerId, x, y }) => {
    const from = pointers.get(pointerId);
    if (!from) return;
    const other = [...pointers.values()].find((pointer) => pointer !== from);
    pointers.set(pointerId, { x, y });
    gestures.drag((x - from.x) / pointers.size, (y - from.y) / pointers.size);
    if (!other) return;
    const spread = (point: Pixel) => Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1);
    gestures.zoom(spread(from) / spread({ x, y }), { x: (x + other.x) / 2, y: (y + other.y) / 2 });
  });

  const roll = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_LINE ? PIXELS_PER_LINE : 1);
    gestures.zoom(Math.exp(pixels * ZOOM_PER_PIXEL), event);
  };
  surface.addEventListener("wheel", roll, { passive: false });
}
