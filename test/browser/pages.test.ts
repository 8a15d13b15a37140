// The players' pages on the local table, as a GM and their players would use them.

import type { Frame, Route } from "playwright-core";
import { expect, it } from "vitest";
import { DEAD_LINK, INTERRUPTED } from "../../src/knowledge/page/sentences.ts";
import { expectSound } from "../support/axe.ts";
import { openPhone, openPlayer, openTable, type Phone, type Player } from "../support/browser.ts";

/** Follows the manual, and gives a phone for each of these rows. */
async function handOutLinks(gm: Player, names: string[]): Promise<Phone[]> {
  const address = await gm.deploy();
  await gm.menu("Set up", "Give players their own pages");
  const dialog = await gm.dialogFrame();
  await dialog.getByLabel("Web app address").fill(address);
  await dialog.getByRole("button", { name: "Use this address" }).click();
  const tester = await openPhone(await dialog.getByLabel("The test link").inputValue());
  await tester.frame.getByText("It works").waitFor();
  const links: string[] = [];
  for (const name of names) {
    const item = dialog.getByRole("listitem", { name, exact: true });
    await item.getByRole("button", { name: "Make link" }).click();
    links.push(await item.getByRole("textbox").inputValue());
  }
  await dialog.getByRole("button", { name: "QR code" }).last().click();
  await expectSound(dialog);
  await gm.press("Close Give players their own pages");
  return Promise.all(links.map((link) => openPhone(link)));
}

async function order(frame: Frame, row: string, action: string, fields: Record<string, string> = {}) {
  const section = frame.getByRole("region", { name: row, exact: true });
  await section.getByRole("button", { name: /Choose an action|Change/ }).click();
  await section.getByRole("radio", { name: action }).first().check();
  for (const [label, value] of Object.entries(fields)) {
    const field = section.getByLabel(label, { exact: true });
    await (["Target", "The asset"].includes(label) ? field.selectOption(value) : field.fill(value));
  }
  await section.getByRole("button", { name: "Give this order" }).click();
  await section.getByText("Your order, for the end").waitFor();
}

async function endTurn(gm: Player, label: string, phones: Phone[], next: string) {
  await gm.menu(label);
  const question = await gm.answer("Yes");
  await gm.idle();
  for (const { frame } of phones) await frame.getByRole("button", { name: "Refresh" }).click();
  for (const { frame } of phones) await frame.locator("header").getByText(next, { exact: true }).waitFor();
  return question;
}

const newsOf = ({ frame }: Phone) => frame.getByRole("region", { name: "News" }).innerText();

async function emptyTable(...menu: string[]) {
  const gm = await openPlayer(await openTable({ example: false }));
  await gm.menu("Set up", ...menu);
  await expect.poll(() => gm.toast.innerText(), { timeout: 60_000 }).toMatch(/ready/);
  await gm.idle();
  return gm;
}

it("four players give secret orders for four weeks, and the GM only ends each week", async () => {
  const gm = await openPlayer(await openTable());
  // The Rat Kings' Reserves, so that they outlast every raid.
  await gm.type("Organizations!L7", "10");
  const names = ["The Black Hand", "Guilde des Éperviers", "Sons of Ash", "The Copper Watch"];
  const phones = await handOutLinks(gm, names);
  for (const week of [3, 4, 5, 6]) {
    await Promise.all(
      phones.map(({ frame }, n) =>
        n === week % 4
          ? order(frame, names[n], "Raid", { Target: "The Rat Kings" })
          : order(frame, names[n], "Guard Duty", { "The place": `gate ${n} of week ${week}` }),
      ),
    );
    const hasHeardOfOthers = phones.map(({ received }, n) =>
      new RegExp(`gate [^${n}] of week ${week}`).test(received.join()),
    );
    expect(hasHeardOfOthers).toEqual([false, false, false, false]);
    expect(await endTurn(gm, "End the week", phones, `Week ${week + 1}`)).not.toContain("still to give");
    for (const [n, phone] of phones.entries())
      expect(await newsOf(phone)).toMatch(
        n === week % 4 ? /Raid on The Rat Kings \w+ \(.*rolled -?\d+\)/ : `gate ${n} of week ${week}`,
      );
  }
  await expectSound(phones[0].frame);
  // The Secret row, its leader, its clock and its plan, the Name only row's leader, and any ID or address.
  for (const { received } of phones)
    expect(received.join()).not.toMatch(/Drown|Cantor|Whiskers|on anyone|g[\da-f]{9}\w{6} |Organizations![A-Z]/);

  await gm.menu("Open sidebar");
  const sidebar = await gm.sidebar();
  await order(phones[0].frame, names[0], "Fortify");
  await sidebar.getByRole("tab", { name: "GM" }).click();
  await sidebar.getByText("Ordered: The Black Hand").waitFor({ timeout: 70_000 });
  expect(await sidebar.getByText("Yet to order").innerText()).toBe(
    "Yet to order: Guilde des Éperviers, Sons of Ash and The Copper Watch",
  );
}, 300_000);

it("one click opens the example as a player, who can order by keyboard, and an idle page asks for nothing", async () => {
  const gm = await openPlayer(await openTable());
  const { page } = await gm.openAsPlayer();
  const phone = await openPhone(page.url());
  await phone.page.clock.install();
  const [frame, { received }] = [await phone.reload(), phone];
  const { keyboard } = phone.page;
  const press = async (...keys: string[]) => {
    for (const key of keys) await keyboard.press(key);
  };
  const calls = received.length;
  expect(await frame.getByRole("heading", { level: 1 }).innerText()).toBe("The Black Hand");
  await phone.page.clock.runFor(3_600_000);

  // On a slow phone the next frame can come in the middle of a word, and must not move the focus.
  await phone.page.clock.pauseAt(Date.now() + 7_200_000);
  await frame.getByRole("button", { name: "Refresh" }).focus();
  await press("Tab", "Enter");
  await frame.getByLabel("Tier").waitFor();
  await press("Tab", "Tab", "ArrowDown", "Tab");
  await keyboard.type("<b>the ");
  await phone.page.clock.runFor(200);
  await phone.page.clock.resume();
  await keyboard.type("mayor</b>");
  await frame.getByText("The killers finish off").waitFor();
  await expectSound(frame);
  expect(received.length).toBe(calls);
  await frame.getByRole("button", { name: "Cancel" }).focus();
  await press("Tab", "Enter");
  await frame.getByText("Assassination (<b>the mayor</b>), tier 2").waitFor();
  await expectSound(frame);
  await press("Tab", "Tab", "Enter");
  await frame.getByText("The order is withdrawn.").waitFor();

  await gm.menu("Set up", "Give players their own pages");
  const dialog = await gm.dialogFrame();
  for (const name of ["Revoke", "Revoke it"]) await dialog.getByRole("button", { name, exact: true }).click();
  await dialog.getByText("no longer works").waitFor();
  await frame.getByRole("button", { name: "Refresh" }).click();
  await frame.getByText(DEAD_LINK).waitFor();
  expect(await frame.locator("main").innerText()).not.toContain("Might");
  await expectSound(await phone.reload());
}, 200_000);

it("an order whose reply was lost is not given again, even after a refresh", async () => {
  const gm = await openPlayer(await openTable());
  const { page, frame } = await openPhone((await gm.openAsPlayer()).page.url());
  await frame.getByRole("button", { name: "Choose an action" }).click();
  await frame.getByRole("radio", { name: "Fortify" }).check();
  const loseReply = async (route: Route) => {
    await route.fetch();
    await route.abort();
  };
  await page.route("**", loseReply, { times: 1 });
  await frame.getByRole("button", { name: "Give this order" }).click();
  await frame.getByText(INTERRUPTED).waitFor();
  await expectSound(frame);
  await frame.getByRole("button", { name: "Refresh" }).click();
  await frame.locator("main[aria-busy=false]").waitFor();
  await frame.getByRole("button", { name: "Give this order" }).click();
  await expect.poll(() => frame.getByRole("status").innerText()).toContain("That had gone through already.");
}, 100_000);

it("characters of the Power rules order from their pages", async () => {
  const gm = await emptyTable("Load the Power example");
  const phones = await handOutLinks(gm, ["Mei Lin", "Master Gao"]);
  await order(phones[0].frame, "Mei Lin (Jade Lotus)", "Attack", { Target: "Master Gao (Iron Crane School)" });
  await order(phones[1].frame, "Master Gao (Iron Crane School)", "Use Power", {
    "What it is for": "a ferry",
    "The difficulty": "9",
  });
  await endTurn(gm, "End the adventure", phones, "Adventure 4");
  expect(await Promise.all(phones.map(newsOf))).toEqual([
    expect.stringMatching(/Attack on Master Gao.*rolled/),
    expect.stringContaining("a ferry"),
  ]);
  await expectSound(phones[0].frame);
}, 200_000);

it("a faction of Opposed d10 orders itself and its asset, and buys another", async () => {
  const gm = await emptyTable("Set up another game", "Opposed d10");
  const phones = await handOutLinks(gm, ["The Free Captains", "The Meridian Combine"]);
  const [{ frame, received }] = phones;
  expect(await newsOf(phones[0])).toContain("Nothing has happened yet.");
  await order(frame, "The Free Captains", "Spy", { Target: "The Meridian Combine" });
  await order(frame, "Boarding crews", "Strike the Heart", { Target: "The Meridian Combine" });
  await endTurn(gm, "End the turn", phones, "Turn 2");
  expect(await newsOf(phones[0])).toMatch(/Spy on The Meridian Combine[\s\S]*Strike the Heart on/);
  await order(frame, "The Free Captains", "Buy", { "The asset": "Militia" });
  await endTurn(gm, "End the turn", phones, "Turn 3");
  await frame.getByRole("region", { name: "The Free Captains' Militia 1", exact: true }).waitFor();
  expect(received.join()).not.toMatch(/Synod|Whisperers|Company guards|shipyard/);
  await expectSound(frame);
}, 200_000);
