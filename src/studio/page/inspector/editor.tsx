// The editor that suits a value's form, and those for lists.
import type { JSX } from "preact";
import { at, type Json, listOf, objectOf, textOf, withAt } from "../model/json";
import { sampleOf } from "../model/structure";
import type { Form } from "../model/types";
import { Choice, Tool } from "../shell/widgets";
import { formFor, isNumeric } from "./forms";
import { RampEditor } from "./ramps";
import { ColorEditor, type EditorProps, JsonEditor, NumberBox, NumberEditor, TextEditor } from "./scalars";

const isTuple = (form: Form): boolean => (form.most ?? Infinity) <= 4 && (form.items ?? []).some(isNumeric);

/** Whether its editor needs a line of its own. */
export const isWide = (form: Form): boolean => form.kind === "record" || (form.kind === "list" && !isTuple(form));

function TupleEditor({ label, value, form, unit, change }: EditorProps): JSX.Element {
  const item = form.items?.find(isNumeric) ?? form;
  const values = Array.isArray(value) ? value : Array.from({ length: form.least ?? 2 }, () => null);
  const names = /\[(.*?)\][^[]*$/.exec(form.words)?.[1]?.split(", ") ?? [];
  return (
    <span class="tuple">
      {values.map((each, index) => (
        <NumberBox key={index} label={`${label} ${names[index] ?? index + 1}`} value={each} form={item} unit={unit}
          change={(next, gesture) => change(values.with(index, next ?? 0).map((number) => number ?? 0), gesture)} />
      ))}
    </span>
  );
}

function ListEditor({ label, value, form, unit, change }: EditorProps): JSX.Element {
  const items = listOf(value);
  const forms = form.items ?? [];
  return (
    <div class="list">
      {items.map((item, index) => (
        <div class="line" key={index}>
          <Editor label={`${label} ${index + 1}`} value={item} form={formFor(forms, item)} unit={unit}
            change={(next, gesture) => change(withAt(items, [index], next), gesture)} />
          <Tool icon="close" label={`Remove ${label} ${index + 1}`} disabled={items.length <= (form.least ?? 0)} run={() => change(items.toSpliced(index, 1))} />
        </div>
      ))}
      <Tool icon="plus" label={`Add to ${label}`} disabled={items.length >= (form.most ?? Infinity)} run={() => change([...items, items.at(-1) ?? sampleOf(forms[0])])} />
    </div>
  );
}

/** An object within a list, which is written whole. */
function RecordEditor({ label, value, form, change }: EditorProps): JSX.Element {
  return (
    <div class="record">
      {form.parameters?.map((parameter) => {
        const inner: Json = at(value, [parameter.key]) ?? parameter.default;
        return (
          <div class="field" key={parameter.key} title={parameter.sentence}>
            <span class="key">{parameter.key} <i>{parameter.unit}</i></span>
            <Editor label={`${label} ${parameter.key}`} value={inner ?? undefined} form={formFor(parameter.forms, inner)} unit={parameter.unit}
              change={(next, gesture) => change(withAt(objectOf(value), [parameter.key], next), gesture)} />
          </div>
        );
      })}
    </div>
  );
}

export function Editor(props: EditorProps): JSX.Element {
  const { label, value, form, change } = props;
  const item = form.items?.[0];
  switch (form.kind) {
    case "flag": return <input type="checkbox" aria-label={label} checked={value === true} onChange={({ currentTarget }) => change(currentTarget.checked)} />;
    case "integer": case "number": return <NumberEditor {...props} />;
    case "choice":
      return <Choice label={label} value={textOf(value).toLowerCase()} none={value ? undefined : "none"} choices={form.choices ?? []} choose={change} />;
    case "color": return <ColorEditor {...props} />;
    case "text": case "file": return <TextEditor {...props} />;
    case "record": return <RecordEditor {...props} />;
    case "list":
      if (item?.kind === "color" && listOf(value).length > 1) return <RampEditor {...props} form={item} canKey={false} />;
      return isTuple(form) ? <TupleEditor {...props} /> : <ListEditor {...props} />;
    default: return <JsonEditor {...props} />;
  }
}
