// Prints how long a first visit to a link takes to show its bit diagram.
import type { Browser } from "@playwright/test";
import { FMA } from "../support/samples";
import { serveSite } from "../support/server";
import { test } from "../support/test";

const MEGABITS_PER_SECOND = 20;
const LATENCY_MILLISECONDS = 20;
const GOAL_MILLISECONDS = 1000;
const VISITS = 7;

/** From the start of the navigation until the frame that has the diagram is drawn. */
async function firstVisit(browser: Browser, url: string): Promise<number> {
  // A new context has an empty cache.
  const context = await browser.newContext();
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  const throughput = (MEGABITS_PER_SECOND * 1e6) / 8;
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: LATENCY_MILLISECONDS,
    downloadThroughput: throughput,
    uploadThroughput: throughput,
  });
  await page.goto(url, { waitUntil: "commit" });
  const milliseconds = await page.evaluate(async () => {
    while (!document.querySelector("[data-testid=bit]")) await new Promise(requestAnimationFrame);
    await new Promise((drawn) => setTimeout(drawn));
    return performance.now();
  });
  await context.close();
  return Math.round(milliseconds);
}

test("from a cold cache to the first bit diagram", async ({ browser }) => {
  const site = await serveSite({ compresses: true });
  const times: number[] = [];
  while (times.length < VISITS) times.push(await firstVisit(browser, `${site.url}#cpu=gfx1200&hex=${FMA.hex}`));
  site.close();
  times.sort((a, b) => a - b);
  console.log(
    `First bit diagram at ${MEGABITS_PER_SECOND} Mbit/s: median ${times[VISITS >> 1]} ms, ` +
      `from ${times[0]} to ${times.at(-1)} ms; the goal is under ${GOAL_MILLISECONDS} ms`,
  );
});
