// Adds, copies, moves and removes parts.
import { at, type Json, type JsonObject, listOf, objectOf, type Path, textOf, withAt } from "./json";
import { type Part, parts, read, selected, selectedId, write } from "./parts";
import { catalog, edit, scene, source } from "./store";
import type { Form, LibraryEntry, Parameter } from "./types";

/** Parts that come from a preset can be changed and hidden, but their list is the preset's. */
export const isOwn = (part: Part): boolean => part.prefix === null && part.role !== "scene";

/** The simplest value of a form. */
export function sampleOf(form: Form | undefined): Json {
  switch (form?.kind) {
    case "flag": return true;
    case "integer": case "number": return Math.min(Math.max(form.min ?? -Infinity, 1), form.max ?? Infinity);
    case "choice": return form.choices?.[0] ?? "";
    case "color": return "#ffffff";
    case "list": return Array.from({ length: form.least ?? 2 }, () => sampleOf(form.items?.[0]));
    case "record": return requiredOf(form.parameters ?? []);
    case "map": return {};
    default: return "";
  }
}

function requiredOf(parameters: Parameter[]): JsonObject {
  return Object.fromEntries(parameters.filter(({ required }) => required).map(({ key, forms }) => [key, sampleOf(forms[0])]));
}

function freeName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name); ++number) name = `${wanted.replace(/_\d+$/, "")}_${number}`;
  taken.add(name);
  return name;
}

const takenNames = (): Set<string> => new Set(parts.value.map((part) => textOf(read(part, ["name"]))));

function select(home: Path): void {
  selectedId.value = home.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("").slice(1);
}

function changeList(list: Path, change: (items: Json[]) => Json[]): void {
  edit((document) => objectOf(withAt(document, list, change(listOf(at(document, list))))));
}

function append(list: Path, item: JsonObject): void {
  changeList(list, (items) => [...items, item]);
  select([...list, listOf(at(source.value, list)).length - 1]);
}

export function addLayer(type: string): void {
  const own = catalog.layers[type]?.parameters ?? [];
  const fillsFrame = own.some((parameter) => parameter.default === "frame");
  const words = own.some(({ key }) => key === "text") && { text: "Text" };
  append(["layers"], { type, name: freeName(type, takenNames()), ...(!fillsFrame && { position: ["50%", "50%"] }), ...requiredOf(own), ...words });
}

/** A file of the folder, as the open scene must name it. */
export function nameFromScene(file: string): string {
  const from = (scene.value?.name ?? "").split("/").slice(0, -1);
  const to = file.split("/");
  const shared = from.findIndex((folder, index) => folder !== to[index]);
  const common = shared < 0 ? from.length : shared;
  return [...from.slice(common).map(() => ".."), ...to.slice(common)].join("/");
}

export function addPreset(entry: LibraryEntry, start: number): void {
  const name = freeName(entry.name.replace(/^.*\//, "").replace(/\..*$/, ""), takenNames());
  append(["layers"], { preset: entry.isPreset ? entry.name : nameFromScene(entry.name), name, ...(start > 0 && { start }) });
}

/** On the selected layer, or else on the whole scene. */
export function addEffect(type: string): void {
  let host = selected.value;
  while (host.parent && !(host.role === "layer" && isOwn(host))) host = host.parent;
  const effect = { type, ...requiredOf(catalog.effects[type]?.parameters ?? []) };
  const list = [...host.home, "effects"];
  if (host.keys.effects === undefined || at(source.value, list) !== undefined) return append(list, effect);
  // A list of its own would replace its preset's effects, so a group around it takes the new one.
  const home = host.home;
  edit((document) => objectOf(withAt(document, home, { type: "group", effects: [effect], children: [at(document, home) ?? {}] })));
  select([...list, 0]);
}

function renamed(item: Json, taken: Set<string>): Json {
  const copy = { ...objectOf(item) };
  if (typeof copy.name === "string") copy.name = freeName(copy.name, taken);
  for (const list of ["children", "effects"]) {
    if (Array.isArray(copy[list])) copy[list] = copy[list].map((inner) => renamed(inner, taken));
  }
  return copy;
}

const placeInList = (part: Part): [Path, number] => [part.home.slice(0, -1), Number(part.home.at(-1))];

export function duplicate(part: Part): void {
  if (!isOwn(part)) return;
  const [list, index] = placeInList(part);
  changeList(list, (items) => items.toSpliced(index + 1, 0, renamed(items[index] ?? {}, takenNames())));
  select([...list, index + 1]);
}

export function reorder(part: Part, steps: number): void {
  const [list, index] = placeInList(part);
  if (!isOwn(part) || at(source.value, [...list, index + steps]) === undefined) return;
  changeList(list, (items) => items.toSpliced(index, 1).toSpliced(index + steps, 0, items[index] ?? {}));
  select([...list, index + steps]);
}

export function remove(part: Part): void {
  if (!isOwn(part)) return;
  edit((document) => objectOf(withAt(document, part.home, undefined)));
  selectedId.value = part.parent?.id ?? "";
}

export const canHide = (part: Part): boolean => part.role === "layer" || part.role === "effect";
export const isHidden = (part: Part): boolean => read(part, ["visible"]) === false;

export function toggleHidden(part: Part): void {
  if (!canHide(part)) return;
  const isHiddenHere = at(source.value, [...part.home, "visible"]) === false && isOwn(part);
  write(part, [[["visible"], isHiddenHere ? undefined : isHidden(part)]]);
}
