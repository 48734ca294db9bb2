// The scene's document and its history. An edit shows here at once, and the server merges it into its draft.
import { batch, computed, signal } from "@preact/signals";
import { get, post, reasonOf } from "./api";
import { type JsonObject, same } from "./json";
import type { Catalog, ExportStatus, Library, State } from "./types";

interface Change { from: JsonObject; to: JsonObject }
interface Step extends Change { gesture?: object }

export const catalog = await get<Catalog>("catalog");
export const state = signal(await get<State>("state"));
export const scene = computed(() => state.value.scene);
export const outline = computed(() => scene.value?.outline ?? null);
export const source = signal<JsonObject>(scene.value?.document ?? {});
export const library = signal<Library>({ effects: [], files: [] });
export const exportStatus = signal<ExportStatus | null>(null);
/** Why the last request was refused. */
export const refusal = signal("");
export const isConnected = signal(true);
export const done = signal<Step[]>([]);
export const undone = signal<Step[]>([]);

const mostSteps = 500;
let unsent: Change | null = null;
let queue: Promise<unknown> = Promise.resolve();

/** Requests go one at a time, so that their replies come in order. Tells whether the work succeeded. */
export function inTurn(work: () => Promise<unknown>): Promise<boolean> {
  const result = queue.then(work).then(() => true, (error: unknown) => {
    refusal.value = reasonOf(error);
    return false;
  });
  queue = result;
  return result;
}

function take(next: State): void {
  batch(() => {
    if (next.scene?.name !== scene.value?.name) done.value = undone.value = [];
    state.value = next;
    exportStatus.value = next.export;
    if (!unsent) source.value = next.scene?.document ?? {};
  });
}

/** Changes that come while one is on its way go as one. */
function send(change: Change): void {
  const isQueued = unsent !== null;
  unsent = { from: unsent?.from ?? change.from, to: change.to };
  if (isQueued) return;
  void inTurn(async () => {
    const sent = unsent ?? change;
    unsent = null;
    take(await post<State>("change", sent));
  });
}

/** Edits of one `gesture`, such as a drag, are undone as one. */
export function edit(change: (document: JsonObject) => JsonObject, gesture?: object): void {
  const from = source.value;
  const to = change(from);
  if (same(from, to)) return;
  const last = done.value.at(-1);
  const continues = gesture !== undefined && last?.gesture === gesture && same(last.to, from);
  batch(() => {
    done.value = continues ? done.value.with(-1, { ...last, to }) : [...done.value.slice(-mostSteps), { from, to, gesture }];
    undone.value = [];
    source.value = to;
  });
  send({ from, to });
}

/** The server merges the reverse change, which keeps what a text editor has changed since. */
function takeBack(steps: typeof done, others: typeof done): void {
  const step = steps.value.at(-1);
  if (!step) return;
  const reverse = { from: step.to, to: step.from };
  steps.value = steps.value.slice(0, -1);
  others.value = [...others.value, reverse];
  void act("change", reverse);
}

export const undo = (): void => takeBack(done, undone);
export const redo = (): void => takeBack(undone, done);

export function act(name: "open" | "create" | "change" | "save" | "revert" | "view" | "settle", body?: object): Promise<boolean> {
  refusal.value = "";
  return inTurn(async () => take(await post<State>(name, body)));
}

export async function save(): Promise<void> {
  if (await act("save")) await loadLibrary();
}

/** It can be undone. */
export async function revert(): Promise<void> {
  const from = source.value;
  if (await act("revert")) done.value = [...done.value, { from, to: source.value }];
}

/** A lost server has its own notice, and the library stays as it was. */
export async function loadLibrary(): Promise<void> {
  library.value = await get<Library>("library").catch(() => library.value);
}

/** Follows the files and the export for as long as the page is open. */
export async function watch(): Promise<void> {
  const pauseMs = 200;
  await inTurn(async () => {
    const reply = await get<State | Pick<State, "export">>("state", { known: state.value.revision }).catch(() => null);
    isConnected.value = reply !== null;
    if (reply && "revision" in reply) take(reply);
    else if (reply && !same(reply.export, exportStatus.value)) exportStatus.value = reply.export;
  });
  setTimeout(watch, isConnected.value ? pauseMs : 10 * pauseMs);
}
