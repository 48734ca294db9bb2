import { expect } from "@playwright/test";
import { box, clipboardOf, isUncovered, phone, scrollOf, swipe, test } from "./project.js";

const ODD_NAME = `été <b>"x" & 'y' $HOME`;
const STILLS = "-o out --no-loops --size 48x32";
const SWEEP = "--sweep box.opacity=1,0.9,0.8,0.7,0.6,0.5 --sweep box.color=red,lime,blue,cyan,white,gray";

const namesOn = (page) => page.locator(".card:visible h2");
const tagOn = (page, name) => page.locator(`#tags [value="${name}"]`);

test("finds, plays and opens effects, whatever their names", async ({ page, project }) => {
  project.save("fx/a/fire.json", box({}, { tags: ["warm"], background: "#102030" }));
  project.save("fx/b/fire.json", box({}, { tags: ["cold"] }));
  project.save(`fx/${ODD_NAME}.json`, box({}, { tags: ["warm"], description: "</script><b>" }));
  project.save("fx/<img src=x>.json", "{");
  const { entries } = JSON.parse(project.run("fxreel preview fx -o out --size 48x32 --json", 1));
  await page.goto(project.address("out/index.html"));
  await expect(namesOn(page)).toHaveText(["fire", "fire", ODD_NAME]);
  await expect(page.locator(".card .folder")).toHaveText(["fx/a", "fx/b", "fx"]);
  await expect(page.locator("#broken h3")).toHaveText(["fx/<img src=x>.json"]);
  await expect(page.locator("b, img[src='x']")).toHaveCount(0);

  await test.step("search and tags outlast a look at what is broken", async () => {
    await page.fill("#search", "nothing like it");
    await expect(page.locator("#nothing")).toBeVisible();
    await page.fill("#search", "ETE");
    await tagOn(page, "warm").click();
    await page.getByText("1 broken").click();
    await expect(page.locator("#broken")).toBeFocused();
    await page.reload();
    await expect(namesOn(page)).toHaveText([ODD_NAME]);
    await expect(page.locator("#search")).toHaveValue("ETE");
    await tagOn(page, "warm").click();
    await page.fill("#search", "");
  });

  await test.step("a thumbnail plays under the pointer", async () => {
    const image = page.locator(".card img").first();
    await expect(image).toHaveCSS("background-color", "rgb(16, 32, 48)");
    await image.hover();
    await expect(image).toHaveAttribute("src", /\.webp\?/);
    await expect(image).toHaveJSProperty("naturalWidth", 48);
    await image.click();
  });

  await test.step("the large view has its own background control", async () => {
    const image = page.locator("#detail img");
    await page.locator("#detail").getByText("Still", { exact: true }).click();
    await page.locator("#detail").getByText("White").click();
    await expect(image).toHaveAttribute("src", /\.alpha\.png\?/);
    await expect(image).toHaveCSS("background-color", "rgb(255, 255, 255)");
    await page.keyboard.press("b");
    await expect(image).toHaveCSS("background-image", /conic/);
  });

  await test.step("the arrows go to another cell, and the focus follows", async () => {
    await page.keyboard.press("ArrowRight");
    await page.click("#copy-command");
    await expect.poll(() => clipboardOf(page)).toBe(entries.find(({ folder }) => folder === "fx/b").cells[0].command);
    await page.keyboard.press("Escape");
    await expect(page.locator(".card .mat").nth(1)).toBeFocused();
  });
});

test("counts hidden tags, keeps the focus on a tag, and shows a long path's end", async ({ page, project }) => {
  const folder = `${"a-long-way-down/".repeat(8)}level-2`;
  const tags = Array.from({ length: 60 }, (_, index) => `tag-${index + 100}`);
  project.save(`${folder}/a.json`, box({}, { tags }));
  project.save(`${folder}/b.json`, box({}, { tags: [tags[0]] }));
  project.run(`fxreel preview ${folder} ${STILLS}`);
  await page.goto(project.address("out/index.html"));

  const [title, room] = [await page.locator("#title").boundingBox(), await page.locator("h1").boundingBox()];
  expect(title.width).toBeGreaterThan(room.width);
  expect(title.x + title.width).toBeLessThanOrEqual(room.x + room.width + 1);

  const chips = page.locator("#tags button:visible");
  await expect(page.locator("#more-tags")).toHaveText(`${tags.length - await chips.count()} more`);
  await page.press("#more-tags", "Enter");
  await expect(chips).toHaveCount(tags.length);
  await expect(page.locator("#more-tags")).toBeFocused();

  await tagOn(page, tags.at(-1)).press("Enter");
  await expect(namesOn(page)).toHaveText(["a"]);
  await expect(tagOn(page, tags.at(-1))).toBeFocused();
  await page.click("#more-tags");
  await expect(tagOn(page, tags.at(-2))).toBeHidden();
  await expect(tagOn(page, tags.at(-1))).toBeVisible();
});

for (const [screen, options] of Object.entries({ desktop: {}, phone })) {
  test.describe(`on a ${screen}`, () => {
    test.use(options);

    test("a sweep's labels stay in sight", async ({ page, project }) => {
      project.save("a.json", box());
      project.run(`fxreel preview a.json ${STILLS} ${SWEEP}`);
      await page.goto(project.address("out/index.html"));
      if (options.hasTouch) {
        await swipe(page, page.locator("td .mat").nth(6), [-150, 0]);
        await expect.poll(async () => (await scrollOf(page))[0]).toBeGreaterThan(0);
      }
      await page.evaluate(() => scrollTo(1e4, 1e4));
      expect(Math.min(...await scrollOf(page))).toBeGreaterThan(200);
      expect(await isUncovered(page.locator("th[scope=col]").last())).toBe(true);
      expect(await isUncovered(page.locator("th[scope=row]").last())).toBe(true);
    });
  });
}

test.describe("under --watch", () => {
  test("the open cell shows a typo and comes back, and the page keeps its place", async ({ page, project }) => {
    for (let index = 10; index < 26; ++index) project.save(`fx/${index}.json`, box());
    await project.watch(`fxreel preview fx ${STILLS}`);
    await page.goto(project.address("out/index.html"));
    const cell = page.getByRole("button", { name: "25" });
    await cell.click();
    await page.focus("#copy-command");
    const scroll = await scrollOf(page);
    expect(scroll[1]).toBeGreaterThan(0);

    project.save("fx/25.json", box({ colour: "red" }));
    await expect(page.locator("#detail-errors")).toContainText("colour");
    await expect(page.locator("#detail img")).toBeHidden();
    project.save("fx/25.json", { lyaers: [] });
    await expect(page.locator("#detail-errors")).toContainText("not in the gallery");
    project.run(`echo '${JSON.stringify(box({}, { description: "mended" }))}' >fx/25.json`);
    await expect(page.locator("#detail-text")).toHaveText("mended");
    await expect(page.locator("#sheets a")).toHaveCount(1);  // only the round's last page has it
    await expect(page.locator("#detail img")).toHaveJSProperty("naturalWidth", 48);
    await expect(page.locator("#copy-command")).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(cell).toBeFocused();
    expect(await scrollOf(page)).toEqual(scroll);

    await page.keyboard.press("/");
    await page.keyboard.type("25");
    await page.keyboard.press("ArrowLeft");
    project.save("fx/25.json", box({}, { description: "again" }));
    await expect(page.locator(".card:visible")).toContainText("again");
    await expect(page.locator("#search")).toBeFocused();
    await expect(page.locator("#search")).toHaveJSProperty("selectionStart", 1);
  });

  test("old pictures never pass for new ones", async ({ page, project }) => {
    const targets = { targets: { mine: { like: "steam", size: [48, 32] } } };
    project.save("a.json", box());
    project.save("t.json", targets);
    await project.watch("fxreel preview a.json -o out --no-loops --target-file t.json --target mine --sweep box.color=red,blue");
    await page.goto(project.address("out/index.html"));
    const pictures = page.locator("td img");
    await expect(pictures).toHaveCount(2);

    project.save("a.json", box({ name: "crate" }));
    await expect(page.locator("#broken")).toContainText("no layer or effect is called");
    await expect(pictures).toHaveCount(0);
    project.save("a.json", box());
    await expect(pictures).toHaveCount(2);

    project.save("t.json", "{");
    await expect(page.locator("header .outdated")).toContainText("t.json:1");
    project.save("t.json", targets);
    await expect(page.locator("header .outdated")).toBeHidden();
  });
});
