import { ADD, END } from "../support/samples";
import { expect, test } from "../support/test";

const GFX10_CODE = "f4000002 fa000018 bf8cc07f f4080002 fa000008 34000082 bf8cc07f dc308000 01000000 bf8c0070 bf810000";

test.beforeEach(({ playground }) => playground.open());

test("Auto says that it guesses, as does its link, and the ranking chooses", async ({ playground, page, receive }) => {
  const shown = playground.target.locator("option:checked");
  await expect(shown).toHaveText("Auto: gfx1200");
  await playground.paste(GFX10_CODE);
  for (const view of [playground, await receive(await playground.copyLink())]) {
    await expect(view.target).toHaveValue(/^gfx10/);
    await expect(view.advice).toContainText(/is a guess.*equally well/);
  }
  await page.getByRole("button", { name: "Ranking" }).click();
  await page.getByTestId("ranking").getByRole("listitem").first().getByRole("button", { name: "gfx1031" }).click();
  await expect(shown).toHaveText(/^gfx1031/);
  await expect(playground.advice).toHaveCount(0);
  await playground.target.selectOption("auto");
  await expect(shown).toHaveText(/^Auto: gfx10/);
});

test("a target that fits badly draws the offer of a better one", async ({ playground, page }) => {
  await playground.target.selectOption("gfx1100");
  await playground.paste(GFX10_CODE);
  await page.getByRole("button", { name: "Switch to gfx10" }).click();
  await expect(playground.texts.last()).toHaveText("s_endpgm");
});

test("the start address and offset can be overruled, and go into the link", async ({ playground, page, receive }) => {
  await playground.paste(`${ADD.dwords} ${END.dwords}`);
  await page.getByRole("button", { name: "Adjust" }).click();
  for (const [name, value] of [["Start address", "0x1000"], ["Start offset", "4"]] as const) {
    await page.getByLabel(name).fill(value);
    await page.getByLabel(name).press("Enter");
  }
  for (const view of [playground, await receive(await playground.copyLink())]) {
    await expect(view.rows).toHaveText([/^1004.*s_endpgm/]);
    await expect(view.alert).toHaveCount(0);
  }
});

test("Go to PC visits each wave", async ({ playground, page }) => {
  await playground.open(`#cpu=gfx1200&hex=${ADD.hex.repeat(300)}&pc=0x400,0x8`);
  for (const address of ["0008", "0400", "0008"]) {
    await page.getByRole("button", { name: "Go to next PC" }).click();
    await expect(playground.selectedRow.locator(".address")).toHaveText(address);
  }
});
