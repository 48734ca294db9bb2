// Has fxreel draw shaders.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { height, time, width } from "./settings.js";

/** Draws each layer as a scene, in one process and a fresh folder. Gives each one's PNG `file`, or its `error`. */
export function drawLayers(program, folder, layers) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, "scenes"), { recursive: true });
  layers.forEach((layer, index) => writeFileSync(join(folder, "scenes", `${index}.json`),
    JSON.stringify({ canvas: [width, height], layers: [{ type: "shader", ...layer }] })));

  const run = spawnSync(program,
    ["test", "scenes", "--golden", "drawn", "--update", "--allow-blank", "--time", String(time), "--json"],
    { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
  if (!run.stdout) throw new Error(`${program} gave no results: ${run.error ?? run.stderr}`);

  const drawn = layers.map(() => ({ error: "no result" }));
  for (const { scene, device, frame, passed, message, details } of JSON.parse(run.stdout).results) {
    drawn[Number(basename(scene))] = passed
      ? { file: join(folder, "drawn", scene, device, `${String(frame).padStart(5, "0")}.png`) }
      : { error: details[0] ?? message };
  }
  return drawn;
}

/** The files of the two opaque pictures that both sides get. */
export function drawSamples(program, folder) {
  const layers = ["sample", "sample_2"].map((inputImage) => ({ file: "picture", inputs: { inputImage } }));
  return drawLayers(program, folder, layers).map(({ file, error }) => {
    if (error) throw new Error(error);
    return file;
  });
}

/** For each shader, a result of `drawLayers` for each of its settings. */
export function drawShaders(program, folder, shaders, samples) {
  const drawn = drawLayers(program, folder, shaders.flatMap(({ file, images, settings }) => {
    const files = Object.fromEntries(Object.entries(images).map(([name, number]) => [name, samples[number]]));
    return settings.map((values) => ({ file, inputs: { ...files, ...values } }));
  }));
  return shaders.map(({ settings }) => drawn.splice(0, settings.length));
}

export const dataUrlOf = (file) => `data:image/png;base64,${readFileSync(file, "base64")}`;
