// Plays an emitter in the real pixi, at 60 frames a second.
/* global PIXI */

/** Replaces Math.random, so that a run can be repeated. */
function seedRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  Math.random = () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
}

async function loadImages(images) {
  PIXI.utils.destroyTextureCache();
  PIXI.utils.clearTextureCache();
  for (const [name, url] of Object.entries(images)) {
    const image = new Image();
    image.src = url;
    await image.decode();
    PIXI.Texture.addToCache(new PIXI.Texture(new PIXI.BaseTexture(image)), name);
  }
}

/** Calls `visit` with the particles' container after each of some frames, which count from 1. */
function play({ config, images }, seed, frames, visit) {
  seedRandom(seed);
  const container = new PIXI.Container();
  const emitter = new PIXI.particles.Emitter(container, PIXI.particles.upgradeConfig(config, Object.keys(images)));
  emitter.emit = true;
  for (let frame = 1; frame <= frames.at(-1); ++frame) {
    emitter.update(1 / 60);
    if (frames.includes(frame)) visit(container, frames.indexOf(frame));
  }
  emitter.destroy();
}

/** For each frame, for each seed, the particles as statistics_report.py takes them. */
function samples(request) {
  const byFrame = request.frames.map(() => []);
  for (let seed = 0; seed < request.seeds; ++seed) {
    play(request, seed, request.frames, ({ children }, index) => byFrame[index].push(children.map(
      ({ x, y, width, height, tint, alpha }) =>
        [x, -y, Math.max(width, height), ...[16, 8, 0].map((shift) => ((tint >> shift) & 255) / 255), alpha])));
  }
  return byFrame;
}

let renderer;

/** The mean of some frames, as RGBA from the top left. `view` is a square: its left, its bottom and its side. */
function picture(request) {
  const { side, view: [left, bottom, extent], frames } = request;
  renderer ??= new PIXI.Renderer({ width: side, height: side, backgroundColor: request.background });
  const { gl } = renderer;
  const pixels = new Uint8Array(side * side * 4);
  const sums = new Float64Array(pixels.length);
  play(request, 0, frames, (container) => {
    container.scale.set(side / extent);
    container.position.set(-left * side / extent, (bottom + extent) * side / extent);
    renderer.render(container);
    gl.readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const row = side * 4;
    pixels.forEach((level, index) => { sums[(side - 1 - Math.floor(index / row)) * row + index % row] += level; });
  });
  return Array.from(sums, (sum) => Math.round(sum / frames.length));
}

globalThis.answer = async (line) => {
  const request = JSON.parse(line);
  await loadImages(request.images);
  return JSON.stringify(request.view ? picture(request) : samples(request));
};
