import { execSync } from "node:child_process";
import { dirname, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { program } from "./project.js";

export default defineConfig({
  outputDir: join(dirname(program), "browser-tests"),
  workers: 1,
  reporter: "list",
  forbidOnly: true,
  // Tests wait for conditions, so these only bound a failure, on however busy a machine.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 1200, height: 700 },
    permissions: ["clipboard-read", "clipboard-write"],
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: execSync("command -v chromium || command -v chromium-browser", { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic", "--disable-smooth-scrolling"],
    },
  },
});
