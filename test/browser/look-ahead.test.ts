import { expect, it } from "vitest";
import { HAND, minions, PLAYER } from "../support/campaign.ts";
import { addColumn, afterSetUp, deleteColumn, withRivals, withRivalWorld } from "../support/games.ts";
import { linkFor } from "../support/pages.ts";
import { openSidebar } from "../support/sidebar.ts";

async function lookAhead(campaign, title = "Look ahead") {
  const sidebar = await openSidebar(campaign);
  await sidebar.show("GM");
  await sidebar.unfold(title);
  return sidebar;
}

it("one click tells the example's next month, another plan shows the difference, and nothing is sent", async () => {
  const { page, line, button, unfold, text, expectSound } = await lookAhead(afterSetUp("Load the example campaign"));
  await expect.poll(text).toContain("500 futures played");
  const likely = page.getByRole("list", { name: "What is likely" });
  expect(await likely.innerText()).toMatch(
    /new gaol fills in week 3[\s\S]*Rat Kings may end[\s\S]*Raid on The Black Hand/,
  );
  const map = await page.getByRole("img", { name: /may come for/ }).boundingBox();
  expect(map.y + map.height).toBeLessThan(700);

  await page.getByLabel("Row", { exact: true }).selectOption("The Black Hand");
  await page.getByLabel("Number", { exact: true }).selectOption("Treasury");
  expect(await page.locator(".ahead .chart circle").allTextContents()).toEqual([
    "Week 1: 1,320",
    "Week 2: 1,390",
    "Now: 1,390",
  ]);
  expect(await text()).toMatch(/Now: 1,390\. After week 6: about 1,270 \(1,\d+ to 1,270\)/);

  await unfold("What if");
  await page.getByLabel("Who", { exact: true }).selectOption("The Copper Watch");
  await page.getByLabel("Plan").fill("Riad on The Rat Kings");
  await button("Try it, here only").click();
  await expect.poll(text).toMatch(/The Plan that you are trying .*did you mean "Raid"/);
  expect(await text()).not.toContain("on the same dice");
  await page.getByLabel("Does").selectOption("Raid");
  await page.getByLabel("Target").selectOption("The Rat Kings");
  await button("Try it, here only").click();
  await expect.poll(text).toContain("500 futures played, on the same dice");
  expect(await page.getByRole("table", { name: "Differences" }).innerText()).toMatch(
    /The Rat Kings: ended by week 6\s+1 of 10\s+9 of 10/,
  );

  await unfold("One possible month");
  await expect.poll(text).toMatch(/WEEK 6[\s\S]*Rumour: /);
  const month = await text();
  expect(month).toContain("The Drowned Choir. Sabotage on The Copper Watch");
  await button("Another").click();
  await expect.poll(async () => (await text()).includes("WEEK 6") && (await text()) !== month).toBe(true);
  await expectSound();
  expect(line.sent).toEqual(["open"]);
});

it("stops when the sheet changes, and looks again at the new one with the same What if", async () => {
  const campaign = withRivalWorld(12);
  const { page, button, show, unfold, text } = await lookAhead(campaign);
  await page.getByLabel("The next").selectOption("24 weeks");
  await unfold("What if");
  await page.getByLabel("Plan").fill("Fortify");
  await button("Try it, here only").click();
  await expect.poll(text).toMatch(/futures? so far…/);
  campaign.orgs.tab.deleteRows(4, 10);
  campaign.orgs.fill("Gang 1", { Enemies: "Gang 0" });
  campaign.orgs.roll("Gang 0", { Action: "Might" });
  campaign.orgs.type("Gang 0", "Name", "Owls");
  await page.evaluate("document.hidden = false");
  await page.clock.fastForward(60_000);
  await expect.poll(text).toContain("The sheet has changed, so those futures no longer hold.");
  expect(await text()).not.toContain("WHAT IS LIKELY");
  await button("Look again").click();
  await expect.poll(text).toContain("500 futures played, on the same dice");
  expect(await page.locator(".ahead").innerText()).toMatch(/Owls: Fortify\.[\s\S]*end of week 24/);
  expect(await page.locator(".ahead").innerText()).not.toContain("Gang 2");

  await show("History");
  await show("GM");
  await unfold("Look ahead");
  await expect.poll(text).toMatch(/Owls: Fortify\.[\s\S]*end of week 24/);
});

it("goes on through the polls of a sheet that has not changed", async () => {
  const { line, pass, text } = await lookAhead(withRivalWorld(2));
  await expect.poll(text).toContain("500 futures played");
  await pass(120);
  expect([line.sent.length > 5, await text()]).toEqual([true, expect.stringContaining("500 futures played")]);
});

it.each([
  ["nothing acts", () => minions(HAND), /Nothing will happen in the next 4 weeks, since no row has an order or a plan/],
  [
    "a plan is faulty",
    () => withRivals({ Name: "<b>Owls", Plan: "Fortfy" }),
    /KEPT FROM ACTING\s+<b>Owls: Organizations!\w+2 /,
  ],
  [
    "the turn cannot end",
    () => {
      const campaign = withRivals({ Name: "Owls", Plan: "Fortify" });
      campaign.settings.fill("Week", { Value: "soon" });
      return campaign;
    },
    /Settings!B\d+ holds "soon"/,
  ],
  [
    "the rules read a formula",
    () => {
      const campaign = withRivals({ Name: "Owls", Might: "=SUM(1, 2)", Plan: "Abduct Peasants" });
      addColumn(campaign.orgs, "Doodle", "=SUM(3, 4)");
      return campaign;
    },
    /Your formulas in Might keep today's values/,
  ],
])("says so plainly when %s", async (_, make, sentence) => {
  const { page, expectSound } = await lookAhead(make());
  await expect.poll(() => page.locator(".ahead").innerText()).toMatch(sentence);
  await expectSound();
});

it("puts the party first though only another game has links, and names a deleted column", async () => {
  const campaign = afterSetUp("Load the example campaign", "Set up Power rules");
  linkFor(campaign, String(campaign.members.records[0].Name));
  const { page, button, text } = await lookAhead(campaign, "Look ahead: Minions");
  await expect.poll(text).toContain("500 futures played");
  expect((await page.locator(".finding").allInnerTexts())[1]).toContain("Steal on Guilde des Éperviers");

  deleteColumn(campaign.orgs, "Treasury");
  await page.evaluate("document.hidden = false");
  await page.clock.fastForward(60_000);
  await button("Look again").click();
  await expect.poll(() => page.locator(".ahead").innerText()).toMatch(/Organizations has no Treasury column/);
});

it("is not offered to a player of a shared file", async () => {
  const { page, show, text } = await openSidebar(afterSetUp("Load the example campaign"), { user: PLAYER });
  expect(await page.getByRole("tab").allInnerTexts()).toEqual(["Act", "History"]);
  await show("History");
  expect(await text()).not.toContain("Look ahead");
});
