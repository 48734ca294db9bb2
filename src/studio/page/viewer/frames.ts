// Asks for the frame under the playhead: small while things change too fast for it, and then at full size.
import { computed, effect, signal } from "@preact/signals";
import { fetchFile, reasonOf } from "../model/api";
import { frame, isPlaying } from "../model/player";
import { outline, refusal } from "../model/store";
import type { Mark } from "../model/types";
import { showsDebugMarks } from "./view";

interface Wish { frame: number; revision: number; debug: boolean }

export const picture = signal<(Wish & { image: ImageBitmap; scale: number }) | null>(null);
/** One for each of the outline's layers; null for one that is absent. */
export const marks = signal<(Mark | null)[]>([]);
/** The share of the picture's size that the screen can show. */
export const usefulScale = signal(1);

const scales = [1, 0.75, 0.5, 0.35, 0.25];
const budgetMs = { playing: 45, editing: 70 };
const restMs = 120;

const revision = computed(() => outline.value?.revision);
const wish = computed(() => (revision.value === undefined ? null : { frame: frame.value, revision: revision.value, debug: showsDebugMarks.value }));
let level = 0;
let verdicts = 0;
let isDrafting = false;
let drafted: Wish | null = null;
let rest: number | undefined;

async function show(wanted: Wish, scale: number): Promise<void> {
  const reply = await fetchFile("frame", { frame: wanted.frame, debug: wanted.debug, scale });
  if (reply.status === 204) return;  // a later request has replaced it
  const image = await createImageBitmap(await reply.blob(), { colorSpaceConversion: "none" });
  if (wanted !== drafted) return image.close();
  picture.peek()?.image.close();
  picture.value = { ...wanted, image, scale };
}

/** A change of size costs a frame or two, so it takes several slow or quick ones in a row. */
function adapt(tookMs: number): void {
  const load = tookMs / budgetMs[isPlaying.peek() ? "playing" : "editing"];
  verdicts = load > 1 ? Math.max(verdicts, 0) + 1 : load < 0.5 ? Math.min(verdicts, 0) - 1 : 0;
  if (verdicts < 3 && verdicts > -12) return;
  level = Math.min(Math.max(level + Math.sign(verdicts), 0), scales.length - 1);
  verdicts = 0;
}

async function refine(wanted: Wish): Promise<void> {
  const reply = await fetchFile("marks", { frame: wanted.frame });
  if (wanted !== drafted || reply.status === 204) return;
  marks.value = await reply.json();
  rest = setTimeout(() => wanted === drafted && picture.peek()?.scale !== 1 && show(wanted, 1).catch(tell), restMs);
}

function tell(error: unknown): void {
  if (!(error instanceof TypeError)) refusal.value = reasonOf(error);  // a lost server has its own notice
}

async function follow(): Promise<void> {
  clearTimeout(rest);
  if (isDrafting) return;
  isDrafting = true;
  for (let wanted = wish.peek(); wanted && wanted !== drafted; wanted = wish.peek()) {
    const began = performance.now();
    const useful = scales.findLastIndex((scale) => scale >= usefulScale.peek());
    level = Math.max(level, useful);
    await show(drafted = wanted, scales[level] ?? 1).catch(tell);
    adapt(performance.now() - began);
  }
  isDrafting = false;
  if (drafted && !isPlaying.peek()) await refine(drafted).catch(tell);
}

effect(() => {
  if (wish.value === null) picture.value = drafted = null;
  if (isPlaying.value) marks.value = [];
  void follow();
});
