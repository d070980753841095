import type { Page } from "@playwright/test";

export const EXTENSION = "**/extension-*.wasm";

export interface Withheld {
  /** The downloads that blocked the page. They are let through. */
  blocking: string[];
  release(): void;
}

/** Holds back the extension's download in the background. */
export async function withholdExtension(page: Page): Promise<Withheld> {
  const blocking: string[] = [];
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(EXTENSION, async (route) => {
    if (route.request().resourceType() === "fetch") await released;
    else blocking.push(route.request().url());
    await route.continue();
  });
  return { blocking, release };
}
