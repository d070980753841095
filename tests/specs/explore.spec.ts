import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import type { Playground } from "../support/playground";
import { ADD, FMA } from "../support/samples";
import { expect, test } from "../support/test";

const tab = (page: Page, name: string) => page.getByRole("tab", { name });
const cell = (page: Page, number: number) => page.getByRole("button", { name: new RegExp(`^${String(number)}: `) });

async function start(playground: Playground, cpu: string, text: string, pane: string): Promise<void> {
  await playground.open();
  await playground.target.selectOption(cpu);
  await playground.input.fill(text);
  await tab(playground.page, pane).click();
}

test("the selected bytes are read on every GPU, and a click switches", async ({ playground, page }) => {
  await start(playground, "gfx1200", "", "All GPUs");
  await expect(page.getByRole("tabpanel")).toContainText("Paste some code");
  await playground.input.fill(ADD.dwords);
  const readings = page.getByTestId("gpu-reading");
  await expect(readings).toHaveCount(2);
  await expect(readings.first()).toContainText(`${ADD.text}current`);
  await expect(readings.last()).toContainText("v_subrev_f32_e32 v5, v1, v2");

  await readings.last().getByRole("button", { name: "gfx90a" }).click();
  await expect(playground.texts).toHaveText(["v_subrev_f32_e32 v5, v1, v2"]);
  await expect(readings.first().getByRole("button", { name: "gfx90a" })).toBeFocused();
  const gfx1030 = readings.getByRole("button", { name: "gfx1030" });
  await expect(gfx1030).toBeHidden();
  await readings.getByText("RDNA 2", { exact: true }).click();
  await gfx1030.click();
  await expect(playground.target).toHaveValue("gfx1030");
});

test("another GPU may read on into the next bytes, or refuse them", async ({ playground, page }) => {
  await start(playground, "gfx900", "5a0a0501 40490fdb", "All GPUs");
  const readings = page.getByTestId("gpu-reading");
  await expect(readings.filter({ hasText: "v_fmaak_f32 v5, v1, v2, 0x40490fdb" })).toContainText("8 bytes: takes the next 4 too");
  await playground.input.fill(FMA.dwords);
  await expect(readings.first()).toContainText("Invalid.");
  await expect(readings.first()).toContainText("gfx906");
});

test("the browser ranks matches, filters by format and follows renames", async ({ playground, page }) => {
  await start(playground, "gfx1100", "", "Instructions");
  const [found, search] = [page.getByTestId("found"), page.getByLabel("Search instructions")];
  await expect(found).toHaveCount(25);
  await page.getByRole("button", { name: "Show more" }).click();
  await expect(found).toHaveCount(50);
  await expect(found.nth(25).getByRole("button")).toBeFocused();

  await search.fill("V_ADD_F32_e32");
  await expect(found.first().getByRole("button")).toHaveText("v_add_f32");
  await expect(found.first().locator("dt")).toHaveText(["gfx6, 7, 10, 11, 12, 1250, 13", "gfx8, 9, 90a, 942"]);
  await expect(found.first().locator("dd")).toHaveText(["VOP2 3, VOP3 259", "VOP2 1, VOP3 257"]);
  await search.fill("s_load_b32");
  await expect(found.first().getByRole("button")).toHaveText("s_load_b32");
  await expect(found.first()).toContainText("SMEM 0 as s_load_dword");
  await search.fill("wave clocks");
  await expect(found.getByRole("button", { name: "s_sleep", exact: true })).toBeVisible();
  await page.getByLabel("Format", { exact: true }).selectOption("VOP1");
  await expect(found).toHaveCount(0);
  await expect(page.getByRole("tabpanel")).toContainText("No instruction of gfx1100 matches");
});

test("an example opens on the same target, and Back restores the text", async ({ playground, page }) => {
  await playground.open();
  await playground.paste(FMA.dwords);
  await tab(page, "Instructions").click();
  await page.getByLabel("Search instructions").fill("v_mul_f32");
  await page.getByRole("button", { name: "v_mul_f32", exact: true }).click();
  await expect(playground.texts).toHaveText(["v_mul_f32_e32 v0, v1, v2"]);
  await expect(tab(page, "Encoding")).toHaveAttribute("aria-selected", "true");
  await expect(playground.alert).toContainText("Back button restores it");
  await page.goBack();
  await expect(playground.input).toHaveValue(FMA.dwords);
  await expect(page.getByLabel("Search instructions")).toHaveValue("v_mul_f32");
});

test("the opcode map marks the selection, and tells holes from what is elsewhere", async ({ playground, page }) => {
  await start(playground, "gfx900", ADD.dwords, "Opcode map");
  await expect(cell(page, 3)).toHaveAttribute("aria-current", "true");
  await cell(page, 63).hover();
  await expect(page.getByTestId("opcode-caption")).toHaveText("63 (0x3f): taken by the VOP1 format");
  await page.getByLabel("Format", { exact: true }).selectOption("SOPP");
  await expect(cell(page, 31)).toHaveAccessibleName("31: no instruction");
  await expect(page.getByText("32 to 127: no instruction")).toBeVisible();

  await page.getByLabel("Format", { exact: true }).selectOption("VOP2");
  await expect(cell(page, 59)).toHaveAccessibleName("59: v_fmac_f32, on other GPUs such as gfx906");
  await cell(page, 59).click();
  await expect(playground.target).toHaveValue("gfx906");
  await expect(playground.texts).toHaveText(["v_fmac_f32_e32 v0, v1, v2"]);
});

test("an opcode that only a manual has is named, with its source", async ({ playground, page }) => {
  await start(playground, "gfx900", "f0800f00 00400000", "Opcode map");
  await cell(page, 74).hover();
  const caption = page.getByTestId("opcode-caption");
  await expect(caption.locator("code")).toHaveText("74 (0x4a): image_gather4h_pck");
  await expect(caption).toContainText("according to AMD's Vega manual");
});

for (const [width, below] of [[1440, 8], [390, 6]] as const) {
  test(`the opcode map is one tab stop with arrow keys at ${String(width)} px`, async ({ playground, page }) => {
    await page.setViewportSize({ width, height: 900 });
    await start(playground, "gfx1200", ADD.dwords, "Opcode map");
    await page.getByRole("button", { name: "Download as JSON" }).focus();
    for (const key of ["Tab", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
    await expect(cell(page, below)).toBeFocused();
    expect((await cell(page, below).boundingBox())?.x).toBe((await cell(page, 4).boundingBox())?.x);
    await expect(page.locator(".opcode-map [tabindex='0'] span")).toHaveText([String(below)]);
    for (const key of ["Home", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await expect(playground.texts).toHaveText(["v_cndmask_b32_e32 v0, v1, v2, vcc_lo"]);
  });
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`the three views are accessible and fit a phone, ${colorScheme}`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 390, height: 800 });
    await start(playground, "gfx900", ADD.dwords, "Encoding");
    for (const pane of ["All GPUs", "Instructions", "Opcode map"]) {
      await tab(page, pane).click();
      const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
      expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    }
  });
}

test("the selected instruction is ported to every GPU, and a click opens it there", async ({ playground, page }) => {
  await start(playground, "gfx900", "c0020001 00000012", "All GPUs");
  const ports = page.getByTestId("gpu-port");
  await expect(ports.filter({ hasText: "current" })).toContainText("s_load_dword s0, s[2:3], 0x12");
  await expect(ports.last()).toContainText("No equivalent. The offset counts dwords there");
  await ports.last().getByText("GCN 2", { exact: true }).click();
  await expect(ports.last().getByRole("button", { name: "gfx700" })).toBeDisabled();
  const rdna3 = ports.filter({ hasText: "gfx1100" });
  await expect(rdna3).toContainText("f4000001 f8000012");
  await expect(rdna3).toContainText("GLC 16 → 14");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await rdna3.getByText("RDNA 3", { exact: true }).click();
  await rdna3.getByRole("button", { name: "gfx1100" }).click();
  await expect(playground.target).toHaveValue("gfx1100");
  await expect(playground.texts).toHaveText(["s_load_b32 s0, s[2:3], 0x12"]);
});

test("the opcode map gives the target's whole table as a download", async ({ playground, page }) => {
  await playground.open("#cpu=gfx900&view=opcodes&hex=01050002");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download as JSON" }).click();
  expect((await download).suggestedFilename()).toBe("gfx900-wave64-opcodes.jsonl");
  const lines = readFileSync(await (await download).path(), "utf8").trimEnd().split("\n");
  const records = lines.map((line): unknown => JSON.parse(line));
  expect(records).toContainEqual(expect.objectContaining({ kind: "format", format: "MIMG" }));
  expect(records).toContainEqual(expect.objectContaining({ format: "VOP2", opcode: 1, mnemonic: "v_add_f32" }));
});
