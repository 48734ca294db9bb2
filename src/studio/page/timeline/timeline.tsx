import { signal, useComputed } from "@preact/signals";
import { Fragment, type JSX } from "preact";
import { useEffect } from "preact/hooks";
import { objectOf, textOf, withAt } from "../model/json";
import { indexAt, isKeyed, keyedPaths, keysOf } from "../model/keyframes";
import { lineageOf, type Part, parts, read, selected, selectedId, write } from "../model/parts";
import { frame, isMuted, isPlaying, now, range, seek, sound, step } from "../model/player";
import { catalog } from "../model/store";
import { addEffect, addLayer, canHide, isHidden, toggleHidden } from "../model/structure";
import { clockOf, timecode } from "../model/time";
import { Choice, Tool, useSize } from "../shell/widgets";
import { duration, magnify, scroll, widthPx } from "./axis";
import { Bar, chosenKey, KeyLane } from "./lanes";
import { Playhead, Ruler, Waveform } from "./ruler";
import "./timeline.css";

/** Rows whose triangle was pressed. The others are open, but for those that hold a preset's parts. */
const unfolded = signal<Record<string, boolean>>({});
const isOpen = (part: Part): boolean => unfolded.value[part.id] ?? (read(part, ["preset"]) === undefined || selectedId.value.startsWith(`${part.id}.`));

function Ease(): JSX.Element | null {
  const part = selected.value;
  const chosen = chosenKey.value;
  const value = chosen?.id === part.id ? read(part, chosen.path) : undefined;
  if (!chosen || !isKeyed(value)) return null;
  const clock = clockOf(part, part.keysOrigin);
  const index = indexAt(value, clock.fromOutput(chosen.time), clock);
  const ease = keysOf(value)[index]?.ease;
  return index < 0 ? null : (
    <label class="soft">Ease into this key
      <Choice label="Ease" value={Array.isArray(ease) ? ease.join(", ") : textOf(ease)} none="linear" choices={Object.keys(catalog.eases).filter((name) => name !== "linear")}
        choose={(name) => write(part, [[chosen.path, objectOf(withAt(value, ["keys", index, "ease"], name || undefined))]])} />
    </label>
  );
}

/** A menu that acts on the choice, which the keyboard can move through first. */
function AddMenu({ label, types, add }: { label: string; types: typeof catalog.layers; add(type: string): void }): JSX.Element {
  const id = label.replace(" ", "-");
  return (
    <>
      <button popoverTarget={id}>{label}</button>
      <div id={id} popover="auto" class="menu" aria-label={label}>
        {Object.entries(types).map(([type, { sentence }]) => (
          <button key={type} aria-label={type} popoverTarget={id} onClick={() => add(type)}><b>{type}</b><span class="soft">{sentence}</span></button>
        ))}
      </div>
    </>
  );
}

function Transport(): JSX.Element {
  return (
    <div class="toolbar">
      <Tool icon="first" label="To the start" run={() => seek(range.value?.[0] ?? 0)} />
      <Tool icon="back" label="A frame back" run={() => step(-1)} />
      <Tool icon={isPlaying.value ? "pause" : "play"} label={isPlaying.value ? "Pause" : "Play"} class="play" run={() => (isPlaying.value = !isPlaying.value)} />
      <Tool icon="on" label="A frame on" run={() => step(1)} />
      <span class="figure clock" role="timer">{useComputed(() => timecode(now.value))}</span>
      <span class="figure soft">/ {timecode(duration.value)} · frame {frame}</span>
      {range.value && <Tool icon="loop" label="Loop the whole scene" pressed run={() => (range.value = null)} />}
      {sound.value && <Tool icon={isMuted.value ? "mute" : "sound"} label="Mute" pressed={isMuted.value} run={() => (isMuted.value = !isMuted.value)} />}
      <span class="gap" />
      <Ease />
      <AddMenu label="Add layer" types={catalog.layers} add={addLayer} />
      <AddMenu label="Add effect" types={catalog.effects} add={addEffect} />
    </div>
  );
}

function Rows({ part, hasInside }: { part: Part; hasInside: boolean }): JSX.Element {
  const depth = lineageOf(part).length;
  const isSelected = selected.value === part;
  return (
    <Fragment>
      <div class={`row ${part.prefix === null ? "" : "inherited"} ${isHidden(part) ? "off" : ""}`} aria-current={isSelected}>
        <div class="label" style={{ "--depth": Math.max(depth - 1, 0) }}>
          {hasInside && depth > 0
            ? <Tool icon={isOpen(part) ? "open" : "on"} label={`${isOpen(part) ? "Fold" : "Unfold"} ${part.label}`}
              run={() => (unfolded.value = { ...unfolded.value, [part.id]: !isOpen(part) })} />
            : <span class={`dot ${part.role}`} />}
          <button class="name" aria-label={`Select ${part.label}`} onClick={() => (selectedId.value = part.id)}>
            {part.label} <span class="soft">{part.type === part.label ? "" : part.type}</span>
          </button>
          {canHide(part) && <Tool icon={isHidden(part) ? "hidden" : "shown"} class="eye" label={`${isHidden(part) ? "Show" : "Hide"} ${part.label}`} run={() => toggleHidden(part)} />}
        </div>
        <div class="lane">{depth === 0 ? <Waveform /> : !(part.role === "effect" && isHidden(part)) && <Bar part={part} />}</div>
      </div>
      {isSelected && keyedPaths(part).map((path) => (
        <div class="row" key={path.join()}>
          <div class="label soft" style={{ "--depth": depth + 1 }}>{path.join(".")}</div>
          <KeyLane part={part} path={path} />
        </div>
      ))}
    </Fragment>
  );
}

export function Timeline(): JSX.Element {
  const [lanes, width] = useSize<HTMLDivElement>();
  useEffect(() => void (widthPx.value = width), [width]);
  useEffect(() => document.querySelector(".row[aria-current=true]")?.scrollIntoView({ block: "nearest" }), [selectedId.value]);
  const turnWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.shiftKey && event.deltaX === 0) return;
    event.preventDefault();
    if (event.ctrlKey) magnify(Math.exp(-event.deltaY / 400), event.clientX - (lanes.current?.getBoundingClientRect().left ?? 0));
    else scroll(event.deltaX || event.deltaY);
  };
  const parents = new Set(parts.value.map(({ parent }) => parent?.id));
  return (
    <section class="timeline panel" aria-label="Timeline" onWheel={turnWheel}>
      <Transport />
      <div class="scroll">
        <div class="rows">
          <div class="row head"><div class="label" /><Ruler /></div>
          {parts.value.filter((part) => lineageOf(part).slice(0, -1).every(isOpen)).map((part) => <Rows key={part.id} part={part} hasInside={parents.has(part.id)} />)}
          <div class="over-lanes" ref={lanes}><Playhead /></div>
        </div>
      </div>
    </section>
  );
}
