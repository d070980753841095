import { defineConfig } from "@playwright/test";
import { findChromium } from "./support/chromium";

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
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
});
