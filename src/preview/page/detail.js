"use strict";
// One cell, large.

const detail = find("detail", HTMLDialogElement);
const renderCommand = commandBox("command");
const saveCommand = commandBox("save-command");
const GONE = "This cell is not in the gallery now.";

/** @param {Entry[]} entries */
const cellsOf = (entries) => entries.flatMap((entry) => entry.cells.map((cell) => ({ entry, cell })));

/**
 * @param {string} id
 * @param {string[]} lines
 */
const showLines = (id, lines) => $(id).replaceChildren(...lines.map((line) => make("li", {}, line)));

/**
 * @param {Entry} entry
 * @param {Cell} cell
 */
function showSoundCell(entry, cell) {
  const image = find("detail-image", HTMLImageElement);
  image.alt = titleOf(entry, cell);
  fitMatTo($("detail-picture"), cell);
  showPicture(image, cell, !state.frozen);
  $("detail-facts").textContent = [folderOf(entry), entry.tags.join(", "), `still at ${Number(cell.time.toFixed(2))} s`,
    cell.view ? "framed to fit" : ""].filter(Boolean).join(" · ");
  renderCommand.show(cell.command);
  saveCommand.show(cell.save_command);
}

function showDetail() {
  if (state.open === null) return detail.close();
  const open = cellsOf(gallery.entries).find(({ cell }) => cell.id === state.open);
  const errors = open ? open.cell.errors : [GONE];
  $("detail-name").textContent = open ? titleOf(open.entry, open.cell) : "Missing";
  $("detail-text").textContent = open?.entry.description ?? "";
  showLines("detail-errors", errors);
  showLines("detail-warnings", open?.entry.warnings ?? []);
  $("detail-errors").hidden = errors.length === 0;
  $("detail-image").hidden = $("detail-use").hidden = errors.length > 0;
  if (open && isSound(open.cell)) showSoundCell(open.entry, open.cell);
  if (!detail.open) detail.showModal();
  // The button that had the focus may just have been hidden.
  if (errors.length > 0 && $("detail-use").contains(document.activeElement)) $("close").focus();
}

/** @param {-1 | 1} by */
function step(by) {
  const ids = cellsOf(matchingEntries()).map(({ cell }) => cell.id);
  const index = ids.indexOf(state.open ?? "");
  const next = index < 0 ? ids.at(0) : ids.at((index + by) % ids.length);
  if (next) change({ open: next });
}

function buildDetail() {
  $("render-label").after(renderCommand.element);
  $("save-label").after(saveCommand.element);
  $("previous").onclick = () => step(-1);
  $("next").onclick = () => step(1);
  $("freeze").onclick = () => change({ frozen: !state.frozen });
  $("close").onclick = () => detail.close();
  detail.onclick = (event) => {
    if (event.target === detail) detail.close();
  };
  detail.onclose = () => {
    if (state.open === null || detail.open) return;
    // The browser would go back to the cell that was opened first.
    document.getElementById(idOf("cell", state.open))?.focus();
    change({ open: null });
  };
}
