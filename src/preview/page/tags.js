"use strict";
// The tags of the entries that match, commonest first.

const FOLDED_TAG_ROWS = 2;

/**
 * @param {string} tag
 * @param {number} count
 */
function chipOf(tag, count) {
  const chip = make("button", { id: idOf("tag", tag), value: tag, ariaPressed: String(state.tags.has(tag)) },
    tag, make("small", {}, String(count)));
  chip.onclick = () => {
    const tags = new Set(state.tags);
    if (!tags.delete(tag)) tags.add(tag);
    change({ tags });
  };
  return chip;
}

/** Hides the tags past the first rows behind a button that counts them. One that is chosen or has the focus stays. */
function foldTags() {
  const more = $("more-tags");
  const chips = all("#tags button");
  const rowsOf = () => [...new Set(chips.map((chip) => chip.offsetTop))];
  const hadFocus = document.activeElement === more;
  for (const chip of chips) chip.hidden = false;
  more.hidden = true;
  if (rowsOf().length <= FOLDED_TAG_ROWS) return;

  more.hidden = false;  // it takes room from the rows
  if (hadFocus) more.focus({ preventScroll: true });
  const foldTop = rowsOf()[FOLDED_TAG_ROWS];
  const folds = state.allTags ? [] : chips.filter((chip) =>
    chip.offsetTop >= foldTop && chip.ariaPressed === "false" && chip !== document.activeElement);
  for (const chip of folds) chip.hidden = true;
  more.textContent = state.allTags ? "Fewer" : `${folds.length} more`;
  more.ariaExpanded = String(state.allTags);
}

/** @param {Entry[]} matching */
function showTags(matching) {
  const counts = new Map([...state.tags].map((tag) => [tag, 0]));
  for (const tag of matching.flatMap((entry) => entry.tags)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  const focused = $("tags").querySelector(":focus");
  $("tags").replaceChildren(...[...counts].sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0]))
    .map(([tag, count]) => chipOf(tag, count)));
  $("tag-bar").hidden = counts.size === 0;
  if (focused) (document.getElementById(focused.id) ?? $("search")).focus({ preventScroll: true });
  foldTags();
}
