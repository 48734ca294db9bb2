"use strict";
// The run's results, as the list shows them.

/** @typedef {"expected" | "actual" | "difference"} Role */

/**
 * @typedef {object} Difference
 * @property {number} compared
 * @property {number} changed
 * @property {number} differing
 * @property {number} channel
 * @property {number} perceptual
 * @property {number} density
 * @property {number[]} worst
 */

/**
 * What a row of the list is about.
 * @typedef {object} Finding
 * @property {string} verdict
 * @property {string} message
 * @property {string[]} details
 * @property {string | null} [accept] The command that accepts the change.
 * @property {number | null} [time]
 * @property {Difference | null} [difference]
 * @property {Partial<Record<Role, string>>} [pictures] Their addresses.
 */

/** @typedef {Finding & {scene: string, device: string | null, frame: number | null, timeline?: boolean, passed: boolean}} Result */
/** @typedef {Finding & {name: string, row: HTMLButtonElement}} Listed */

/**
 * @type {{
 *   passed: boolean, counts: Record<string, number>, driver: string, accept?: string | null, results: Result[],
 *   orphans: {file: string, reason: string, removed: boolean}[], skipped: string[],
 * }}
 */
const run = JSON.parse($("data").textContent);

/** @type {Record<string, [word: string, tone: string]>} */
const VERDICTS = {
  broken: ["broken", "bad"], unmatched: ["no match", "bad"], wrong_size: ["wrong size", "bad"],
  differs: ["pixels differ", "bad"], state_changed: ["state changed", "warn"], missing: ["missing golden", "warn"],
  blank: ["blank", "warn"], unguarded: ["unguarded", "warn"], recorded: ["recorded", "good"],
  passed: ["passed", "good"], orphan: ["orphan", "warn"], skipped: ["skipped", "warn"],
};

/** @param {Result} result */
function nameOf({ scene, device, frame, timeline }) {
  const moment = timeline ? "timeline" : frame?.toString().padStart(5, "0");
  return [scene, device, moment].filter(Boolean).join("/");
}

/**
 * A long path wraps after its slashes, and loses nothing: any part may be the one that tells it from the next.
 * @param {string} path
 */
const wrappable = (path) => path.split(/(?<=\/)/).flatMap((part) => [part, make("wbr")]);

/** @type {Set<string>} */
const rowIds = new Set();

/**
 * @param {string} name
 * @param {Finding} finding
 * @returns {Listed}
 */
function listed(name, finding) {
  let id = idOf("row", name);
  while (rowIds.has(id)) id += "+";  // a scene can fail in several ways
  rowIds.add(id);
  const row = make("button", { id, className: `row ${VERDICTS[finding.verdict][1]}`, tabIndex: -1 },
    make("span", {}, ...wrappable(name)));
  if (finding.verdict !== "passed") row.append(make("small", {}, finding.details[0] ?? finding.message));
  const entry = { ...finding, name, row };
  row.onclick = () => select(entry);
  return entry;
}

/** @param {(result: Result) => boolean} belongs */
const resultsThat = (belongs) => run.results.filter(belongs).map((result) => listed(nameOf(result), result));

const failedOrphans = new Set(run.results.filter(({ verdict }) => verdict === "orphan").map(({ scene }) => scene));

const groups = {
  "Failed, worst first": resultsThat(({ passed }) => !passed),
  "Orphans": run.orphans.filter(({ file }) => !failedOrphans.has(file)).map(({ file, reason, removed }) =>
    listed(file, { verdict: "orphan", details: [], message: (removed ? "removed: " : "") + reason })),
  "Skipped": run.skipped.map((line) => listed(line, { verdict: "skipped", details: [], message: "" })),
  "Recorded": resultsThat(({ verdict }) => verdict === "recorded"),
  "Passed": resultsThat(({ verdict }) => verdict === "passed"),
};

/**
 * Returns those that it shows.
 * @param {string} filter
 */
function showList(filter) {
  const wanted = filter.toLowerCase();
  $("list").replaceChildren();
  return Object.entries(groups).flatMap(([title, entries]) => {
    const fitting = entries.filter(({ name, message, details }) =>
      [name, message, ...details].join("\n").toLowerCase().includes(wanted));
    if (fitting.length > 0) $("list").append(make("h3", { className: "label" }, `${title} · ${fitting.length}`));
    for (const { row } of fitting) $("list").append(row);
    return fitting;
  });
}

/** @param {Finding} finding */
function figuresOf({ difference, time }) {
  /** @param {number} share */
  const percent = (share) => `${Number((100 * share).toPrecision(3))}%`;
  const measures = difference ? [
    ["Differing pixels", difference.differing.toLocaleString("en")],
    ["Of the picture", percent(difference.differing / Math.max(1, difference.compared))],
    ["Densest 16 × 16", percent(difference.density)],
    ["Largest channel difference", String(difference.channel)],
    ["Largest perceptual distance", difference.perceptual.toFixed(1)],
  ] : [];
  return typeof time === "number" ? [...measures, ["Time", `${time} s`]] : measures;
}

/** @param {Listed} entry */
function showSummary(entry) {
  const [word, tone] = VERDICTS[entry.verdict];
  $("summary").className = tone;
  $("name").replaceChildren(...wrappable(entry.name));
  $("verdict").textContent = word;
  $("message").textContent = entry.message;
  $("details").replaceChildren(...entry.details.map((line) => make("li", {}, line)));
  $("figures").replaceChildren(...figuresOf(entry).map(([label, value]) =>
    make("div", {}, make("dt", {}, label), make("dd", {}, value))));
}
