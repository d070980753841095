import AxeBuilder from "@axe-core/playwright";
import { ADD, ADDR64, MFMA, RAY, SCALED_MFMA, SELECT } from "../support/samples";
import { expect, test } from "../support/test";

test("the select groups the CPUs by family, newest first, and each decodes its own way", async ({ playground }) => {
  await playground.open(`#cpu=gfx1200&hex=${ADD.hex}`);
  const groups = playground.target.locator("optgroup");
  await expect(groups.first().locator("option").first()).toHaveAttribute("value", "gfx1250");
  await expect(groups.last()).toHaveAttribute("label", "GCN 1");
  await expect(playground.target.locator("optgroup[label='GCN 3 and 4'] [value=gfx803]")).toContainText("polaris10");

  await playground.target.selectOption("gfx803");
  await expect(playground.texts).toHaveText(["v_subrev_f32_e32 v5, v1, v2"]);
  await playground.target.selectOption("gfx600");
  await expect(playground.texts).toHaveText([ADD.text]);
});

test("a CPU offers only the switches that matter for it", async ({ playground, page }) => {
  const menu = page.getByRole("button", { name: "Attributes" });
  const checkbox = (name: string) => page.getByRole("checkbox", { name, exact: true });
  await playground.open(`#cpu=gfx600&hex=${ADDR64.hex}`);
  await expect(playground.texts).toHaveText([ADDR64.text]);
  await expect(page.locator(".target-controls").locator("input, button")).toHaveCount(0);

  for (const [cpu, checked] of [["gfx1010", false], ["gfx1030", true]] as const) {
    await playground.target.selectOption(cpu);
    await expect(playground.radio("wave32")).toBeChecked();
    await menu.click();
    for (const name of ["gfx10_a-encoding", "gfx10_b-encoding", "dot1-insts"]) {
      await expect(checkbox(name)).toBeChecked({ checked });
    }
    await expect(checkbox("mai-insts")).toHaveCount(0);
    await expect(checkbox("real-true16")).toHaveCount(0);
    await page.keyboard.press("Escape");
    await expect(checkbox("dot1-insts")).toBeHidden();
  }
});

for (const width of [1280, 390]) {
  test(`at ${width} px, an attribute from the menu changes the text and the link`, async ({ playground, page, receive }) => {
    await page.setViewportSize({ width, height: 800 });
    await playground.open(`#cpu=${MFMA.cpu}&hex=${MFMA.hex}`);
    await expect(playground.texts).toHaveText([MFMA.text]);
    await expect(playground.radio("wave32")).toHaveCount(0);
    await page.getByRole("button", { name: "Attributes" }).click();
    await expect(page.locator("#attributes")).toBeInViewport({ ratio: 1 });
    const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
    expect(violations.map(({ id }) => id)).toEqual([]);

    await page.getByRole("checkbox", { name: "mai-insts" }).uncheck();
    await expect(playground.inspector).toContainText("does not decode");
    await page.keyboard.press("Escape");
    const recipient = await receive(await playground.copyLink());
    await expect(recipient.inspector).toContainText("does not decode");
    await expect(recipient.page.getByRole("button", { name: "Attributes 1 changed" })).toBeVisible();
  });
}

test("a link's attribute that has no switch shows, and can be removed", async ({ playground, page }) => {
  await playground.open(`#cpu=gfx1200&attr=-dl-insts,+wavefrontsize64&hex=01050002`);
  await page.getByRole("button", { name: "Remove -dl-insts" }).click();
  await expect(page).toHaveURL(/attr=\+wavefrontsize64&/);
  await expect(page.getByRole("button", { name: "Remove" })).toHaveCount(0);
  await expect(playground.texts).toHaveText([SELECT.wave64]);
});

for (const [name, cpu] of [["fiji", "gfx803"], ["gfx90a:xnack+", "gfx90a"], ["amdgcn-amd-amdhsa--gfx942%3Asramecc-", "gfx942"]] as const) {
  test(`a link for ${name} opens on ${cpu}`, async ({ playground }) => {
    await playground.open(`#cpu=${name}&hex=${ADD.hex}`);
    await expect(playground.target).toHaveValue(cpu);
    await expect(playground.texts).toHaveText(["v_subrev_f32_e32 v5, v1, v2"]);
    await expect(playground.alert).toHaveCount(0);
  });
}

test("a doubtful target in a link draws a warning", async ({ playground }) => {
  await playground.open(`#cpu=gfx1030&attr=+mai-insts,+wavefrontsize32,+wavefrontsize64&hex=${ADD.hex}`);
  await expect(playground.alert.getByRole("listitem")).toHaveText([
    /mai-insts.*no effect/,
    /wavefrontsize32 contradicts wavefrontsize64/,
  ]);
  await expect(playground.texts).toHaveText([ADD.text]);
  await playground.open(`#cpu=polaris1O&hex=${ADD.hex}`);
  await expect(playground.alert).toContainText("polaris10");
});

for (const { cpu, hex, text } of [RAY, SCALED_MFMA]) {
  test(`every bit of ${hex.length / 2} bytes on ${cpu} is drawn`, async ({ playground, page }) => {
    await playground.open(`#cpu=${cpu}&hex=${hex}`);
    await expect(playground.texts).toHaveText([text]);
    await expect(page.getByTestId("bit")).toHaveCount(4 * hex.length);
    await expect(page.locator("[data-testid=band]:not([data-name])")).toHaveCount(0);
  });
}

test("both parts of an image's split opcode are named, and light together", async ({ playground, page }) => {
  await playground.open(`#cpu=${RAY.cpu}&hex=${RAY.hex}`);
  await expect(playground.band("OP").locator(".band-name")).toHaveText(["OP[6:0]", "OP[7]"]);
  await playground.bit(0).hover();
  await expect(page.locator("[data-testid=band][data-name=OP].lit")).toHaveCount(2);
  await expect(playground.inspector.locator(".headline .lit")).toHaveText(["image_bvh64_intersect_ray"]);
});

test("an accumulator has its operand's colour, not that of the bit that chose AGPRs", async ({ playground }) => {
  await playground.open(`#cpu=${SCALED_MFMA.cpu}&hex=${SCALED_MFMA.hex}`);
  const accumulators = playground.inspector.locator(".headline").getByText("a[0:3]");
  await expect(accumulators.first()).toHaveAttribute("data-role", "destination");
  await expect(accumulators.last()).toHaveAttribute("data-role", "source");
});

test("on gfx1250 the listing and the effects give the real VGPR numbers", async ({ playground, page }) => {
  await playground.open("#cpu=gfx1250&hex=410086bf01050a06&sel=0x4");
  await expect(playground.selectedText).toHaveText("v_add_f32_e32 v5 /*v261*/, v1 /*v257*/, v2");
  await expect(page.getByTestId("effects")).toContainText("v261");
});
