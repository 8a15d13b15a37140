import { describe, expect, it } from "vitest";
import { GRANT_BOTH } from "../../src/commands/scopes.ts";
import { Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import { afterSetUp, auditOf, problemsOf } from "../support/games.ts";
import { DONE, rolled } from "../support/result.ts";
import { GM, TestSheet } from "../support/sheet.ts";
import { adopt, openTracker } from "../support/tracker.ts";

const FORMULA = `=ORG_ACTION("${HAND.Name}", "Guard Duty")`;
const isGm = (campaign: Campaign, user: string) => campaign.ask({ type: "open" }, { user }).permissions.isGm;

describe("the wait for ORG_ACTION's value", () => {
  it("outlasts a passing error", () => {
    const campaign = minions(HAND);
    campaign.sheet.tab("Notes").failing("A1", 3);
    campaign.sheet.tab("Notes").edit("A1", FORMULA);
    expect(campaign.entries).toHaveLength(1);
  });

  it("says so when it gives up", () => {
    const campaign = minions(HAND);
    campaign.sheet.tab("Notes").loading("A1", 50);
    campaign.sheet.tab("Notes").edit("A1", FORMULA);
    expect([campaign.toast, campaign.entries]).toEqual([
      expect.stringContaining("select it and use Roll selected"),
      [],
    ]);
  });
});

it.each([
  ["Open sidebar", "spreadsheets.currentonly"],
  ["End the week", "script.container.ui"],
])("%s with one scope of two says how to grant the other", (item, granted) => {
  const campaign = minions(HAND);
  campaign.sheet.click(item, { granted: [granted], mayFail: true });
  expect([campaign.alert, campaign.toast]).toContain(GRANT_BOTH);
});

describe.each([false, true])("a backup of a tab (same names: %s)", (sameNames) => {
  it.each(["Organizations", "Log", "Settings", "Actions"])("of %s never becomes the live one", (name) => {
    const campaign = minions({ ...HAND, Secrecy: -1 });
    const backup = campaign.sheet.tab(name).duplicate("Backup", { sameNames });
    const before = backup.values();
    expect(campaign.orgs.roll(2, { Action: "Lay Low" })).toMatch(DONE);
    campaign.confirm("End the week");
    expect([campaign.orgs.get(2, "Secrecy"), campaign.entries.length, campaign.settings.get("Week", "Value")]).toEqual([
      0, 2, 2,
    ]);
    campaign.sheet.tab(name).delete();
    expect(problemsOf(campaign).join()).toContain(`no ${name} tab`);
    campaign.sheet.click("Set up Minions rules");
    expect(backup.values()).toEqual(before);
  });
});

it("rows that a filter hides when their tab is adopted get their checkboxes too", () => {
  const campaign = afterSetUp();
  const tab = openTracker(campaign, [
    ["Guild", "Might"],
    ["Wolves", 1],
    ["Bears", 2],
  ]);
  tab.filter([3]);
  expect(adopt(campaign, { game: "Minions" }).message).toContain("filter");
  expect(tab.cell(campaign.table("Tracker").place(3, "Roll")).format?.validation?.kind).toBe("checkbox");
});

it("cells that are formatted as plain text get text with no apostrophe, and numbers that still count", () => {
  const campaign = minions(HAND);
  const { orgs, log, sheet } = campaign;
  for (const { tab } of [orgs, log, { tab: sheet.tab("Notes") }]) tab.plainText([1, 1, 12, tab.info.columns]);
  for (const _ of [1, 2])
    expect(orgs.roll(2, { Action: "Trap Building", Amount: 100, Die: 15 })).toMatch(rolled("Success"));
  expect([Number(orgs.get(2, "Treasury")), orgs.get(2, "Acted"), auditOf(campaign)]).toEqual([800, "2 in week 1", []]);
  campaign.ask({ type: "undo", entry: 2 });
  expect(orgs.records[0]).toMatchObject({ Action: "Trap Building" });
});

describe("a file that is shared after set-up", () => {
  function shared() {
    const campaign = new Campaign(new TestSheet());
    campaign.sheet.click("Set up Minions rules");
    campaign.sheet.share(PLAYER, "second");
    return campaign;
  }

  it.each([
    ["opens it", ({ sheet }) => sheet.open()],
    ["ticks a box", ({ orgs }) => orgs.roll(2)],
    ["opens the sidebar", (campaign) => campaign.ask({ type: "open" })],
    ["checks the installation", ({ sheet }) => sheet.click("Check installation")],
  ])("is repaired when whoever set up %s, and not by a player", (_, use) => {
    const campaign = shared();
    campaign.sheet.open({ user: PLAYER });
    expect([PLAYER, "second"].map((user) => isGm(campaign, user))).toEqual([true, true]);
    use(campaign);
    // The player is asked first, since asking as the GM opens the sidebar, which repairs it too.
    expect([PLAYER, GM].map((user) => isGm(campaign, user))).toEqual([false, true]);
    expect(() => campaign.table("Actions").type(2, "Success", "Might +9", { user: PLAYER })).toThrow(/protected/);
  });

  it.each([true, false])("keeps a second GM who was added on purpose (after the repair: %s)", (isRepaired) => {
    const campaign = shared();
    if (isRepaired) campaign.sheet.open();
    const { book } = campaign.sheet;
    book.setFacts({
      protections: book
        .facts()
        .protections.map((each) => (each.warningOnly ? each : { ...each, editors: [GM, "second"] })),
    });
    campaign.sheet.open();
    expect(campaign.orgs.roll(2)).toContain("#1");
    expect([PLAYER, "second"].map((user) => isGm(campaign, user))).toEqual([false, true]);
  });
});

it("Check installation ends with a report that has the version and timings, and none of the campaign's text", () => {
  const campaign = minions({ ...HAND, Might: "a secret" });
  campaign.sheet.click("Check installation");
  const report = campaign.alert?.split("\n").at(-1);
  expect(report).toMatch(/^Guildsheet \d+\.\d+\.\d+; format \d+; en_US; Minions; .*roll ok \d+ ms; .*campaign FAILED/);
  expect([campaign.alert?.includes("a secret"), /secret|Hand/.test(String(report))]).toEqual([true, false]);
});
