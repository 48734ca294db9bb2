// Started by scripts/compare-players, which has put the players and their bundle into the work folder.
import { join } from "node:path";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { dataUrlOf, drawSamples, drawShaders } from "./fxreel.js";
import { report } from "./report.js";
import { isfFilesIn, transitionsIn } from "./shaders.js";

const [program, work, isfFolder] = process.argv.slice(2);
const samples = drawSamples(program, join(work, "fxreel", "samples"));
const sampleUrls = samples.map(dataUrlOf);

async function compareAll(page, convention, shaders) {
  const drawn = drawShaders(program, join(work, "fxreel", convention), shaders, samples);
  const results = [];
  for (const [index, shader] of shaders.entries()) {
    const comparisons = [];
    for (const [setting, values] of shader.settings.entries()) {
      const { file, error } = drawn[index][setting];
      const request = { convention, shader, values, sampleUrls, drawnUrl: file && dataUrlOf(file) };
      comparisons.push({ values, error, ...await page.evaluate((asked) => globalThis.players.compare(asked), request) });
    }
    results.push({ name: shader.name, comparisons });
  }
  report(convention, results, join(work, "mismatches", convention));
}

const browser = await chromium.launch({
  executablePath: config.use.launchOptions.executablePath,
  args: ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
try {
  const page = await browser.newPage({ offline: true });
  await page.addScriptTag({ path: join(work, "page.js") });
  await compareAll(page, "gl-transitions", transitionsIn(work));
  await compareAll(page, "isf", isfFilesIn(isfFolder, work));
} finally {
  await browser.close();
}
