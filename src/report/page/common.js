"use strict";
// What the report and the gallery share. Every name reaches a page as text, so none can become markup.

/**
 * An element that the page is known to have.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return found;
}

/** @param {string} id */
const $ = (id) => find(id, HTMLElement);

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * An id for a name of the user's, which is the same after a reload.
 * @param {string} kind
 * @param {string} name
 */
const idOf = (kind, name) => `${kind}-${encodeURIComponent(name)}`;

/**
 * A command with a button that copies it.
 * @param {string} id Of the command's element.
 */
function commandBox(id) {
  const code = make("code", { id });
  const button = make("button", { id: `copy-${id}`, className: "copy", ariaLive: "polite" }, "Copy");
  button.onclick = async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Press Ctrl+C";  // a page that came over plain HTTP has no clipboard
    }
  };
  /** @param {string} command */
  const show = (command) => {
    if (command === code.textContent) return;
    code.textContent = command;
    button.textContent = "Copy";
  };
  return { element: make("div", { className: "command" }, code, button), show };
}

/**
 * The address keeps a page's choices, so that they outlast a reload and can be sent to someone.
 * @param {URLSearchParams} choices
 */
const keepInAddress = (choices) => history.replaceState(null, "", `#${choices}`);
const keptInAddress = () => new URLSearchParams(location.hash.slice(1));

/**
 * Where the user is on a page. Elements are named by their ids.
 * @typedef {object} Place
 * @property {string} focus
 * @property {number[]} caret The ends of the selection, if the focus is in a text field.
 * @property {[id: string, left: number, top: number][]} scrolls
 */

/** @returns {Place} */
function currentPlace() {
  const focused = document.activeElement;
  const ends = focused instanceof HTMLInputElement ? [focused.selectionStart, focused.selectionEnd] : [];
  return {
    focus: focused?.id ?? "",
    caret: ends.filter((end) => end !== null),
    scrolls: all("[id]").filter((box) => box.scrollLeft !== 0 || box.scrollTop !== 0)
      .map((box) => [box.id, box.scrollLeft, box.scrollTop]),
  };
}

/** @param {Place} place */
function goToPlace({ focus, caret, scrolls }) {
  const focused = document.getElementById(focus);
  focused?.focus({ preventScroll: true });
  if (focused instanceof HTMLInputElement && caret.length > 0) focused.setSelectionRange(caret[0], caret[1]);
  for (const [id, left, top] of scrolls) document.getElementById(id)?.scrollTo(left, top);
}

/** Carries the focus and the scrolling over reloads. Call it once the page is laid out. */
function keepPlace() {
  const key = `fxreel ${location.pathname}`;
  let left;
  try {
    left = sessionStorage.getItem(key);
  } catch {
    return;  // a sandboxed frame has no storage
  }
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const wanted = arrival?.type === "navigate" ? null : left;
  history.scrollRestoration = "manual";
  if (wanted) goToPlace(JSON.parse(wanted));
  const reached = JSON.stringify(currentPlace());
  addEventListener("pagehide", () => {
    // This page may lack the place that was wanted, as while a file is broken, and the next have it again.
    const now = JSON.stringify(currentPlace());
    sessionStorage.setItem(key, wanted && now === reached ? wanted : now);
  });
}
