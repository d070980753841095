import AxeBuilder from "@axe-core/playwright";
import { fixture } from "../support/fixtures";
import { ADD, FMA, PACKED, RAY, SAMPLE, SCALED_MFMA } from "../support/samples";
import { expect, test } from "../support/test";

test("the policy is strict, and the browser enforces it", async ({ playground, page, faults }) => {
  await playground.open();
  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  const directives = (policy ?? "").split(";").map((directive) => directive.trim().split(" "));
  expect(directives).toContainEqual(["default-src", "'none'"]);
  const sources = new Set(directives.flatMap((directive) => directive.slice(1)));
  expect([...sources].sort()).toEqual(["'none'", "'self'", "'wasm-unsafe-eval'"]);

  await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("style"), { textContent: "body { display: none }" }));
  });
  await expect.poll(() => faults).toEqual([expect.stringContaining("Content Security Policy")]);
  await expect(playground.input).toBeVisible();
  faults.length = 0;
});

test("once it has loaded, using the page makes no request", async ({ playground, page }) => {
  await playground.open(`#cpu=gfx1200&hex=${ADD.hex}`);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.waitForLoadState("networkidle");
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await playground.paste(FMA.dwords);
  await playground.target.selectOption("gfx1201");
  await playground.copyLink();
  // Chromium asks for the icon again whenever the address changes.
  expect(requests.filter((url) => !url.endsWith("/icon.svg"))).toEqual([]);
});

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [1280, 390]) {
    test(`${colorScheme}, ${width} px: nothing overflows, and axe finds nothing`, async ({ playground, page }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      const damaged = `#cpu=gfx1200&hex=ffffffff${ADD.hex}0&text=ffffffff%20${ADD.dwords}%20oops`;
      test.slow();
      const longest = [RAY, SCALED_MFMA].map(({ cpu, hex }) => `#cpu=${cpu}&attr=-dl-insts,-dot1-insts&hex=${hex}`);
      const explained = ["#cpu=gfx1200&hex=fdff88bf", "#cpu=gfx1100&hex=703f8cbf", "#cpu=gfx1200&hex=0500ffd701050200"];
      const plain = ["", `#cpu=gfx1200&hex=${PACKED.hex}${FMA.hex}`, `#cpu=gfx1200&hex=${SAMPLE.hex}`];
      for (const fragment of [...plain, ...longest, damaged, ...explained]) {
        await page.goto("about:blank");
        await playground.open(fragment);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
        const overflowing = (labels: Element[]) =>
          labels.filter((label) => label.scrollWidth > label.clientWidth).map((label) => label.textContent);
        await expect.poll(() => page.locator(".band-label").evaluateAll(overflowing)).toEqual([]);

        // Preloading would have axe fetch the style sheets, which is not the page's doing.
        const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
        expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
      }
      const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      expect(Number(/\d+/.exec(background)?.[0]) > 128).toBe(colorScheme === "light");
    });
  }
}

test("the title names what is open", async ({ playground, page }) => {
  await playground.open();
  const plain = await page.title();
  await playground.target.selectOption("gfx1200");
  await playground.paste(ADD.dwords);
  await expect(page).toHaveTitle(`${ADD.text} on gfx1200 – gfxlens`);
  await playground.paste("ffffffff");
  await expect(page).toHaveTitle("ffffffff on gfx1200 – gfxlens");
  await playground.input.fill("");
  await expect(page).toHaveTitle(plain);
  await playground.pick("<b>k.hsaco", fixture("gfx1100.hsaco"));
  await expect(page).toHaveTitle("<b>k.hsaco on gfx1100 – gfxlens");
  await playground.open("#cpu=gfx900&kind=mode&text=0x3f0");
  await expect(page).toHaveTitle(/^MODE.* on gfx900 – gfxlens$/);
});

test("the browser reads the manifest, and a preview finds a description without running scripts", async ({ playground, page }) => {
  await playground.open();
  const devtools = await page.context().newCDPSession(page);
  const { errors, manifest } = await devtools.send("Page.getAppManifest");
  expect([errors, manifest.name, manifest.startUrl]).toEqual([[], "gfxlens", playground.siteUrl]);
  const html = await (await page.request.get(playground.siteUrl)).text();
  expect(html).toMatch(/property="og:description" content="Paste AMD GPU machine code/);
});
