// Editors for values that run from 0 to 1: over a life, a length or a gradient.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { clamp, type Json, type JsonObject, listOf, objectOf, rounded, textOf, withAt } from "../model/json";
import { isKeyed, keysOf, valueAt } from "../model/keyframes";
import { catalog } from "../model/store";
import type { Clock } from "../model/time";
import { drag } from "../shell/drag";
import { Choice, Tool } from "../shell/widgets";
import { ColorEditor, colorOf, type EditorProps, NumberEditor, withAlpha } from "./scalars";

const plainClock: Clock = { toOutput: (time) => time, fromOutput: (time) => time };

/** `form` is that of one value. Only `canKey` lets stops leave their even places. */
export function RampEditor({ label, value, form, unit, change, canKey }: EditorProps & { canKey: boolean }): JSX.Element {
  const evenly = (values: Json[]): JsonObject[] => values.map((each, index) => ({ t: rounded(index / Math.max(values.length - 1, 1)), value: each }));
  const keys = isKeyed(value) ? keysOf(value) : evenly(listOf(value));
  const [wanted, choose] = useState(0);
  const index = Math.min(wanted, keys.length - 1);
  const chosen = keys[index] ?? {};
  const isColor = form.kind === "color";
  const numbers = isColor ? [] : keys.map((key) => Number(key.value));
  const [low, high] = [Math.min(0, ...numbers), Math.max(1, ...numbers)];
  const heightOf = (each: Json | undefined): number => (isColor ? 0.5 : (Number(each) - low) / (high - low));

  // A plain list stays one for as long as it can say the same.
  const store = (next: JsonObject[], gesture?: object): void => {
    const values = next.map((key) => key.value ?? null);
    const isEven = !isKeyed(value) && evenly(values).every(({ t }, place) => t === next[place]?.t && !next[place]?.ease);
    change(isEven || !canKey ? values : { ...objectOf(value), keys: next }, gesture);
  };
  const moved = (place: number, across: number, up: number): JsonObject[] => {
    const key = keys[place] ?? {};
    const t = clamp(Number(key.t) + across, Number(keys[place - 1]?.t ?? -0.01) + 0.01, Number(keys[place + 1]?.t ?? 1.01) - 0.01);
    const number = clamp(Number(key.value) + up * (high - low), form.min ?? -Infinity, form.max ?? Infinity);
    return keys.with(place, { ...key, t: canKey && across !== 0 ? rounded(t, 2) : key.t ?? 0, value: isColor ? key.value ?? null : rounded(number, 2) });
  };
  const grab = (down: JSX.TargetedPointerEvent<HTMLButtonElement>, place: number): void => {
    const { width = 1, height = 1 } = down.currentTarget.parentElement?.getBoundingClientRect() ?? {};
    choose(place);
    drag(down, ({ dx, dy, gesture }) => store(moved(place, Math.abs(dx) < 4 ? 0 : dx / width, -dy / height), gesture));
  };
  const add = (): void => {
    const after = Math.min(index + 1, keys.length - 1);
    const t = rounded((Number(keys[after - 1]?.t ?? 1) + Number(keys[after]?.t ?? 0)) / 2);
    const place = Math.max(after, 1);
    store(keys.toSpliced(place, 0, { t, value: valueAt({ keys }, t, plainClock) }));
    choose(place);
  };

  const css = (key: JsonObject): string => withAlpha(...colorOf(key.value));
  const gradient = (): string => `linear-gradient(90deg, ${[...keys.slice(0, 1), ...keys].map((key) => `${css(key)} ${Number(key.t) * 100}%`)})`;
  const line = (): string => Array.from({ length: 101 }, (_, x) => `${x},${100 - 100 * heightOf(valueAt({ keys }, x / 100, plainClock))}`).join(" ");
  const Editor = isColor ? ColorEditor : NumberEditor;
  return (
    <div class="ramp">
      <div class={isColor ? "gradient checker" : "curve"}>
        {isColor ? <span style={{ background: gradient() }} /> : <svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline points={line()} /></svg>}
        {keys.map((key, place) => (
          <button key={place} class="stop" aria-label={`${label} stop ${place + 1}`} aria-pressed={place === index} onFocus={() => choose(place)}
            style={{ left: `${Number(key.t) * 100}%`, bottom: `${heightOf(key.value) * 100}%`, background: isColor ? css(key) : undefined }}
            onPointerDown={(down) => grab(down, place)}
            onKeyDown={(event) => {
              const [across, up] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key] ?? [];
              if (across === undefined || up === undefined) return;
              event.preventDefault();
              store(moved(place, across / 100, up / 50), event.currentTarget);
            }} />
        ))}
      </div>
      <div class="line">
        <Editor label={`${label} value`} value={chosen.value} form={form} unit={unit}
          change={(next, gesture) => next !== undefined && store(keys.with(index, { ...chosen, value: next }), gesture)} />
        {canKey && !isColor && <Choice label={`${label} ease`} value={textOf(chosen.ease)} none="linear" choices={Object.keys(catalog.eases)}
          choose={(ease) => store(keys.with(index, objectOf(withAt(chosen, ["ease"], ease || undefined))))} />}
        <Tool icon="plus" label={`Add a stop to ${label}`} run={add} />
        <Tool icon="close" label={`Remove the stop from ${label}`} disabled={keys.length <= 2} run={() => store(keys.toSpliced(index, 1))} />
      </div>
    </div>
  );
}
