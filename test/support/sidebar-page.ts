import type { Page } from "playwright-core";

/** A hidden sidebar does not look for news, so it does so only while a test lets time pass. */
const BRIDGE = `<script>Object.defineProperty(document, "hidden", { value: true, writable: true });
  google = { script: { run: { withSuccessHandler: (ok) => ({ withFailureHandler: (no) => ({
  sidebarRequest: (request) => void reach(request).then(ok, no) }) }) } } }</script>`;

/** Shows a page of the built script, whose calls go to `reach`. It needs no test runner, so the benchmark can use it. */
export async function showSidebar(page: Page, html: string, reach: (request) => unknown) {
  await page.exposeFunction("reach", reach);
  await page.setContent(html.replace("</head>", `${BRIDGE}</head>`));
  await page.locator("main :is([role=tab], button)").first().waitFor();
}
