// Output time is the timeline's. Scene time is what `time_scale` makes of it.
import { clamp, type Json, rounded } from "./json";
import type { Part } from "./parts";
import { outline } from "./store";

/** Reads a curve given by evenly spaced samples from 0 to 1. It runs straight on beyond them. */
export function sampled(samples: number[], share: number): number {
  const place = share * (samples.length - 1);
  const index = clamp(Math.floor(place), 0, samples.length - 2);
  const [before = 0, after = 1] = samples.slice(index, index + 2);
  return before + (after - before) * (place - index);
}

export function sceneTime(output: number): number {
  return outline.value ? sampled(outline.value.clock, output / outline.value.duration) : output;
}

export function outputTime(time: number): number {
  if (!outline.value) return time;
  const { clock, duration } = outline.value;
  const index = clamp(clock.findLastIndex((sample) => sample < time), 0, clock.length - 2);
  const [before = 0, after = 1] = clock.slice(index, index + 2);
  return (index + (time - before) / (after - before || 1)) / (clock.length - 1) * duration;
}

/** A part's times, which count from `origin`, to and from the timeline's. */
export interface Clock { toOutput(time: number): number; fromOutput(output: number): number }

export function clockOf(part: Part, origin: number): Clock {
  if (part.role === "shot" || part.role === "track") return { toOutput: (time) => time, fromOutput: (output) => output };
  return { toOutput: (time) => outputTime(time + origin), fromOutput: (output) => sceneTime(output) - origin };
}

/** A time as it may be written: seconds, or a sum of them, beats and markers. */
export function timeOf(text: Json | undefined, clock: Clock): number {
  if (typeof text !== "string") return Number(text ?? 0);
  const { markers = {}, tempo = null } = outline.value ?? {};
  let total = 0;
  let moments = 0;
  for (const [, sign, term = ""] of text.matchAll(/([+-]?)([^+-]+)/g)) {
    const name = term.trim();
    const factor = sign === "-" ? -1 : 1;
    const isMarker = Object.hasOwn(markers, name);
    const unit = /b(eats?)?$/i.test(name) ? 60 / (tempo ?? 60) : 1;
    total += factor * (isMarker ? markers[name] ?? 0 : (parseFloat(name) || 0) * unit);
    moments += isMarker ? factor : 0;
  }
  return moments === 1 ? clock.fromOutput(total) : total;
}

/** A moment on the timeline. One that lies on a marker is written as that, and so moves with it. */
export interface Moment { time: number; marker?: string }

export const asWritten = (moment: Moment, clock: Clock): Json => moment.marker ?? rounded(clock.fromOutput(moment.time));

/** To the nearest marker, beat or one of `others` within `reach` seconds, or else to a frame. */
export function snapped(time: number, reach: number, others: number[]): Moment {
  const { markers = {}, tempo = null, fps = 60 } = outline.value ?? {};
  const beats = tempo === null ? [] : [Math.round(time * tempo / 60) * 60 / tempo];
  const moments: Moment[] = [
    ...Object.entries(markers).map(([marker, place]) => ({ time: place, marker })),
    ...[...beats, ...others].map((place) => ({ time: place })),
  ];
  const distance = (moment: Moment): number => rounded(Math.abs(moment.time - time), 6);
  const [nearest] = moments.filter((moment) => distance(moment) < reach).sort((a, b) => distance(a) - distance(b));
  return nearest ?? { time: Math.round(time * fps) / fps };
}

export function timecode(seconds: number): string {
  const hundredths = Math.round(seconds * 100);
  return `${Math.floor(hundredths / 6000)}:${(hundredths % 6000 / 100).toFixed(2).padStart(5, "0")}`;
}
