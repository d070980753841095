// Links that people may have stored. Add to this list, and never change or remove an entry.

import { expect, test } from "../support/test";

interface FixedLink {
  fragment: string;
  input?: string;
  cpu: string;
  /** Each row's address and text. */
  rows: [string, string | RegExp][];
  dwords?: string[];
  selected?: number;
  /** The first of several selected rows. */
  from?: number;
  tab?: string;
  labels?: string[];
  pc?: number;
}

const LINKS: FixedLink[] = [
  {
    fragment: "index.html#cpu=gfx1200&attr=+wavefrontsize64,+real-true16&hex=01050a40",
    input: "0x01,0x05,0x0a,0x40",
    cpu: "gfx1200",
    rows: [["0000", "v_add_co_ci_u32_e32 v5, vcc, v1, v2, vcc"]],
  },
  { fragment: "#cpu=gfx1201", input: "", cpu: "gfx1201", rows: [] },
  {
    fragment: "#cpu=gfx1201&hex=ff02007edb0f49400000b0bf&sel=0x8&as=dwords&unknown=ignored",
    input: "7e0002ff 40490fdb\nbfb00000",
    cpu: "gfx1201",
    rows: [
      ["0000", "v_mov_b32_e32 v0, 0x40490fdb"],
      ["0008", "s_endpgm"],
    ],
    selected: 1,
  },
  { fragment: "#cpu=gfx1200&hex=0000b0bf&as=bytes", input: "00 00 b0 bf", cpu: "gfx1200", rows: [["0000", "s_endpgm"]] },
  {
    fragment: "#cpu=gfx1200&hex=0000b0bf&order=memory&as=unbroken",
    input: "0000b0bf",
    cpu: "gfx1200",
    rows: [["0000", "s_endpgm"]],
  },
  {
    fragment: "#cpu=gfx1200&hex=0000b0bf&text=//%20%CF%80%2B1%20%26%20100%25%0A0xBFB00000%20oops",
    input: "// π+1 & 100%\n0xBFB00000 oops",
    cpu: "gfx1200",
    rows: [["0000", "s_endpgm"]],
  },
  {
    fragment:
      "#cpu=gfx1201&addr=0x1000&hex=010500020000b0bf&labels=0x0:main,0x4:a%2Cb" +
      "&addr.2=0x7f0000002000&attr.2=+wavefrontsize64&hex.2=01050002&labels.2=0x0:other&pc=0x1004&sel=0x8",
    cpu: "gfx1201",
    rows: [
      ["000000001000", "v_cndmask_b32_e32 v0, v1, v2, vcc_lo"],
      ["000000001004", "s_endpgm"],
      ["7f0000002000", "v_cndmask_b32_e32 v0, v1, v2, vcc"],
    ],
    selected: 2,
    labels: ["main:", "a,b:", "other:"],
    pc: 1,
  },
  {
    fragment: `#cpu=gfx1100&auto=named&addr=0x1800&hex=0000b0bf&kd=${"00".repeat(64)}&labels=0x0:kernel`,
    cpu: "gfx1100",
    rows: [["1800", "s_endpgm"]],
    labels: ["kernel:"],
  },
  {
    fragment: "#cpu=gfx900&auto=guess&lead=0x1&hex=ff02007e000081bf&pc=0x4,0x40",
    cpu: "gfx900",
    rows: [
      ["0000", /cut|earlier|end of/],
      ["0004", "s_endpgm"],
    ],
    pc: 1,
  },
  {
    fragment: "#cpu=gfx1200&addr=0x104&hex=0000b0bf&start=0x100&skip=0x4&text=060a0501%20bfb00000",
    input: "060a0501 bfb00000",
    cpu: "gfx1200",
    rows: [["0104", "s_endpgm"]],
  },
  {
    fragment: "#cpu=gfx1200&hex=000080bf01050a060000b0bf&sel=0x8&from=0x4&view=targets",
    cpu: "gfx1200",
    rows: [
      ["0000", "s_nop 0"],
      ["0004", "v_add_f32_e32 v5, v1, v2"],
      ["0008", "s_endpgm"],
    ],
    selected: 2,
    from: 1,
    tab: "All GPUs",
  },
  {
    fragment: "#cpu=gfx1200&z=eNrLSK2wNTA0MDVINDAzAIIkg6Q0tZLUihJbID8RKG6oamSgrw8kElNSVA0ck9KSQMoMAKqQDoQ",
    input: "060a0501 // add\nbfb00000",
    cpu: "gfx1200",
    rows: [
      ["0000", "v_add_f32_e32 v5, v1, v2"],
      ["0004", "s_endpgm"],
    ],
  },
  // The assembler that made this put 0 in the unused source, and took whole registers for halves.
  {
    fragment: "#cpu=gfx1200&hex=050003d50105020001050a64&text=v_add_f32_e64%20v5,%20v1,%20v2%0Av_add_f16%20v5,%20v1,%20v2",
    input: "v_add_f32_e64 v5, v1, v2\nv_add_f16 v5, v1, v2",
    cpu: "gfx1200",
    rows: [
      ["0000", "v_add_f32_e64 v5, v1, v2"],
      ["0008", "v_add_f16_e32 v5.l, v1.l, v2.l"],
    ],
    dwords: ["d5030005 00020501", "640a0501"],
  },
];

for (const link of LINKS) {
  test(`${link.fragment.slice(0, 80)} opens, and can be shared again`, async ({ playground, receive }) => {
    await playground.open(link.fragment);
    for (const view of [playground, await receive(await playground.copyLink())]) {
      await expect(view.target).toHaveValue(link.cpu);
      if (link.input !== undefined) await expect(view.input).toHaveValue(link.input);
      await expect(view.rows.locator(".address")).toHaveText(link.rows.map(([address]) => address));
      await expect(view.texts).toHaveText(link.rows.map(([, text]) => text));
      if (link.dwords) await expect(view.rows.locator(".dwords")).toHaveText(link.dwords);
      await expect(view.listing.locator(".label")).toHaveText(link.labels ?? []);
      if (link.rows.length > 0) await expect(view.rows.nth(link.selected ?? 0)).toHaveAttribute("aria-selected", "true");
      if (link.from !== undefined) {
        const range = link.rows.slice(link.from, (link.selected ?? 0) + 1);
        await expect(view.selectedText).toHaveText(range.map(([, text]) => text));
      }
      await expect(view.page.getByRole("tab", { selected: true })).toHaveText(link.tab ?? "Encoding");
      if (link.pc !== undefined) await expect(view.rows.nth(link.pc)).toContainText("PC");
      await expect(view.alert).toHaveCount(0);
    }
  });
}
