// What can be picked and dragged in the picture.
import type { JSX } from "preact";
import { type Json, listOf, rounded, textOf } from "../model/json";
import { isKeyed, valueAt, withValueAt } from "../model/keyframes";
import { lineageOf, type Part, parts, read, selected, selectedId, write } from "../model/parts";
import { now } from "../model/player";
import { catalog } from "../model/store";
import { isHidden, isOwn } from "../model/structure";
import { clockOf } from "../model/time";
import type { Box, Mark, Matrix, Point } from "../model/types";
import { drag } from "../shell/drag";
import { marks } from "./frames";

interface Handle {
  label: string;
  path: string[];
  /** In a list of corners. */
  corner?: number;
  /** From the value's space to the picture. */
  space: Matrix;
  place: Point;
  /** The value if none is written. */
  usual: Json;
}

const mapped = ([a, b, c, d, e, f]: Matrix, [x, y]: Point): Point => [a * x + c * y + e, b * x + d * y + f];

function stepIn([a, b, c, d]: Matrix, [x, y]: Point): Point {
  const area = a * d - b * c || Infinity;
  return [(d * x - c * y) / area, (a * y - b * x) / area];
}

function valueNow(part: Part, path: string[]): Json | undefined {
  const value = read(part, path);
  const clock = clockOf(part, part.keysOrigin);
  return isKeyed(value) ? valueAt(value, clock.fromOutput(now.value), clock) : value;
}

function positionHandle(part: Part, mark: Mark): Handle {
  const outermost = marks.value[lineageOf(part)[0]?.index ?? 0];
  const isPinned = read(part, ["pin"]) !== undefined;
  const space = isPinned && outermost ? outermost.parent : mark.parent;
  const place = mapped(mark.pose, [0, 0]);
  const usual = isPinned ? [0, 0] : stepIn(space, [place[0] - space[4], place[1] - space[5]]);
  return { label: `Position of ${part.label}`, path: ["position"], space, place, usual };
}

/** The points in a layer's own space that its type declares: a nozzle, ends and corners. */
function ownHandles(part: Part, mark: Mark): Handle[] {
  const declared = catalog.layers[part.type]?.parameters ?? [];
  const handle = (label: string, path: string[], usual: Json, corner?: number): Handle[] => {
    const value = valueNow(part, path) ?? usual;
    const [x, y] = listOf(corner === undefined ? value : listOf(value)[corner]);
    return typeof x === "number" && typeof y === "number" ? [{ label, path, corner, usual, space: mark.pose, place: mapped(mark.pose, [x, y]) }] : [];
  };
  return declared.flatMap(({ key, unit, default: usual }) => {
    if (key === "nozzle" && read(part, [key, "parent"]) === undefined) return handle("Nozzle", [key, "position"], [0, 0]);
    if (key === "path") return listOf(valueNow(part, [key])).flatMap((_, corner) => handle(`Corner ${corner + 1}`, [key], null, corner));
    return (key === "from" || key === "to") && unit === "pt" ? handle(`End "${key}"`, [key], usual ?? [0, 0]) : [];
  });
}

/** Gives what moves the handle by a share of the picture. A percentage stays one, and keyframes get a key. */
function moverOf(part: Part, mark: Mark, handle: Handle): (by: Point, gesture: object) => void {
  const written = read(part, handle.path);
  const before = valueNow(part, handle.path) ?? handle.usual;
  const clock = clockOf(part, part.keysOrigin);
  const time = clock.fromOutput(now.value);
  return (by, gesture) => {
    const step = stepIn(handle.space, by);
    const moved = (point: Json | undefined): Json => listOf(point).map((place, axis) => {
      const length = step[axis] ?? 0;
      if (!textOf(place).endsWith("%")) return rounded(Number(place) + length, 1);
      return `${rounded(parseFloat(textOf(place)) + 100 * length / (mark.area[axis] ?? 1), 2)}%`;
    });
    if (!Array.isArray(before)) return;  // a wiggle or a sound drives it
    const after = handle.corner === undefined ? moved(before) : before.with(handle.corner, moved(before[handle.corner]));
    write(part, [[handle.path, isKeyed(written) ? withValueAt(written, time, after, clock) : after]], gesture);
  };
}

/** Layers that draw at a place, the smallest first. One inside a preset stands for the layer that uses it. */
function layersAt([x, y]: Point): Part[] {
  const areaAt = ({ index, role }: Part): number => {
    const [left, top, width, height]: Box = (role === "layer" && marks.value[index]?.bounds) || [0, 0, 0, 0];
    return x >= left && y >= top && x < left + width && y < top + height ? width * height : 0;
  };
  const hits = parts.value.filter((part) => areaAt(part) > 0 && !isHidden(part)).reverse().sort((a, b) => areaAt(a) - areaAt(b));
  return [...new Set(hits.map((part) => lineageOf(part).findLast(isOwn) ?? part))];
}

/** `size` is the picture's, in CSS pixels. */
export function Handles({ size: [width, height] }: { size: Point }): JSX.Element {
  const part = selected.value;
  const mark = part.role === "layer" ? marks.value[part.index] : null;
  const pixels = ([x, y]: Point): Point => [x * width, y * height];

  const begin = (down: PointerEvent, owner: Part, handle?: Handle, click?: () => void): void => {
    const own = marks.value[owner.index];
    if (down.button !== 0 || !own) return;
    const move = moverOf(owner, own, handle ?? positionHandle(owner, own));
    selectedId.value = owner.id;
    drag(down, ({ dx, dy, gesture }) => move([dx / width, dy / height], gesture), (last) => last ?? click?.());
  };
  // Another click at the same place goes on to the next layer there.
  const pick = (down: JSX.TargetedPointerEvent<SVGSVGElement>): void => {
    const { left, top } = down.currentTarget.getBoundingClientRect();
    const hits = layersAt([(down.clientX - left) / width, (down.clientY - top) / height]);
    const current = hits.findIndex(({ id }) => id === part.id);
    const next = hits[(current + 1) % hits.length];
    if (next) begin(down, current < 0 ? next : part, undefined, () => (selectedId.value = next.id));
  };
  const nudge = (event: KeyboardEvent, own: Mark, handle: Handle): void => {
    const steps: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    const length = event.shiftKey ? 10 : 1;
    moverOf(part, own, handle)([step[0] * length / width, step[1] * length / height], event.target ?? event);
  };

  const outlineOf = ({ box, bounds, pose }: Mark): string => {
    const [x, y, across, up] = box ?? bounds ?? [0, 0, 0, 0];
    const corners: Point[] = [[x, y], [x + across, y], [x + across, y + up], [x, y + up]];
    return corners.map((corner) => pixels(box ? mapped(pose, corner) : corner)).join(" ");
  };
  return (
    <svg class="handles" width={width} height={height} onPointerDown={pick}>
      {mark && <polygon class="selection" points={outlineOf(mark)} />}
      {mark && [positionHandle(part, mark), ...ownHandles(part, mark)].map((handle, index) => (
        <circle key={handle.label} class={index === 0 ? "origin" : "point"} r={index === 0 ? 10 : 4.5} role="button" tabindex={0} aria-label={handle.label}
          transform={`translate(${pixels(handle.place)})`} onPointerDown={(down) => begin(down, part, handle)} onKeyDown={(event) => nudge(event, mark, handle)}>
          <title>{handle.label}</title>
        </circle>
      ))}
    </svg>
  );
}
