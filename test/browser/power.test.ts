import { expect, it } from "vitest";
import { both, PLAYER } from "../support/campaign.ts";
import { openSidebar } from "../support/sidebar.ts";

function selecting(who: string, user?: string) {
  const campaign = both();
  campaign.members.tab.select(campaign.members.place(who, "Name"), user);
  return campaign;
}

it("gives a Power player odds or a reason for every action, and odds against each target", async () => {
  const campaign = selecting("Mei Lin", PLAYER);
  const { page, choose, button, expectSound } = await openSidebar(campaign, { user: PLAYER });
  const offers = () => page.locator(".offer").allInnerTexts();
  await expect
    .poll(offers)
    .toEqual(
      [
        /^Advance\s+57\.1%$/,
        /^Help\s+unavailable\s+.*serves nobody/,
        /^Take Control\s+unavailable\s+.*needs Final Power 18/,
        /^Nudge\s+[\d.]+%$/,
        /^Rift\s+more to fill in$/,
        /^Attack\s+up to 57\.1%$/,
        /^Use Power\s+set a difficulty$/,
      ].map((text) => expect.stringMatching(text)),
    );
  await choose("Attack");
  expect(await page.getByLabel("Target").locator("option").allInnerTexts()).toEqual([
    "Choose…",
    "Gao · 42.9%",
    "Wren · 57.1%",
    expect.stringMatching(/^Jade Lotus · \d/),
    "Iron Crane · 42.9%",
  ]);
  await page.getByLabel("Target").selectOption("Gao");
  await expectSound();
  await button("Roll Attack · 42.9%").click();
  await expect.poll(() => campaign.entries[0]?.target.name).toBe("Gao (Iron Crane)");
});

it("tells a Power player which actions a compulsory check rules out", async () => {
  const campaign = selecting("Mei Lin", PLAYER);
  campaign.members.type("Mei Lin", "Modifier", -5);
  const { text } = await openSidebar(campaign, { user: PLAYER });
  await expect.poll(text).toContain("Must roll this adventure: modifier -5");
  expect((await text()).match(/has a compulsory check \(modifier -5\)/g)).toHaveLength(1);
  expect(await text()).toMatch(/Nudge\s+unavailable\s+Rift\s+unavailable\s+Attack\s+unavailable/);
});

it("shows the GM a subordinate's rank to adjust, and does not wait for their Help", async () => {
  const campaign = selecting("Wren");
  campaign.members.fill("Wren", { Power: "", Action: "Help" });
  const { show, unfold, text } = await openSidebar(campaign);
  await show("GM");
  await unfold("Adjust");
  await expect.poll(text).toMatch(/Yet to act, with no order\s+Mei Lin and Gao\n[\s\S]*Value \(now 12\)/i);
});
