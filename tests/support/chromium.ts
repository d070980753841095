import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];

/** GFXLENS_CHROMIUM, or else the first Chromium on PATH. */
export function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.GFXLENS_CHROMIUM || onPath.find((path) => existsSync(path));
  if (!found) {
    throw new Error("No Chromium is on PATH. Install one, or set GFXLENS_CHROMIUM to its path.");
  }
  return found;
}
