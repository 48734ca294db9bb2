// Atlases, played by real engines as the manual's recipes say, against what fxreel draws on the same light level.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import config from "./playwright.config.js";
import { test } from "./project.js";

test.use({ launchOptions: { ...config.use.launchOptions, args: ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"] } });

const [width, height, origin, level] = [160, 120, [50, 70], "#90a0b0"];
const common = { canvas: [width, height], fps: 20, duration: 1 };
const hose = { type: "hose", position: [origin[0], height - origin[1]], life: 0.5, speed: [20, 70], size: 14, nozzle: { direction: [1, 1] }, bursts: [{ t: 0, count: 20 }] };
const effects = {
  sparks: { ...common, layers: [{ ...hose, blend: "add", color: "#a05010" }] },
  fire: { ...common, fps: 10, layers: [{ ...hose, color: "#202020c0", size: 20 }, { ...hose, blend: "add", color: "#ff8020", size: 8 }] },
};
/** Each lies in the middle of a frame. */
const moments = [["sparks", 0.125], ["sparks", 0.375], ["fire", 0.15], ["fire", 0.35]];

function exportAtlas(project, options) {
  for (const [name, scene] of Object.entries(effects)) project.save(`effects/${name}.json`, scene);
  project.run(`fxreel render effects -o game/fx.png --sprite-sheet --premultiplied --max-size 128 ${options}`);
  expect(project.run("ls game/*.png").trim().split("\n").length).toBeGreaterThan(1);
}

/** `shot` names the engine's picture of each moment. The sheet starts at the first frame that draws. */
function expectSameAsRender(project, shot) {
  const { effects: played } = JSON.parse(project.read("game/fx.json")).meta;
  moments.forEach(([name, time], index) => {
    const frame = Math.floor((time + played[name].start) * effects[name].fps);
    project.run(`fxreel render effects/${name}.json -o ours.png --frames ${frame} --set 'background=${level}'`);
    const [ours, theirs] = [project.pixels("ours.png"), project.pixels(shot(index))];
    expect(theirs.length).toBe(ours.length);
    expect(new Set(ours).size, "the effect shows").toBeGreaterThan(20);
    expect(ours.reduce((most, value, at) => (at % 4 === 3 ? most : Math.max(most, Math.abs(value - theirs[at]))), 0), `${name} at ${time}`).toBeLessThanOrEqual(6);
  });
}

test("pixi plays an atlas as fxreel draws its effects", async ({ page, project }) => {
  exportAtlas(project, "");
  project.save("game/index.html", "<body style='margin: 0'>");
  project.servers.push("http://game.test/");
  await page.route("http://game.test/*", (route) => route.fulfill({ path: join(project.folder, "game", new URL(route.request().url()).pathname) }));
  await page.goto("http://game.test/index.html");
  await page.addScriptTag({ path: fileURLToPath(new URL("node_modules/pixi.js/dist/pixi.min.js", import.meta.url)) });
  await page.evaluate(async (options) => {
    const { PIXI } = globalThis;
    PIXI.Assets.setPreferences({ preferWorkers: false, preferCreateImageBitmap: false });
    globalThis.app = new PIXI.Application();
    await globalThis.app.init({ ...options, preference: "webgl", autoStart: false, preserveDrawingBuffer: true });
    document.body.append(globalThis.app.canvas);
    globalThis.sheet = await PIXI.Assets.load({ src: "fx.json", data: { textureOptions: { alphaMode: "premultiplied-alpha" } } });
  }, { width, height, background: level });
  for (const [index, moment] of moments.entries()) {
    await page.evaluate(([name, time, place]) => {
      const { PIXI, app, sheet } = globalThis;
      const sprite = PIXI.AnimatedSprite.fromFrames(sheet.data.animations[name]);
      Object.assign(sprite, { autoUpdate: false, animationSpeed: sheet.data.meta.effects[name].frameRate / 60 });
      sprite.position.set(...place);
      sprite.play();
      sprite.update({ deltaTime: time * 60 });
      app.stage.removeChildren();
      app.stage.addChild(sprite);
      app.render();
    }, [...moment, origin]);
    await page.locator("canvas").screenshot({ path: join(project.folder, `shot${index}.png`) });
  }
  expectSameAsRender(project, (index) => `shot${index}.png`);
});

test("Godot 3 plays an atlas as fxreel draws its effects", async ({ project }) => {
  exportAtlas(project, "--engine godot3");
  project.save("game/project.godot", `config_version=4\n[display]\nwindow/size/width=${width}\nwindow/size/height=${height}\n`);
  project.save("game/play.gd", `extends SceneTree
func _init():
  VisualServer.set_default_clear_color(Color("${level}"))
  var moments = ${JSON.stringify(moments)}
  for index in moments.size():
    var sprite = AnimatedSprite.new()
    sprite.frames = load("res://fx.tres")
    sprite.material = CanvasItemMaterial.new()
    sprite.material.blend_mode = CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA
    sprite.position = Vector2(${origin})
    yield(VisualServer, "frame_post_draw")
    root.add_child(sprite)
    sprite.play(moments[index][0])
    for tick in round(moments[index][1] * 80):
      yield(VisualServer, "frame_post_draw")
    var image = root.get_texture().get_data()
    image.flip_y()
    image.save_png("res://../shot%d.png" % index)
    sprite.free()
  quit()
`);
  // Only the editor imports images, and it has no flag to quit when it has done so.
  project.save("play.sh", `cd game
godot3 --audio-driver Dummy --editor & editor=$!
for _ in $(seq 600); do [ "$(grep -l '^path=' ./*.png.import | wc -l)" = "$(ls ./*.png | wc -l)" ] && break; sleep 0.2; done
sleep 0.5; kill $editor; wait
timeout 60 godot3 --audio-driver Dummy --fixed-fps 80 --script play.gd`);
  project.run("HOME=$PWD xvfb-run --auto-servernum bash play.sh");
  expectSameAsRender(project, (index) => `shot${index}.png`);
});
