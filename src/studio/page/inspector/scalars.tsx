// Editors for single values.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { clamp, type Json, listOf, rounded, textOf } from "../model/json";
import { refusal } from "../model/store";
import type { Form } from "../model/types";
import { TextInput } from "../shell/widgets";

export interface EditorProps {
  label: string;
  value: Json | undefined;
  form: Form;
  unit: string;
  change(value: Json | undefined, gesture?: object): void;
}

/** Limits keep a file sane and are too wide to slide over, so an open end follows the size of the value. */
function sliderRange({ min = -Infinity, max = Infinity }: Form, unit: string, value: number): [number, number] {
  if (max - min <= 2 || (unit === "degrees" && max - min <= 360)) return [min, max];
  const usual = unit === "degrees" ? 180 : unit.startsWith("pt") ? 100 : 2;
  const reach = Math.max(Number((Math.abs(value) * 3).toPrecision(1)), value === 0 || unit === "degrees" ? usual : 0);
  return [Math.max(min, -reach), Math.min(max, reach)];
}

/** It may also hold a text, such as "50%" or "drop + 1 beat". */
export function NumberBox({ label, value, form, change }: EditorProps): JSX.Element {
  const commit = (text: string): void => {
    const number = Number(text.replace(",", "."));
    change(text.trim() === "" ? undefined : Number.isFinite(number) ? number : text);
  };
  const stepBy = (event: KeyboardEvent): void => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (direction === undefined || typeof value !== "number") return;
    event.preventDefault();
    const step = (form.kind === "integer" || Math.abs(value) >= 5 ? 1 : 0.05) * (event.shiftKey ? 10 : 1);
    change(clamp(rounded(value + direction * step, 6), form.min ?? -Infinity, form.max ?? Infinity), event.target ?? event);
  };
  return <TextInput label={label} text={typeof value === "number" ? String(rounded(value, 5)) : textOf(value)} commit={commit} onKeyDown={stepBy} />;
}

export function NumberEditor(props: EditorProps): JSX.Element {
  const { label, value, form, unit, change } = props;
  const number = typeof value === "number" ? value : 0;
  const [held, hold] = useState<[number, number] | null>(null);
  const gesture = useRef({});
  const [min, max] = held && number >= held[0] && number <= held[1] ? held : sliderRange(form, unit, number);
  const step = Math.max(10 ** Math.floor(Math.log10((max - min) / 100 || 1)), form.kind === "integer" ? 1 : 0);
  if (typeof value === "string") return <span class="tuple"><NumberBox {...props} /></span>;
  return (
    <span class="number">
      <input type="range" aria-label={`${label} slider`} min={min} max={max} step={step} value={number} style={{ "--share": (number - min) / (max - min) }}
        onPointerDown={() => (gesture.current = {})} onFocus={() => hold([min, max])} onBlur={() => hold(null)}
        onPointerUp={() => (number === min || number === max) && hold(sliderRange(form, unit, number))}
        onInput={({ currentTarget }) => change(Number(currentTarget.value), gesture.current)} />
      <NumberBox {...props} />
    </span>
  );
}

/** As "#rrggbb" and an alpha. The browser knows the names. */
export function colorOf(value: Json | undefined): [string, number] {
  const context = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  const [red = 0, green = 0, blue = 0, alpha = 1] = listOf(value).map(Number);
  context.fillStyle = Array.isArray(value) ? `rgb(${red * 255} ${green * 255} ${blue * 255} / ${alpha})` : textOf(value);
  const css = String(context.fillStyle);
  if (css.startsWith("#")) return [css, 1];
  const numbers = (css.match(/[\d.]+/g) ?? []).map(Number);
  return [`#${numbers.slice(0, 3).map(hexOf).join("")}`, numbers[3] ?? 1];
}

const hexOf = (level: number): string => Math.round(level).toString(16).padStart(2, "0");
export const withAlpha = (color: string, alpha: number): string => (alpha < 1 ? color + hexOf(alpha * 255) : color);

export function ColorEditor({ label, value, change }: EditorProps): JSX.Element {
  const [color, alpha] = colorOf(value);
  const gesture = useRef({});
  const begin = (): object => (gesture.current = {});
  return (
    <span class="color">
      <input type="color" aria-label={`${label} picker`} value={color} onClick={begin}
        onInput={({ currentTarget }) => change(withAlpha(currentTarget.value, alpha || 1), gesture.current)} />
      <TextInput label={label} text={Array.isArray(value) ? withAlpha(color, alpha) : textOf(value)} commit={(text) => change(text || undefined)} />
      <input type="range" aria-label={`${label} alpha`} title="Alpha" min={0} max={1} step={0.01} value={alpha} style={{ "--share": alpha }} onPointerDown={begin}
        onInput={({ currentTarget }) => change(withAlpha(color, Number(currentTarget.value)), gesture.current)} />
    </span>
  );
}

/** A line break is typed as \n. */
export function TextEditor({ label, value, form, change }: EditorProps): JSX.Element {
  const isFile = form.kind === "file" || label.endsWith("file");
  return (
    <TextInput label={label} list={isFile ? "files" : undefined} text={textOf(value).replaceAll("\n", "\\n")}
      commit={(text) => change((isFile ? text : text.replaceAll("\\n", "\n")) || undefined)} />
  );
}

/** For what has no editor of its own, such as a wiggle. */
export function JsonEditor({ label, value, change }: EditorProps): JSX.Element {
  const commit = (text: string): void => {
    try {
      change(text.trim() === "" ? undefined : JSON.parse(text));
    } catch {
      if (/^\s*[[{]/.test(text)) refusal.value = `${label}: that is not JSON`;
      else change(text);
    }
  };
  return <span class="json"><TextInput label={label} text={typeof value === "string" ? value : JSON.stringify(value) ?? ""} commit={commit} /></span>;
}
