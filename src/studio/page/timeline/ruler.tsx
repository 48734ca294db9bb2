import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { at, rounded } from "../model/json";
import { type Part, parts, write } from "../model/parts";
import { fps, frame, frameCount, isPlaying, now, range, seek, setRangeEnd, sound } from "../model/player";
import { outline, source } from "../model/store";
import { drag } from "../shell/drag";
import { duration, movable, pxPerSecond, snap, timeAt, widthPx, xOf } from "./axis";

function Ticks(): JSX.Element {
  const leastPx = 64;
  const step = [0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 300].find((each) => each * pxPerSecond.value >= leastPx) ?? 1800;
  const first = Math.max(Math.floor(timeAt(0) / step), 0);
  const count = Math.floor(Math.min(timeAt(widthPx.value), duration.value) / step + 1e-6) - first + 1;
  const times = Array.from({ length: Math.max(count, 0) }, (_, index) => rounded((first + index) * step));
  return <>{times.map((time) => <span key={time} class="tick" style={{ left: xOf(time) }}>{time} s</span>)}</>;
}

function Markers(): JSX.Element {
  const markers = Object.entries(outline.value?.markers ?? {}).sort(([, a], [, b]) => a - b);
  const mover = (name: string, time: number) => at(source.value, ["markers", name]) === undefined ? {} : movable(time, () =>
    (to, gesture) => write(parts.value[0] as Part, [[["markers", name], rounded(Math.max(to.time, 0))]], gesture));
  return (
    <>
      {markers.map(([name, time], index) => (
        <button key={name} class="marker" title={name} aria-label={`Marker ${name}`} {...mover(name, time)} onDblClick={() => seek(time * fps.value)}
          style={{ left: xOf(time), maxWidth: Math.max(xOf(markers[index + 1]?.[1] ?? 1e6) - xOf(time) - 2, 5) }}>{name}</button>
      ))}
    </>
  );
}

/** A drag scrubs, and one with Shift sets the range to loop. */
export function Ruler(): JSX.Element {
  const scrub = (down: JSX.TargetedPointerEvent<HTMLDivElement>): void => {
    const { left } = down.currentTarget.getBoundingClientRect();
    const frameAt = (event: PointerEvent): number =>
      Math.min(Math.max(Math.round(snap(timeAt(event.clientX - left), event).time * fps.value), 0), frameCount.value - 1);
    const first = frameAt(down);
    isPlaying.value = false;
    seek(first);
    drag(down, ({ event }) => {
      if (down.shiftKey) range.value = [Math.min(first, frameAt(event)), Math.max(first, frameAt(event))];
      else seek(frameAt(event));
    });
  };
  const ends = range.value?.map((end) => end / fps.value) ?? [];
  const [from = 0, to = 0] = ends;
  return (
    <div class="ruler lane" onPointerDown={scrub}>
      {range.value && <span class="range" style={{ left: xOf(from), width: xOf(to) - xOf(from) }} />}
      <Ticks />
      {ends.map((time, end) => (
        <button key={end} class="range-end" style={{ left: xOf(time) }} aria-label={end === 0 ? "Start of the loop" : "End of the loop"}
          {...movable(time, () => (moment) => setRangeEnd(end === 0 ? 0 : 1, Math.max(Math.round(moment.time * fps.value), 0)))} />
      ))}
      <Markers />
    </div>
  );
}

export function Playhead(): JSX.Element {
  return <div class="playhead" data-frame={frame.value} style={{ transform: `translateX(${xOf(now.value)}px)` }} />;
}

export function Waveform(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useSignalEffect(() => {
    const [width, height, mostSamples] = [Math.ceil(widthPx.value), 44, 400];
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    Object.assign(context.canvas, { width, height });
    if (!sound.value) return;
    context.fillStyle = getComputedStyle(context.canvas).color;
    const samples = sound.value.getChannelData(0);
    for (let x = 0; x < width; ++x) {
      const [from = 0, to = 0] = [x, x + 1].map((edge) => Math.round(timeAt(edge) * (sound.value?.sampleRate ?? 0)));
      let peak = 0;
      for (let i = from; i < to; i += Math.ceil((to - from) / mostSamples)) peak = Math.max(peak, Math.abs(samples[i] ?? 0));
      const half = Math.sqrt(peak) * height / 2;  // the root lets quiet sound show
      context.fillRect(x, height / 2 - half, 1, 2 * half);
    }
  });
  return <canvas ref={canvas} class="waveform" role="img" aria-label="Waveform" />;
}
