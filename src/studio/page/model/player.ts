// The playhead and the sound.
import { computed, effect, signal } from "@preact/signals";
import { fetchFile } from "./api";
import { at, clamp } from "./json";
import { outline, scene } from "./store";

const wantedFrame = signal(0);
export const frameCount = computed(() => outline.value?.frames ?? 1);
export const fps = computed(() => outline.value?.fps ?? 60);
export const frame = computed(() => clamp(wantedFrame.value, 0, frameCount.value - 1));
/** In output time. */
export const now = computed(() => frame.value / fps.value);
export const isPlaying = signal(false);
export const isMuted = signal(false);
/** The first and last frame to play. */
export const range = signal<[number, number] | null>(null);
export const sound = signal<AudioBuffer | null>(null);

let speaker: AudioContext | undefined;
let voice: AudioBufferSourceNode | undefined;
let start = { frame: 0, ms: 0 };

function restart(): void {
  start = { frame: frame.peek(), ms: performance.now() };
  voice?.stop();
  voice = undefined;
  if (!isPlaying.peek() || isMuted.peek() || !sound.peek()) return;
  speaker ??= new AudioContext();
  voice = new AudioBufferSourceNode(speaker, { buffer: sound.peek() });
  voice.connect(speaker.destination);
  voice.start(0, now.peek());
}

export function seek(to: number): void {
  wantedFrame.value = clamp(Math.round(to), 0, frameCount.value - 1);
  restart();
}

export function step(frames: number): void {
  isPlaying.value = false;
  seek(frame.value + frames);
}

export function setRangeEnd(end: 0 | 1, to: number): void {
  const [first, last] = range.value ?? [0, frameCount.value - 1];
  range.value = end === 0 ? [to, Math.max(to, last)] : [Math.min(first, to), to];
}

// The clock leads, and the picture skips frames to follow it.
effect(() => {
  if (!isPlaying.value) return;
  let request = requestAnimationFrame(function tick() {
    const [first, last] = range.value ?? [0, frameCount.value - 1];
    const due = start.frame + Math.floor((performance.now() - start.ms) / 1000 * fps.value);
    if (due > Math.min(last, frameCount.value - 1) || due < first) seek(first);
    else wantedFrame.value = due;
    request = requestAnimationFrame(tick);
  });
  return () => cancelAnimationFrame(request);
});

for (const cause of [isPlaying, isMuted, sound]) cause.subscribe(restart);

computed(() => scene.value?.name).subscribe(() => {
  range.value = sound.value = null;
  seek(0);
});

// Mixing takes a while, so it waits for a pause in the edits that bear on it.
const soundSources = computed(() => {
  if (!outline.value?.hasSound) return "";
  const { files, duration, markers, clock, expansion } = outline.value;
  const footage = JSON.stringify(expansion.layers ?? []).includes('"video"') ? expansion.layers : null;
  return JSON.stringify([scene.value?.name, files, duration, markers, clock, footage, ...["sound", "shots", "loudness"].map((key) => at(expansion, [key]))]);
});

effect(() => {
  const wanted = soundSources.value;
  const timer = setTimeout(async () => {
    const decoded = async (reply: Response): Promise<AudioBuffer> => new OfflineAudioContext(2, 1, 48000).decodeAudioData(await reply.arrayBuffer());
    const mixed = wanted ? await fetchFile("sound").then(decoded).catch(() => null) : null;
    if (wanted === soundSources.value) sound.value = mixed;
  }, 400);
  return () => clearTimeout(timer);
});
