// Started by tests/engines/compare_pixi.py. Answers each line of JSON with one from the page.
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";

const modules = join(process.argv[2], "node_modules");
const browser = await chromium.launch({
  executablePath: config.use.launchOptions.executablePath,
  args: ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
try {
  const page = await browser.newPage({ offline: true });
  for (const path of [
    join(modules, "pixi.js/dist/pixi.js"),
    join(modules, "@pixi/particle-emitter/dist/particle-emitter.js"),
    fileURLToPath(new URL("page.js", import.meta.url)),
  ]) await page.addScriptTag({ path });

  for await (const line of createInterface({ input: process.stdin })) {
    console.log(await page.evaluate((request) => globalThis.answer(request), line));
  }
} finally {
  await browser.close();
}
