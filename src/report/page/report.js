"use strict";
// Every name reaches the page through textContent, so none can become markup.

const run = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);
const VERDICTS = {
  broken: ["broken", "bad"], unmatched: ["no match", "bad"], wrong_size: ["wrong size", "bad"],
  differs: ["pixels differ", "bad"], state_changed: ["state changed", "warn"], missing: ["missing golden", "warn"],
  blank: ["blank", "warn"], unguarded: ["unguarded", "warn"], recorded: ["recorded", "good"],
  passed: ["passed", "good"], orphan: ["orphan", "warn"], skipped: ["skipped", "warn"],
};
const CAPTIONS = { expected: "Expected", actual: "Actual", difference: "Difference" };
const BLINK_MS = 450;
const MOST_ZOOM = 64;
const LOUPE = { pixels: 11, scale: 9 };

// All panes share one view: `center` is the image's point in the middle of each, and a null zoom fits it.
const state = { entry: null, images: {}, mode: "all", zoom: null, center: [0, 0], blink: 0 };

function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function nameOf(result) {
  const frame = result.frame === null ? null : String(result.frame).padStart(5, "0");
  return [result.scene, result.device, frame].filter((part) => part !== null).join("/");
}

// The list.

const named = run.results.map((result) => ({ ...result, name: nameOf(result) }));
const groups = {
  "Failed, worst first": named.filter((result) => !result.passed),
  "Orphans": run.orphans.map((orphan) => ({
    name: orphan.file, verdict: "orphan", details: [], message: (orphan.removed ? "removed: " : "") + orphan.reason,
  })),
  "Skipped": run.skipped.map((line) => ({ name: line, verdict: "skipped", details: [], message: "" })),
  "Recorded": named.filter((result) => result.verdict === "recorded"),
  "Passed": named.filter((result) => result.verdict === "passed"),
};

function rowOf(entry) {
  const row = element("button", `row ${VERDICTS[entry.verdict][1]}`, element("span", "", entry.name));
  if (entry.verdict !== "passed") row.append(element("small", "", entry.details[0] ?? entry.message));
  row.title = entry.name;
  row.onclick = () => select(entry);
  return (entry.row = row);
}

function showList() {
  const wanted = $("search").value.toLowerCase();
  const fits = (entry) => [entry.name, entry.message, ...entry.details].join("\n").toLowerCase().includes(wanted);
  $("list").replaceChildren();
  for (const [title, entries] of Object.entries(groups)) {
    const shown = entries.filter(fits);
    if (shown.length > 0) $("list").append(element("h3", "", `${title} · ${shown.length}`));
    for (const entry of shown) $("list").append(entry.row ?? rowOf(entry));
  }
}

function step(by) {
  const rows = [...document.querySelectorAll(".row")];
  const row = rows[rows.indexOf(state.entry?.row) + by];
  row?.click();
  row?.scrollIntoView({ block: "nearest" });
}

// The chosen result.

function figuresOf({ difference, time }) {
  if (!difference) return [];
  const percent = (share) => `${Number((100 * share).toPrecision(3))}%`;
  return [
    ["Differing pixels", difference.differing.toLocaleString("en")],
    ["Of the picture", percent(difference.differing / Math.max(1, difference.compared))],
    ["Densest 16 × 16", percent(difference.density)],
    ["Largest channel difference", difference.channel],
    ["Largest perceptual distance", difference.perceptual.toFixed(1)],
    ...(time === null ? [] : [["Time", `${time} s`]]),
  ];
}

function load(address) {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
    image.src = address;
  });
}

async function select(entry) {
  state.entry?.row.removeAttribute("aria-current");
  entry.row.setAttribute("aria-current", "true");
  state.entry = entry;
  const [word, tone] = VERDICTS[entry.verdict];
  $("summary").className = tone;
  $("name").textContent = entry.name;
  $("verdict").textContent = word;
  $("message").textContent = entry.message;
  $("details").replaceChildren(...entry.details.map((line) => element("li", "", line)));
  $("figures").replaceChildren(...figuresOf(entry).map(
    ([label, value]) => element("div", "", element("dt", "", label), element("dd", "", value))));

  const images = {};
  for (const [role, address] of Object.entries(entry.pictures ?? {})) {
    const image = await load(address);
    if (image) images[role] = image;
  }
  if (state.entry !== entry) return;
  Object.assign(state, { images, zoom: null });
  $("worst").disabled = !(entry.difference?.changed > 0);
  showPanes();
  showLoupe(worstPixel());
}

// The viewer.

function isOffered(mode) {
  const { expected, actual, difference } = state.images;
  return Boolean({ all: true, slider: expected && actual, blink: expected && actual, difference }[mode]);
}

function imageSize() {
  const images = Object.values(state.images);
  return ["naturalWidth", "naturalHeight"].map((side) => Math.max(1, ...images.map((image) => image[side])));
}

function worstPixel() {
  return $("worst").disabled ? imageSize().map((side) => side >> 1) : state.entry.difference.worst;
}

function paneOf(roles) {
  const sheets = roles.map((role) => {
    const image = Object.assign(new Image(), { src: state.images[role].src, alt: CAPTIONS[role] });
    const sheet = element("div", "sheet", image);
    sheet.dataset.role = role;
    return sheet;
  });
  const view = element("div", "window", ...sheets);
  listenTo(view);
  return element("figure", "", element("figcaption", "", ...roles.map((role) => element("span", "", CAPTIONS[role]))), view);
}

function startBlinking(pane) {
  const top = pane.querySelector('[data-role="actual"]');
  const flip = () => {
    top.hidden = !top.hidden;
    pane.querySelector("figcaption").textContent = top.hidden ? CAPTIONS.expected : CAPTIONS.actual;
  };
  flip();
  state.blink = setInterval(flip, BLINK_MS);
}

function showPanes() {
  clearInterval(state.blink);
  const mode = isOffered(state.mode) ? state.mode : "all";
  const pair = [["expected", "actual"]];
  const layouts = { all: Object.keys(state.images).map((role) => [role]), slider: pair, blink: pair, difference: [["difference"]] };
  const panes = layouts[mode].map(paneOf);
  $("viewer").hidden = panes.length === 0;
  $("slider").hidden = mode !== "slider";
  $("panes").replaceChildren(...panes);
  for (const button of $("modes").children) {
    button.disabled = !isOffered(button.dataset.mode);
    button.setAttribute("aria-pressed", button.dataset.mode === mode);
  }
  if (mode === "slider") panes[0].querySelector(".window").append(element("div", "divider"));
  if (mode === "blink") startBlinking(panes[0]);
  place();
}

/** The zoom, and where the image's top left lies in a window. */
function framing(view) {
  const size = imageSize();
  const zoom = state.zoom ?? Math.min(view.clientWidth / size[0], view.clientHeight / size[1]);
  const center = state.zoom === null ? size.map((side) => side / 2) : state.center;
  return { zoom, center, left: view.clientWidth / 2 - center[0] * zoom, top: view.clientHeight / 2 - center[1] * zoom };
}

function place() {
  for (const view of document.querySelectorAll(".window")) {
    const { zoom, left, top } = framing(view);
    view.classList.toggle("enlarged", zoom >= 2);
    for (const sheet of view.querySelectorAll(".sheet")) {
      const { naturalWidth, naturalHeight } = state.images[sheet.dataset.role];
      Object.assign(sheet.firstChild.style, {
        left: `${left}px`, top: `${top}px`, width: `${naturalWidth * zoom}px`, height: `${naturalHeight * zoom}px`,
      });
    }
    $("zoom").textContent = `${Math.round(zoom * 100)}%`;
    const divider = view.querySelector(".divider");
    if (!divider) continue;
    divider.style.left = `${$("slider").value}%`;
    view.querySelector('[data-role="actual"]').style.clipPath = `inset(0 0 0 ${$("slider").value}%)`;
  }
}

/** Keeps the image's point `about` where it is on the screen. */
function zoomBy(factor, about = null) {
  const view = document.querySelector(".window");
  if (!view) return;
  const { zoom, center } = framing(view);
  state.zoom = Math.min(MOST_ZOOM, Math.max(1 / MOST_ZOOM, zoom * factor));
  state.center = (about ?? center).map((fixed, axis) => fixed + (center[axis] - fixed) * zoom / state.zoom);
  place();
}

function listenTo(view) {
  const pointOf = (event) => {
    const { zoom, left, top } = framing(view);
    const box = view.getBoundingClientRect();
    return [(event.clientX - box.left - view.clientLeft - left) / zoom, (event.clientY - box.top - view.clientTop - top) / zoom];
  };
  let drag = null;
  view.onpointerdown = (event) => {
    view.setPointerCapture(event.pointerId);
    drag = { held: pointOf(event), divider: event.target.className === "divider" };
  };
  view.onlostpointercapture = () => (drag = null);
  view.onpointermove = (event) => {
    const point = pointOf(event);
    if (!drag) return showLoupe(point.map(Math.floor));
    if (drag.divider) {
      $("slider").value = 100 * (event.clientX - view.getBoundingClientRect().left) / view.clientWidth;
    } else {
      const { zoom, center } = framing(view);
      Object.assign(state, { zoom, center: center.map((value, axis) => value + drag.held[axis] - point[axis]) });
    }
    place();
  };
  view.onwheel = (event) => {
    event.preventDefault();
    zoomBy(event.deltaY < 0 ? 1.25 : 0.8, pointOf(event));
  };
}

function valueAt(image, [x, y]) {
  const context = Object.assign(element("canvas"), { width: 1, height: 1 }).getContext("2d");
  context.drawImage(image, -x, -y);
  try {
    return `rgba ${context.getImageData(0, 0, 1, 1).data.join(" ")}`;
  } catch {
    return "";  // a browser does not let a local page read a linked picture
  }
}

function showLoupe([x, y]) {
  const [width, height] = imageSize();
  if (x < 0 || y < 0 || x >= width || y >= height) return;
  const side = LOUPE.pixels * LOUPE.scale;
  const half = LOUPE.pixels >> 1;
  $("loupe").replaceChildren(...Object.entries(state.images).map(([role, image]) => {
    const canvas = Object.assign(element("canvas"), { width: side, height: side });
    const context = canvas.getContext("2d");
    context.imageSmoothingEnabled = false;
    context.drawImage(image, x - half, y - half, LOUPE.pixels, LOUPE.pixels, 0, 0, side, side);
    context.strokeStyle = "#6cb2ff";
    context.strokeRect(half * LOUPE.scale - 0.5, half * LOUPE.scale - 0.5, LOUPE.scale + 1, LOUPE.scale + 1);
    const text = role === "difference" ? "yellow to red: differs\nblue: tolerated\ngreen: masked" : `at ${x}, ${y}\n${valueAt(image, [x, y])}`;
    return element("div", "", canvas, element("p", "", `${CAPTIONS[role]}\n${text}`));
  }));
}

// The controls.

for (const button of $("modes").children) {
  button.onclick = () => {
    state.mode = button.dataset.mode;
    showPanes();
  };
}
$("in").onclick = () => zoomBy(2);
$("out").onclick = () => zoomBy(0.5);
$("fit").onclick = () => {
  state.zoom = null;
  place();
};
$("worst").onclick = () => {
  Object.assign(state, { zoom: 16, center: worstPixel().map((index) => index + 0.5) });
  place();
  showLoupe(worstPixel());
};
$("slider").oninput = place;
$("search").oninput = showList;
new ResizeObserver(place).observe($("panes"));
window.onkeydown = (event) => {
  if (event.target === $("search") || event.ctrlKey || event.metaKey || event.altKey) return;
  const by = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[event.key];
  const control = $("modes").children[event.key - 1] ?? $({ 0: "fit", "+": "in", "=": "in", "-": "out", w: "worst" }[event.key]);
  if (by) step(by);
  control?.click();
  if (by || control) event.preventDefault();
};

for (const [word, tone] of [["failed", "bad"], ["recorded", "good"], ["passed", "good"]]) {
  if (run.counts[word] > 0) $("counts").append(element("span", `badge ${tone}`, `${run.counts[word]} ${word}`));
}
document.title = `${run.passed ? "All passed" : `${run.counts.failed} failed`} · fxreel test`;
$("driver").textContent = run.driver;
$("viewer").hidden = true;
$("name").textContent = "Nothing was tested";
showList();
step(1);
