// Lists the shaders to compare. Each has its file, what its player needs, the number of the picture for each
// image input, and one set of other inputs for each comparison.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { isfProgress, transitionProgresses } from "./settings.js";

const requireIn = (work) => createRequire(join(work, "page.js"));

export function transitionsIn(work) {
  return requireIn(work)("gl-transitions").map((transition) => {
    const textures = Object.keys(transition.paramsTypes).filter((name) => transition.paramsTypes[name] === "sampler2D");
    return {
      name: transition.name,
      file: join(work, "node_modules/gl-transitions/transitions", `${transition.name}.glsl`),
      source: transition,
      images: { from: 0, to: 1, ...Object.fromEntries(textures.map((name) => [name, 0])) },
      settings: transitionProgresses.map((progress) => ({ progress })),
    };
  });
}

export function isfFilesIn(folder, work) {
  const { Parser } = requireIn(work)("interactive-shader-format");
  return readdirSync(folder).filter((name) => name.endsWith(".fs")).sort().map((fileName) => {
    const name = basename(fileName, ".fs");
    const [file, vertexFile] = [join(folder, fileName), join(folder, `${name}.vs`)];
    const source = {
      fragment: readFileSync(file, "utf8"),
      vertex: existsSync(vertexFile) ? readFileSync(vertexFile, "utf8") : undefined,
    };
    const parser = new Parser();
    parser.parse(source.fragment, source.vertex);
    const namesOf = (type) => parser.inputs.filter((input) => input.TYPE === type).map((input) => input.NAME);
    return {
      name,
      file,
      source,
      images: Object.fromEntries(namesOf("image").map((input) => [input, input === "endImage" ? 1 : 0])),
      settings: [namesOf("float").includes("progress") ? { progress: isfProgress } : {}],
    };
  });
}
