// Prints one convention's results, and saves the pictures of its mismatches.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { closeLevels, match } from "./settings.js";

/** Each result has a shader's `name`, and its `comparisons`. */
export function report(convention, results, folder) {
  const isRefused = ({ comparisons }) => comparisons.some((comparison) => comparison.refusal);
  const played = results.filter((result) => !isRefused(result));
  const whereAll = (test) => played.filter(({ comparisons }) => comparisons.every(test));
  const matches = whereAll(({ isMatch }) => isMatch);
  console.log(`${convention}: the player runs ${played.length} of ${results.length}; ${matches.length} match, ` +
    `${whereAll(({ isClose }) => isClose).length} with no pixel off by over ${closeLevels} levels`);

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const { name, comparisons } of played.filter((result) => !matches.includes(result))) {
    const { share, most, values, picture, error } = comparisons.toSorted((a, b) => b.share - a.share)[0];
    const where = "progress" in values ? ` at progress ${values.progress}` : "";
    console.log(`  differs: ${name}${where}: ` +
      (error ?? `${(100 * share).toFixed(1)}% of pixels off by over ${match.levels} levels, ${most} at most`));
    if (picture) writeFileSync(join(folder, `${name}.png`), picture, "base64");
  }
  for (const { name, comparisons } of results.filter(isRefused))
    console.log(`  the player refuses: ${name}: ${comparisons.find(({ refusal }) => refusal).refusal}`);
  console.log(`  mismatches, each as fxreel | player | difference: ${folder}`);
}
