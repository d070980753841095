import { ADD, END, FMA, numberedMoves, numberedMoveText } from "../support/samples";
import { expect, test } from "../support/test";

test("a row has the address, the dwords and coloured text", async ({ playground }) => {
  await playground.open(`#cpu=gfx1200&hex=${ADD.hex}${FMA.hex}${END.hex}`);
  await expect(playground.rows.locator(".address")).toHaveText(["0000", "0004", "0010"]);
  await expect(playground.rows.locator(".dwords")).toHaveText([ADD.dwords, FMA.dwords, END.dwords]);
  const colours = new Set<string>();
  for (const token of ["v_fma_f32", "v5", "s2", "0x40490fdb", "clamp"]) {
    const span = playground.texts.nth(1).getByText(token, { exact: true });
    colours.add(await span.evaluate((element) => getComputedStyle(element).color));
  }
  expect(colours.size).toBe(5);
});

test("a word that does not decode is reported and skipped", async ({ playground, page }) => {
  await playground.open(`#cpu=gfx1200&hex=${ADD.hex}ffffffff${END.hex}0105`);
  await expect(playground.texts.nth(2)).toHaveText(END.text);
  await expect(page.getByTestId("totals")).toHaveText("2 instructions, 2 invalid");
  await expect(playground.rows.nth(3)).toContainText("····0501");
  await playground.rows.nth(1).click();
  await expect(playground.inspector).toContainText("does not decode");
  await expect(page.getByTestId("bit")).toHaveText(Array<string>(32).fill("1"));
});

test("a refused instruction takes its whole length, and says what it would be", async ({ playground }) => {
  await playground.open("#cpu=gfx1250");
  await playground.paste(`d0310000 00200000 7c7c2420 ${END.dwords}`);
  await expect(playground.rows.locator(".dwords")).toHaveText(["d0310000 00200000 7c7c2420", END.dwords]);
  await expect(playground.texts.first()).toContainText("tensor_load_to_lds");
  await expect(playground.inspector).toContainText("12 bytes at 0x0");
  await expect(playground.band("VADDR4")).toBeInViewport({ ratio: 1 });
});

test("a damaged value leaves a gap, and what follows keeps its address", async ({ playground }) => {
  await playground.open();
  await playground.paste(`${ADD.dwords} 060a05g1 ${END.dwords}`);
  await expect(playground.listing.locator(".line")).toContainText([ADD.text, "Gap of 4 bytes", END.text]);
  await expect(playground.rows.locator(".address")).toHaveText(["0000", "0008"]);
});

test("the selection starts on the first row and follows clicks and keys", async ({ playground }) => {
  await playground.open(`#cpu=gfx1200&hex=${ADD.hex}${FMA.hex}${END.hex}&labels=0x4:middle,0x10:last`);
  await expect(playground.selectedText).toHaveText(ADD.text);
  await playground.rows.nth(1).click();
  await expect(playground.inspector).toContainText(FMA.text);
  await expect(playground.listing).toBeFocused();
  for (const [key, { text }] of [
    ["ArrowDown", END],
    ["ArrowDown", END],
    ["ArrowUp", FMA],
    ["Home", ADD],
    ["ArrowUp", ADD],
    ["End", END],
  ] as const) {
    await playground.listing.press(key);
    await expect(playground.selectedText).toHaveText(text);
    await expect(playground.inspector).toContainText(text);
  }
});

for (const width of [1280, 390]) {
  test(`a long listing draws only what is in view, ${width} px wide`, async ({ playground, page, receive }) => {
    await page.setViewportSize({ width, height: 800 });
    await playground.open();
    await playground.paste(numberedMoves(5000).join("\n"));
    await expect(page.getByTestId("totals")).toHaveText("5,000 instructions");
    expect(await playground.rows.count()).toBeLessThan(100);

    await playground.listing.evaluate((list) => (list.scrollTop = list.scrollHeight / 2));
    await expect(playground.listing.getByText(numberedMoveText(2501))).toBeInViewport();

    await playground.listing.press("End");
    await expect(playground.selectedText).toHaveText(numberedMoveText(4999));
    await expect(playground.selectedRow).toBeInViewport({ ratio: 0.9 });
    expect(await playground.rows.count()).toBeLessThan(100);

    const recipient = await receive(await playground.copyLink());
    await expect(recipient.selectedText).toHaveText(numberedMoveText(4999));
    await expect(recipient.selectedRow).toBeInViewport({ ratio: 0.9 });

    await playground.paste(ADD.dwords);
    await expect(playground.selectedText).toHaveText(ADD.text);
    await expect(playground.selectedRow).toBeInViewport();
  });
}

test("a resize keeps the selection in view, unless it had been scrolled away", async ({ playground, page }) => {
  await playground.open();
  await playground.paste(numberedMoves(200).join("\n"));
  await playground.listing.press("PageDown");
  await playground.listing.press("PageDown");
  await expect(playground.selectedRow).toBeInViewport({ ratio: 0.9 });
  for (const [width, height] of [[1280, 500], [390, 800], [1280, 800], [800, 800], [1280, 800]] as const) {
    await page.setViewportSize({ width, height });
    await expect(playground.selectedRow).toBeInViewport({ ratio: 0.9 });
  }
  await playground.listing.evaluate((list) => (list.scrollTop = list.scrollHeight));
  const last = playground.listing.getByText(numberedMoveText(199));
  await expect(last).toBeInViewport();
  await page.setViewportSize({ width: 1280, height: 900 });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await expect(last).toBeInViewport();
});

test("a listing taller than a browser's tallest element reaches its end", async ({ playground, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await playground.open();
  await playground.paste(`${(ADD.hex.repeat(1000) + "\n").repeat(250)}${END.hex}`);
  await expect(page.getByTestId("totals")).toHaveText("250,001 instructions");
  await playground.listing.evaluate((list) => (list.scrollTop = list.scrollHeight));
  await expect(playground.listing.getByText(END.text)).toBeInViewport({ ratio: 1 });
  await playground.listing.press("End");
  for (let page = 0; page < 3; page++) {
    await playground.listing.press("PageUp");
    await expect(playground.selectedRow).toBeInViewport({ ratio: 0.9 });
  }
});
