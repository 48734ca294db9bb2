import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

// Strokes on a grid of 16.
const icons = {
  play: "M5 3v10l8-5z", pause: "M5.5 3v10M10.5 3v10", first: "M4 3v10M12 4v8L6 8z", back: "M10 4 6 8l4 4", on: "m6 4 4 4-4 4",
  open: "m4 6 4 4 4-4", undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7", redo: "m10 3 3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9",
  plus: "M8 3v10M3 8h10", close: "m4 4 8 8M12 4l-8 8", up: "M8 13V3M4 7l4-4 4 4", down: "M8 3v10M4 9l4 4 4-4",
  copy: "M6 6h7v7H6zM3 10V3h7", trash: "M3 4h10M6 4V2h4v2M4.5 4l.5 9h6l.5-9", key: "m8 3 5 5-5 5-5-5z",
  shown: "M1.5 8Q8 0 14.5 8 8 16 1.5 8M8 7v2", hidden: "M1.5 7Q8 14 14.5 7M4 9.5 3 12M8 10.5V13M12 9.5l1 2.5",
  sound: "M2 6v4h3l3 3V3L5 6zM11 5q3 3 0 6", mute: "M2 6v4h3l3 3V3L5 6zM11 6l4 4M15 6l-4 4", safe: "M2 5V3h3M11 3h3v2M14 11v2h-3M5 13H2v-2",
  debug: "M8 1v4M8 11v4M1 8h4M11 8h4M8 4a4 4 0 1 0 .01 0", loop: "M3 8V5h10l-2-2M13 8v3H3l2 2", swap: "M3 5h10l-2-2M13 11H3l2 2",
  reset: "M3 3v3h3M3.3 6A5 5 0 1 1 3 9", help: "M5.5 6a2.5 2.5 0 1 1 3.5 2.3Q8 8.8 8 10M8 12.5v.1",
};

interface ToolProps { icon: keyof typeof icons; label: string; run(): void; pressed?: boolean; disabled?: boolean; class?: string }

export function Tool({ icon, label, run, pressed, disabled, class: more = "" }: ToolProps): JSX.Element {
  return (
    <button type="button" class={`tool ${more}`} title={label} aria-label={label} aria-pressed={pressed} disabled={disabled} onClick={run}>
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d={icons[icon]} /></svg>
    </button>
  );
}

interface ChoiceProps { label: string; value: string; choices: string[]; none?: string; choose(choice: string): void }

/** `none` names the empty choice. */
export function Choice({ label, value, choices, none, choose }: ChoiceProps): JSX.Element {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => choose(currentTarget.value)}>
      {none !== undefined && <option value="">{none}</option>}
      {[...new Set([...choices, value])].filter(Boolean).map((choice) => <option key={choice} value={choice}>{choice}</option>)}
    </select>
  );
}

type TextProps = { label: string; text: string; commit(text: string): void } & Pick<JSX.InputHTMLAttributes, "list" | "placeholder" | "onKeyDown">;

/** Keeps what is being typed while the page changes around it. Enter or leaving commits; Escape gives up. */
export function TextInput({ label, text, commit, onKeyDown, ...rest }: TextProps): JSX.Element {
  const [typed, setTyped] = useState<string | null>(null);
  const finish = (): void => {
    if (typed !== null && typed !== text) commit(typed);
    setTyped(null);
  };
  return (
    <input {...rest} aria-label={label} spellcheck={false} value={typed ?? text} onBlur={finish}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onKeyDown={(event) => {
        if (event.key === "Enter" || (event.key === "s" && (event.ctrlKey || event.metaKey))) finish();
        else if (event.key === "Escape") setTyped(null);
        else if (typed === null) onKeyDown?.(event);
      }} />
  );
}

/** An element's size in CSS pixels. */
export function useSize<Kind extends Element>(): [{ current: Kind | null }, number, number] {
  const element = useRef<Kind>(null);
  const [size, setSize] = useState<[number, number]>([1, 1]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize([entry.contentRect.width, entry.contentRect.height]));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, ...size];
}

export function Dialog({ title, close, children }: { title: string; close(): void; children: JSX.Element | JSX.Element[] }): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog ref={element} aria-label={title} onClose={close}>
      {children}
      <header><h2>{title}</h2><Tool icon="close" label="Close" run={() => element.current?.close()} /></header>
    </dialog>
  );
}
