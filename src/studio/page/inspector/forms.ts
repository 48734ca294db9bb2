// Chooses among the ways to write a parameter.
import { isObject, type Json, listOf } from "../model/json";
import { sampleOf } from "../model/structure";
import type { Form, Parameter } from "../model/types";

export const anyForm: Form = { kind: "any", words: "any value" };
export const plainForms = (forms: Form[]): Form[] => forms.filter(({ kind }) => kind !== "keyframes");
export const isNumeric = (form: Form | undefined): boolean => form?.kind === "number" || form?.kind === "integer";

/** Its default, as one number where that says the same. */
export function usualOf({ default: usual, forms }: Parameter): Json | undefined {
  const [first, ...others] = listOf(usual);
  return typeof first === "number" && forms.some(isNumeric) && others.every((other) => other === first) ? first : usual ?? undefined;
}

function takes(form: Form, value: Json): boolean {
  switch (form.kind) {
    case "flag": return typeof value === "boolean";
    case "integer": case "number": return typeof value === "number";
    case "choice": return typeof value === "string" && (form.choices ?? []).includes(value.toLowerCase());
    case "text": case "file": return typeof value === "string";
    case "color": return typeof value === "string" || (Array.isArray(value) && value.every((level) => typeof level === "number"));
    case "list": return Array.isArray(value) && value.length <= (form.most ?? Infinity);
    case "record": return isObject(value) && Object.keys(value).every((key) => form.parameters?.some((each) => each.key === key));
    case "map": return isObject(value) && !("keys" in value);
    default: return false;
  }
}

/** A number's place may hold a text: a percentage, a marker or beats. */
export function formFor(forms: Form[], value: Json | undefined): Form {
  const plain = plainForms(forms);
  if (value === undefined || value === null) return plain[0] ?? anyForm;
  return plain.find((form) => takes(form, value)) ?? (typeof value === "string" ? plain.find(isNumeric) : undefined) ?? anyForm;
}

/** Keeps what it can of the value. */
export function converted(value: Json | undefined, form: Form): Json {
  if (typeof value === "number" && form.kind === "list" && isNumeric(form.items?.[0])) return listOf(sampleOf(form)).map(() => value);
  const [first] = listOf(value);
  return typeof first === "number" && isNumeric(form) ? first : sampleOf(form);
}

/** A preset's control declares only its default and its limits. */
export function formsOfControl(usual: Json | undefined, min: Json | undefined, max: Json | undefined, isColor: boolean): Form[] {
  if (isColor) return [{ kind: "color", words: "a colour" }];
  if (typeof usual === "number") return [{ kind: "number", words: "a number", min: Number(min ?? -Infinity), max: Number(max ?? Infinity) }];
  return [{ kind: typeof usual === "boolean" ? "flag" : typeof usual === "string" ? "text" : "any", words: "" }];
}
