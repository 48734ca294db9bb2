// Values that are written as `{"keys": [...]}`.
import { at, isObject, type Json, type JsonObject, listOf, objectOf, rounded, textOf } from "./json";
import { type Part, read, written } from "./parts";
import { catalog, outline } from "./store";
import { type Clock, sampled, timeOf } from "./time";

export const isKeyed = (value: Json | undefined): value is JsonObject => isObject(value) && Array.isArray(value.keys);
export const keysOf = (value: JsonObject): JsonObject[] => listOf(value.keys).map(objectOf);

export function withKeys(value: JsonObject, keys: JsonObject[], clock: Clock): JsonObject {
  return { ...value, keys: keys.toSorted((a, b) => timeOf(a.t, clock) - timeOf(b.t, clock)) };
}

function mixed(from: Json, to: Json, share: number): Json {
  if (typeof from === "number" && typeof to === "number") return rounded(from + (to - from) * share);
  if (Array.isArray(from) && Array.isArray(to)) return from.map((item, index) => mixed(item, to[index] ?? item, share));
  if (textOf(from).endsWith("%") && textOf(to).endsWith("%"))
    return `${mixed(parseFloat(textOf(from)), parseFloat(textOf(to)), share)}%`;
  return share < 1 ? from : to;
}

/** Near enough to start a new key from. The picture always comes from the renderer. */
export function valueAt(value: JsonObject, time: number, clock: Clock): Json {
  const keys = keysOf(value);
  const next = keys.findIndex((key) => timeOf(key.t, clock) > time);
  const [before, after] = [keys[next - 1], keys[next]];
  if (!before || !after) return (after ?? keys.at(-1))?.value ?? null;
  const share = (time - timeOf(before.t, clock)) / (timeOf(after.t, clock) - timeOf(before.t, clock));
  return mixed(before.value ?? null, after.value ?? null, sampled(catalog.eases[textOf(after.ease)] ?? [0, 1], share));
}

export function indexAt(value: JsonObject, time: number, clock: Clock): number {
  return keysOf(value).findIndex((key) => Math.abs(timeOf(key.t, clock) - time) < 0.5 / (outline.value?.fps ?? 60));
}

/** Changes the key at that time, or adds one. */
export function withValueAt(value: JsonObject, time: number, inner: Json, clock: Clock): JsonObject {
  const keys = keysOf(value);
  const index = indexAt(value, time, clock);
  return withKeys(value, index < 0 ? [...keys, { t: rounded(time), value: inner }] : keys.with(index, { ...keys[index], value: inner }), clock);
}

/** The last key leaves its value behind. */
export function withoutKey(value: JsonObject, index: number): Json {
  const keys = keysOf(value);
  return keys.length > 1 ? { ...value, keys: keys.toSpliced(index, 1) } : keys[0]?.value ?? null;
}

/** The paths of a part's values that have keys in time. */
export function keyedPaths(part: Part, path: string[] = []): string[][] {
  const untimed = /^(layers|children|effects|shots|sound|scene|set|variants|controls|cycle|by|over_.*)$/;
  const value = read(part, path);
  if (isKeyed(value)) return [path];
  const keys = Object.keys({ ...objectOf(at(part.keys, path)), ...(part.prefix === null && objectOf(written(part, path))) });
  return keys.filter((key) => !untimed.test(key)).flatMap((key) => keyedPaths(part, [...path, key]));
}
