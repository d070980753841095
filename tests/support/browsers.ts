import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = {
  Chromium: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"],
  Firefox: ["firefox-esr", "firefox", "firefox.exe"],
};

/** The browser that GFXLENS_CHROMIUM or GFXLENS_FIREFOX names, or else the first on PATH. */
export function findBrowser(browser: keyof typeof NAMES): string {
  const setting = `GFXLENS_${browser.toUpperCase()}`;
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES[browser].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[setting] || onPath.find((path) => existsSync(path));
  if (!found) {
    throw new Error(`No ${browser} is on PATH. Install one, or set ${setting} to its path.`);
  }
  return found;
}
