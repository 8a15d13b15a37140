import { type Browser, type BrowserContextOptions, chromium, type Frame, type Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { browserPath } from "../../scripts/ensure-browser.mjs";
import type { Afterwards } from "./browser-table.ts";

/** Tests share two cores, so Chrome gets no spare processes, no toolbar of its own and few helper threads. */
const args = [
  "--disable-gpu",
  "--disable-software-rasterizer",
  "--disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI",
  "--js-flags=--no-turbofan --single-threaded-gc",
];

/** One for all the tests of a worker. Playwright ends it with the process. */
let browser: Promise<Browser> | undefined;

/** A browser tab that closes after the test. An uncaught error or a missing file fails the test. */
export async function openPage(
  viewport: { width: number; height: number },
  afterwards: Afterwards = onTestFinished,
  device: BrowserContextOptions = {},
) {
  browser ??= chromium.launch({ executablePath: browserPath, args });
  // With no GPU, drawing the grid is most of a test's time, and half the scale is a quarter of the pixels.
  const deviceScaleFactor = Number(process.env.SCALE ?? 0.5);
  const page = await (await browser).newPage({
    viewport,
    deviceScaleFactor,
    permissions: ["clipboard-read", "clipboard-write"],
    ...device,
  });
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("response", (response) => response.status() === 404 && errors.push(`404 ${response.url()}`));
  page.setDefaultTimeout(45_000);
  afterwards(async () => {
    await page.context().close();
    expect(errors).toEqual([]);
  });
  return page;
}

/** The frame that holds a page of the script, once it has loaded. */
export async function scriptFrame(page: Page, selector = "iframe"): Promise<Frame> {
  const frame = await (await page.waitForSelector(selector)).contentFrame();
  await frame.waitForFunction(() => "google" in window && document.readyState === "complete");
  return frame;
}

/** For `beforeAll`: loading a page takes seconds, so a file's tests may share what `open` opens. Returns the clean-up. */
export async function sharedByTests(open: (afterwards: Afterwards) => Promise<void>) {
  const steps = [];
  await open((step) => void steps.unshift(step));
  return async () => {
    for (const step of steps) await step();
  };
}
