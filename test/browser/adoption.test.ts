import { expect, it } from "vitest";
import { Campaign } from "../support/campaign.ts";
import { TestSheet } from "../support/sheet.ts";
import { openSidebar } from "../support/sidebar.ts";
import { openFile } from "../support/tracker.ts";

async function openDialog(file: string) {
  const campaign = new Campaign(new TestSheet());
  openFile(campaign, file);
  campaign.sheet.click("Use this tab as organizations");
  const dialog = await openSidebar(campaign, { html: campaign.sheet.dialogs[0].html, width: 680 });
  const firstRow = () => dialog.page.locator(".preview tbody tr:first-child td").allInnerTexts();
  return { ...dialog, campaign, firstRow };
}

it("the preview follows each choice with no call, and what it shows is played", async () => {
  const { campaign, page, line, button, text, firstRow, expectSound } = await openDialog("sideways-own");
  expect(await firstRow()).toEqual(["Wolves", "4", "3", "2"]);
  await expectSound();
  await page.getByLabel("Turn the table").uncheck();
  await expect.poll(firstRow).toEqual(["Force", "4", "2", "5"]);
  await page.getByLabel("Turn the table").check();
  await page.getByLabel("The game").selectOption("2d6 ratings");
  await expect.poll(text).toContain("A plain roll of Force for Wolves succeeds");
  await page.getByLabel("The names are in").selectOption("");
  await expect.poll(() => button("Use this tab").isDisabled()).toBe(true);
  await page.getByLabel("The names are in").selectOption("Row 1: Faction");
  await page.getByLabel("Influence").uncheck();
  expect(line.sent).toEqual([]);

  await button("Use this tab").click();
  await expect.poll(text).toContain("now holds your 3 organizations");
  expect(campaign.table("Scores").records.map(({ Score }) => Score)).toEqual(["Force", "Cunning"]);
  expect(campaign.table("Tracker (in play)").rollAndRead(2, { Action: "Force", Die: 5 })).toMatch(
    /^Partial: 5 \(2d6\) \+ 4/,
  );
});

it("the preview shows a conversion beside what the GM typed", async () => {
  const { page, firstRow, expectSound } = await openDialog("roman-and-pips");
  expect(await firstRow()).toEqual(["Eels", "IV → 4", "Strong", "●●○ → 2"]);
  await expectSound();
  await page.getByLabel("Play numerals").uncheck();
  await expect.poll(firstRow).toEqual(["Eels", "IV", "Strong", "●●○"]);
});

it("a second table's rows are included with one box", async () => {
  const { page, text, expectSound } = await openDialog("second-tables");
  expect(await text()).toContain("finds 2 organizations");
  await expectSound();
  await page.getByLabel("Old Tom and Sara (in a second table)").uncheck();
  await expect.poll(text).toContain("finds 4 organizations");
  expect(await text()).toContain("Level counts as Might and Age counts as Wealth");
});
