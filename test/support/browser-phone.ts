import type { Frame, Page } from "playwright-core";
import { openPage, scriptFrame } from "./browser-page.ts";
import type { Afterwards } from "./browser-table.ts";

export interface Phone {
  /** The outer page, with the banner. */
  page: Page;
  /** The script's page. `reload` replaces it. */
  frame: Frame;
  /** The body of every response that this browser has got, in order. Each is here before the page sees it. */
  received: string[];
  reload(): Promise<Frame>;
}

/**
 * A player's phone on a web app's address, in a browser of its own that closes after the test.
 *
 *     const { frame, received } = await openPhone(`${table.deploy()}?key=${key}`);
 */
export async function openPhone(url: string, afterwards?: Afterwards): Promise<Phone> {
  const page = await openPage({ width: 360, height: 740 }, afterwards, { isMobile: true, hasTouch: true });
  const received: string[] = [];
  // A listener would read each body later, so a test could miss the very reply that it had just waited for.
  await page.context().route("**", async (route) => {
    try {
      const response = await route.fetch();
      received.push(await response.text());
      await route.fulfill({ response });
    } catch {
      // The table has stopped, or the test has ended.
      await route.abort().catch(() => {});
    }
  });
  await page.goto(url);
  const phone: Phone = {
    page,
    frame: await scriptFrame(page),
    received,
    async reload() {
      await page.reload();
      phone.frame = await scriptFrame(page);
      return phone.frame;
    },
  };
  return phone;
}
