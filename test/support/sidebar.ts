import { expectSound } from "./axe.ts";
import { openPage } from "./browser-page.ts";
import type { Campaign } from "./campaign.ts";
import { showSidebar } from "./sidebar-page.ts";

/** The built sidebar at 300 px, on a line to the built script that a test can hold up or break. */
export async function openSidebar(
  campaign: Campaign,
  { user = undefined as string | undefined, html = "", width = 300 } = {},
) {
  const page = await openPage({ width, height: 700 });
  const line = {
    sent: [] as string[],
    /** Wraps the next calls: it gets the function that reaches the server. */
    through: async (reach: () => unknown) => reach(),
  };
  if (!html) campaign.sheet.click("Open sidebar", { user });
  await page.clock.install();
  await showSidebar(page, html || (campaign.sheet.sidebar?.html ?? ""), (request) => {
    line.sent.push(request.command.type);
    return line.through(() => campaign.sheet.call("sidebarRequest", [request], { user }).value);
  });

  return {
    page,
    line,
    button: (name: string | RegExp) => page.getByRole("button", { name, exact: true }),
    choose: (action: string) => page.getByRole("radio", { name: action }).first().check(),
    show: (view: string) => page.getByRole("tab", { name: view }).click(),
    unfold: (title: string) => page.locator("summary", { hasText: title }).click(),
    text: () => page.locator("main").innerText(),
    async pass(seconds: number) {
      await page.evaluate("document.hidden = false");
      for (let second = 0; second < seconds; second++) await page.clock.runFor(1_000);
      await page.evaluate("document.hidden = true");
    },
    expectSound: () => expectSound(page),
  };
}
