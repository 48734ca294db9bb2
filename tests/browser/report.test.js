import { expect } from "@playwright/test";
import { box, clipboardOf, phone, scrollOf, swipe, test } from "./project.js";

const ODD_SCENE = `z <b>&"'<img src=x onerror=alert(1)>`;
const ODD_LAYER = "</script><b>/*DATA*/]]><!--";
const LONG_SCENE = `${"a-long-way-down/".repeat(6)}slight`;
const CHECK = "fxreel test fx --golden gold";

/** A large change with odd names, a small one and a scene that passes. The page is alone in its folder. */
async function openReport(page, project) {
  const saveBoxes = (slight, gross) => {
    project.save(`fx/${LONG_SCENE}.json`, box({ color: slight }));
    project.save(`fx/${ODD_SCENE}.json`, box({ name: ODD_LAYER, color: gross }));
  };
  saveBoxes("white", "white");
  project.save("fx/fine.json", box());
  project.run(`${CHECK} --update`);
  saveBoxes("#fafafa", "red");
  project.run(`${CHECK} --report report`, 1);
  project.run("mkdir alone && mv report/index.html alone");
  await page.goto(project.address("alone/index.html"));
  await expect(page.locator("figcaption")).toHaveText(["Expected", "Actual", "Difference"]);
}

/** Where the first picture's top left lies in its window. */
const cornerOn = (page) => page.locator(".window img").first().evaluate(({ offsetLeft, offsetTop }) => [offsetLeft, offsetTop]);

test("shows the worst change first, in every view", async ({ page, project }) => {
  await openReport(page, project);
  await expect(page.locator("#name")).toHaveText(`fx/${ODD_SCENE}/canvas/00000`);
  await expect(page.locator("#details li")).toHaveText([`layer ${ODD_LAYER}: simulation changed`]);
  await expect(page.locator("b, img[src='x']")).toHaveCount(0);
  const longName = page.locator(".row span", { hasText: `${LONG_SCENE}/canvas/00000` });
  expect(await longName.evaluate((name) => name.scrollWidth <= name.clientWidth)).toBe(true);

  await page.getByText("Slider").click();
  await page.fill("#slider", "25");
  await page.keyboard.press("ArrowUp");
  await expect(page.locator("[data-role=actual]")).toHaveCSS("clip-path", /25\.1%/);

  await page.keyboard.press("3");
  const captions = new Set();
  await expect.poll(async () => captions.add(await page.textContent("figcaption")), { intervals: [50] })
    .toEqual(new Set(["Expected", "Actual"]));

  await page.keyboard.press("4");
  await page.keyboard.press("w");
  await expect(page.locator(".window img")).toHaveCSS("width", "1536px");
  await expect(page.locator(".window img")).toHaveCSS("image-rendering", "pixelated");
  await expect(page.locator("#loupe p")).toContainText(["at 20, 24 rgba 255 255 255 255", "at 20, 24 rgba 255 0 0 255"]);
  const { x, y, width, height } = await page.locator(".window").boundingBox();
  await page.mouse.move(x + width / 2 - 16, y + height / 2);
  await expect(page.locator("#loupe p").nth(1)).toHaveText("Actual at 19, 24 rgba 0 0 0 255");

  await page.fill("#search", "FINE");
  await expect(page.locator(".row span")).toContainText(["fx/fine/canvas/00000"]);
  await expect(page.getByText("Failed, worst first")).toHaveCount(0);
});

test("its commands accept one change, or all", async ({ page, project }) => {
  await openReport(page, project);
  const runCopied = async (button) => {
    await page.click(button);
    await expect(page.locator(button)).toHaveText("Copied");
    project.run(await clipboardOf(page));
  };
  await runCopied("#copy-accept");
  const { results } = JSON.parse(project.run(`${CHECK} --json`, 1));
  expect(new Set(results.filter(({ passed }) => !passed).map(({ scene }) => scene))).toEqual(new Set([`fx/${LONG_SCENE}`]));
  await runCopied("#copy-accept-all");
  project.run(CHECK);

  await page.getByText("fx/fine/canvas/00000").click();
  await expect(page.locator("#acceptance")).toBeHidden();
});

test("works by keyboard alone, and keeps its place", async ({ page, project }) => {
  await openReport(page, project);
  await page.keyboard.press("w");
  const [left, top] = await cornerOn(page);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Shift+ArrowDown");
  expect(await cornerOn(page)).toEqual([left - 48, top - 48]);
  await page.press("#panes", "ArrowUp");
  expect(await cornerOn(page)).toEqual([left - 48, top]);

  await page.keyboard.press("0");
  await page.keyboard.press("ArrowDown");
  const second = page.locator(".row").nth(1);
  await expect(second).toBeFocused();
  await page.reload();
  await expect(second).toBeFocused();
  await expect(second).toHaveAttribute("aria-current", "true");
});

test.describe("on a phone", () => {
  test.use(phone);

  test("a swipe scrolls the page, and pans only a zoomed picture", async ({ page, project }) => {
    await openReport(page, project);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.viewport.width);
    const picture = page.locator(".window").first();
    const center = async () => {
      await picture.evaluate((element) => element.scrollIntoView({ block: "center" }));
      return (await scrollOf(page))[1];
    };
    const fitted = await cornerOn(page);
    let scroll = await center();
    await swipe(page, picture, [0, -150]);
    await expect.poll(async () => (await scrollOf(page))[1]).toBeGreaterThan(scroll + 100);
    expect(await cornerOn(page)).toEqual(fitted);

    await page.tap("#in");
    const [left, top] = await cornerOn(page);
    scroll = await center();
    await swipe(page, picture, [40, -40]);
    await expect.poll(() => cornerOn(page)).toEqual([left + 40, top - 40]);
    expect((await scrollOf(page))[1]).toBe(scroll);

    // Past the picture's edge, the page scrolls again.
    await swipe(page, picture, [0, -320]);
    await expect.poll(async () => (await scrollOf(page))[1]).toBeGreaterThan(scroll + 50);
    await expect(picture.locator("img")).toBeInViewport();
  });
});
