import { expectSound } from "./axe.ts";
import { openPage } from "./browser-page.ts";
import type { Campaign } from "./campaign.ts";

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
  await page.exposeFunction("reach", (request) => {
    line.sent.push(request.command.type);
    return line.through(() => campaign.sheet.call("sidebarRequest", [request], { user }).value);
  });
  if (!html) campaign.sheet.click("Open sidebar", { user });
  await page.clock.install();
  // A hidden sidebar does not look for news, so it does so only while a test lets time pass.
  const bridge = `<script>Object.defineProperty(document, "hidden", { value: true, writable: true });
    google = { script: { run: { withSuccessHandler: (ok) => ({ withFailureHandler: (no) => ({
    sidebarRequest: (request) => void reach(request).then(ok, no) }) }) } } }</script>`;
  await page.setContent((html || (campaign.sheet.sidebar?.html ?? "")).replace("</head>", `${bridge}</head>`));
  await page.locator("main :is([role=tab], button)").first().waitFor();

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
