import { test as base, expect, type BrowserContext } from "@playwright/test";
import { Playground } from "./playground";
import { serveSite, type Site } from "./server";

interface Fixtures {
  /** Console errors, which include policy violations, and requests beyond the site. Must stay empty. */
  faults: string[];
  playground: Playground;
  /** Opens a URL as its recipient would: in a new context, which shares nothing with the sender's. */
  receive: (url: string) => Promise<Playground>;
}

async function watch(context: BrowserContext, site: Site, faults: string[]): Promise<void> {
  context.on("console", (message) => {
    if (message.type() === "error") faults.push(message.text());
  });
  context.on("weberror", (error) => faults.push(String(error.error())));
  await context.route(
    (url) => !url.href.startsWith(site.url),
    (route) => {
      faults.push(`a request for ${route.request().url()}`);
      return route.abort();
    },
  );
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
}

export const test = base.extend<Fixtures, { site: Site }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  faults: async ({ context, site }, use) => {
    const faults: string[] = [];
    await watch(context, site, faults);
    await use(faults);
  },
  playground: async ({ page, site, faults }, use) => {
    await use(new Playground(page, site.url));
    expect(faults).toEqual([]);
  },
  receive: async ({ browser, site, faults }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (url) => {
      const context = await browser.newContext();
      contexts.push(context);
      await watch(context, site, faults);
      const page = await context.newPage();
      await page.goto(url);
      return new Playground(page, site.url);
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

export { expect };
