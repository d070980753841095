// The page on a slow network, before the second part of its module has arrived.
import { EXTENSION, withholdExtension } from "../support/extension";
import { Playground } from "../support/playground";
import { ADD, END } from "../support/samples";
import { expect, test } from "../support/test";

test.use({ serviceWorkers: "block" });

const TWO = `#cpu=gfx1200&hex=${ADD.hex}${END.hex}`;
const KERNEL = `#cpu=gfx1100&hex=${END.hex}&kd=${"00".repeat(64)}&labels=0x0:kernel`;

interface Case {
  link: string;
  act: (playground: Playground) => Promise<unknown>;
  outcome: (playground: Playground) => Promise<unknown>;
}

const button = ({ page }: Playground, name: string) => page.getByRole("button", { name }).first();
const shows = (selector: string) => ({ page }: Playground) => expect(page.locator(selector).first()).toBeVisible();
const exporting = (name: string) => async (playground: Playground) => {
  await button(playground, "Export").click();
  await button(playground, name).click();
};

const CASES: Record<string, Case> = {
  "typed assembly": {
    link: TWO,
    act: ({ input }) => input.fill("").then(() => input.pressSequentially("s_nop 3")),
    outcome: ({ texts }) => expect(texts).toHaveText(["s_nop 3"]),
  },
  "a link to assembly": {
    link: "#cpu=gfx1200&asm=s_nop%203",
    act: ({ input }) => expect(input).toHaveValue("s_nop 3"),
    outcome: ({ texts }) => expect(texts).toHaveText(["s_nop 3"]),
  },
  "a link to assembly with its bytes": {
    link: `#cpu=gfx1200&hex=${END.hex}&text=end:%20s_endpgm`,
    act: ({ texts }) => expect(texts).toHaveText([END.text]),
    outcome: ({ listing }) => expect(listing).toContainText("end:"),
  },
  "a long paste": {
    link: TWO,
    act: (playground) => playground.paste(`${ADD.dwords}\n`.repeat(300_000)),
    outcome: ({ page }) => expect(page.getByTestId("totals")).toHaveText("300,000 instructions"),
  },
  "flipping two bits": {
    link: TWO,
    act: (playground) => playground.bit(1).click().then(() => playground.bit(2).click()),
    outcome: ({ selectedText }) => expect(selectedText).toHaveText("v_add_f32_e32 v5, v7, v2"),
  },
  "a flip in a link's assembly": {
    link: `#cpu=gfx1200&hex=${ADD.hex}&text=v_add_f32%20v5,%20v1,%20v2`,
    act: (playground) => playground.bit(1).click(),
    outcome: ({ input }) => expect(input).toHaveValue("v_add_f32 v5, v3, v2"),
  },
  "the preview of a flip": {
    link: TWO,
    act: (playground) => playground.bit(1).hover(),
    outcome: ({ page }) => expect(page.getByTestId("preview")).toContainText("v5, v3, v2"),
  },
  "a field's value": { link: TWO, act: (it) => it.field("VDST").locator(".value").click(), outcome: shows(".number-box") },
  "a field's meaning": { link: TWO, act: (it) => it.field("VDST").locator(".choose").click(), outcome: shows(".chooser") },
  "typing an instruction": { link: TWO, act: ({ listing }) => listing.press("e"), outcome: shows("#typed") },
  "adjusting the reading": { link: TWO, act: (it) => button(it, "Adjust").click(), outcome: shows(".adjust") },
  "the ranking": { link: `${TWO}&auto=guess`, act: (it) => button(it, "Ranking").click(), outcome: shows(".ranking") },
  "an export": {
    link: TWO,
    act: exporting("Markdown"),
    outcome: ({ page }) => expect(page.getByText(/Markdown.* copied/)).toBeVisible(),
  },
  "a search": {
    link: TWO,
    act: ({ page }) => page.locator("#find").fill("endpgm").then(() => page.keyboard.press("Enter")),
    outcome: ({ selectedText }) => expect(selectedText).toHaveText(END.text),
  },
  "a kernel's descriptor": {
    link: KERNEL,
    act: ({ page }) => page.getByTestId("descriptor-line").click(),
    outcome: shows("[data-testid=descriptor-field]"),
  },
};
for (const pane of ["All GPUs", "Instructions", "Opcode map"]) {
  CASES[`the tab ${pane}`] = {
    link: TWO,
    async act({ page }) {
      await page.getByRole("tab", { name: pane }).click();
      await expect(page.getByTestId("awaited")).toContainText("Loading…");
    },
    outcome: ({ page }) => expect(page.getByTestId("awaited")).toBeHidden(),
  };
}

for (const [what, { link, act, outcome }] of Object.entries(CASES)) {
  test(`${what} waits without blocking the page`, async ({ playground, page }) => {
    const extension = await withholdExtension(page);
    await playground.open(link);
    await act(playground);
    extension.release();
    await outcome(playground);
    expect(extension.blocking).toEqual([]);
  });
}

test("a flip that waits is dropped by Cancel, and by selecting another instruction", async ({ playground, page }) => {
  const extension = await withholdExtension(page);
  await playground.open(TWO);
  await playground.bit(1).click();
  await expect(page.getByTestId("progress")).toContainText("Loading");
  await button(playground, "Cancel").click();
  await expect(page.getByTestId("progress")).toBeHidden();
  await playground.bit(2).click();
  await playground.listing.press("End");
  extension.release();
  await playground.bit(0).hover();
  await expect(page.getByTestId("preview")).toContainText("Flip bit 0");
  await expect(playground.texts).toHaveText([ADD.text, END.text]);
});

test("a flip that waits never lands on an instruction that was not clicked", async ({ playground, page }) => {
  let extension = await withholdExtension(page);
  await playground.open(TWO);
  await page.locator("#find").fill("endpgm");
  await page.keyboard.press("Enter");
  await playground.bit(1).click();
  extension.release();
  await expect(playground.selectedText).toHaveText(END.text);
  await expect(playground.texts).toHaveText([ADD.text, END.text]);

  extension = await withholdExtension(page);
  await page.goto("about:blank");
  await playground.open(`#cpu=gfx1200&hex=${ADD.hex}&text=v_add_f32%20v5,%20v1,%20v2`);
  await playground.input.press("End");
  await playground.input.press("0");
  await playground.bit(1).click();
  extension.release();
  await expect(playground.texts).toHaveText(["v_add_f32_e32 v5, v1, v20"]);
});

test("a long text that came while it did not load gets its pager later", async ({ page, site }) => {
  const playground = new Playground(page, site.url);
  await page.route(EXTENSION, (route) => route.abort());
  await playground.open(TWO);
  await playground.input.fill(`${ADD.dwords}\n`.repeat(60_000));
  await expect(playground.diagnostics).toContainText("could not read it");
  await page.unroute(EXTENSION);
  await playground.input.press("Enter");
  await expect(page.getByTestId("pager")).toBeVisible();
});

test("a script's call cannot wait, so it blocks", async ({ playground, page }) => {
  const extension = await withholdExtension(page);
  await playground.open();
  const bytes = await page.evaluate((text) => window.gfxlens.assemble(text, { mcpu: "gfx1200" }).map((each) => each.bytes), ADD.text);
  expect(bytes).toEqual([ADD.hex]);
  expect(extension.blocking).toHaveLength(1);
});

test("when it does not load, each thing that needs it says so, and works once it does", async ({ page, site }) => {
  // The fixture would take the failed downloads for faults.
  const playground = new Playground(page, site.url);
  await page.route(EXTENSION, (route) => route.abort());
  await playground.open(TWO);
  await playground.pick("gfx1100.hsaco");
  await expect(playground.alert).toContainText("was not opened");
  await playground.bit(1).click();
  await expect(playground.alert).toContainText("did not load");
  await expect(playground.texts).toHaveText([ADD.text, END.text]);

  await playground.input.fill("s_nop 3");
  await expect(playground.diagnostics).toContainText("could not read it");
  await expect(playground.input).toHaveValue("s_nop 3");
  await page.getByRole("tab", { name: "Opcode map" }).click();
  await expect(page.getByTestId("awaited")).toContainText("did not load");

  await page.unroute(EXTENSION);
  await button(playground, "Try again").click();
  await expect(page.getByTestId("awaited")).toBeHidden();
  await playground.input.press("4");
  await expect(playground.texts).toHaveText(["s_nop 34"]);
});
