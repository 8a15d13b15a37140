import { describe, expect, it } from "vitest";
import { Campaign, PLAYER } from "../support/campaign.ts";
import { DONE } from "../support/result.ts";
import { GM, type RunOptions, TestSheet } from "../support/sheet.ts";

const BY_HAND = "use Data > Protect sheets and ranges on each of those tabs";

function sharedAfterSetUp() {
  const campaign = new Campaign(new TestSheet());
  campaign.sheet.click("Set up Minions rules");
  campaign.sheet.share(PLAYER);
  return campaign;
}

const failing = (call: RegExp): RunOptions => ({
  before: ({ name }) => {
    if (call.test(name)) throw new Error("Access denied");
  },
});

describe.each([
  ["the GM is in a group", { inGroup: [GM] }, {}],
  ["the GM is in a group, and writes fail at once", { inGroup: [GM], readings: { eagerWrites: true } }, {}],
  ["protections cannot be read", {}, failing(/^Protection\.|getProtections/)],
])("when the repair of rights throws because %s", (_, facts, options) => {
  it.each([0, 1, 2, 3])("everything works, and the GM is told once (starting at step %i)", (first) => {
    const campaign = sharedAfterSetUp();
    const { sheet, orgs } = campaign;
    sheet.book.setFacts(facts);
    const replies: string[] = [];
    const steps = [
      () => {
        sheet.open(options);
        expect(JSON.stringify(sheet.menu)).toContain("End the week");
      },
      () => expect(orgs.roll(2, { Action: "Guard Duty" }, options)).toMatch(DONE),
      () => {
        const { message, permissions } = campaign.ask({ type: "open" }, options);
        replies.push(message ?? "");
        expect(permissions).toMatchObject({ isGm: true, othersAreGm: true });
      },
      () => campaign.confirm("End the week", options),
    ];
    for (const step of [...steps.slice(first), ...steps]) step();

    const told = [
      ...replies,
      ...sheet.toasts.map(({ message }) => message),
      ...sheet.alerts.map(({ prompt }) => prompt),
    ];
    expect(told.filter((text) => text.includes(BY_HAND))).toHaveLength(1);
    expect([told.join().includes("interrupted"), campaign.settings.get("Week", "Value")]).toEqual([false, 3]);
  });

  it("Keep it for me says what to do by hand", () => {
    const campaign = sharedAfterSetUp();
    campaign.sheet.book.setFacts(facts);
    expect(campaign.ask({ type: "protect" }, options).refusal).toContain(BY_HAND);
  });
});

it("a repair that failed once is made when the file is next opened", () => {
  const campaign = sharedAfterSetUp();
  const playerIsGm = () => campaign.ask({ type: "open" }, { user: PLAYER }).permissions.isGm;
  campaign.sheet.open(failing(/removeEditors/));
  expect(playerIsGm()).toBe(true);
  campaign.sheet.open();
  expect(playerIsGm()).toBe(false);
});

it.each([/Properties/, /Spreadsheet.getEditors/])("set-up, the menu and a roll work when %s fails", (call) => {
  const campaign = new Campaign(new TestSheet());
  const options = failing(call);
  campaign.sheet.click("Set up Minions rules", options);
  campaign.sheet.open(options);
  expect(JSON.stringify(campaign.sheet.menu)).toContain("End the week");
  expect([campaign.orgs.roll(2, {}, options), campaign.sheet.alerts]).toEqual([expect.stringContaining("#1"), []]);
});
