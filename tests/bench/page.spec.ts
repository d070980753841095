// Prints how soon the page gets through large input, and how long it keeps the user waiting meanwhile.
import { execFileSync } from "node:child_process";
import type { Page } from "@playwright/test";
import type { Playground } from "../support/playground";
import { FMA } from "../support/samples";
import { expect, test } from "../support/test";

const OBJDUMP = "llvm-objdump-23";
const OBJECTS = (process.env.GFXLENS_OBJECTS ?? "").split(",").filter(Boolean);

async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Gives a function that tells the longest time since now for which the page could not take input. */
async function watchStalls(page: Page): Promise<() => Promise<number>> {
  const stalls = await page.evaluateHandle(() => {
    const seen = { last: performance.now(), longest: 0 };
    setInterval(() => {
      const now = performance.now();
      [seen.longest, seen.last] = [Math.max(seen.longest, now - seen.last), now];
    });
    return seen;
  });
  return () => stalls.evaluate(({ longest }) => Math.round(longest));
}

/** Waits for the listing, and jumps to its end. Playwright's own waits poll too seldom to time it. */
async function reachLastRow({ page, listing, selectedRow }: Playground): Promise<void> {
  await page.waitForFunction(() => document.querySelector("main:not(.busy) [data-testid=instruction]"), null, { timeout: 0 });
  const first = await selectedRow.textContent();
  await listing.press("End");
  await page.waitForFunction((old) => {
    const row = document.querySelector("[data-testid=instruction][aria-selected=true]");
    return row && row.textContent !== old;
  }, first);
}

async function report(playground: Playground, what: string, give: () => Promise<unknown>): Promise<number> {
  const longestStall = await watchStalls(playground.page);
  const time = await seconds(() => give().then(() => reachLastRow(playground)));
  await expect(playground.selectedRow).toBeInViewport();
  const totals = await playground.page.getByTestId("totals").textContent();
  console.log(`${what}: ${totals}, last row after ${time.toFixed(2)} s, longest stall ${await longestStall()} ms`);
  return time;
}

for (const path of OBJECTS) {
  test(path, async ({ playground, page }) => {
    const theirs = await seconds(() => execFileSync(OBJDUMP, ["-d", path], { stdio: "ignore" }));
    await playground.open();
    const ours = await report(playground, path, () => page.locator("input[type=file]").setInputFiles(path));
    console.log(`${OBJDUMP} -d: ${theirs.toFixed(2)} s, or ${(theirs / ours).toFixed(1)} times as long`);
  });
}

test("a paste of 10 MB", async ({ playground, page }) => {
  await playground.open("#cpu=gfx1200");
  const line = `${FMA.dwords}\n`;
  await page.evaluate((text) => navigator.clipboard.writeText(text), line.repeat(1e7 / line.length));
  await report(playground, "Pasting 10 MB", () => playground.input.press("ControlOrMeta+v"));

  await playground.input.press("ControlOrMeta+Home");
  const longestStall = await watchStalls(page);
  await page.keyboard.type("// a comment\n", { delay: 150 });
  await expect(page.getByTestId("progress")).toBeHidden();
  console.log(`Typing in it: longest stall ${await longestStall()} ms`);
});

test("an edit in 1.8 MB of assembly", async ({ playground, page }) => {
  await playground.open("#cpu=gfx1200");
  await playground.paste("v_fma_f32 v5, v1, v2, v3\n".repeat(72_000));
  await expect(playground.selectedText).toHaveText("v_fma_f32 v5, v1, v2, v3");
  await page.waitForTimeout(3000);
  const longestStall = await watchStalls(page);
  const time = await seconds(async () => {
    await playground.bit(1).click();
    await page.waitForFunction(() => document.querySelector("[aria-selected=true] [data-testid=asm]")?.textContent.includes("v7"));
  });
  await page.waitForTimeout(3000);
  console.log(`Flipping a bit in 1.8 MB of assembly: shown after ${time.toFixed(2)} s, longest stall ${await longestStall()} ms`);
});
