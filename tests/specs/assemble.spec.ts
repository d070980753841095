import AxeBuilder from "@axe-core/playwright";
import type { Playground } from "../support/playground";
import { ADD, END } from "../support/samples";
import { expect, test } from "../support/test";

const TWO = `#cpu=gfx1200&hex=${ADD.hex}${END.hex}`;
const LOOP = `loop: v_add_f32 v5, v1, v2 ; sum
  s_cbranch_scc1 done // out
  s_branch loop
done:
  s_endpgm`;

const box = ({ page }: Playground) => page.getByRole("combobox", { name: "Instruction text" });

async function retype(playground: Playground, text: string): Promise<void> {
  await playground.page.getByRole("button", { name: "Edit", exact: true }).click();
  await box(playground).fill(text);
  await playground.page.keyboard.press("Enter");
}

async function openOn(playground: Playground, text: string, cpu = "gfx1200"): Promise<void> {
  await playground.open(`#cpu=${cpu}`);
  await playground.paste(text);
}

test("in place: e edits the text, with completion, and Undo takes it back", async ({ playground, page }) => {
  await playground.open(TWO);
  await playground.listing.press("e");
  await expect(box(playground)).toBeFocused();
  await expect(box(playground)).toHaveValue(ADD.text);
  await box(playground).fill("v_mul_");
  const options = page.getByRole("listbox", { name: "Mnemonics" }).getByRole("option");
  await expect(options.first()).toContainText(/multipl/i);
  await expect(options).toHaveCount(8);
  const second = await options.nth(1).locator("code").innerText();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Tab");
  await expect(box(playground)).toHaveValue(`${second} `);
  await expect(box(playground)).toBeFocused();

  await box(playground).fill("v_mul_f32 v5, 0x1234, v2");
  await expect(page.getByTestId("verdict")).toContainText("100a04ff 00001234");
  await page.keyboard.press("Enter");
  await expect(playground.texts).toHaveText(["v_mul_f32_e32 v5, 0x1234, v2", END.text]);
  await expect(page).toHaveURL(new RegExp(`hex=ff040a1034120000${END.hex}`));
  await expect(page.getByRole("button", { name: "Edit", exact: true })).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.texts).toHaveText([ADD.text, END.text]);

  // A whole mnemonic needs no second Enter.
  await retype(playground, END.text);
  await expect(playground.texts).toHaveText([END.text, END.text]);
});

test("in place: a mistake is marked and not applied, and Escape cancels", async ({ playground, page }) => {
  await playground.open(TWO);
  await retype(playground, "v_add_f32 v5, v999, v2");
  await expect(page.getByTestId("verdict").locator("mark")).toContainText("999");
  await expect(box(playground)).toHaveAttribute("aria-invalid", "true");
  await page.keyboard.press("Escape");
  await expect(box(playground)).toBeHidden();
  await expect(playground.texts).toHaveText([ADD.text, END.text]);

  await playground.listing.press("e");
  await playground.rows.nth(1).click();
  await expect(box(playground)).toBeHidden();
});

test("in place: a branch can go to a label of the listing", async ({ playground, page }) => {
  await playground.open(`#cpu=gfx1200&hex=0100a0bf${ADD.hex}${END.hex}&labels=0x0:main`);
  await playground.listing.press("e");
  await expect(box(playground)).toHaveValue("s_branch .L8");
  await box(playground).fill("s_branch main");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/hex=ffffa0bf/);

  // The label moves up when a shorter instruction takes the place of a long one.
  await playground.open(`#cpu=gfx1200&hex=ff040a0634120000${ADD.hex}${END.hex}&labels=0xc:done`);
  await retype(playground, "s_branch done");
  await expect(playground.selectedText).toHaveText("s_branch 1");
});

test("assembly in the box is listed, with its notes and its errors", async ({ playground, page }) => {
  await openOn(playground, "v_add_f32 v5, v1, s2\nv_add_f32 v5, v1, nonsense[\ns_endpgm");
  await expect(playground.texts).toHaveText(["v_add_f32_e64 v5, v1, s2", END.text]);
  await expect(page.getByTestId("reading")).toContainText("Read as assembly");
  await expect(page.getByRole("button", { name: "Adjust" })).toBeHidden();
  await expect(playground.notes).toContainText(["long form"]);
  await expect(playground.field("SRC1")).toContainText("s2");
  await expect(playground.diagnostics).toContainText("Line 2, column");
  await expect(page.getByTestId("marks").locator("mark.mistake")).toHaveCount(1);

  await playground.target.selectOption("gfx900");
  await expect(playground.texts).toHaveText(["v_add_f32_e64 v5, v1, s2", END.text]);
  await expect(page).toHaveURL(/hex=050001d101050000000081bf&/);
});

test("a line is never read as hex while it is typed", async ({ playground }) => {
  await playground.open("#cpu=gfx1200");
  for (const line of ["buffer_load_b32 v1, off, s[0:3], null offset:1024", "ds_add_f32 v1, v2", "face: s_mov_b32 s0, 0xbfb00000"]) {
    await playground.input.fill("");
    const mnemonic = /\w+_\w+/.exec(line)?.[0] ?? "";
    for (const [index, key] of [...line].entries()) {
      await playground.input.pressSequentially(key);
      // A word of hex digits alone is hex.
      if (/^[0-9a-f]+$/.test(line.slice(0, index + 1))) continue;
      const others = (await playground.texts.allInnerTexts()).filter((text) => !text.startsWith(mnemonic));
      expect(others, line.slice(0, index + 1)).toEqual([]);
    }
    await expect(playground.texts).toContainText([mnemonic]);
  }
  await playground.input.fill(`${END.text}\n`);
  await playground.input.pressSequentially("deadbeef");
  await expect(playground.texts).toHaveText([END.text]);
  await expect(playground.radio("assembly")).toBeChecked();
});

test("a row shows its relocation, and a branch that has one goes nowhere", async ({ playground, page }) => {
  await openOn(playground, ".globl outside\ns_add_co_u32 s4, s4, table@rel32@lo+4\ns_branch outside\ns_endpgm");
  await expect(page.getByTestId("relocation").locator("code")).toHaveText(["table@rel32@lo+4", "outside"]);
  await expect(page.getByTestId("destination")).toHaveCount(0);
  await expect(page.getByTestId("arrow")).toHaveCount(0);
});

test("an edit rewrites its statement alone, and labels follow", async ({ playground, page }) => {
  await openOn(playground, LOOP);
  await playground.bit(1).click();
  await expect(playground.input).toHaveValue(LOOP.replace("v1", "v3"));
  await retype(playground, "v_add_f32 v5, 3.25, v2");
  const longer = LOOP.replace("v1", "3.25");
  await expect(playground.input).toHaveValue(longer);
  await expect(playground.texts.nth(2)).toHaveText("s_branch 65532");
  await expect(page.getByTestId("edit-notice")).toBeHidden();

  await playground.rows.nth(1).click();
  await playground.bit(16).click();
  await expect(playground.input).toHaveValue(longer.replace("scc1", "vccz"));
  await playground.bit(0).click();
  await expect(playground.input).toHaveValue(longer.replace("scc1 done", "vccz 0"));
  await playground.bit(30).click();
  await expect(playground.input).toHaveValue(longer.replace("s_cbranch_scc1 done", ".long 0xffa30000"));
  for (let step = 0; step < 5; step++) await page.getByRole("button", { name: "Undo" }).click();
  await expect(playground.input).toHaveValue(LOOP);
});

test("the Edit box opens on the user's text, knows its symbols, and previews what Apply gives", async ({ playground, page }) => {
  const text = ".set N, 3\nv_add_f32 v[N], N * 4, v2\ns_endpgm";
  await openOn(playground, text);
  await playground.bit(9).click();
  await expect(playground.input).toHaveValue(text.replace("v2", "v3"));
  await playground.listing.press("e");
  await expect(box(playground)).toHaveValue("v_add_f32 v[N], N * 4, v3");
  await box(playground).fill("v_add_f32 v[N], N * 100, v3");
  await expect(page.getByTestId("verdict")).toHaveText("060606ff 0000012c");
  await page.keyboard.press("Enter");
  await expect(playground.selectedRow.locator(".dwords")).toHaveText("060606ff 0000012c");
});

test("a row with no text of its own says why it cannot be edited", async ({ playground, page }) => {
  const text = "s_nop 1\n.p2align 3\ns_endpgm";
  await openOn(playground, text);
  await playground.rows.nth(1).click();
  await expect(page.getByTestId("preview")).toContainText("no text of its own");
  for (const control of [playground.bit(0), page.getByRole("button", { name: "Edit", exact: true })]) {
    await control.click();
    await expect(playground.alert).toContainText("no text of its own");
    await page.getByRole("button", { name: "Dismiss" }).click();
  }
  await expect(box(playground)).toBeHidden();
  await expect(playground.input).toHaveValue(text);
});

test("a link keeps assembly with errors and labels, and reassembles", async ({ playground, page }) => {
  const text = `${LOOP}\n  s_oops 1\nend:`;
  await openOn(playground, text);
  await expect(playground.rows).toHaveCount(4);
  const [texts, diagnostics] = [await playground.texts.allInnerTexts(), await playground.diagnostics.innerText()];
  const link = await playground.copyLink();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(playground.input).toHaveValue(text);
  await expect(playground.texts).toHaveText(texts);
  await expect(playground.diagnostics).toHaveText(diagnostics, { useInnerText: true });
  await expect(playground.alert).toBeHidden();
  await playground.target.selectOption("gfx900");
  await expect(page).toHaveURL(/hex=01050a02010085bffdff82bf000081bf&/);
});

test("a fixed link: asm is assembly with no hex", async ({ playground, page }) => {
  await playground.open("#cpu=gfx900&asm=top:%20v_add_f32%20v5,%20v1,%20v2%0As_branch%20top");
  await expect(playground.input).toHaveValue("top: v_add_f32 v5, v1, v2\ns_branch top");
  await expect(playground.texts).toHaveText([ADD.text, "s_branch 65534"]);
  await expect(playground.alert).toBeHidden();
  await page.goto(await playground.copyLink());
  await expect(page).toHaveURL(/hex=01050a02feff82bf&/);
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 390]] as const) {
  test(`${colorScheme}, ${width} px: the text editor fits, and axe finds nothing`, async ({ playground, page }) => {
    const check = async () => {
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
      expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
    };
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await openOn(playground, `${LOOP}\n  s_oops 1`);
    await retype(playground, "v_add_f32 v5, v999, v2");
    await check();
    await box(playground).fill("v_cvt_");
    await check();
  });
}

test("edits of a long program are assembled in the worker, and can be undone", async ({ playground, page }) => {
  const filler = "s_nop 0\n".repeat(9000);
  await openOn(playground, `N = 3\nv_mov_b32 v[N], 1 ; kept\n${filler}`);
  await expect(playground.selectedText).toHaveText("v_mov_b32_e32 v3, 1");
  await retype(playground, "v_mov_b32 v[N+1], 1");
  await expect(playground.selectedText).toHaveText("v_mov_b32_e32 v4, 1");
  await expect(page.getByTestId("progress")).toBeHidden();
  await playground.bit(1).click();
  await expect(playground.selectedText).toHaveText("v_mov_b32_e32 v4, 3");
  expect(await playground.copyInput()).toBe(`N = 3\nv_mov_b32 v[N+1], 3 ; kept\n${filler}`);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(playground.selectedText).toHaveText("v_mov_b32_e32 v4, 1");
});

test("flips that come faster than a long program assembles are all made, in turn", async ({ playground, page }) => {
  await openOn(playground, `v_add_f32 v0, v1, v0\n${"s_nop 0\n".repeat(40_000)}`);
  await expect(playground.selectedText).toHaveText("v_add_f32_e32 v0, v1, v0");
  await expect(page.getByTestId("progress")).toBeHidden();
  await page.evaluate(() => {
    for (const bit of [9, 10, 11, 10, 12]) document.querySelector<HTMLElement>(`[data-testid=bit][data-bit="${String(bit)}"]`)?.click();
  });
  await expect(playground.selectedText).toHaveText("v_add_f32_e32 v0, v1, v13", { timeout: 30_000 });
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(playground.selectedText).toHaveText("v_add_f32_e32 v0, v1, v5");
});
