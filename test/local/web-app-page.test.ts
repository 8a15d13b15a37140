import { beforeAll, expect, it } from "vitest";
import { AXE } from "../support/axe.ts";
import { openPhone, openPlayer, openTable, type Player } from "../support/browser.ts";
import { scriptFrame, sharedByTests } from "../support/browser-page.ts";
import { webAppScript } from "./fixture.ts";

const SMALL = { width: 1100, height: 600 };
let table: Awaited<ReturnType<typeof openTable>>;
let gm: Player;

beforeAll(() =>
  sharedByTests(async (afterwards) => {
    table = await openTable({ script: webAppScript("first", afterwards) }, afterwards);
    gm = await openPlayer(table, SMALL, afterwards);
  }),
);

async function violations(page, selector = "html") {
  await page.evaluate(AXE);
  return page.evaluate(`axe.run("${selector}", { iframes: false }).then((all) => all.violations.map(({ id }) => id))`);
}

const call = (frame, name, ...args) =>
  frame.evaluate(
    ([name, args]) =>
      new Promise((resolve) =>
        google.script.run
          .withSuccessHandler(resolve)
          .withFailureHandler((error) => resolve(error.message))
          [name](...args),
      ),
    [name, args],
  );

const clipboard = () => gm.page.evaluate(() => navigator.clipboard.readText());

// This one comes first, since it needs a campaign with no deployment.
it("deploys and updates by Google's clicks, and only for anyone", async () => {
  await gm.deployMenu("Manage deployments");
  expect(await gm.answer("OK")).toMatch("none yet");
  await gm.deployMenu("New deployment");
  for (const button of ["Select type", "Web app", "Deploy"]) await gm.press(button);
  expect(await gm.dialog.getByRole("alert").innerText()).toMatch("Who has access: Anyone");
  expect(await violations(gm.page, "dialog.box")).toEqual([]);
  await gm.press("Close New deployment");

  const address = await gm.deploy();
  expect([await gm.redeploy(), table.deploy()]).toEqual([address, address]);
  await gm.deployMenu("Manage deployments");
  expect(await gm.dialog.getByLabel("Version").inputValue()).toBe("Version 2");
  await gm.press("Copy");
  await expect.poll(clipboard).toBe(address);
  await gm.press("Close Manage deployments");
});

it("frames doGet's page on a phone, with only the title and added meta tags outside", async () => {
  const { page, frame } = await openPhone(`${table.deploy()}?a=1&a=2&b=x%20y`);
  expect(JSON.parse(await frame.locator("pre").innerText())).toEqual({
    parameter: { a: "1", b: "x y" },
    parameters: { a: ["1", "2"], b: ["x y"] },
    queryString: "a=1&a=2&b=x%20y",
  });
  expect([await page.title(), await frame.locator("output").innerText()]).toEqual(["A </title> page", "It ran"]);
  const { y, width, height } = await page.locator("iframe").boundingBox();
  expect([width, y + height, y < 45]).toEqual([360, 740, true]);
  expect(await violations(page)).toEqual([]);

  // With no viewport of its own, a phone lays the page out as wide as a desktop's.
  await page.goto(`${table.deploy()}?bare=1`);
  expect(await (await scriptFrame(page)).evaluate(() => innerWidth)).toBe(980);
  await page.goto(`${table.deploy()}?fail=It+<b>broke`);
  expect(await page.locator("main p").innerText()).toBe("It <b>broke");
  expect(await violations(page)).toEqual([]);
});

it("carries a visitor's calls to the GM's grid, and sends the phone nothing else", async () => {
  const { page, frame, received } = await openPhone(table.deploy());
  expect(await call(frame, "script", "sheet.getRange('A5').setValue(input); return 'Done'", "Elm")).toBe("Done");
  await expect.poll(() => gm.value("A5")).toBe("Elm");
  expect(await call(frame, "fail")).toBe("It <b>broke</b>");
  expect(received.slice(2)).toEqual(['{"value":"Done"}', '{"error":"It <b>broke</b>"}']);
  expect(received.join().length).toBeLessThan(5000);

  const joins = (url) =>
    new Promise((resolve) =>
      Object.assign(new WebSocket(url), { onopen: () => resolve(true), onerror: () => resolve(false) }),
    );
  const room = table.url.replace("http", "ws");
  expect([await frame.evaluate(joins, room), await gm.page.evaluate(joins, room)]).toEqual([false, true]);
  await expect(frame.evaluate(() => parent.document.title)).rejects.toThrow("cross-origin");

  await page.route("**/callback", (route) => route.abort());
  expect(await call(frame, "edition")).toMatch("NetworkError");
});

it("opens a link and copies text from a dialog and the sidebar", async () => {
  const address = table.deploy();
  await gm.menu("Open sidebar");
  await (await gm.sidebar()).evaluate((address) => google.script.run.showLink(address), address);
  const use = async (frame, link) => {
    await frame.getByText("Copy").click();
    await expect.poll(clipboard).toBe(link);
    const opened = gm.page.context().waitForEvent("page");
    await frame.getByText("Open").click();
    const page = await opened;
    expect([await call(await scriptFrame(page), "edition"), page.url()]).toEqual(["first", link]);
    await page.close();
  };
  await use(await gm.dialogFrame(), address);
  await gm.press("Close Box");
  await use(await gm.sidebar(), `${address}?from=sidebar`);
});

it("opens the campaign as a player in one click, or says why not", async () => {
  const { page, frame } = await gm.openAsPlayer();
  expect(await frame.locator("pre").innerText()).toMatch('"key":"Cedar-');
  expect(await page.evaluate(() => [innerWidth, window.opener])).toEqual([360, null]);
  await page.close();

  await table.run("script", ["PropertiesService.getScriptProperties().setProperty('refuse', 'pagesAddress')"]);
  await gm.page.getByRole("button", { name: "Open as a player" }).click();
  expect(await gm.answer("OK")).toBe("No pagesAddress.");
  await expect.poll(() => gm.page.context().pages().length).toBe(1);
});

it("shows a player neither Deploy nor Open as a player", async () => {
  const player = await openPlayer(table, SMALL);
  const shown = ({ page }) => page.getByRole("button", { name: /^(Deploy|Open as a player)/ }).count();
  expect([await shown(gm), await shown(player)]).toEqual([2, 0]);
});
