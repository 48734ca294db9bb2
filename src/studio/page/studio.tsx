import { effect, useSignal } from "@preact/signals";
import { type JSX, render } from "preact";
import { Inspector } from "./inspector/inspector";
import { clamp } from "./model/json";
import { selectedId } from "./model/parts";
import { done, loadLibrary, redo, revert, save, scene, state, undo, undone, watch } from "./model/store";
import { drag } from "./shell/drag";
import { ExportDialog, ExportProgress } from "./shell/export";
import { LibraryPanel, NewSceneDialog } from "./shell/library";
import { Notices } from "./shell/notices";
import { KeysDialog, openDialog } from "./shell/shortcuts";
import { Tool } from "./shell/widgets";
import { Timeline } from "./timeline/timeline";
import { Viewer } from "./viewer/viewer";
import "./studio.css";

function TitleBar(): JSX.Element {
  const open = scene.value;
  return (
    <header class="titlebar toolbar">
      <img src="icon.svg" alt="" />
      <h1><span class="soft">{state.value.folder}{open && " / "}</span>{open?.original || open?.name}</h1>
      {open?.original && <span class="soft">Edits go to {open.name}</span>}
      {open?.isUnsaved && <span class="unsaved">Unsaved</span>}
      <span class="gap" />
      {openDialog.value !== "export" && <ExportProgress />}
      <Tool icon="help" label="Keys" run={() => (openDialog.value = "keys")} />
      <Tool icon="undo" label="Undo" run={undo} disabled={done.value.length === 0} />
      <Tool icon="redo" label="Redo" run={redo} disabled={undone.value.length === 0} />
      <button onClick={revert} disabled={!open?.isUnsaved}>Revert</button>
      <button onClick={save} disabled={!open?.isUnsaved}>Save</button>
      <button class="primary" onClick={() => (openDialog.value = "export")} disabled={!open?.outline}>Export…</button>
    </header>
  );
}

function Studio(): JSX.Element {
  const timelinePx = useSignal(280);
  const resize = (down: PointerEvent): void => {
    const before = timelinePx.value;
    drag(down, ({ dy }) => (timelinePx.value = clamp(before - dy, 120, innerHeight - 240)));
  };
  const Open = openDialog.value && { export: ExportDialog, keys: KeysDialog, new: NewSceneDialog }[openDialog.value];
  return (
    <div class="studio" style={{ "--timeline": `${timelinePx}px` }}>
      <TitleBar />
      <LibraryPanel />
      {scene.value
        ? <><Viewer /><div class="splitter" onPointerDown={resize} /><Timeline /><Inspector /></>
        : <main class="welcome"><Notices /><h2>Open an effect from the library</h2><p class="soft">or start a new scene with New.</p></main>}
      {Open && <Open />}
    </div>
  );
}

let openName: string | undefined;
effect(() => {
  document.title = [scene.value && `${scene.value.isUnsaved ? "• " : ""}${scene.value.name}`, "fxreel studio"].filter(Boolean).join(" – ");
  if (scene.value?.name !== openName) selectedId.value = scene.value?.original ? "layers[0]" : "";
  openName = scene.value?.name;
});
render(<Studio />, document.body);
addEventListener("focus", loadLibrary);
void loadLibrary();
void watch();
