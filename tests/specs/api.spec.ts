import { ADD, ARRAYS, END, SELECT } from "../support/samples";
import { expect, test } from "../support/test";

declare global {
  interface Window {
    gfxlens: Record<"decode" | "assemble", (text: unknown, options?: unknown) => Record<string, unknown>[]>;
  }
}

test.beforeEach(({ playground }) => playground.open());

test("decode gives the records of --explain --json as plain objects", async ({ page }) => {
  const text = `${ADD.dwords}\nffffffff ${END.dwords}`;
  const json = await page.evaluate((text) => JSON.stringify(window.gfxlens.decode(text, { mcpu: "gfx1200" })), text);
  expect(JSON.parse(json)).toMatchObject([
    {
      line: 1,
      address: "0x0",
      bytes: ADD.hex,
      valid: true,
      text: ADD.text,
      encoding: ADD.hex,
      format: "VOP2",
      effects: { size: 4, load: false, store: false, branch: false, writes: ["v5"] },
      notes: [],
      fields: expect.arrayContaining([
        expect.objectContaining({ name: "SRC0", bits: [[8, 0]], value: 257, spans: [[18, 20]] }),
      ]),
    },
    { line: 2, address: "0x4", valid: false, problem: { kind: "unknown-format" }, valid_on: [] },
    { line: 2, address: "0x8", text: END.text },
  ]);
});

test("decode takes attributes, and leaves the page as it was", async ({ playground, page, site }) => {
  const options = { mcpu: "gfx1201", mattr: "+wavefrontsize64" };
  const records = await page.evaluate(([text, options]) => window.gfxlens.decode(text, options), [SELECT.dwords, options]);
  expect(records).toMatchObject([{ text: SELECT.wave64 }]);
  await expect(playground.target).toHaveValue("gfx1200");
  await expect(page).toHaveURL(site.url);
});

test("decode gives each array of a text in turn, for its own target", async ({ page }) => {
  const records = await page.evaluate((text) => window.gfxlens.decode(text), ARRAYS);
  expect(records.filter((record) => record.address === "0x8").map((record) => record.text)).toEqual([END.text, END.text]);
});

test("decode throws an error that names the cause, and works afterwards", async ({ page }) => {
  const decode = (...call: [unknown, unknown?]) => page.evaluate((call) => window.gfxlens.decode(...call), call);
  await expect(decode(ADD.dwords, { mcpu: "gfx9999" })).rejects.toThrow("gfx9999");
  await expect(decode(7)).rejects.toThrow("the text must be a string");
  await expect(decode(ADD.dwords, "gfx1201")).rejects.toThrow("the options must be an object");
  await expect(decode(ADD.dwords, { mcpu: "gfx1200", mattr: [] })).rejects.toThrow("mattr must be a string");
  expect(await decode("bf89fc07 bfb00000")).toMatchObject([{ text: "s_waitcnt lgkmcnt(0)" }, { text: END.text }]);
  expect(await decode(ADD.dwords, { mcpu: "gfx1200" })).toMatchObject([{ text: ADD.text }]);
});

test("assemble gives the same records, and one for each line that fails", async ({ page }) => {
  const assemble = (...call: [unknown, unknown?]) => page.evaluate((call) => window.gfxlens.assemble(...call), call);
  expect(await assemble("v_add_f32 v5, v1, v2\nv_oops v1\ns_endpgm", { mcpu: "gfx1200" })).toMatchObject([
    { line: 1, address: "0x0", bytes: ADD.hex, valid: true, text: ADD.text, format: "VOP2" },
    { line: 2, valid: false, problem: { kind: "syntax" } },
    { line: 3, bytes: END.hex },
  ]);
  const wave64 = { mcpu: "gfx1201", mattr: "+wavefrontsize64" };
  expect(await assemble(SELECT.wave64, wave64)).toMatchObject([{ valid: true, text: SELECT.wave64 }]);
  expect(await assemble(ADD.dwords, wave64)).toMatchObject([{ valid: false, problem: { kind: "syntax" } }]);
  await expect(assemble(END.text, { mcpu: "gfx9999" })).rejects.toThrow("gfx9999");
  await expect(assemble(7)).rejects.toThrow("the text must be a string");
});
