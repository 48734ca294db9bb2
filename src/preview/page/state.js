"use strict";
// What the gallery holds, and what the user has chosen.

/**
 * @typedef {object} Cell
 * @property {string} id
 * @property {string[]} values One for each axis.
 * @property {string[]} errors With any, it has nothing of what follows.
 * @property {string} still
 * @property {string} cutout
 * @property {string | null} loop
 * @property {string} key
 * @property {number} width
 * @property {number} height
 * @property {number} time
 * @property {string | null} view
 * @property {string} backdrop
 * @property {string} command
 * @property {string} save_command
 */

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} source
 * @property {string} folder
 * @property {string} description
 * @property {string[]} tags
 * @property {string[]} errors
 * @property {string[]} warnings
 * @property {Cell[]} cells
 */

/** @typedef {{key: string, values: string[]}} Axis */

/** @type {{title: string, contact_sheets: string[], axes: Axis[], entries: Entry[], stamp?: string}} */
const gallery = JSON.parse($("data").textContent);

const BACKGROUNDS = ["scene", "black", "white", "checked"];

function choicesInAddress() {
  const kept = keptInAddress();
  return {
    search: kept.get("search") ?? "",
    tags: new Set(kept.getAll("tag")),
    allTags: kept.has("all-tags"),
    background: BACKGROUNDS.find((name) => name === kept.get("background")) ?? "scene",
    playing: kept.has("play"),
    /** A cell's id. It stays while that cell is broken or gone, since the next save may bring it back. */
    open: kept.get("open"),
    frozen: kept.has("frozen"),
  };
}

const state = choicesInAddress();

function remember() {
  const choices = new URLSearchParams();
  if (state.search) choices.set("search", state.search);
  for (const tag of state.tags) choices.append("tag", tag);
  if (state.allTags) choices.set("all-tags", "yes");
  if (state.background !== "scene") choices.set("background", state.background);
  if (state.playing) choices.set("play", "all");
  if (state.open) choices.set("open", state.open);
  if (state.frozen) choices.set("frozen", "yes");
  keepInAddress(choices);
}

/** @param {Cell} cell */
const isSound = (cell) => cell.errors.length === 0;

/** @param {Entry} entry */
const folderOf = (entry) => (entry.folder === "." ? "" : entry.folder);

/**
 * @param {Entry} entry
 * @param {Cell} cell
 */
const titleOf = (entry, cell) =>
  [entry.name, ...cell.values.map((value, axis) => `${gallery.axes[axis].key} = ${value}`)].join(" · ");

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Those with a picture, and the words that a search finds each by. */
const shown = new Map(gallery.entries.filter((entry) => entry.cells.some(isSound))
  .map((entry) => [entry, folded([entry.source, entry.description, ...entry.tags].join("\n"))]));

function matchingEntries() {
  const wanted = folded(state.search).split(/\s+/);
  return [...shown].filter(([entry, words]) =>
    wanted.every((word) => words.includes(word)) && [...state.tags].every((tag) => entry.tags.includes(tag)))
    .map(([entry]) => entry);
}
