import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { selected, selectedId } from "../model/parts";
import { fps, frame, frameCount, isPlaying, range, seek, setRangeEnd, step } from "../model/player";
import { redo, save, scene, undo } from "../model/store";
import { duplicate, remove, reorder, toggleHidden } from "../model/structure";
import { fitView, zoom } from "../viewer/view";
import { Dialog } from "./widgets";

export const openDialog = signal<"export" | "keys" | "new" | null>(null);

interface Shortcut { keys: string; does: string; run(): unknown }

const shortcuts: Shortcut[] = [
  { keys: "Space", does: "Play or pause", run: () => (isPlaying.value = !isPlaying.value) },
  { keys: "Left", does: "A frame back", run: () => step(-1) },
  { keys: "Right", does: "A frame on", run: () => step(1) },
  { keys: "Shift+Left", does: "A second back", run: () => step(-fps.value) },
  { keys: "Shift+Right", does: "A second on", run: () => step(fps.value) },
  { keys: "Home", does: "To the start", run: () => seek(0) },
  { keys: "End", does: "To the end", run: () => seek(frameCount.value) },
  { keys: "I", does: "Loop from here", run: () => setRangeEnd(0, frame.value) },
  { keys: "O", does: "Loop up to here", run: () => setRangeEnd(1, frame.value) },
  { keys: "X", does: "Loop the whole scene", run: () => (range.value = null) },
  { keys: "F", does: "Fit the picture", run: fitView },
  { keys: "1", does: "Show it pixel for pixel", run: () => (zoom.value = 1 / devicePixelRatio) },
  { keys: "Escape", does: "Select the scene", run: () => (selectedId.value = "") },
  { keys: "H", does: "Hide or show", run: () => toggleHidden(selected.value) },
  { keys: "Delete", does: "Delete", run: () => remove(selected.value) },
  { keys: "Ctrl+D", does: "Duplicate", run: () => duplicate(selected.value) },
  { keys: "Alt+Up", does: "Move up its list", run: () => reorder(selected.value, -1) },
  { keys: "Alt+Down", does: "Move down its list", run: () => reorder(selected.value, 1) },
  { keys: "Ctrl+Z", does: "Undo", run: undo },
  { keys: "Ctrl+Shift+Z", does: "Redo", run: redo },
  { keys: "Ctrl+S", does: "Save", run: save },
  { keys: "Ctrl+E", does: "Export", run: () => (openDialog.value = "export") },
  { keys: "?", does: "Show these keys", run: () => (openDialog.value = "keys") },
];

const synonyms: Record<string, string> = { "Ctrl+Y": "Ctrl+Shift+Z", "Backspace": "Delete", "Shift+?": "?", "Shift+1": "1" };

export function keysOfEvent(event: KeyboardEvent): string {
  const key = event.key === " " ? "Space" : event.key.replace("Arrow", "").replace(/^.$/, (letter) => letter.toUpperCase());
  const keys = [(event.ctrlKey || event.metaKey) && "Ctrl", event.altKey && "Alt", event.shiftKey && "Shift", key].filter(Boolean).join("+");
  return synonyms[keys] ?? keys;
}

/** Whether the control with the focus has its own use for the keys. */
function isTaken(keys: string, target: Element): boolean {
  if (target.closest("dialog")) return true;
  if (keys.startsWith("Ctrl+")) return false;
  if (target.matches("[type=range], [type=color]")) return keys !== "Space";
  if (target.matches("input, textarea, select")) return true;
  return keys === "Space" && target.matches("button, summary") && target.matches(":focus-visible") && !pointerGaveFocus;
}

// Space plays after a click on a button, and presses one that was reached by keyboard.
let pointerGaveFocus = false;
addEventListener("pointerdown", () => (pointerGaveFocus = true), true);

addEventListener("keydown", (event) => {
  if (event.key === "Tab") pointerGaveFocus = false;
  const keys = keysOfEvent(event);
  const shortcut = shortcuts.find((each) => each.keys === keys);
  if (!shortcut || !scene.value || event.defaultPrevented || isTaken(keys, event.target as Element)) return;
  event.preventDefault();
  shortcut.run();
});

export function KeysDialog(): JSX.Element {
  return (
    <Dialog title="Keys" close={() => (openDialog.value = null)}>
      <dl class="keys">{shortcuts.map(({ keys, does }) => <div key={keys}><dt><kbd>{keys}</kbd></dt><dd>{does}</dd></div>)}</dl>
      <p class="soft">Arrows also move a focused handle, bar or key. Hold Alt while dragging to stop snapping.</p>
    </Dialog>
  );
}
