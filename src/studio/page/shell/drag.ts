export interface Drag {
  /** From where it began, in CSS pixels. */
  dx: number;
  dy: number;
  event: PointerEvent;
  /** The same throughout one drag. */
  gesture: object;
}

/** Follows the pointer until it lifts. `end` hears the last move, or nothing after a plain click. */
export function drag(down: PointerEvent, move: (drag: Drag) => void, end?: (last: Drag | null) => void): void {
  const slackPx = 3;
  const listening = new AbortController();
  let last: Drag | null = null;
  down.stopPropagation();
  addEventListener("pointermove", (event) => {
    const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (last || Math.hypot(dx, dy) >= slackPx) move(last = { dx, dy, event, gesture: down });
  }, listening);
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      listening.abort();
      end?.(last);
    }, listening);
  }
}
