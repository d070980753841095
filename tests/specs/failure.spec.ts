import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { Playground } from "../support/playground";
import { ADD, END } from "../support/samples";
import { serveSite } from "../support/server";
import { expect, test } from "../support/test";

test.use({ serviceWorkers: "block" });

/** Leptos panics when the browser will not make an element that a view needs. */
async function provokePanic(page: Page): Promise<void> {
  await page.evaluate(() => {
    const refuse = () => {
      throw new Error("refused by the test");
    };
    Object.assign(document, { createElement: refuse, createElementNS: refuse });
  });
}

test("a panic is shown, with the text that was being typed", async ({ page, site }) => {
  const playground = new Playground(page, site.url);
  await playground.open();
  const logged: string[] = [];
  page.on("console", (message) => logged.push(message.text()));
  await provokePanic(page);
  const text = `${ADD.dwords} // <b>mine</b>`;
  await playground.input.fill(text);
  await expect(page.getByRole("status")).toContainText(/gfxlens has stopped.*panicked/s);
  await expect(playground.input).toHaveValue(text);
  expect(logged).toContainEqual(expect.stringMatching(/^panicked at .*Stack:/s));

  await page.getByRole("button", { name: "Reload" }).click();
  await expect(playground.texts).toHaveText([ADD.text]);
});

test("after a panic, all of a long text can be saved", async ({ page, site }) => {
  const playground = new Playground(page, site.url);
  await playground.open();
  const text = `${ADD.dwords}\n`.repeat(100_000) + END.dwords;
  await playground.input.fill(text);
  await expect(page.getByTestId("totals")).toHaveText("100,001 instructions");
  await provokePanic(page);
  await playground.listing.press("End");
  await expect(page.getByText("This is only its start.")).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save the text").click()]);
  expect(Buffer.concat(await (await download.createReadStream()).toArray()).toString() === text).toBe(true);
});

for (const [what, pattern] of [["module", "**/*.wasm"], ["glue", "**/gfxlens-playground-*.js"]] as const) {
  test(`when its ${what} does not load, the page says so and shows the link's input`, async ({ page, site }) => {
    await page.route(pattern, (route) => route.fulfill({ status: 404 }));
    const url = `${site.url}#cpu=gfx1200&hex=${ADD.hex}`;
    await page.goto(url);
    await expect(page.getByRole("status")).toContainText("could not start");
    await expect(page.getByLabel("Machine code")).toHaveValue("01 05 0a 06");
    expect(page.url()).toBe(url);
    expect((await new AxeBuilder({ page }).options({ preload: false }).analyze()).violations).toEqual([]);
  });
}

for (const file of ["gfxlens-worker.js", "gfxlens-worker_bg.wasm"]) {
  test(`when ${file} does not load, files and long texts say so, and work once it does`, async ({ page }) => {
    const site = await serveSite();
    site.intercept((name, response) => name === file && Boolean(response.writeHead(404).end()));
    const playground = new Playground(page, site.url);
    await playground.open(`#cpu=gfx1200&hex=${ADD.hex}`);
    await playground.pick("gfx1100.hsaco");
    await expect(playground.alert).toContainText("was not opened");
    await expect(playground.texts).toHaveText([ADD.text]);
    await playground.input.fill(`${ADD.dwords}\n`.repeat(60_000));
    await expect(playground.diagnostics).toContainText("could not read it");

    site.intercept(() => false);
    await playground.input.press("Enter");
    await expect(page.getByTestId("totals")).toHaveText("60,000 instructions");
    site.close();
  });
}
