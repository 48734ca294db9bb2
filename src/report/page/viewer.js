"use strict";
// The pictures of one result. Points and sizes are [x, y].

/** @type {Record<Role, string>} */
const CAPTIONS = { expected: "Expected", actual: "Actual", difference: "Difference" };
const BLINK_MS = 450;
const MOST_ZOOM = 64;
const LOUPE = { pixels: 11, scale: 9 };
const slider = find("slider", HTMLInputElement);

/** All panes share one view. */
const viewer = {
  /** @type {Map<Role, HTMLImageElement>} */
  images: new Map(),
  /** @type {number[] | null} */
  worstPixel: null,
  mode: "all",
  /** @type {number | null} Screen pixels for one of the image. Without one, the image fits its pane. */
  zoom: null,
  /** The image's point in the middle of each pane. */
  center: [0, 0],
  blinkTimer: 0,
};

/**
 * Leaves out those that cannot be loaded, as when the page has been parted from its folder.
 * @param {Finding["pictures"]} addresses
 */
async function loadImages(addresses = {}) {
  /** @type {typeof viewer.images} */
  const images = new Map();
  for (const [role, src] of /** @type {[Role, string][]} */ (Object.entries(addresses))) {
    const image = make("img", { src, alt: CAPTIONS[role] });
    await new Promise((resolve) => (image.onload = image.onerror = resolve));
    if (image.naturalWidth > 0) images.set(role, image);
  }
  return images;
}

function imageSize() {
  const images = [...viewer.images.values()];
  return [Math.max(1, ...images.map((image) => image.naturalWidth)), Math.max(1, ...images.map((image) => image.naturalHeight))];
}

/**
 * The zoom, along which axes the image overflows its window, and where its top left lies there.
 * A part of the image is always in the window's middle.
 */
function framing() {
  const [view] = all(".window");
  const room = [view?.clientWidth || 1, view?.clientHeight || 1];
  const size = imageSize();
  const zoom = viewer.zoom ?? Math.min(room[0] / size[0], room[1] / size[1]);
  const overflows = size.map((side, axis) => Math.round(side * zoom) > room[axis]);
  const center = size.map((side, axis) => (overflows[axis] ? Math.min(Math.max(viewer.center[axis], 0), side) : side / 2));
  return { zoom, overflows, center, corner: center.map((value, axis) => room[axis] / 2 - value * zoom) };
}

const canPan = () => viewer.images.size > 0 && framing().overflows.includes(true);

function place() {
  const { zoom, corner: [left, top] } = framing();
  $("panes").classList.toggle("enlarged", zoom >= 2);
  $("panes").classList.toggle("pannable", canPan());
  $("panes").style.setProperty("--divide", `${slider.value}%`);
  $("zoom").textContent = `${Math.round(zoom * 100)}%`;
  for (const { style, naturalWidth, naturalHeight } of viewer.images.values()) {
    Object.assign(style, { left: `${left}px`, top: `${top}px`, width: `${naturalWidth * zoom}px`, height: `${naturalHeight * zoom}px` });
  }
}

/** @param {Partial<Pick<typeof viewer, "zoom" | "center">>} view */
function lookAt(view) {
  Object.assign(viewer, view);
  place();
}

/**
 * @param {number} factor
 * @param {number[]} [about] The image's point that stays where it is on the screen.
 */
function zoomBy(factor, about) {
  const { zoom: old, center } = framing();
  const zoom = Math.min(MOST_ZOOM, Math.max(1 / MOST_ZOOM, old * factor));
  lookAt({ zoom, center: (about ?? center).map((fixed, axis) => fixed + (center[axis] - fixed) * old / zoom) });
}

/**
 * Returns what is left of the way once the image's edge is reached.
 * @param {number[]} way In screen pixels.
 */
function panBy(way) {
  const { zoom, center } = framing();
  lookAt({ center: center.map((value, axis) => value + way[axis] / zoom) });
  return framing().center.map((value, axis) => way[axis] - (value - center[axis]) * zoom);
}

/** @param {HTMLElement} view */
function listenTo(view) {
  /** @param {MouseEvent} event */
  const imagePointOf = ({ clientX, clientY }) => {
    const { zoom, corner } = framing();
    const box = view.getBoundingClientRect();
    return [clientX - box.left - view.clientLeft, clientY - box.top - view.clientTop]
      .map((value, axis) => (value - corner[axis]) / zoom);
  };
  /** @type {{last: PointerEvent, ofDivider: boolean} | null} */
  let drag = null;
  view.onpointerdown = (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    view.setPointerCapture(event.pointerId);
    drag = { last: event, ofDivider: event.target === view.querySelector(".divider") };
    showLoupe(imagePointOf(event));
  };
  view.onpointerup = view.onpointercancel = () => (drag = null);
  view.onpointermove = (event) => {
    if (!event.isPrimary) return;
    if (!drag) return showLoupe(imagePointOf(event));
    if (drag.ofDivider) {
      slider.valueAsNumber = 100 * (event.clientX - view.getBoundingClientRect().left) / view.clientWidth;
      place();
    } else if (canPan()) {
      const [, unused] = panBy([drag.last.clientX - event.clientX, drag.last.clientY - event.clientY]);
      // A finger that has reached the picture's edge goes on to scroll the page.
      if (event.pointerType === "touch") for (const box of [$("root"), $("main")]) box.scrollBy(0, Math.round(unused));
    }
    drag.last = event;
  };
  view.onwheel = (event) => {
    if (event.deltaY === 0) return;
    event.preventDefault();
    zoomBy(event.deltaY < 0 ? 1.25 : 0.8, imagePointOf(event));
  };
}

/** @param {Role[]} roles */
function paneOf(roles) {
  const view = make("div", { className: "window" });
  for (const [role, image] of viewer.images) {
    if (!roles.includes(role)) continue;
    const sheet = make("div", { className: "sheet" }, image);
    sheet.dataset.role = role;
    view.append(sheet);
  }
  listenTo(view);
  return make("figure", {}, make("figcaption", {}, ...roles.map((role) => make("span", {}, CAPTIONS[role]))), view);
}

function startBlinking() {
  const [top] = all('[data-role="actual"]');
  const [caption] = all("figcaption");
  const flip = () => {
    top.hidden = !top.hidden;
    caption.textContent = top.hidden ? CAPTIONS.expected : CAPTIONS.actual;
  };
  flip();
  viewer.blinkTimer = setInterval(flip, BLINK_MS);
}

function showPanes() {
  clearInterval(viewer.blinkTimer);
  /** @type {Record<string, Role[][]>} The pictures in each pane, by mode. */
  const layouts = {
    all: [...viewer.images.keys()].map((role) => [role]),
    slider: [["expected", "actual"]],
    blink: [["expected", "actual"]],
    difference: [["difference"]],
  };
  /** @param {string} name */
  const isOffered = (name) => layouts[name].flat().every((role) => viewer.images.has(role));
  const mode = Object.keys(layouts).find((name) => name === viewer.mode && isOffered(name)) ?? "all";
  for (const name of Object.keys(layouts)) {
    Object.assign($(`mode-${name}`), { disabled: !isOffered(name), ariaPressed: String(name === mode) });
  }
  $("viewer").hidden = viewer.images.size === 0;
  slider.hidden = mode !== "slider";
  $("panes").classList.toggle("divided", mode === "slider");
  $("panes").replaceChildren(...layouts[mode].map(paneOf));
  if (mode === "slider") all(".window")[0].append(make("div", { className: "divider" }));
  if (mode === "blink") startBlinking();
  place();
}

/**
 * @param {HTMLImageElement} image
 * @param {number} x
 * @param {number} y
 */
function valueAt(image, x, y) {
  const context = make("canvas", { width: 1, height: 1 }).getContext("2d");
  context?.drawImage(image, -x, -y);
  try {
    return `rgba ${context?.getImageData(0, 0, 1, 1).data.join(" ")}`;
  } catch {
    return "";  // a browser does not let a local page read a linked picture
  }
}

/**
 * @param {HTMLImageElement} image
 * @param {number} x
 * @param {number} y
 */
function enlargementOf(image, x, y) {
  const side = LOUPE.pixels * LOUPE.scale;
  const half = LOUPE.pixels >> 1;
  const canvas = make("canvas", { width: side, height: side });
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  context.imageSmoothingEnabled = false;
  context.drawImage(image, x - half, y - half, LOUPE.pixels, LOUPE.pixels, 0, 0, side, side);
  context.strokeStyle = "#6cb2ff";
  context.strokeRect(half * LOUPE.scale - 0.5, half * LOUPE.scale - 0.5, LOUPE.scale + 1, LOUPE.scale + 1);
  return canvas;
}

/** @param {number[]} point */
function showLoupe(point) {
  const [x, y] = point.map(Math.floor);
  const [width, height] = imageSize();
  if (x < 0 || y < 0 || x >= width || y >= height) return;
  $("loupe").replaceChildren(...[...viewer.images].map(([role, image]) => {
    const text = role === "difference" ? "yellow to red: differs\nblue: tolerated\ngreen: masked" : `at ${x}, ${y}\n${valueAt(image, x, y)}`;
    return make("div", {}, enlargementOf(image, x, y), make("p", {}, `${CAPTIONS[role]}\n${text}`));
  }));
}

/**
 * @param {typeof viewer.images} images
 * @param {Finding["difference"]} difference
 */
function showImages(images, difference) {
  Object.assign(viewer, { images, zoom: null, worstPixel: difference?.changed ? difference.worst : null });
  find("worst", HTMLButtonElement).disabled = viewer.worstPixel === null;
  showPanes();
  showLoupe(viewer.worstPixel ?? imageSize().map((side) => side / 2));
}

function buildViewer() {
  for (const button of all("[data-mode]")) {
    button.onclick = () => {
      viewer.mode = button.dataset.mode ?? "all";
      showPanes();
      remember();
    };
  }
  $("in").onclick = () => zoomBy(2);
  $("out").onclick = () => zoomBy(0.5);
  $("fit").onclick = () => lookAt({ zoom: null });
  $("worst").onclick = () => {
    if (!viewer.worstPixel) return;
    lookAt({ zoom: 16, center: viewer.worstPixel.map((index) => index + 0.5) });
    showLoupe(viewer.worstPixel);
  };
  slider.oninput = place;
  new ResizeObserver(place).observe($("panes"));
}
