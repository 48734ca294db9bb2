// A user's project in a temporary folder, and the ways in which a user works a page.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";

export const program = process.env.FXREEL ?? fileURLToPath(new URL("../../build/fxreel", import.meta.url));
export const phone = { viewport: { width: 390, height: 700 }, isMobile: true, hasTouch: true };

/** A scene of two frames with one square in it. */
export const box = (layer = {}, settings = {}) => ({
  canvas: [96, 64], duration: 0.1, fps: 20, test: { times: [0] }, ...settings,
  layers: [{ type: "rect", name: "box", size: [20, 20], position: [30, 30], ...layer }],
});

class Project {
  folder = mkdtempSync(join(tmpdir(), "fxreel-page-"));
  #options = { cwd: this.folder, env: { ...process.env, PATH: `${dirname(program)}:${process.env.PATH}` } };
  #watcher = null;
  /** Besides files, the page may ask only for what starts with one of these. */
  servers = [];

  /** Writes a file whole, as editors do. What is not text is written as JSON. */
  save(name, content) {
    const file = join(this.folder, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(join(this.folder, ".new"), typeof content === "string" ? content : JSON.stringify(content));
    renameSync(join(this.folder, ".new"), file);
  }

  /** Runs a shell command, and returns what it printed. */
  run(command, status = 0) {
    const finished = spawnSync("bash", ["-c", command], { ...this.#options, encoding: "utf8" });
    expect(finished.status, `${command}\n${finished.stdout}${finished.stderr}`).toBe(status);
    return finished.stdout;
  }

  /** Starts a command with --watch, and waits for the end of its first round. */
  async watch(command) {
    this.#watcher = spawn("bash", ["-c", `exec ${command} --watch`], { ...this.#options, stdio: ["ignore", "ignore", "pipe"] });
    let messages = "";
    this.#watcher.stderr.on("data", (text) => (messages += text));
    await expect.poll(() => messages).toContain("watching for changes");
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** Starts the studio, and returns its address. */
  async studio(words) {
    this.#watcher = spawn("bash", ["-c", `exec fxreel studio ${words} --no-open`], { ...this.#options, stdio: ["ignore", "pipe", "ignore"] });
    let printed = "";
    this.#watcher.stdout.on("data", (text) => (printed += text));
    await expect.poll(() => printed).toMatch(/http:\S+\n/);
    const [address] = printed.match(/http:\S+/);
    this.servers.push(address);
    return address;
  }

  async stop(signal = "SIGTERM") {
    if (this.#watcher?.kill(signal)) await once(this.#watcher, "exit");
    this.#watcher = null;
  }

  /** As RGBA bytes. */
  pixels(name) {
    return spawnSync("convert", [name, "-depth", "8", "rgba:-"], { ...this.#options, maxBuffer: Infinity }).stdout;
  }

  address(name) {
    return pathToFileURL(join(this.folder, name)).href;
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }
}

/** Any test also fails if its page throws, or asks the network for anything. */
export const test = base.extend({
  project: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack || error.message));
    const project = new Project();
    const isLocal = (url) => ["file:", "data:", "blob:", ...project.servers].some((start) => url.startsWith(start));
    page.on("request", (request) => isLocal(request.url()) || faults.push(request.url()));
    await use(project);
    await project.remove();
    expect(faults).toEqual([]);
  },
});

/** Draws a finger from the middle of an element by some pixels. It rests before it lifts, so nothing glides on. */
export async function swipe(page, locator, [right, down]) {
  const steps = 8;
  const { x, y, width, height } = await locator.boundingBox();
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  const touch = (type, step, seconds) => session.send("Input.dispatchTouchEvent", {
    type,
    timestamp: start + seconds,
    touchPoints: type === "touchEnd" ? [] : [{ x: x + width / 2 + right * step / steps, y: y + height / 2 + down * step / steps }],
  });
  await touch("touchStart", 0, 0);
  for (let step = 1; step <= steps; ++step) await touch("touchMove", step, step / 50);
  await touch("touchEnd", steps, 1);
}

/** Whether an element's middle is in the window, with nothing over it. */
export const isUncovered = (locator) => locator.evaluate((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
});

export const scrollOf = (page) => page.evaluate(() => [Math.round(scrollX), Math.round(scrollY)]);
export const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText());
