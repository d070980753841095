import { defineConfig } from "@playwright/test";
import { findBrowser } from "./support/browsers";

export default defineConfig({
  testDir: "specs",
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findBrowser("Chromium"), args: ["--disable-gpu", "--disable-quic"] },
  },
});
