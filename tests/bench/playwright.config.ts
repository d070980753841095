import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

// One at a time, so that none slows another.
export default defineConfig(tests, { testDir: ".", workers: 1, timeout: 0, expect: { timeout: 300_000 } });
