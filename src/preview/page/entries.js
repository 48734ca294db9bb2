"use strict";
// The cards, the sweeps' tables and the list of what is broken.

/** @type {Map<Entry, HTMLElement>} */
const entryElements = new Map();
/** @type {Map<Cell, HTMLImageElement>} */
const thumbnailImages = new Map();

/**
 * @param {HTMLImageElement} image
 * @param {Cell} cell
 * @param {boolean} moving
 */
function showPicture(image, cell, moving) {
  const still = state.background === "scene" ? cell.still : cell.cutout;
  const address = `${moving && cell.loop ? cell.loop : still}?${cell.key}`;
  if (image.getAttribute("src") !== address) image.src = address;
}

/**
 * @param {HTMLElement} mat
 * @param {Cell} cell
 */
function fitMatTo(mat, cell) {
  mat.style.setProperty("--shape", String(cell.width / cell.height));
  mat.style.setProperty("--backdrop", cell.backdrop);
}

/**
 * @param {Entry} entry
 * @param {Cell} cell
 */
function thumbnailOf(entry, cell) {
  const mat = make("button", { id: idOf("cell", cell.id), className: "mat", onclick: () => change({ open: cell.id }) });
  if (!isSound(cell)) {
    return Object.assign(mat, { className: "mat failed", title: cell.errors.join("\n"), textContent: "broken" });
  }
  const image = make("img", { alt: titleOf(entry, cell), loading: "lazy" });
  thumbnailImages.set(cell, image);
  fitMatTo(mat, cell);
  mat.append(image);
  mat.onpointerenter = () => showPicture(image, cell, true);
  mat.onpointerleave = () => showPicture(image, cell, state.playing);
  return mat;
}

/** @param {Entry} entry */
function captionOf(entry) {
  const caption = make("div", { className: "caption" }, make("h2", {}, entry.name),
    make("p", { className: "folder" }, folderOf(entry)), make("p", {}, entry.description));
  if (entry.warnings.length > 0) {
    caption.append(make("p", { className: "warning", title: entry.warnings.join("\n") },
      counted(entry.warnings.length, "warning")));
  }
  return caption;
}

/** @param {Entry} entry */
function tableOf(entry) {
  const across = gallery.axes[0];
  const down = gallery.axes.at(1);
  /** @type {(axis: Axis, value: string, scope: string) => HTMLElement} */
  const heading = (axis, value, scope) => make("th", { scope }, make("small", {}, axis.key), value);
  const rows = (down?.values ?? [""]).map((value, row) => {
    const cells = entry.cells.slice(row * across.values.length, (row + 1) * across.values.length);
    return make("tr", {}, ...(down ? [heading(down, value, "row")] : []),
      ...cells.map((cell) => make("td", {}, thumbnailOf(entry, cell))));
  });
  const top = make("tr", {}, ...(down ? [make("td", { className: "corner" })] : []),
    ...across.values.map((value) => heading(across, value, "col")));
  return make("table", { className: ["device", "target"].includes(across.key) ? "devices" : "" },
    make("thead", {}, top), make("tbody", {}, ...rows));
}

function buildEntries() {
  const isSweep = gallery.axes.length > 0;
  document.body.classList.toggle("sweep", isSweep);
  $("entries").classList.toggle("grid", !isSweep);
  for (const entry of shown.keys()) {
    const element = isSweep
      ? make("article", { className: "matrix" }, captionOf(entry), tableOf(entry))
      : make("article", { className: "card" }, thumbnailOf(entry, entry.cells[0]), captionOf(entry));
    entryElements.set(entry, element);
    $("entries").append(element);
  }
}

function buildBrokenList() {
  const broken = gallery.entries.filter((entry) => entry.errors.length > 0);
  for (const { source, errors } of broken) {
    $("broken").append(make("article", {}, make("h3", {}, source), ...errors.map((line) => make("p", {}, line))));
  }
  $("broken").hidden = $("to-broken").hidden = broken.length === 0;
  $("to-broken").textContent = `${broken.length} broken`;
}

/** @param {Entry[]} matching */
function showEntries(matching) {
  const visible = new Set(matching);
  for (const [entry, element] of entryElements) element.hidden = !visible.has(entry);
  for (const [cell, image] of thumbnailImages) showPicture(image, cell, state.playing);
  $("count").textContent = (visible.size < shown.size ? `${visible.size} of ` : "") + counted(shown.size, "effect");
  $("nothing").hidden = visible.size > 0 || shown.size === 0;
}
