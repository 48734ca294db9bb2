// How the picture is looked at. None of it is saved.
import { signal } from "@preact/signals";
import type { Point } from "../model/types";

/** CSS pixels for each of the picture's. Null fits it to the viewer. */
export const zoom = signal<number | null>(null);
export const pan = signal<Point>([0, 0]);
export const backdrop = signal("checker");
export const showsSafeArea = signal(false);
export const showsDebugMarks = signal(false);

export function fitView(): void {
  zoom.value = null;
  pan.value = [0, 0];
}
