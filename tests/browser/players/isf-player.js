// Runs in the page: draws with interactive-shader-format, on fxreel's clock.
import { Renderer } from "interactive-shader-format";
import { tickRate, time } from "./settings.js";

/** Feedback runs from time 0. Otherwise each pass needs a draw, since the player flips its buffers only after one. */
function ticksFor(passes) {
  const last = Math.floor(time * tickRate);
  const hasFeedback = passes.some((pass) => pass.persistent);
  return hasFeedback ? Array.from({ length: last + 1 }, (_, tick) => tick) : passes.map(() => last);
}

export function playIsf(gl, { fragment, vertex }, images, values) {
  // The player asks for float textures, but leaves it to its host to allow them.
  for (const name of ["OES_texture_float", "OES_texture_float_linear", "WEBGL_color_buffer_float"]) gl.getExtension(name);
  const renderer = new Renderer(gl);
  renderer.loadSource(fragment, vertex);
  if (!renderer.valid) throw renderer.error;
  const { passes } = renderer.model;

  // A draw takes the first texture units for its buffers, and one more to show the last, whatever is on them.
  renderer.contextState.textureIndex = passes.length + 1;
  for (const [name, value] of Object.entries({ ...images, ...values })) renderer.setValue(name, value);

  for (const tick of ticksFor(passes)) {
    const now = tick / tickRate;
    const clock = { TIME: now, TIMEDELTA: 1 / tickRate, FRAMEINDEX: tick, DATE: [2000, 1, 1, now] };
    renderer.setDateUniforms = () => Object.entries(clock).forEach(([name, value]) => renderer.setValue(name, value));
    renderer.draw(gl.canvas);
  }
}
