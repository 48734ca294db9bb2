// Where a time lies across the timeline.
import { computed, signal } from "@preact/signals";
import { clamp } from "../model/json";
import { now } from "../model/player";
import { outline } from "../model/store";
import { type Moment, snapped } from "../model/time";
import { drag } from "../shell/drag";

const paddingPx = 12;
const snapPx = 7;

export const widthPx = signal(1);
const magnification = signal(1);
const scrolled = signal(0);
export const duration = computed(() => outline.value?.duration ?? 1);
const visible = computed(() => duration.value / magnification.value);
const first = computed(() => clamp(scrolled.value, 0, duration.value - visible.value));
export const pxPerSecond = computed(() => Math.max(widthPx.value - 2 * paddingPx, 1) / visible.value);

export const xOf = (time: number): number => paddingPx + (time - first.value) * pxPerSecond.value;
export const timeAt = (x: number): number => first.value + (x - paddingPx) / pxPerSecond.value;

export function magnify(factor: number, x: number): void {
  const pivot = timeAt(x);
  magnification.value = clamp(magnification.value * factor, 1, Math.max(duration.value * 5, 1));
  scrolled.value = pivot - (x - paddingPx) / pxPerSecond.value;
}

export function scroll(px: number): void {
  scrolled.value = first.value + px / pxPerSecond.value;
}

/** Alt leaves only the frames to snap to. */
export function snap(time: number, event: MouseEvent, others: number[] = []): Moment {
  return snapped(time, event.altKey ? 0 : snapPx / pxPerSecond.value, others);
}

export type Move = (to: Moment, gesture: object) => void;

/** Handlers that move something from `time`, by the pointer or by a frame for each arrow key. `begin` sees it as it was. */
export function movable(time: number, begin: () => Move, others: () => number[] = () => []) {
  return {
    onPointerDown(down: PointerEvent): void {
      const move = begin();
      const places = [0, duration.value, now.value, ...others()];
      drag(down, ({ dx, event, gesture }) => move(snap(time + dx / pxPerSecond.value, event, places), gesture));
    },
    onKeyDown(event: KeyboardEvent): void {
      const frames = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (frames === undefined || event.defaultPrevented) return;
      event.preventDefault();
      begin()(snapped(time + frames * (event.shiftKey ? 10 : 1) / (outline.value?.fps ?? 60), 0, []), event.target ?? event);
    },
  };
}
