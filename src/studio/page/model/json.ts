// JSON values, changed by making new ones.

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject { [key: string]: Json }
export type Path = readonly (string | number)[];

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const objectOf = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
export const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
export const textOf = (value: Json | undefined): string => (typeof value === "string" ? value : "");
export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function at(value: Json | undefined, path: Path): Json | undefined {
  return path.reduce<Json | undefined>((inner, step) => {
    if (typeof step === "number") return listOf(inner)[step];
    return isObject(inner) && Object.hasOwn(inner, step) ? inner[step] : undefined;
  }, value);
}

/** `undefined` removes what is there. Keys keep their order. */
export function withAt(root: Json | undefined, path: Path, value: Json | undefined): Json {
  const [step, ...rest] = path;
  if (step === undefined) return value ?? null;
  if (value === undefined && at(root, path) === undefined) return root ?? null;
  const inner = rest.length > 0 ? withAt(at(root, [step]), rest, value) : value;
  if (typeof step === "number") return listOf(root).toSpliced(step, 1, ...(inner === undefined ? [] : [inner]));
  if (inner !== undefined) return { ...objectOf(root), [step]: inner };
  return Object.fromEntries(Object.entries(objectOf(root)).filter(([key]) => key !== step));
}

/** Short enough to read well in a file. */
export const rounded = (number: number, places = 3): number => Number(number.toFixed(places));
export const clamp = (number: number, least: number, most: number): number => Math.min(Math.max(number, least), most);
