// Look ahead, in the built sidebar in Chromium. Each run has a browser of its own, so none starts with optimized code.

import { chromium, type Page } from "playwright-core";
import { browserPath } from "../../scripts/ensure-browser.mjs";
import type { Campaign } from "../support/campaign.ts";
import { afterSetUp, withRivalWorld } from "../support/games.ts";
import { showSidebar } from "../support/sidebar-page.ts";
import { RUNS, row, table, timed } from "./timing.ts";

async function inGmView<T>({ sheet }: Campaign, work: (page: Page) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({ executablePath: browserPath, args: ["--disable-gpu"] });
  try {
    const page = await browser.newPage({ viewport: { width: 300, height: 700 } });
    page.setDefaultTimeout(120_000);
    sheet.click("Open sidebar");
    await showSidebar(page, sheet.sidebar.html, (request) => sheet.call("sidebarRequest", [request]).value);
    await page.getByRole("tab", { name: "GM" }).click();
    // The browser's own start-up would compete for the cores.
    await page.waitForTimeout(1_500);
    return await work(page);
  } finally {
    await browser.close();
  }
}

/** Runs in the page. A pause is the gap between two beats of a timer. It is a string, since tsx would add calls to a function. */
const lookAhead = (turns: number) => `new Promise((resolve) => {
  const started = performance.now();
  let [beat, pause, first] = [started, 0, undefined];
  [...document.querySelectorAll("summary")].find((each) => each.textContent === "Look ahead").click();
  const timer = setInterval(() => {
    const now = performance.now();
    [beat, pause] = [now, Math.max(pause, now - beat)];
    const select = document.querySelector(".ahead select");
    if (select && select.value !== "${turns}") {
      select.value = "${turns}";
      return select.dispatchEvent(new Event("change", { bubbles: true }));
    }
    if (document.querySelector(".finding")) first ??= now - started;
    if (!document.querySelector(".ahead[aria-busy=false]")) return;
    clearInterval(timer);
    resolve({ first, all: now - started, pause });
  }, 4);
})`;

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];

async function measureTimes(name: string, campaign: Campaign, turns: number) {
  const runs = [];
  const twice = async (page: Page) => {
    const first = await page.evaluate(lookAhead(turns));
    await page.locator("summary", { hasText: "Look ahead" }).click();
    await page.locator(".ahead").waitFor({ state: "detached" });
    return [first, await page.evaluate(lookAhead(turns))];
  };
  for (let n = 0; n < RUNS; n++) runs.push(await inGmView(campaign, twice));
  const [first, all, again] = [
    median(runs.map(([run]) => run.first)),
    ...[0, 1].map((n) => median(runs.map((both) => both[n].all))),
  ];
  const pause = Math.max(...runs.flat().map((run) => run.pause));
  row(name, turns, first, all, again, pause, (campaign.orgs.records.length * turns * 500 * 1000) / again);
}

/** In a run of its own, since collecting the garbage is a pause. */
async function measureMemory(name: string, campaign: Campaign, turns: number) {
  const sizes = await inGmView(campaign, async (page) => {
    const session = await page.context().newCDPSession(page);
    const done = page.evaluate(lookAhead(turns));
    const megabytes = [];
    for (const futures of [100, 200, 300, 400, 500]) {
      const played = 'parseInt(document.querySelector(".ahead .spread p")?.textContent)';
      await page.waitForFunction(`${played} >= ${futures}`);
      await session.send("HeapProfiler.collectGarbage");
      megabytes.push((await session.send("Runtime.getHeapUsage")).usedSize / 1e6);
    }
    await done;
    return megabytes.map((size) => size.toFixed(1));
  });
  row(name, ...sizes);
}

export async function measureLookAhead() {
  const [example, eight, forty] = [afterSetUp("Load the example campaign"), withRivalWorld(8), withRivalWorld(40)];
  const opposed = afterSetUp("Opposed d10");
  table(
    "Look ahead",
    "Turns",
    "First results (ms)",
    "500 futures (ms)",
    "Again (ms)",
    "Longest pause (ms)",
    "Organization-turns a second",
  );
  await measureTimes("The example", example, 4);
  await measureTimes("8 rivals", eight, 4);
  await measureTimes("40 rivals", forty, 24);
  await measureTimes("Opposed d10", opposed, 4);

  table("The page's heap (MB) after futures", "100", "200", "300", "400", "500");
  await measureMemory("40 rivals, 24 turns", forty, 24);

  table("ORG_FORECAST", "Turns", "Time (ms)");
  for (const [name, campaign, column, turns] of [
    ["The example", example, "Treasury", 4],
    ["12 rivals", withRivalWorld(12), "Treasury", 24],
    ["Opposed d10", opposed, "HP", 4],
  ] as const) {
    const args = [campaign.orgs.records[0].Name, column, turns];
    const { result, ms } = timed(() => () => campaign.clone().sheet.formula("ORG_FORECAST", args), 3);
    if (result.value?.length !== turns + 1) throw new Error(`ORG_FORECAST gave ${JSON.stringify(result.error)}`);
    row(name, turns, ms);
  }
}
