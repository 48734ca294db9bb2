// Appended to a gallery's page. It uses the page as a person would, and leaves what it saw in an element.
"use strict";
(async () => {
  const find = (selector) => document.querySelector(selector);
  const visible = (selector) => [...document.querySelectorAll(selector)].filter((found) => found.offsetParent !== null);
  const texts = (selector) => visible(selector).map((found) => found.textContent);
  const search = (words) => {
    find("#search").value = words;
    find("#search").dispatchEvent(new Event("input"));
    return texts(".card h2");
  };
  // What a picture shows once it has loaded: its kind of file, its width and what is behind it.
  const look = async (image) => {
    await new Promise((resolve) => Object.assign(new Image(), { onload: resolve, onerror: resolve, src: image.src }));
    while (!image.complete) await new Promise((resolve) => setTimeout(resolve, 20));
    const style = getComputedStyle(image);
    const behind = style.backgroundImage.includes("conic") ? "checks" : style.backgroundColor;
    return `${image.src.match(/(\.alpha)?\.\w+(?=\?)/)[0]} ${image.naturalWidth} ${behind}`;
  };
  const seen = {};

  seen.names = texts(".card h2");
  seen.folders = texts(".card .folder");
  seen.broken = texts("#broken h3");
  seen.markup = document.querySelectorAll("b, img[src='x']").length;
  seen.searched = search("ETE warm");
  seen.none = [search("nothing like it").length, texts("#nothing").length];
  search("");
  find("#tags [value=cold]").click();
  seen.tagged = texts(".card h2");
  find("#tags [value=cold]").click();

  const first = find(".card img");
  seen.pictures = [];
  for (const button of document.querySelectorAll("[data-background]")) {
    button.click();
    seen.pictures.push(await look(first));
  }
  first.parentElement.dispatchEvent(new PointerEvent("pointerenter"));
  seen.pictures.push(await look(first));

  first.click();
  window.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
  seen.command = find("#detail").open && find("#command").textContent;
  seen.remote = performance.getEntriesByType("resource").filter((entry) => !entry.name.startsWith("file:")).length;

  const result = Object.assign(document.createElement("script"), { type: "application/json", id: "seen" });
  result.textContent = JSON.stringify(seen).replaceAll("<", "\\u003c");
  document.body.append(result);
})();
