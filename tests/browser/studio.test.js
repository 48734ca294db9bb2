import { request } from "node:http";
import { expect } from "@playwright/test";
import { test } from "./project.js";

test.use({ viewport: { width: 1400, height: 850 } });

const text = `{
  // The opening.
  "canvas": [320, 180], "duration": 4, "fps": 10,
  "markers": {"drop": 2.03},
  "layers": [
    {"type": "rect", "name": "box", "size": [40, 40], "position": [80, 90], "color": "red", "start": 0, "end": 3},  // the hero
    {"type": "hose", "name": "sparks", "position": ["75%", "25%"], "rate": 40, "speed": 30, "over_life": {"size": [1, 0]}}
  ]
}
`;

async function open(page, project, scene = text, words = "a.json") {
  if (scene) project.save("a.json", scene);
  await page.goto(await project.studio(words));
  await settled(page);
}

const canvasOf = (page) => page.getByRole("img", { name: "The frame" });
const stateOf = (page) => page.evaluate(async () => (await fetch("state")).json());
const documentOf = async (page) => (await stateOf(page)).scene.document;
const expectLayer = (page, index) => expect.poll(async () => (await documentOf(page)).layers[index]);
const control = (page, name) => page.getByLabel(name, { exact: true });

/** Until the picture is the newest, at full size. */
async function settled(page) {
  await expect.poll(async () => {
    const shown = await canvasOf(page).evaluate((canvas) => `${canvas.dataset.revision} ${canvas.dataset.frame} ${canvas.dataset.scale}`);
    return shown === `${(await stateOf(page)).scene.outline?.revision} ${await page.locator(".playhead").getAttribute("data-frame")} 1`;
  }).toBe(true);
}

const pixelsOf = async (page) => Buffer.from(await canvasOf(page).evaluate((canvas) =>
  [...canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data]));

async function type(page, name, value) {
  await control(page, name).fill(value);
  await control(page, name).press("Enter");
  await control(page, name).blur();
}

async function dragBy(page, locator, dx, dy = 0) {
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + dx, y + height / 2 + dy, { steps: 4 });
  await page.mouse.up();
}

async function saved(page, project, name = "a.json") {
  await expect(page.getByText("Unsaved")).toBeVisible();
  await page.keyboard.press("Control+s");
  await expect(page.getByText("Unsaved")).toBeHidden();
  return project.read(name);
}

const pxPerSecond = async (page) => (await page.getByRole("group", { name: /^sparks,/ }).boundingBox()).width / 4;

test("a paused frame is render's, after playing and stepping back", async ({ page, project }) => {
  await open(page, project);
  await page.keyboard.press("Space");
  await expect.poll(async () => Number(await canvasOf(page).getAttribute("data-frame"))).toBeGreaterThan(5);
  await page.keyboard.press("Space");
  for (const key of ["End", "Shift+ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await settled(page);
  project.run("fxreel render a.json -o still.png --frames 28");
  expect((await pixelsOf(page)).equals(project.pixels("still.png"))).toBe(true);
});

test("an edit changes the picture, is undone as one, and saves as a small diff", async ({ page, project }) => {
  await open(page, project);
  const before = await pixelsOf(page);
  await control(page, "Select box").click();
  await dragBy(page, control(page, "opacity slider"), -20);
  await expectLayer(page, 0).toHaveProperty("opacity");
  await settled(page);
  expect((await pixelsOf(page)).equals(before)).toBe(false);
  await page.keyboard.press("Control+z");
  await expect(page.getByText("Unsaved")).toBeHidden();
  await type(page, "color", "lime");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+Shift+z");
  await expectLayer(page, 0).toMatchObject({ color: "lime" });
  expect(await saved(page, project)).toBe(text.replace('"red"', '"lime"'));
});

test("layers and nozzles are picked and dragged in the picture", async ({ page, project }) => {
  await open(page, project);
  const { x, y, width, height } = await canvasOf(page).boundingBox();
  await page.mouse.click(x + width / 4 + 20, y + height / 2);
  await expect(page.getByRole("heading", { name: "box" })).toBeVisible();
  await dragBy(page, control(page, "Position of box"), width / 4, -height / 6);
  await expectLayer(page, 0).toMatchObject({ position: [expect.closeTo(160, 0), expect.closeTo(120, 0)] });

  await control(page, "Select sparks").click();
  await dragBy(page, control(page, "Nozzle"), -width / 8);
  await expectLayer(page, 1).toMatchObject({ nozzle: { position: [expect.closeTo(-40, 0), 0] } });
  await control(page, "Position of sparks").press("Shift+ArrowRight");
  await expectLayer(page, 1).toMatchObject({ position: [expect.stringMatching(/^76\.\d+%$/), "25%"] });
});

test("bars move, and their ends snap to markers", async ({ page, project }) => {
  await open(page, project);
  const second = await pxPerSecond(page);
  await dragBy(page, page.getByRole("group", { name: /^box,/ }), 0.5 * second);
  await expectLayer(page, 0).toMatchObject({ start: 0.5, end: 3.5, time_offset: 0.5 });
  await expect(page.getByRole("group", { name: "box, 0:00.50 to 0:03.50" })).toBeVisible();
  await dragBy(page, control(page, "The end of box"), -1.48 * second);
  await expectLayer(page, 0).toMatchObject({ start: 0.5, end: "drop" });
});

test("keys are added, moved, eased and removed", async ({ page, project }) => {
  await open(page, project);
  await control(page, "Select box").click();
  await control(page, "Key for opacity").click();
  await page.keyboard.press("Shift+ArrowRight");
  await type(page, "opacity", "0.2");
  await dragBy(page, control(page, "Key of opacity at 0:01.00"), 0.5 * await pxPerSecond(page));
  await control(page, "Ease").selectOption("quad_out");
  await expectLayer(page, 0).toMatchObject({ opacity: { keys: [{ t: 0, value: 1 }, { t: 1.5, value: 0.2, ease: "quad_out" }] } });
  await control(page, "Key of opacity at 0:00.00").press("Delete");
  await expectLayer(page, 0).toMatchObject({ name: "box", opacity: { keys: [{ t: 1.5 }] } });
});

test("curves, shaders' inputs and shots have editors", async ({ page, project }) => {
  project.save("tint.glsl", "uniform float amount;\nvoid mainImage(out vec4 color, in vec2 place) { color = vec4(amount); }");
  await open(page, project, text.replace('"layers": [', `"shots": [{"scene": "snow", "duration": 2}, {"scene": "motes", "duration": 2}],
    "layers": [{"type": "shader", "name": "tint", "file": "tint.glsl", "inputs": {"amount": 0.1}},`));
  await control(page, "Select tint").click();
  await type(page, "inputs.amount", "0.3");
  await expectLayer(page, 0).toMatchObject({ inputs: { amount: 0.3 } });
  await control(page, "Select sparks").click();
  await control(page, "Add a stop to over_life.size").click();
  await type(page, "over_life.size value", "2");
  await expectLayer(page, 2).toMatchObject({ over_life: { size: [1, 2, 0] } });
  await dragBy(page, page.getByRole("group", { name: /^snow,/ }), 1.5 * await pxPerSecond(page));
  await control(page, "transition").selectOption("fade");
  await expect.poll(async () => (await documentOf(page)).shots).toMatchObject([{ scene: "motes" }, { scene: "snow", transition: { type: "fade" } }]);
});

test("layers and effects are added, copied, reordered, hidden and deleted", async ({ page, project }) => {
  await open(page, project);
  await page.getByRole("button", { name: "Add layer" }).click();
  await control(page, "circle").click();
  await page.keyboard.press("Control+d");
  await page.keyboard.press("Alt+ArrowUp");
  await page.getByRole("button", { name: "Add effect" }).click();
  await control(page, "blur").click();
  await page.keyboard.press("h");
  await control(page, "Select sparks").click();
  await page.keyboard.press("Delete");
  await page.getByRole("searchbox", { name: "Search effects" }).fill("snow");
  await expect(control(page, "Open snow").locator("img.loaded")).toBeAttached();
  await control(page, "Add snow to the scene").click();
  await expect.poll(async () => (await documentOf(page)).layers).toMatchObject(
    [{ name: "box" }, { name: "circle_2", effects: [{ type: "blur", visible: false }] }, { name: "circle" }, { preset: "snow" }]);
  expect(await saved(page, project)).toContain('"end": 3},  // the hero');
  project.run("fxreel validate a.json");
});

test("an edit to a preset or an imported file is saved as a scene that overrides it", async ({ page, project }) => {
  const emitter = '[gd_scene format=2]\n[node name="Puff" type="CPUParticles2D"]\namount = 20\nscale_amount = 6\n';
  project.save("puff.tscn", emitter);
  await open(page, project, null, "glow_impact");
  await type(page, "size", "0.5");
  await control(page, "Unfold glow_impact").click();
  await control(page, "Select wave").click();
  await type(page, "life", "0.2");
  await expectLayer(page, 0).toMatchObject({ preset: "glow_impact", size: 0.5, set: { "wave.life": 0.2 } });
  await saved(page, project, "glow_impact-edit.json");

  await control(page, "Open puff.tscn").click();
  await expect(page.getByText("Edits go to puff-edit.json")).toBeVisible();
  await type(page, "opacity", "0.5");
  expect(JSON.parse(await saved(page, project, "puff-edit.json")).layers).toMatchObject([{ preset: "puff.tscn", opacity: 0.5 }]);
  expect(project.read("puff.tscn")).toBe(emitter);
  project.run("fxreel validate glow_impact-edit.json puff-edit.json");
});

test("a text editor's changes show, and neither side's are lost", async ({ page, project }) => {
  await open(page, project);
  await control(page, "Select box").click();
  await type(page, "color", "lime");
  await expect(page.getByText("Unsaved")).toBeVisible();
  project.save("a.json", text.replace("[40, 40]", "[50, 40]"));
  await expect(control(page, "size x")).toHaveValue("50");
  await expect(control(page, "color")).toHaveValue("lime");

  await settled(page);
  const good = await pixelsOf(page);
  project.save("a.json", text.replace('"fps": 10,', '"fps" 10'));
  await expect(page.getByRole("alert")).toContainText("a.json:3:");
  await settled(page);
  expect((await pixelsOf(page)).equals(good)).toBe(true);

  const theirs = text.replace('"red"', '"blue"');
  project.save("a.json", theirs);
  await expect(page.getByRole("alert")).toContainText("was also changed in the file");
  await page.keyboard.press("Control+s");
  await expect(control(page, "Dismiss")).toBeVisible();
  expect(project.read("a.json")).toBe(theirs);
  await page.getByRole("button", { name: "Keep mine" }).click();
  expect(await saved(page, project)).toBe(text.replace('"red"', '"lime"'));
});

test("unsaved work survives a reload and a killed server", async ({ page, project }) => {
  await open(page, project);
  await type(page, "seed", "7");
  await expect(page.getByText("Unsaved")).toBeVisible();
  await page.reload();
  await expect(control(page, "seed")).toHaveValue("7");
  await project.stop("SIGKILL");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(page.getByRole("alert")).toContainText("The studio has stopped");
  await open(page, project, null);
  await expect(control(page, "seed")).toHaveValue("7");
  expect(project.read("a.json")).toBe(text);
});

test("an export equals its command line's, asks before it replaces, and can be cancelled", async ({ page, project }) => {
  await open(page, project);
  project.save("a.png", "mine");
  await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.press("Control+e");
  const start = page.getByRole("button", { name: "Export", exact: true });
  await page.getByRole("button", { name: "Still" }).click();
  await start.click();
  await expect(page.getByText("a.png is there already")).toBeVisible();
  expect(project.read("a.png")).toBe("mine");
  await page.getByRole("button", { name: "Replace it" }).click();
  await expect(page.getByRole("status")).toContainText("Wrote a.png");
  project.run(`mv a.png first.png && ${await control(page, "Command").textContent()} && cmp a.png first.png`);

  project.save("a.json", text.replace('"duration": 4', '"duration": 40000'));
  await page.getByRole("button", { name: "Clip" }).click();
  await start.click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("status")).toContainText("Cancelled");
  expect(project.run("ls")).not.toContain("mp4");
});

test("sound shows as a waveform, and devices and variants change the picture", async ({ page, project }) => {
  project.run("ffmpeg -v error -f lavfi -i sine=d=4 tone.wav");
  await open(page, project, text.replace('"layers"', '"sound": [{"file": "tone.wav"}], "variants": {"day": {"background": "white"}}, "layers"'));
  await expect.poll(() => control(page, "Waveform").evaluate((canvas) => canvas.getContext("2d").getImageData(200, 22, 1, 1).data[3])).toBe(255);
  await control(page, "Variant").selectOption("day");
  await expect.poll(async () => (await pixelsOf(page))[0]).toBe(255);
  await control(page, "Device").selectOption("iphone-16");
  await control(page, "Orientation").selectOption("portrait");
  await expect(page.getByText("1179 × 2556")).toBeVisible();
});

test("names from files stay text", async ({ page, project }) => {
  const name = "<img src=x onerror=alert(1)>";
  project.save(`${name}.json`, text);
  await open(page, project, text.replace('"box"', `"${name}"`));
  await expect(control(page, `Select ${name}`)).toContainText(name);
  await expect(control(page, `Open ${name}.json`)).toContainText(name);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("the server wants its token, its own host and origin, and keeps to its folder", async ({ project }) => {
  project.save("work/a.json", text);
  project.save("outside.json", text);
  project.run("ln -s .. work/up");
  const address = new URL(await project.studio("work/a.json"));
  const statusOf = (path, headers = {}, body = null) => new Promise((resolve, reject) => {
    request(new URL(path, address), { method: body ? "POST" : "GET", headers, agent: false }, (reply) => resolve(reply.resume().statusCode))
      .on("error", reject).end(body ? JSON.stringify(body) : undefined);
  });
  expect(address.hostname).toBe("127.0.0.1");
  expect(await statusOf("state")).toBe(200);
  expect(await statusOf("/state")).toBe(403);
  expect(await statusOf(`/${"0".repeat(address.pathname.length - 2)}/state`)).toBe(403);
  expect(await statusOf("state", { Host: `other.test:${address.port}` })).toBe(403);
  expect(await statusOf("save", { Origin: "http://other.test" }, {})).toBe(403);
  for (const way of ["..", "up", project.folder]) {
    expect(await statusOf("open", {}, { name: `${way}/outside.json` })).toBe(400);
    expect(await statusOf(`thumbnail?name=${way}/outside.json`)).toBe(400);
    expect(await statusOf("create", {}, { name: `${way}/new.json` })).toBe(400);
    expect(await statusOf("export", {}, { kind: "still", file: `${way}/new.png` })).toBe(400);
  }
  expect(project.run("ls")).toBe("outside.json\nwork\n");
  await project.stop();
  expect(new URL(await project.studio("work/a.json")).pathname).not.toBe(address.pathname);
});
