// One parameter of a part.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isObject, type Json, rounded } from "../model/json";
import { indexAt, isKeyed, valueAt, withoutKey, withValueAt } from "../model/keyframes";
import { type Part, read, write, written } from "../model/parts";
import { isPlaying, now } from "../model/player";
import { outline } from "../model/store";
import { sampleOf } from "../model/structure";
import { clockOf } from "../model/time";
import type { Parameter } from "../model/types";
import { Tool } from "../shell/widgets";
import { Editor, isWide } from "./editor";
import { anyForm, converted, formFor, isNumeric, plainForms, usualOf } from "./forms";
import { RampEditor } from "./ramps";

/** The parameter under the pointer or with the focus, whose sentence shows. */
export const explained = signal<{ name: string; parameter: Parameter } | null>(null);

interface FieldProps { part: Part; path: string[]; parameter: Parameter }

function Name({ path, parameter }: FieldProps): JSX.Element {
  return <span class="key">{path.at(-1)?.replaceAll("_", " ")} <i>{parameter.unit.replace("degrees", "°")}</i></span>;
}

function Reset({ part, path, parameter }: FieldProps): JSX.Element {
  const canReset = written(part, path) !== undefined && !parameter.required;
  return canReset ? <Tool icon="reset" class="quiet" label={`Reset ${path.join(".")}`} run={() => write(part, [[path, undefined]])} /> : <span class="tool" />;
}

/** An object, whose keys are written one by one so that a preset's others still hold. */
function Group(props: FieldProps & { parameters: Parameter[] }): JSX.Element {
  const { part, path, parameters } = props;
  const [isOpen, setOpen] = useState(read(part, path) !== undefined);
  return (
    <details class="group" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary class={read(part, path) === undefined ? "" : "given"}><Name {...props} /><Reset {...props} /></summary>
      {isOpen && parameters.map((inner) => <Field key={inner.key} part={part} path={[...path, inner.key]} parameter={inner} />)}
    </details>
  );
}

function Leaf(props: FieldProps): JSX.Element {
  const { part, path, parameter } = props;
  const label = path.join(".");
  const whole = read(part, path) ?? usualOf(parameter);
  const plain = plainForms(parameter.forms);
  const ramp = plain.find(({ overLife, items }) => overLife && (isNumeric(items?.[0]) || items?.[0]?.kind === "color"))?.items?.[0];
  const canKey = parameter.forms.some(({ kind, overLife }) => kind === "keyframes" && !overLife);
  const clock = clockOf(part, part.keysOrigin);
  const time = (): number => clock.fromOutput(isPlaying.value ? now.peek() : now.value);
  const keyed = canKey && isKeyed(whole) ? whole : null;
  const value = keyed ? valueAt(keyed, time(), clock) : whole;
  const form = formFor(parameter.forms, value);
  const put = (next: Json | undefined, gesture?: object): void => write(part, [[path, next]], gesture);
  const change = (next: Json | undefined, gesture?: object): void => put(keyed && next !== undefined ? withValueAt(keyed, time(), next, clock) : next, gesture);

  const keyIndex = keyed ? indexAt(keyed, time(), clock) : -1;
  const toggleKey = (): void => {
    if (keyed) put(keyIndex < 0 ? withValueAt(keyed, time(), value ?? null, clock) : withoutKey(keyed, keyIndex));
    else put({ keys: [{ t: rounded(time()), value: value ?? (form.kind === "list" ? [0, 0] : sampleOf(form)) }] });
  };
  const others = keyed || ramp ? [] : plain.filter((each) => each !== form);
  const next = plain[(plain.indexOf(form) + 1) % plain.length] ?? anyForm;
  const isRamp = ramp !== undefined && (Array.isArray(whole) || isKeyed(whole));
  const isEmptyList = whole === undefined || (Array.isArray(whole) && whole.length === 0);
  return (
    <div class={`field ${read(part, path) === undefined ? "" : "given"} ${!isEmptyList && (isRamp || isWide(form)) ? "wide" : ""}`}>
      <Name {...props} />
      {isRamp ? <RampEditor label={label} value={whole} form={ramp} unit={parameter.unit} change={put} canKey />
        : ramp && isEmptyList ? <Tool icon="plus" label={`Add a curve for ${label}`} run={() => put([sampleOf(ramp), sampleOf(ramp)])} />
          : <Editor label={label} value={value} form={form} unit={parameter.unit} change={change} />}
      <span class="tools">
        {others.length > 0 ? <Tool icon="swap" class="quiet" label={`Write ${label} as ${next.words}`} run={() => put(converted(value, next))} /> : <span class="tool" />}
        {canKey && !isObject(value)
          ? <Tool icon="key" class={keyed ? "keyed" : "quiet"} pressed={keyIndex >= 0} label={`Key for ${label}`} run={toggleKey} /> : <span class="tool" />}
        <Reset {...props} />
      </span>
    </div>
  );
}

export function Field(props: FieldProps): JSX.Element {
  const { part, path, parameter } = props;
  const value = read(part, path);
  const inputs = outline.value?.inputs[[part.id, ...path].filter(Boolean).join(".")];
  const parameters = inputs ?? formFor(parameter.forms, value).parameters;
  const explain = (event: Event): void => {
    event.stopPropagation();
    if (explained.peek()?.parameter !== parameter) explained.value = { name: path.join("."), parameter };
  };
  return (
    <div onPointerOver={explain} onFocusIn={explain}>
      {parameters ? <Group {...props} parameters={parameters} /> : <Leaf {...props} />}
    </div>
  );
}
