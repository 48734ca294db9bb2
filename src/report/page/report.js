"use strict";
// Choosing a result, and the keys.

const PAN_STEP = 48;  // screen pixels
const search = find("search", HTMLInputElement);
const acceptOne = commandBox("accept");
const acceptAll = commandBox("accept-all");

/** @type {Listed[]} Those that pass the filter. */
let visible = [];
/** @type {Listed | undefined} */
let chosen;

function remember() {
  const choices = new URLSearchParams();
  if (search.value) choices.set("search", search.value);
  if (chosen && chosen !== visible[0]) choices.set("result", chosen.name);
  if (viewer.mode !== "all") choices.set("view", viewer.mode);
  keepInAddress(choices);
}

/** The list is one stop for the Tab key, however long it is. */
function markChosenRow() {
  const stop = chosen?.row.isConnected ? chosen : visible[0];
  for (const entry of visible) {
    entry.row.tabIndex = entry === stop ? 0 : -1;
    entry.row.ariaCurrent = String(entry === chosen);
  }
}

/** @param {Listed} entry */
async function select(entry) {
  chosen = entry;
  markChosenRow();
  remember();
  showSummary(entry);
  $("acceptance").hidden = !entry.accept;
  acceptOne.show(entry.accept ?? "");
  const images = await loadImages(entry.pictures);
  if (chosen === entry) showImages(images, entry.difference);
}

/** @param {-1 | 1} by */
function step(by) {
  const index = chosen ? visible.indexOf(chosen) : -1;
  const next = index < 0 ? visible[0] : visible[index + by] ?? chosen;
  if (!next) return;
  next.row.focus({ preventScroll: true });
  next.row.scrollIntoView({ block: "nearest" });
  if (next !== chosen) select(next);
}

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, -1 | 1 | undefined>} */
const STEPS = { arrowdown: 1, j: 1, arrowup: -1, k: -1 };
/** @type {Record<string, string | undefined>} The id of the button that each presses. */
const SHORTCUTS = {
  1: "mode-all", 2: "mode-slider", 3: "mode-blink", 4: "mode-difference", 0: "fit", "+": "in", "=": "in", "-": "out", w: "worst",
};

/** @param {KeyboardEvent} event */
function takeKey(event) {
  const arrow = ARROWS[event.key];
  if (event.target === search || (event.target === slider && arrow) || event.ctrlKey || event.metaKey || event.altKey) return;
  const by = STEPS[event.key.toLowerCase()];
  const button = SHORTCUTS[event.key.toLowerCase()];
  // ↑ and ↓ belong to the list, unless Shift is held or the focus is on the pictures or their controls.
  const isForPictures = !by || event.shiftKey || $("viewer").contains(document.activeElement);
  if (arrow && isForPictures && canPan()) {
    panBy(arrow.map((direction) => direction * PAN_STEP));
    showLoupe(framing().center);
  } else if (by) {
    step(by);
  } else if (button) {
    $(button).click();
  } else {
    return;
  }
  event.preventDefault();
}

function buildHeader() {
  for (const [word, tone] of [["failed", "bad"], ["recorded", "good"], ["passed", "good"]]) {
    if (run.counts[word] > 0) $("counts").append(make("span", { className: `badge ${tone}` }, `${run.counts[word]} ${word}`));
  }
  document.title = `${run.passed ? "All passed" : `${run.counts.failed} failed`} · fxreel test`;
  $("driver").textContent = run.driver;
  $("run-acceptance").hidden = !run.accept;
  $("run-acceptance").append(acceptAll.element);
  acceptAll.show(run.accept ?? "");
}

async function start() {
  const kept = keptInAddress();
  buildHeader();
  buildViewer();
  $("acceptance").append(acceptOne.element);
  addEventListener("keydown", takeKey);
  search.oninput = () => {
    visible = showList(search.value);
    markChosenRow();
    remember();
  };
  search.value = kept.get("search") ?? "";
  viewer.mode = kept.get("view") ?? "all";
  visible = showList(search.value);
  const first = Object.values(groups).flat().find(({ name }) => name === kept.get("result")) ?? visible.at(0);
  if (first) await select(first);
  keepPlace();
}

start();
