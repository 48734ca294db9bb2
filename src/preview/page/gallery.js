"use strict";
// The header's controls, the keys, and following `--watch`.

const FOLLOW_MS = 200;
const TYPING_PAUSE_MS = 600;
const search = find("search", HTMLInputElement);

/** @param {Partial<typeof state>} choices */
function change(choices) {
  Object.assign(state, choices);
  const matching = matchingEntries();
  if (search.value !== state.search) search.value = state.search;
  document.body.dataset.shown = state.background;
  for (const button of all("[data-background]")) button.ariaPressed = String(button.dataset.background === state.background);
  $("play").ariaPressed = String(state.playing);
  $("freeze").ariaPressed = String(state.frozen);
  showEntries(matching);
  showTags(matching);
  showDetail();
  remember();
}

/** A sweep's labels stick below the header, and all but its tables stays as wide as the window. */
function measureWindow() {
  const root = document.documentElement;
  root.style.setProperty("--window-width", `${root.clientWidth}px`);
  foldTags();
  root.style.setProperty("--header-height", `${$("header").offsetHeight}px`);
}

function buildHeader() {
  $("title").textContent = $("title").title = gallery.title;
  document.title = `${gallery.title} · fxreel preview`;
  search.oninput = () => change({ search: search.value });
  for (const button of all("[data-background]")) button.onclick = () => change({ background: button.dataset.background });
  $("play").onclick = () => change({ playing: !state.playing });
  $("playback").hidden = $("freeze").hidden = !cellsOf(gallery.entries).some(({ cell }) => cell.loop);
  $("more-tags").onclick = () => change({ allTags: !state.allTags });
  $("to-broken").onclick = () => {
    $("broken").focus({ preventScroll: true });
    $("broken").scrollIntoView();
  };
}

/** @param {KeyboardEvent} event */
function takeKey(event) {
  if (event.target === search || event.ctrlKey || event.metaKey || event.altKey) return;
  /** @type {Record<string, () => void>} */
  const actions = {
    b: () => change({ background: BACKGROUNDS[(BACKGROUNDS.indexOf(state.background) + 1) % BACKGROUNDS.length] }),
    p: () => $("play").click(),
    ...(detail.open ? { arrowleft: () => step(-1), arrowright: () => step(1) } : { "/": () => search.focus() }),
  };
  const action = actions[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

let lastTyped = -Infinity;

/**
 * Under `--watch`, live.js calls this with the stamp of the newest page, or with why there is no new one.
 * @param {string} stamp
 * @param {string[]} errors
 */
function follow(stamp, errors = []) {
  const text = errors.length > 0 ? ["These pictures are out of date.", ...errors].join("\n") : "";
  for (const notice of all(".outdated")) {
    if (notice.textContent !== text) notice.textContent = text;
  }
  const isTyping = performance.now() - lastTyped < TYPING_PAUSE_MS;  // a reload would swallow a letter
  if (errors.length === 0 && stamp !== gallery.stamp && !isTyping) location.reload();
}

function askForNews() {
  const script = make("script", { src: `live.js?${Date.now()}` });
  script.onload = script.onerror = () => {
    script.remove();
    setTimeout(askForNews, FOLLOW_MS);
  };
  document.head.append(script);
}

buildHeader();
buildEntries();
buildBrokenList();
buildDetail();
$("sheets").append(...gallery.contact_sheets.map((file) => make("a", { id: idOf("sheet", file), href: file }, file)));
change({});
measureWindow();
keepPlace();

const sizes = new ResizeObserver(() => requestAnimationFrame(measureWindow));
sizes.observe(document.documentElement);
sizes.observe($("header"));
addEventListener("keydown", takeKey);
addEventListener("hashchange", () => change(choicesInAddress()));
search.addEventListener("input", () => (lastTyped = performance.now()));
if (gallery.stamp) askForNews();
