import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { address } from "../model/api";
import { rounded } from "../model/json";
import { now } from "../model/player";
import { act, library, refusal, scene } from "../model/store";
import { addPreset } from "../model/structure";
import { sceneTime } from "../model/time";
import type { LibraryEntry } from "../model/types";
import { openDialog } from "./shortcuts";
import { Dialog, Tool } from "./widgets";

// A browser has few connections, so thumbnails load one at a time, and only those that are in view.
const waiting = new Set<HTMLImageElement>();
let isLoading = false;

function loadNext(): void {
  const [image] = waiting;
  if (isLoading || !image) return;
  waiting.delete(image);
  inView.unobserve(image);
  isLoading = true;
  image.src = address("thumbnail", { name: image.dataset.name ?? "" });
  void image.decode().then(() => image.classList.add("loaded"), () => image.removeAttribute("src")).finally(() => {
    isLoading = false;
    loadNext();
  });
}

const inView = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) waiting[isIntersecting ? "add" : "delete"](target as HTMLImageElement);
  loadNext();
});

function watchImage(image: HTMLImageElement | null): void {
  if (image) inView.observe(image);
}

function Card({ entry }: { entry: LibraryEntry }): JSX.Element {
  const isOpen = [scene.value?.name, scene.value?.original].includes(entry.name);
  return (
    <li class="card" aria-current={isOpen}>
      <button title={entry.description || entry.name} aria-label={`Open ${entry.name}`} onClick={() => act("open", { name: entry.name })}>
        <span class="thumbnail"><img ref={watchImage} data-name={entry.name} alt="" /></span>
        <span class="name">{entry.name}</span>
      </button>
      {scene.value && scene.value.name !== entry.name &&
        <Tool icon="plus" label={`Add ${entry.name} to the scene`} run={() => addPreset(entry, rounded(sceneTime(now.value)))} />}
    </li>
  );
}

export function LibraryPanel(): JSX.Element {
  const [search, setSearch] = useState("");
  const words = search.toLowerCase().split(/\s+/);
  const found = library.value.effects.filter(({ name, description, tags }) =>
    words.every((word) => [name, description, ...tags].join(" ").toLowerCase().includes(word)));
  const shelves = { "This folder": found.filter(({ isPreset }) => !isPreset), "Presets": found.filter(({ isPreset }) => isPreset) };
  return (
    <aside class="library panel" aria-label="Library">
      <div class="toolbar">
        <input type="search" placeholder="Search effects" aria-label="Search effects" onInput={({ currentTarget }) => setSearch(currentTarget.value)} />
        <button onClick={() => (openDialog.value = "new")}>New</button>
      </div>
      <div class="scroll">
        {Object.entries(shelves).filter(([, entries]) => entries.length > 0).map(([title, entries]) => (
          <section key={title}><h3>{title}</h3><ul>{entries.map((entry) => <Card key={entry.name} entry={entry} />)}</ul></section>
        ))}
        {found.length === 0 && search && <p class="soft empty">Nothing matches.</p>}
      </div>
    </aside>
  );
}

export function NewSceneDialog(): JSX.Element {
  const [name, setName] = useState("scene.json");
  const create = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (await act("create", { name: /\.json$/i.test(name) ? name : `${name}.json` })) openDialog.value = null;
  };
  return (
    <Dialog title="New scene" close={() => (openDialog.value = null)}>
      <form onSubmit={create}>
        <label>File<input value={name} onInput={({ currentTarget }) => setName(currentTarget.value)} /></label>
        {refusal.value && <p class="notice error">{refusal}</p>}
        <footer><button class="primary">Create</button></footer>
      </form>
    </Dialog>
  );
}
