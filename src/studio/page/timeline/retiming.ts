// What moving and trimming a bar writes.
import { type Json, listOf, rounded } from "../model/json";
import { type Part, read, type Write } from "../model/parts";
import { outline } from "../model/store";
import { asWritten, clockOf, type Moment } from "../model/time";
import { duration } from "./axis";

export type Grip = "start" | "body" | "end";

/** In output time. */
export function extentOf(part: Part): [number, number] {
  const clock = clockOf(part, part.spanOrigin);
  const { start, end } = part.span;
  return [start === null ? 0 : clock.toOutput(start), end === null ? duration.value : clock.toOutput(end)];
}

/** Gives the writes that put a grip at a moment. Shots have no `body` here, since each follows the last. */
export function retimer(part: Part, grip: Grip): (to: Moment) => Write[] {
  const clock = clockOf(part, part.spanOrigin);
  const [first, last] = extentOf(part);
  const start = part.span.start ?? clock.fromOutput(0);
  const end = part.span.end;
  const offset = part.keysOrigin - part.spanOrigin;
  const has = (key: string): boolean => read(part, [key]) !== undefined;
  // A preset plays from its start unless it is told otherwise.
  const followsStart = has("preset") && (!has("time_offset") || read(part, ["time_offset"]) === read(part, ["start"]));
  const from = outline.value?.[part.role === "shot" ? "shots" : "tracks"][part.index]?.from ?? 0;
  const trimEnd = listOf(read(part, ["trim"]))[1];
  const endsAtTime = has("end");
  const shortest = 1 / (outline.value?.fps ?? 60);

  return (wanted) => {
    const earliest = grip === "end" ? first + shortest : grip === "start" && /shot|track/.test(part.role) ? first - from : -Infinity;
    const latest = grip === "start" ? last - shortest : Infinity;
    const to = wanted.time < earliest ? { time: earliest } : wanted.time > latest ? { time: latest } : wanted;
    const place = asWritten(to, clock);
    const shift = clock.fromOutput(to.time) - start;
    const keys: Record<string, Json | undefined> = {};
    if (part.role === "layer") {
      keys[grip === "end" ? "end" : "start"] = place;
      if (grip === "body" && end !== null) keys.end = rounded(end + shift);
      if (grip === "body") keys.time_offset = followsStart ? undefined : rounded(offset + shift) || undefined;
      if (grip === "start" && followsStart) keys.time_offset = rounded(offset);
    } else if (part.role === "effect") {
      if (grip !== "end") keys.start = place;
      if (grip === "end") keys.duration = rounded(shift);
      if (grip === "start" && end !== null) keys.duration = rounded(end - start - shift);
    } else if (part.role === "track") {
      keys[grip === "end" ? "end" : "offset"] = place;
      if (grip === "body" && endsAtTime) keys.end = rounded(last + shift);
      if (grip === "start") keys.trim = trimEnd === undefined ? rounded(from + shift) : [rounded(from + shift), trimEnd];
    } else if (grip === "start") {
      Object.assign(keys, { from: rounded(from + shift), duration: rounded(last - first - shift), end: undefined });
    } else {
      Object.assign(keys, endsAtTime || to.marker ? { end: place, duration: undefined } : { duration: rounded(shift), end: undefined });
    }
    return Object.entries(keys).map(([key, value]) => [[key], value]);
  };
}
