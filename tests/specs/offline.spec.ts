import { Playground } from "../support/playground";
import { ADD } from "../support/samples";
import { serveSite } from "../support/server";
import { expect, test } from "../support/test";
import type { Page } from "@playwright/test";

const LINK = `#cpu=gfx1200&hex=${ADD.hex}`;

function keptPage(page: Page, url: string): Promise<string | undefined> {
  return page.evaluate(async (address) => (await caches.match(address))?.text(), url);
}

test("after one visit the page works with no server, and a new release replaces the kept one", async ({ page }) => {
  const site = await serveSite();
  const playground = new Playground(page, site.url);
  await playground.open();
  await page.evaluate(() => navigator.serviceWorker.ready);

  site.replace("index.html", (text) => text.replace("<body", '<body id="next-release"'));
  await page.reload();
  await expect(page.locator("body")).toHaveId("next-release");
  await expect.poll(() => keptPage(page, site.url)).toContain("next-release");

  site.close();
  await page.goto("about:blank");
  await playground.open(`index.html${LINK}`);
  await expect(page.locator("body")).toHaveId("next-release");
  await expect(playground.texts).toHaveText([ADD.text]);
  // A file needs the worker.
  await playground.pick("gfx1100.hsaco");
  await expect(playground.target).toHaveValue("gfx1100");
  await expect(page.getByTestId("functions")).toBeVisible();
});

test("a release that does not load whole leaves the kept one as it is", async ({ page }) => {
  const site = await serveSite();
  const playground = new Playground(page, site.url);
  await playground.open();
  await page.evaluate(() => navigator.serviceWorker.ready);

  site.replace("index.html", (text) => text.replaceAll(".wasm", "0.wasm"));
  await page.reload();
  await expect(page.getByRole("status")).toContainText("could not start");

  site.close();
  await page.goto("about:blank");
  await playground.open(LINK);
  await expect(playground.texts).toHaveText([ADD.text]);
});

const HTML = { "content-type": "text/html" };

for (const [what, status] of [["a missing page", 404], ["a login", 401], ["a redirect", 302], ["another site", 200]] as const) {
  test(`${what} at the page's address shows, and the worker retires`, async ({ page }) => {
    const site = await serveSite();
    await new Playground(page, site.url).open();
    await page.evaluate(() => navigator.serviceWorker.ready);

    site.intercept((name, response) => {
      response.writeHead(name ? 200 : status, { ...HTML, location: "elsewhere" }).end("<h1>The next tenant</h1>");
      return true;
    });
    await page.goto("about:blank");
    await page.goto(site.url);
    await expect(page.getByRole("heading")).toHaveText("The next tenant");
    const leftovers = async () => [...(await navigator.serviceWorker.getRegistrations()), ...(await caches.keys())].length;
    await expect.poll(() => page.evaluate(leftovers)).toBe(0);
    site.close();
  });
}

test("where the folder gives a listing, index.html stays the page, online and offline", async ({ page }) => {
  const site = await serveSite();
  site.intercept((name, response) => name === "" && Boolean(response.writeHead(200, HTML).end("<h1>Index of /</h1>")));
  const playground = new Playground(page, site.url);
  await playground.open(`index.html${LINK}`);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.reload();
  await expect(playground.texts).toHaveText([ADD.text]);
  await page.goto(site.url);
  await expect(page.getByRole("heading")).toHaveText("Index of /");

  site.close();
  await playground.open(`index.html${LINK}`);
  await expect(playground.texts).toHaveText([ADD.text]);
});

test("on a network that hangs, the kept site starts without waiting for any of its files", async ({ page }) => {
  const site = await serveSite();
  const playground = new Playground(page, site.url);
  await playground.open();
  await page.evaluate(() => navigator.serviceWorker.ready);

  const asked = new Set<string>();
  site.intercept((name) => Boolean(asked.add(name)));
  await page.goto("about:blank");
  await playground.open(LINK);
  await expect(playground.texts).toHaveText([ADD.text]);
  await playground.pick("gfx1100.hsaco");
  await expect(playground.target).toHaveValue("gfx1100");
  // The browser itself looks for a new service worker.
  expect([...asked].filter((name) => name !== "offline.js")).toEqual([""]);
  site.close();
});
