"use strict";
// Every name reaches the page as text, so none can become markup.

const gallery = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const BACKGROUNDS = ["scene", "black", "white", "checked"];
const FOLLOW_MS = 200;

// The address keeps the choices, so that they outlast a reload and can be sent to someone.
const kept = new URLSearchParams(location.hash.slice(1));
const state = {
  search: kept.get("search") ?? "",
  tags: new Set(kept.getAll("tag")),
  background: BACKGROUNDS.includes(kept.get("background")) ? kept.get("background") : "scene",
  playing: kept.has("play"),
  open: null,
  frozen: false,
};

function remember() {
  const choices = new URLSearchParams();
  if (state.search) choices.set("search", state.search);
  for (const tag of state.tags) choices.append("tag", tag);
  if (state.background !== "scene") choices.set("background", state.background);
  if (state.playing) choices.set("play", "all");
  if (state.open) choices.set("open", state.open.still);
  history.replaceState(null, "", `#${choices}`);
}

function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const folderOf = (entry) => (entry.folder === "." ? "" : entry.folder);
const labelsOf = (cell) => cell.values.map((value, axis) => `${gallery.axes[axis].key} = ${value}`);

// Pictures.

function showPicture(image, cell, moving) {
  const still = state.background === "scene" ? cell.still : cell.cutout;
  const address = `${moving && cell.loop ? cell.loop : still}?${cell.key}`;
  if (image.getAttribute("src") !== address) image.src = address;
}

function matFor(cell, tag) {
  const image = make("img", { alt: [cell.entry.name, ...labelsOf(cell)].join(", "), loading: "lazy" });
  const mat = make(tag, { className: "mat" }, image);
  mat.style.setProperty("--shape", cell.width / cell.height);
  mat.style.setProperty("--backdrop", cell.backdrop);
  return mat;
}

function thumbnailOf(cell) {
  if (cell.errors.length > 0) return make("div", { className: "mat failed", title: cell.errors.join("\n") }, "broken");
  const mat = matFor(cell, "button");
  cell.image = mat.firstChild;
  mat.onpointerenter = () => showPicture(cell.image, cell, true);
  mat.onpointerleave = () => showPicture(cell.image, cell, state.playing);
  mat.onclick = () => openDetail(cell);
  return mat;
}

// Entries.

function captionOf(entry) {
  const caption = make("div", { className: "caption" }, make("h2", {}, entry.name),
    make("p", { className: "folder" }, folderOf(entry)), make("p", {}, entry.description));
  if (entry.warnings.length > 0) {
    caption.append(make("p", { className: "warning", title: entry.warnings.join("\n") },
      counted(entry.warnings.length, "warning")));
  }
  return caption;
}

function tableOf(entry) {
  const [across, down] = gallery.axes;
  const heading = (axis, value, scope) => make("th", { scope }, make("small", {}, axis.key), value);
  const rows = (down?.values ?? [null]).map((value, row) => {
    const cells = entry.cells.slice(row * across.values.length, (row + 1) * across.values.length);
    return make("tr", {}, ...(down ? [heading(down, value, "row")] : []),
      ...cells.map((cell) => make("td", {}, thumbnailOf(cell))));
  });
  const top = make("tr", {}, ...(down ? [make("td")] : []), ...across.values.map((value) => heading(across, value, "col")));
  return make("table", { className: ["device", "target"].includes(across.key) ? "devices" : "" }, top, ...rows);
}

const shown = gallery.entries.filter((entry) => entry.cells.some((cell) => cell.errors.length === 0));
const broken = gallery.entries.filter((entry) => entry.errors.length > 0);
for (const entry of shown) {
  for (const cell of entry.cells) cell.entry = entry;
  entry.words = folded([entry.source, entry.description, ...entry.tags].join("\n"));
  entry.element = gallery.axes.length === 0
    ? make("article", { className: "card" }, thumbnailOf(entry.cells[0]), captionOf(entry))
    : make("article", { className: "matrix" }, captionOf(entry), tableOf(entry));
  $("entries").append(entry.element);
}
$("entries").className = gallery.axes.length === 0 ? "grid" : "";
const cells = shown.flatMap((entry) => entry.cells).filter((cell) => cell.errors.length === 0);

for (const entry of broken) {
  $("broken").append(make("article", {}, make("h3", {}, entry.source), ...entry.errors.map((line) => make("p", {}, line))));
}
$("broken").hidden = $("to-broken").hidden = broken.length === 0;
$("to-broken").textContent = `${broken.length} broken`;
$("title").textContent = gallery.title;
document.title = `${gallery.title} · fxreel preview`;
$("sheets").append(...gallery.contact_sheets.map((file) => make("a", { href: file }, file)));

// Filters.

function showTags(matching) {
  const counts = new Map([...state.tags].map((tag) => [tag, 0]));
  for (const tag of matching.flatMap((entry) => entry.tags)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  const chips = [...counts].sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0])).map(([tag, count]) => {
    const chip = make("button", { value: tag, ariaPressed: state.tags.has(tag) }, tag, make("small", {}, count));
    chip.onclick = () => {
      if (!state.tags.delete(tag)) state.tags.add(tag);
      refresh();
    };
    return chip;
  });
  $("tags").replaceChildren(...chips);
}

function refresh() {
  const words = folded(state.search).split(/\s+/);
  const matching = shown.filter((entry) =>
    words.every((word) => entry.words.includes(word)) && [...state.tags].every((tag) => entry.tags.includes(tag)));
  for (const entry of shown) entry.element.hidden = !matching.includes(entry);
  showTags(matching);
  $("count").textContent = (matching.length < shown.length ? `${matching.length} of ` : "") + counted(shown.length, "effect");
  $("nothing").hidden = matching.length > 0 || shown.length === 0;

  document.body.dataset.shown = state.background;
  for (const button of all("[data-background]")) button.ariaPressed = button.dataset.background === state.background;
  $("play").ariaPressed = state.playing;
  $("freeze").ariaPressed = state.frozen;
  for (const cell of cells) showPicture(cell.image, cell, state.playing);
  if (state.open) showPicture($("detail").querySelector("img"), state.open, !state.frozen);
  remember();
}

function change(choices) {
  Object.assign(state, choices);
  refresh();
}

$("search").value = state.search;
$("search").oninput = () => change({ search: $("search").value });
for (const button of all("[data-background]")) button.onclick = () => change({ background: button.dataset.background });
$("play").onclick = () => change({ playing: !state.playing });
$("play").parentElement.hidden = $("freeze").hidden = !cells.some((cell) => cell.loop);

// One cell, large.

function openDetail(cell) {
  const entry = cell.entry;
  $("detail-picture").replaceChildren(matFor(cell, "div"));
  $("detail-name").textContent = [entry.name, ...labelsOf(cell)].join(" · ");
  $("detail-text").textContent = entry.description;
  $("detail-facts").textContent = [folderOf(entry), entry.tags.join(", "), `still at ${+cell.time.toFixed(2)} s`,
    cell.view ? "framed to fit" : ""].filter(Boolean).join(" · ");
  $("detail-warnings").replaceChildren(...entry.warnings.map((line) => make("li", {}, line)));
  $("command").textContent = cell.command;
  $("save-command").textContent = cell.save_command;
  for (const button of all(".copy")) button.textContent = "Copy";
  if (!$("detail").open) $("detail").showModal();
  change({ open: cell });
}

function step(by) {
  const visible = cells.filter((cell) => !cell.entry.element.hidden);
  if (state.open && visible.length > 0) openDetail(visible.at((visible.indexOf(state.open) + by) % visible.length));
}

$("previous").onclick = () => step(-1);
$("next").onclick = () => step(1);
$("freeze").onclick = () => change({ frozen: !state.frozen });
$("close").onclick = () => $("detail").close();
$("detail").onclose = () => change({ open: null });
$("detail").onclick = (event) => event.target === $("detail") && $("detail").close();
for (const button of all(".copy")) {
  button.onclick = async () => {
    const code = button.previousSibling;
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Press Ctrl+C";
    }
  };
}

const KEYS = {
  "/": () => $("search").focus(),
  b: () => change({ background: BACKGROUNDS[(BACKGROUNDS.indexOf(state.background) + 1) % BACKGROUNDS.length] }),
  p: () => $("play").click(),
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
};
window.onkeydown = (event) => {
  const scrolls = event.key.startsWith("Arrow") && !state.open;
  if (!KEYS[event.key] || scrolls || event.target === $("search") || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[event.key]();
};

refresh();
const reopened = cells.find((cell) => cell.still === kept.get("open"));
if (reopened) openDetail(reopened);

// Under --watch, live.js calls this with the stamp of the newest page.

window.follow = (stamp) => stamp !== gallery.stamp && location.reload();
if (gallery.stamp) {
  setInterval(() => {
    const script = make("script", { src: `live.js?${Date.now()}` });
    script.onload = script.onerror = () => script.remove();
    document.head.append(script);
  }, FOLLOW_MS);
}
