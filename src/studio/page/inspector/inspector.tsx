import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isObject, objectOf, textOf } from "../model/json";
import { parametersOf, type Part, read, selected, write } from "../model/parts";
import { catalog, library } from "../model/store";
import { duplicate, isOwn, nameFromScene, remove, reorder } from "../model/structure";
import type { Form, Parameter } from "../model/types";
import { Choice, Tool } from "../shell/widgets";
import { explained, Field } from "./field";
import { formsOfControl } from "./forms";
import "./inspector.css";

interface Section { title: string; path: string[]; parameters: Parameter[] }

/** Keys that the timeline and the sections themselves stand for. */
const structural = /^(type|preset|set|controls|children|effects|layers|shots|sound|transition|version|import_hash|\$schema)$/;
const declared = (key: string, sentence: string, forms: Form[], unit = ""): Parameter =>
  ({ key, sentence, forms, unit, required: false, default: null, otherwise: "" });

function controlsOf(part: Part): Parameter[] {
  return Object.entries(objectOf(part.keys.controls)).map(([key, written]) => {
    const { description, default: usual, min, max, recolors } = objectOf(written);
    const isColor = recolors !== undefined || /^#[\da-f]{3,8}$/i.test(textOf(usual));
    return { ...declared(key, textOf(description), formsOfControl(usual, min, max, isColor)), default: usual ?? null };
  });
}

function sectionsOf(part: Part): Section[] {
  const section = (title: string, parameters: Parameter[] = [], path: string[] = []): Section => ({ title, path, parameters });
  const controls = controlsOf(part);
  const own = (parameters: Parameter[] = []): Parameter[] =>
    parameters.filter(({ key }) => !(key === "name" && part.prefix !== null) && !controls.some((control) => control.key === key));
  const common = (parameters: Parameter[]): Parameter[] => own(parameters).filter(({ key }) => !structural.test(key));
  switch (part.role) {
    case "layer": return [section("Controls", controls), section(part.type, own(catalog.layers[part.type]?.parameters)), section("Layer", common(catalog.everyLayer))];
    case "effect": return [section(part.type, catalog.effects[part.type]?.parameters), section("Effect", common(catalog.everyEffect))];
    case "track": return [section("Sound", parametersOf("sound"))];
    case "shot": {
      const keys = catalog.transitions[textOf(read(part, ["transition", "type"]))]?.parameters.filter(({ key }) => key !== "type");
      return [section("Transition", keys, ["transition"]), section("Shot", common(parametersOf("shots")))];
    }
    default: {
      const moment = (name: string): Parameter => declared(name, "A moment that other times can name.", [{ kind: "number", words: "a time", min: 0 }], "s");
      return [
        ...controls.map((control) => section(`Control: ${control.key}`, [{ ...control, key: "value" }], ["controls", control.key])),
        section("Scene", catalog.scene.filter(({ key }) => !structural.test(key))),
        section("Markers", Object.keys(objectOf(read(part, ["markers"]))).map(moment), ["markers"]),
      ];
    }
  }
}

function TransitionChoice({ part }: { part: Part }): JSX.Element {
  const transition = read(part, ["transition"]);
  const { type, duration } = isObject(transition) ? transition : { type: transition, duration: undefined };
  return (
    <div class="field given">
      <span class="key">transition</span>
      <Choice label="transition" value={textOf(type)} none="none" choices={Object.keys(catalog.transitions)}
        choose={(chosen) => write(part, [[["transition"], chosen ? { type: chosen, ...(duration !== undefined && { duration }) } : undefined]])} />
    </div>
  );
}

function Explanation(): JSX.Element {
  const { name, parameter } = explained.value ?? {};
  const part = selected.value;
  const about = (part.role === "effect" ? catalog.effects : catalog.layers)[part.type]?.sentence;
  return (
    <p class="explanation" aria-live="polite">
      {parameter ? <><code>{name}</code> {parameter.sentence} {parameter.otherwise && <span class="soft">Default: {parameter.otherwise}.</span>}</> : about}
    </p>
  );
}

export function Inspector(): JSX.Element {
  const part = selected.value;
  const [filter, setFilter] = useState("");
  const matches = (parameter: Parameter): boolean =>
    parameter.key.includes(filter.trim().toLowerCase().replaceAll(" ", "_")) || parameter.forms.some(({ parameters }) => parameters?.some(matches));
  // What the scene sets comes first, in the order that it had when the part was selected.
  const [order, setOrder] = useState({ id: "?", given: new Set<string>() });
  const id = `${part.id} ${part.type} ${part.label}`;
  if (order.id !== id) setOrder({ id, given: new Set(Object.keys(part.keys)) });
  const rank = ({ key }: Parameter): number => Number(!order.given.has(key));
  return (
    <aside class="inspector panel" aria-label="Inspector">
      <div class="toolbar">
        <h2 class="gap">{part.label}</h2>
        {isOwn(part) && <>
          <Tool icon="up" label="Move up" run={() => reorder(part, -1)} />
          <Tool icon="down" label="Move down" run={() => reorder(part, 1)} />
          <Tool icon="copy" label="Duplicate" run={() => duplicate(part)} />
          <Tool icon="trash" label="Delete" run={() => remove(part)} />
        </>}
        {part.prefix !== null && <span class="soft">from a preset</span>}
      </div>
      <div class="toolbar"><input type="search" placeholder="Find a key" aria-label="Find a key" onInput={({ currentTarget }) => setFilter(currentTarget.value)} /></div>
      <div class="scroll" key={part.id} onPointerLeave={() => (explained.value = null)}>
        {part.role === "shot" && <TransitionChoice part={part} />}
        {sectionsOf(part).filter(({ parameters }) => parameters.some(matches)).map(({ title, path, parameters }) => (
          <section key={title}>
            <h3>{title}</h3>
            {parameters.filter(matches).toSorted((a, b) => rank(a) - rank(b)).map((parameter) =>
              <Field key={parameter.key} part={part} path={[...path, parameter.key]} parameter={parameter} />)}
          </section>
        ))}
      </div>
      <Explanation />
      <datalist id="files">{library.value.files.map((file) => <option key={file} value={nameFromScene(file)} />)}</datalist>
    </aside>
  );
}
