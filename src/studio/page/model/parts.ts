// The things that can be selected, and where in the document their keys are written.
import { computed, signal } from "@preact/signals";
import { at, type Json, type JsonObject, listOf, objectOf, type Path, textOf, withAt } from "./json";
import { catalog, edit, outline, source } from "./store";
import type { Outline, Parameter, Span } from "./types";

export interface Part {
  /** Its path in the scene, as messages give it. */
  id: string;
  role: "scene" | "layer" | "effect" | "shot" | "track";
  label: string;
  type: string;
  parent: Part | null;
  /** Its keys, with those that a preset gives it. */
  keys: JsonObject;
  /** Its object in the document, or that of the layer whose preset it comes from. */
  home: Path;
  /** Of a part that comes from a preset: what leads to its keys in that layer's `set`. */
  prefix: string | null;
  span: Span;
  /** The scene time at which its `span` counts 0, and that at which its keyframes do. */
  spanOrigin: number;
  keysOrigin: number;
  /** Among the outline's layers, shots or tracks. */
  index: number;
}

function partsOf(loaded: Outline | null, document: JsonObject): Part[] {
  const root: Part = {
    id: "", role: "scene", label: "Scene", type: "", parent: null, keys: loaded?.expansion ?? document, home: [], prefix: null,
    span: { start: null, end: null }, spanOrigin: 0, keysOrigin: 0, index: 0,
  };
  const all = [root];
  let layerCount = 0;

  /** A list's items. While the scene is broken, those that have never loaded are listed as they are written. */
  function itemsOf(parent: Part, list: string, role: Part["role"]): Part[] {
    const written = parent.prefix === null ? at(document, [...parent.home, list]) : undefined;
    const expanded = listOf(parent.keys[list]);
    const owner = textOf(at(root.keys, [...parent.home, "name"]));
    return listOf(written ?? expanded).map((item, index) => {
      const keys = objectOf(listOf(written ?? expanded).length === expanded.length ? expanded[index] : item);
      const type = textOf(keys.type).trim().toLowerCase();
      const name = textOf(keys.name);
      const prefix = role === "layer" ? `${name.slice(owner.length + 1)}.` : `${parent.prefix ?? ""}${list}[${index}].`;
      const label = textOf(at(item, ["name"])) || textOf(at(item, ["preset"])) || type || textOf(keys.file) || textOf(keys.scene) || role;
      return {
        ...root, id: `${parent.id}${parent.id && "."}${list}[${index}]`, role, type, parent, keys, index,
        label: written ? label : label.replace(/^.*\//, ""),
        home: written ? [...parent.home, list, index] : parent.home, prefix: written ? null : prefix,
        spanOrigin: parent.keysOrigin, keysOrigin: parent.keysOrigin,
      };
    });
  }

  function addList(parent: Part, list: string, role: Part["role"], spans: Span[] = []): void {
    let shown = 0;  // the outline lacks hidden effects
    for (const part of itemsOf(parent, list, role)) all.push({ ...part, span: (part.keys.visible === false ? null : spans[shown++]) ?? root.span });
  }

  function addLayers(parent: Part, list: string): void {
    for (const item of itemsOf(parent, list, "layer")) {
      const timing = loaded?.layers[layerCount];
      const part = { ...item, index: layerCount++, span: timing ?? root.span, keysOrigin: item.spanOrigin + (timing?.offset ?? 0) };
      all.push(part);
      addLayers(part, "children");
      addList(part, "effects", "effect", timing?.effects);
    }
  }

  addList(root, "shots", "shot", loaded?.shots);
  addLayers(root, "layers");
  addList(root, "effects", "effect", loaded?.effects);
  addList(root, "sound", "track", loaded?.tracks);
  return all;
}

export const parts = computed(() => partsOf(outline.value, source.value));
export const selectedId = signal("");
export const selected = computed(() => parts.value.find(({ id }) => id === selectedId.value) ?? parts.value[0] as Part);

export const lineageOf = (part: Part): Part[] => (part.parent ? [...lineageOf(part.parent), part] : []);

function placeOf(part: Part, path: readonly string[]): Path {
  return part.prefix === null ? [...part.home, ...path] : [...part.home, "set", part.prefix + path.join(".")];
}

/** What the document itself says. */
export const written = (part: Part, path: readonly string[]): Json | undefined => at(source.value, placeOf(part, path));
/** What holds, unless that is the default. */
export const read = (part: Part, path: readonly string[]): Json | undefined => written(part, path) ?? at(part.keys, path);

export type Write = [path: readonly string[], value: Json | undefined];

export function write(part: Part, writes: Write[], gesture?: object): void {
  edit((document) => writes.reduce((changed, [path, value]) => {
    const next = objectOf(withAt(changed, placeOf(part, path), value));
    const set = [...part.home, "set"];
    return Object.keys(objectOf(at(next, set))).length === 0 && part.prefix !== null ? objectOf(withAt(next, set, undefined)) : next;
  }, document), gesture);
}

export function parametersOf(list: string): Parameter[] {
  return catalog.scene.find(({ key }) => key === list)?.forms[0]?.items?.[0]?.parameters ?? [];
}
