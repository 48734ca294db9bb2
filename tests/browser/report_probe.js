// Appended to a report page. It uses the page as a person would, and leaves what it saw in an element.
"use strict";
(async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const texts = (selector) => all(selector).map((found) => found.textContent);
  const until = async (condition) => {
    while (!condition()) await new Promise((resolve) => setTimeout(resolve, 20));
  };
  const type = (selector, value) => {
    one(selector).value = value;
    one(selector).dispatchEvent(new Event("input"));
  };
  const seen = {};

  await until(() => all(".window img").length > 0 && all(".window img").every((image) => image.complete));
  seen.rows = texts(".row span");
  seen.name = one("#name").textContent;
  seen.details = texts("#details li");
  seen.captions = texts("figcaption");
  seen.widths = all(".window img").map((image) => image.naturalWidth);
  seen.markup = all("b, img[src='x']").length;

  one("[data-mode=slider]").click();
  type("#slider", 25);
  seen.clip = one("[data-role=actual]").style.clipPath;

  window.dispatchEvent(new KeyboardEvent("keydown", { key: "3" }));
  seen.blink = [];
  for (const hidden of [true, false, true]) {
    await until(() => one("[data-role=actual]").hidden === hidden);
    seen.blink.push(one("figcaption").textContent);
  }

  one("[data-mode=difference]").click();
  one("#worst").click();
  seen.zoomed = [one(".window img").clientWidth, getComputedStyle(one(".window img")).imageRendering];
  const box = one(".window").getBoundingClientRect();
  const hover = (dx) => one(".window").dispatchEvent(
    new PointerEvent("pointermove", { clientX: box.left + box.width / 2 + dx, clientY: box.top + box.height / 2 }));
  hover(0);
  seen.loupe = texts("#loupe p").slice(0, 2);
  hover(-16);
  seen.beside = texts("#loupe p")[1];

  window.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown" }));
  seen.next = one("#name").textContent;
  type("#search", "FINE");
  seen.filtered = texts(".row span");
  seen.requests = performance.getEntriesByType("resource").length;

  const result = Object.assign(document.createElement("script"), { type: "application/json", id: "seen" });
  result.textContent = JSON.stringify(seen).replaceAll("<", "\\u003c");
  document.body.append(result);
})();
