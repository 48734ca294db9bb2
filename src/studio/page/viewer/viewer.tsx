import { useComputed, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { clamp } from "../model/json";
import { selectedId } from "../model/parts";
import { act, catalog, outline, scene } from "../model/store";
import { drag } from "../shell/drag";
import { Notices } from "../shell/notices";
import { Choice, Tool, useSize } from "../shell/widgets";
import { picture, usefulScale } from "./frames";
import { Handles } from "./handles";
import { backdrop, fitView, pan, showsDebugMarks, showsSafeArea, zoom } from "./view";
import "./viewer.css";

function Picture({ isMagnified }: { isMagnified: boolean }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useSignalEffect(() => {
    const shown = picture.value;
    if (!canvas.current) return;
    Object.assign(canvas.current, { width: shown?.image.width ?? 1, height: shown?.image.height ?? 1 });
    Object.assign(canvas.current.dataset, { frame: shown?.frame, revision: shown?.revision, scale: shown?.scale });
    if (shown) canvas.current.getContext("2d")?.drawImage(shown.image, 0, 0);
  });
  return <canvas ref={canvas} class={isMagnified ? "magnified" : ""} role="img" aria-label="The frame" />;
}

function ViewBar({ scale }: { scale: number }): JSX.Element {
  const { device = "", variant = "" } = scene.value ?? {};
  const [, name = "", turn = ""] = /^(.*?)(?::(portrait|landscape))?$/.exec(device) ?? [];
  const view = (change: object): void => void act("view", { device, variant, ...change });
  const deviceAs = (screen: string, way: string): void => view({ device: screen && way ? `${screen}:${way}` : screen });
  const variants = outline.value?.variants ?? [];
  const drawn = useComputed(() => (picture.value && picture.value.scale < 1 ? `drawn at ${picture.value.scale * 100}%` : ""));
  return (
    <div class="toolbar">
      <Choice label="Device" value={name} none="Canvas" choices={catalog.devices} choose={(chosen) => deviceAs(chosen, turn)} />
      {name && <Choice label="Orientation" value={turn} none="Orientation" choices={["landscape", "portrait"]} choose={(chosen) => deviceAs(name, chosen)} />}
      {variants.length > 0 && <Choice label="Variant" value={variant} none="No variant" choices={variants} choose={(chosen) => view({ variant: chosen })} />}
      <span class="soft figure">{outline.value?.size.join(" × ")}</span>
      <span class="soft figure gap">{drawn}</span>
      <Tool icon="safe" label="Safe area" pressed={showsSafeArea.value} run={() => (showsSafeArea.value = !showsSafeArea.value)} />
      <Tool icon="debug" label="Debug marks" pressed={showsDebugMarks.value} run={() => (showsDebugMarks.value = !showsDebugMarks.value)} />
      <Choice label="Behind clear parts" value={backdrop.value} choices={["checker", "black", "grey", "white"]} choose={(chosen) => (backdrop.value = chosen)} />
      <button class="figure" title="Fit, or pixel for pixel" onClick={() => (zoom.value === null ? (zoom.value = 1 / devicePixelRatio) : fitView())}>
        {zoom.value === null && "Fit "}{Math.round(scale * devicePixelRatio * 100)}%
      </button>
    </div>
  );
}

export function Viewer(): JSX.Element {
  const marginPx = 32;
  const [stage, roomWidth, roomHeight] = useSize<HTMLDivElement>();
  const [width, height] = outline.value?.size ?? [16, 9];
  const scale = zoom.value ?? Math.max(Math.min((roomWidth - marginPx) / width, (roomHeight - marginPx) / height), 0.01);
  useEffect(() => void (usefulScale.value = Math.min(scale * devicePixelRatio, 1)), [scale]);

  const zoomAtPointer = (event: JSX.TargetedWheelEvent<HTMLDivElement>): void => {
    event.preventDefault();
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const [x, y] = [event.clientX - left - roomWidth / 2, event.clientY - top - roomHeight / 2];
    zoom.value = clamp(scale * Math.exp(-event.deltaY / 500), 0.02, 32);
    pan.value = [x + (pan.value[0] - x) * zoom.value / scale, y + (pan.value[1] - y) * zoom.value / scale];
  };
  const startPan = (down: PointerEvent): void => {
    const [x, y] = pan.value;
    drag(down, ({ dx, dy }) => (pan.value = [x + dx, y + dy]), (last) => last ?? (selectedId.value = ""));
  };
  const [x, y, across, down] = (outline.value?.safeArea ?? []).map((share) => `${share * 100}%`);
  const corner = (room: number, side: number, shift: number): number => Math.round((room - side * scale) / 2 + shift);
  return (
    <main class="viewer panel" aria-label="Viewer">
      <ViewBar scale={scale} />
      <div class="stage" ref={stage} onWheel={zoomAtPointer} onPointerDown={startPan}>
        <div class={`picture ${backdrop}`} hidden={!outline.value}
          style={{ width: width * scale, height: height * scale, left: corner(roomWidth, width, pan.value[0]), top: corner(roomHeight, height, pan.value[1]) }}>
          <Picture isMagnified={zoom.value !== null && scale * devicePixelRatio >= 2} />
          {showsSafeArea.value && <div class="safe-area" style={{ left: x, top: y, width: across, height: down }} />}
          <Handles size={[width * scale, height * scale]} />
        </div>
      </div>
      <Notices />
    </main>
  );
}
