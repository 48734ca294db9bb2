import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type JsonObject, textOf } from "../model/json";
import { isKeyed, keysOf, valueAt, withKeys, withoutKey, withValueAt } from "../model/keyframes";
import { type Part, parts, read, selectedId, write } from "../model/parts";
import { fps, seek } from "../model/player";
import { outline } from "../model/store";
import { reorder } from "../model/structure";
import { asWritten, clockOf, timecode, timeOf } from "../model/time";
import { drag } from "../shell/drag";
import { keysOfEvent } from "../shell/shortcuts";
import { movable, pxPerSecond, snap, timeAt, xOf } from "./axis";
import { extentOf, type Grip, retimer } from "./retiming";

/** The part, path and time of the key whose ease the toolbar shows. */
export const chosenKey = signal<{ id: string; path: string[]; time: number } | null>(null);

export function Bar({ part }: { part: Part }): JSX.Element {
  const [first, last] = extentOf(part);
  const [liftPx, setLift] = useState(0);
  const edges = (): number[] => parts.value.filter(({ id }) => id !== part.id).flatMap(extentOf);
  const gripOf = (grip: Grip) => movable(grip === "end" ? last : first, () => {
    const writesFor = retimer(part, grip);
    selectedId.value = part.id;
    return (to, gesture) => write(part, writesFor(to), gesture);
  }, edges);
  // A shot that is dropped on another takes its place.
  const carryShot = (down: PointerEvent): void => {
    selectedId.value = part.id;
    drag(down, ({ dx }) => setLift(dx), (end) => {
      const middle = (first + last) / 2 + (end?.dx ?? 0) / pxPerSecond.value;
      setLift(0);
      if (end) reorder(part, Math.max(outline.value?.shots.findLastIndex(({ start }) => start <= middle) ?? 0, 0) - part.index);
    });
  };
  const overlap = part.role === "shot" ? outline.value?.shots[part.index]?.overlap ?? 0 : 0;
  return (
    <div class={`bar ${part.role}`} style={{ left: xOf(first) + liftPx, width: Math.max(xOf(last) - xOf(first), 4) }} role="group" tabIndex={0}
      aria-label={`${part.label}, ${timecode(first)} to ${timecode(last)}`} {...(part.role === "shot" ? { onPointerDown: carryShot } : gripOf("body"))}>
      {overlap > 0 && <span class="overlap" style={{ width: overlap * pxPerSecond.value }} />}
      {(["start", "end"] as const).map((grip) => (
        <button key={grip} class={`grip ${grip}`} tabIndex={selectedId.value === part.id ? 0 : -1} aria-label={`The ${grip} of ${part.label}`} {...gripOf(grip)} />
      ))}
    </div>
  );
}

/** One value's keys. A double click adds one. */
export function KeyLane({ part, path }: { part: Part; path: string[] }): JSX.Element | null {
  const value = read(part, path);
  if (!isKeyed(value)) return null;
  const clock = clockOf(part, part.keysOrigin);
  const keys = keysOf(value);
  const timeOfKey = (key: JsonObject): number => clock.toOutput(timeOf(key.t, clock));
  const choose = (time: number): void => {
    selectedId.value = part.id;
    chosenKey.value = { id: part.id, path, time };
  };
  const add = (event: JSX.TargetedMouseEvent<HTMLDivElement>): void => {
    const { time } = snap(timeAt(event.clientX - event.currentTarget.getBoundingClientRect().left), event);
    write(part, [[path, withValueAt(value, clock.fromOutput(time), valueAt(value, clock.fromOutput(time), clock), clock)]]);
    choose(time);
  };
  const chosen = chosenKey.value?.id === part.id && chosenKey.value.path.join() === path.join() ? chosenKey.value.time : NaN;
  return (
    <div class="lane" onDblClick={add}>
      {keys.map((key, index) => {
        const time = timeOfKey(key);
        const moving = movable(time, () => {
          choose(time);
          return (to, gesture) => {
            if (keys.some((other) => other !== key && Math.abs(timeOfKey(other) - to.time) < 1e-3)) return;
            write(part, [[path, withKeys(value, keys.with(index, { ...key, t: asWritten(to, clock) }), clock)]], gesture);
            choose(to.time);
          };
        });
        return (
          <button key={index} class={`keyframe ${textOf(key.ease) === "hold" ? "held" : key.ease ? "eased" : ""}`} style={{ left: xOf(time) }}
            aria-label={`Key of ${path.join(".")} at ${timecode(time)}`} aria-pressed={Math.abs(chosen - time) < 2e-3} title={JSON.stringify(key.value)}
            onPointerDown={moving.onPointerDown} onFocus={() => choose(time)} onDblClick={() => seek(time * fps.value)}
            onKeyDown={(event) => {
              if (keysOfEvent(event) !== "Delete") return moving.onKeyDown(event);
              event.preventDefault();
              write(part, [[path, withoutKey(value, index)]]);
            }} />
        );
      })}
    </div>
  );
}
