// What the server sends: see catalog.cpp, outline.cpp and session.cpp.
import type { Json, JsonObject } from "./json";

/** One way to write a parameter's value. */
export interface Form {
  kind: "any" | "flag" | "integer" | "number" | "text" | "choice" | "color" | "file" | "list" | "map" | "record" | "keyframes";
  words: string;
  min?: number;
  max?: number;
  choices?: string[];
  least?: number;
  most?: number;
  items?: Form[];
  parameters?: Parameter[];
  /** Its keys run from 0 to 1, over a life or a length. */
  overLife?: boolean;
}

export interface Parameter {
  key: string;
  sentence: string;
  unit: string;
  required: boolean;
  default: Json;
  /** What holds without it, where that is no value. */
  otherwise: string;
  forms: Form[];
}

export type Types = Record<string, { sentence: string; parameters: Parameter[] }>;

export interface Catalog {
  scene: Parameter[];
  everyLayer: Parameter[];
  everyEffect: Parameter[];
  layers: Types;
  effects: Types;
  transitions: Types;
  /** Evenly spaced samples from 0 to 1. */
  eases: Record<string, number[]>;
  devices: string[];
  targets: string[];
  engines: string[];
}

export interface Span { start: number | null; end: number | null }
export type Point = [number, number];
/** x, y, width and height. */
export type Box = [number, number, number, number];
export type Matrix = [number, number, number, number, number, number];

/** The scene as it last loaded. */
export interface Outline {
  revision: number;
  files: string;
  duration: number;
  frames: number;
  fps: number;
  size: Point;
  safeArea: Box;
  /** Scene time at evenly spaced output times. */
  clock: number[];
  tempo: number | null;
  markers: Record<string, number>;
  hasSound: boolean;
  /** Parents before their children. */
  layers: (Span & { offset: number; effects: Span[] })[];
  effects: Span[];
  shots: { name: string; start: number; end: number; from: number; overlap: number }[];
  tracks: { start: number; end: number; from: number }[];
  /** Shaders' inputs, by the path of the object that takes them. */
  inputs: Record<string, Parameter[]>;
  /** With presets and overrides applied. */
  expansion: JsonObject;
  variants: string[];
}

/** Where a layer is in one frame. The picture runs from 0 to 1, with y down. */
export interface Mark { pose: Matrix; parent: Matrix; area: Point; box?: Box; bounds?: Box }

export interface SceneState {
  name: string;
  /** What a scene that is not saved yet overrides. */
  original: string;
  document: JsonObject | null;
  isUnsaved: boolean;
  conflicts: { path: string; theirs: Json }[];
  messages: { isError: boolean; text: string }[];
  device: string;
  variant: string;
  outline: Outline | null;
}

export interface ExportStatus {
  stage: "running" | "done" | "failed" | "cancelled";
  file: string;
  done: number;
  total: number;
  messages: string[];
}

export interface State { revision: number; folder: string; scene: SceneState | null; export: ExportStatus | null }
export interface LibraryEntry { name: string; isPreset: boolean; description: string; tags: string[] }
export interface Library { effects: LibraryEntry[]; files: string[] }
export interface ExportPlan { command: string; replaces: boolean; saves: boolean; hasStarted: boolean }
