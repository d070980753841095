import AxeBuilder from "@axe-core/playwright";
import { ADD, ADDR64, MFMA, RAY, SCALED_MFMA, SELECT } from "../support/samples";
import { expect, test } from "../support/test";

test("the select groups the CPUs by family, newest first, and each decodes its own way", async ({ playground }) => {
  await playground.open(`#cpu=gfx1200&hex=${ADD.hex}`);
  const groups = playground.target.locator("optgroup");
  await expect(groups.first().locator("option").first()).toHaveAttribute("value", "gfx1310");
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
  await expect(page.locator(".target-controls").locator("input, button")).toHaveAccessibleName("Find a GPU by name");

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

for (const [name, cpu] of [
  ["fiji", "gfx803"],
  ["gfx90a:xnack+", "gfx90a"],
  ["amdgcn-amd-amdhsa--gfx942%3Asramecc-", "gfx942"],
  ["amdgpu9.42-amd-amdhsa-unknown-gfx942", "gfx942"],
  ["amdgpu9.0a", "gfx90a"],
  ["mi355x", "gfx950"],
] as const) {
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

for (const [colorScheme, width] of [["light", 1280], ["dark", 390]] as const) {
  test(`${colorScheme}, ${width} px: a product is found by a part of its name`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await playground.open(`#cpu=gfx1200&hex=${ADD.hex}`);
    await page.getByRole("button", { name: "Find a GPU by name" }).click();
    const [box, list] = [page.getByLabel("Product, chip or CPU"), page.getByRole("listbox", { name: "GPUs" })];
    await expect(box).toBeFocused();
    await box.fill("rtx 4090");
    await expect(page.getByText("No GPU has that name.")).toBeVisible();
    await box.fill("mi3");
    await expect(list).toBeInViewport({ ratio: 1 });
    const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
    expect(violations.map(({ id }) => id)).toEqual([]);

    await list.getByRole("option", { name: "MI300X" }).click();
    await expect(playground.target).toHaveValue("gfx942");
    await expect(playground.texts).toHaveText(["v_subrev_f32_e32 v5, v1, v2"]);
    await expect(box).toBeHidden();
    await expect(playground.alert).toHaveCount(0);
  });
}

test("typing on the select finds a product, and Escape changes nothing", async ({ playground, page }) => {
  await playground.open(`#cpu=gfx1200&hex=${ADD.hex}`);
  await playground.target.focus();
  for (const [key, cpu] of [["Escape", "gfx1200"], ["Enter", "gfx1033"]] as const) {
    await page.keyboard.type("steam deck");
    await expect(page.getByLabel("Product, chip or CPU")).toHaveValue("steam deck");
    await page.keyboard.press(key);
    await expect(playground.target).toHaveValue(cpu);
    await expect(playground.target).toBeFocused();
  }
});

test("a console gives the nearest CPU and says so, from a link or from the search", async ({ playground, page }) => {
  await playground.open(`#cpu=ps4&hex=${ADD.hex}`);
  await expect(playground.target).toHaveValue("gfx700");
  await expect(playground.alert).toContainText("gfx700 is the nearest");
  await playground.target.focus();
  await page.keyboard.type("ps5");
  await expect(page.getByRole("option", { name: "PS5" })).toContainText("nearest: gfx1013");
  await page.keyboard.press("Enter");
  await expect(playground.target).toHaveValue("gfx1013");
  await expect(playground.alert.getByRole("listitem")).toHaveText([/gfx1013 is the nearest/]);
});

test("Auto takes the CPU from a triple, and guesses gfx13 from its own opcodes", async ({ playground }) => {
  await playground.open();
  await playground.paste(`.amdgcn_target "amdgpu11.70-amd-amdhsa-unknown-gfx1170"\ns_endpgm`);
  await expect(playground.target).toHaveValue("gfx1170");
  await playground.paste("f4100080 f8000018 d76f0002 04011075 be83037e bfc70000 bfae0001 7d880402 bf880034 bfa10001");
  await expect(playground.target).toHaveValue("gfx1310");
  await expect(playground.texts.first()).toHaveText("s_load_b32 s2, s[0:1], 0x18 nv");
});
