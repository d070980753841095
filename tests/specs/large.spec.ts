import { writeFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { ADD, END, FMA } from "../support/samples";
import { expect, test } from "../support/test";

/** 10 MB, in 1,120,001 instructions. */
const LONG_TEXT = `${ADD.dwords} ${ADD.dwords} ${ADD.dwords} ${ADD.dwords}\n`.repeat(280_000) + END.dwords;

function rawCode(instructions: number): Buffer {
  return Buffer.concat([Buffer.alloc(4 * instructions, ADD.hex, "hex"), Buffer.from(END.hex, "hex")]);
}

/** Stalls decoding after a slice, since it asks for its next turn by message. */
async function holdSlices(page: Page): Promise<void> {
  await page.evaluate(() => {
    const post: (message: unknown) => void = Reflect.get(MessagePort.prototype, "postMessage");
    MessagePort.prototype.postMessage = function (message: unknown) {
      if (!document.getElementById("doing")?.textContent.includes("Decoding")) post.call(this, message);
    };
  });
}

test("a 10 MB paste is listed, edited, paged through, copied and reloaded whole", async ({ playground, page }) => {
  test.slow();
  const totals = page.getByTestId("totals");
  await playground.open("#cpu=gfx1200");
  await playground.paste(LONG_TEXT);
  await expect(totals).toHaveText("1,120,001 instructions", { timeout: 60_000 });
  await playground.listing.press("End");
  await expect(playground.selectedText).toHaveText(END.text);
  await expect(playground.selectedRow).toBeInViewport();
  expect(await playground.rows.count()).toBeLessThan(100);

  const pager = page.getByTestId("pager");
  await expect(pager).toContainText("of 10,080,008, from line 1.");
  await pager.getByRole("button", { name: "Last" }).click();
  await expect(playground.input).toHaveValue(new RegExp(`${END.dwords}$`));
  await playground.input.press("ControlOrMeta+End");
  await page.keyboard.type(` ${FMA.dwords}`);
  await expect(totals).toHaveText("1,120,002 instructions", { timeout: 60_000 });

  expect((await playground.copyInput()) === `${LONG_TEXT} ${FMA.dwords}`).toBe(true);

  await playground.listing.press("End");
  await expect(playground.selectedText).toHaveText(FMA.text);
  await playground.copyLink();
  await page.reload();
  await expect(totals).toHaveText("1,120,002 instructions", { timeout: 60_000 });
  await expect(playground.selectedText).toHaveText(FMA.text);

  await playground.paste(END.dwords);
  await expect(playground.texts).toHaveText([END.text]);
  await expect(pager).toBeHidden();
});

test("the link and the edits of a long text take the code around the selection", async ({ playground, page, receive }) => {
  await playground.open("#cpu=gfx1200");
  await playground.paste(`${ADD.dwords}\n`.repeat(300_000) + END.dwords);
  await expect(page.getByTestId("totals")).toHaveText("300,001 instructions");
  await playground.listing.press("End");
  await expect(page.getByTestId("link-holds")).toContainText("around the selection");
  const recipient = await receive(await playground.copyLink());
  await expect(recipient.selectedText).toHaveText(END.text);

  await playground.listing.press("ArrowUp");
  await playground.bit(0).click();
  await expect(playground.selectedText).toHaveText("v_add_f32_e32 v5, v0, v2");
  await page.getByRole("button", { name: "Restore the original" }).click();
  await expect(page.getByTestId("totals")).toHaveText("300,001 instructions");
});

test("what is typed at the end of a part stays out of the next part's first line", async ({ playground, page }) => {
  await playground.open("#cpu=gfx1200");
  await playground.paste(`${ADD.dwords}\n`.repeat(80_000));
  await playground.input.press("ControlOrMeta+End");
  await page.keyboard.type(" # a\nbfb00000 # b");
  await expect(page.getByTestId("totals")).toHaveText("80,001 instructions");
  expect((await playground.copyInput()).includes(`${ADD.dwords} # a\n${END.dwords} # b\n${ADD.dwords}\n`)).toBe(true);
});

test("typing goes on in its place when the text becomes too long for the box", async ({ playground, page }) => {
  await playground.open("#cpu=gfx1200");
  const text = `${END.dwords}\n#`.padEnd((512 << 10) - 1, `${"long ".repeat(19)}\n#`);
  await playground.paste(text);
  await page.keyboard.type("xyz");
  await expect(page.getByTestId("pager")).toBeVisible();
  expect((await playground.copyInput()) === `${text}xyz`).toBe(true);
});

test("a text whose reading was cancelled has its own target after a reload", async ({ playground, page }) => {
  await playground.open();
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await playground.paste(`# -mcpu=gfx950\n${"bf810000\n".repeat(10_000)}`);
  await page.getByTestId("progress").getByRole("button", { name: "Cancel" }).click();
  await expect(playground.diagnostics).toContainText("you cancelled");
  await page.reload();
  await expect(page.getByTestId("totals")).toHaveText("10,000 instructions");
  await expect(playground.target).toHaveValue("gfx950");
});

test("a notice about a long text brings its place into the box", async ({ playground }) => {
  await playground.open("#cpu=gfx1200");
  await playground.paste(`${ADD.dwords}\n`.repeat(80_000) + `${ADD.dwords} 0x123456789z\n${END.dwords}`);
  await playground.diagnostics.getByRole("button", { name: /Line 80001/ }).click();
  const selected = (box: HTMLTextAreaElement) => box.value.slice(box.selectionStart, box.selectionEnd);
  expect(await playground.input.evaluate(selected)).toContain("0x123456789z");
});

test("80 MB of code scrolls and jumps to its last row", async ({ playground, page }, testInfo) => {
  test.slow();
  await playground.open("#cpu=gfx1200");
  const path = testInfo.outputPath("raw.bin");
  await writeFile(path, rawCode(20_000_000));
  await page.locator("input[type=file]").setInputFiles(path);
  await expect(page.getByTestId("totals")).toHaveText("20,000,001 instructions", { timeout: 200_000 });
  await playground.listing.evaluate((list) => (list.scrollTop = list.scrollHeight));
  await expect(playground.listing.getByText(END.text)).toBeInViewport({ ratio: 1 });
  await playground.listing.press("End");
  await playground.listing.press("ArrowUp");
  await expect(playground.selectedRow).toContainText("4c4b3fc");
  await expect(playground.selectedRow).toBeInViewport({ ratio: 0.9 });
});

test("decoding shows its progress, leaves the page usable, and can be cancelled", async ({ playground, page }) => {
  await playground.open("#cpu=gfx1200");
  await holdSlices(page);
  await playground.paste(LONG_TEXT);
  const progress = page.getByTestId("progress");
  await expect(progress).toContainText("Decoding", { timeout: 60_000 });
  await expect(progress.getByRole("progressbar")).toHaveAttribute("value", /^\d\d?$/);
  await progress.getByRole("button", { name: "Cancel" }).click();
  await expect(progress).toBeHidden();
  await expect(playground.diagnostics).toContainText("you cancelled");
  await expect(page.getByTestId("pager")).toContainText("of 10,080,008");

  await page.getByRole("button", { name: "Read it" }).click();
  await expect(progress).toContainText("Decoding", { timeout: 60_000 });
  await playground.paste(END.dwords);
  await expect(playground.texts).toHaveText([END.text]);
  await expect(progress).toBeHidden();
});

test("cancelling a file that is being opened changes nothing", async ({ playground, page }) => {
  await playground.open(`#cpu=gfx1200&hex=${ADD.hex}`);
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await playground.pick("raw.bin", rawCode(1000));
  const progress = page.getByTestId("progress");
  await expect(progress).toContainText("Opening “raw.bin”");
  await expect.poll(() => page.workers()).toHaveLength(1);
  await progress.getByRole("button", { name: "Cancel" }).click();
  await expect.poll(() => page.workers()).toHaveLength(0);
  await expect(playground.texts).toHaveText([ADD.text]);
  await expect(page.getByTestId("file")).toBeHidden();
});
