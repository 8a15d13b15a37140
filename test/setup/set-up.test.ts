import { describe, expect, it } from "vitest";
import { Campaign, HAND, minions, setUp } from "../support/campaign.ts";
import { faultsOf } from "../support/games.ts";
import { expectLogAndCellsToAgree, valuesOf } from "../support/ledger.ts";
import { DONE } from "../support/result.ts";
import { TestSheet } from "../support/sheet.ts";

const fresh = (options = {}) => new Campaign(new TestSheet(options));

describe("set-up", () => {
  it("asks nothing, and gives tabs whose sample rows roll at one tick", () => {
    const campaign = fresh();
    campaign.sheet.click("Set up Minions rules");
    campaign.sheet.click("Set up Power rules");
    expect(campaign.sheet.tabNames).toEqual([
      "Start",
      "Organizations",
      "Actions",
      "Bonuses",
      "Events",
      "Power Organizations",
      "Members",
      "Log",
      "Settings",
      "Sheet1",
    ]);
    campaign.orgs.roll(2);
    campaign.members.roll(2);
    expect([campaign.entries.map(({ action }) => action), campaign.sheet.alerts]).toEqual([
      ["Criminal Enterprise (violent)", "Advance"],
      [],
    ]);
  });

  it("finishes each tab: frozen edges, a note on each header, checkboxes, and dropdowns that never reject", () => {
    const campaign = setUp(["Minions", "Power"]);
    for (const name of [
      "Organizations",
      "Actions",
      "Bonuses",
      "Events",
      "Power Organizations",
      "Members",
      "Log",
      "Settings",
    ]) {
      const { tab, headers } = campaign.table(name);
      expect(tab.info, name).toMatchObject({ frozenRows: 1, frozenColumns: 1 });
      expect(
        headers.filter((header, n) => header && !tab.note([1, n + 1])),
        name,
      ).toEqual([]);
    }
    const validations = ["B5", "C5", "F5", "H5"].map((cell) => campaign.orgs.tab.cell(cell).format?.validation);
    expect(validations).toEqual(Array(4).fill(expect.objectContaining({ allowInvalid: true })));
  });

  it("changes nothing when run again over a house rule, an edited action and ten entries", () => {
    const campaign = minions(HAND);
    campaign.table("Actions").add({ Action: "Bribe", Success: "Treasury -10" });
    campaign.table("Actions").fill("Lay Low", { Success: "Secrecy +2" });
    for (let n = 0; n < 10; n++) campaign.orgs.roll(2, { Action: "Bribe" });
    expect([campaign.entries.length, campaign.orgs.get(2, "Treasury")]).toEqual([10, 900]);
    const before = campaign.sheet.toJson();
    campaign.sheet.click("Set up Minions rules");
    expect(campaign.sheet.toJson()).toBe(before);
  });

  it("puts back a deleted column and a deleted Settings tab, at the week that the Log has reached", () => {
    const campaign = minions(HAND);
    for (let n = 0; n < 2; n++) campaign.confirm("End the week");
    campaign.orgs.tab.deleteColumns(campaign.orgs.column("Roll"));
    campaign.settings.tab.delete();
    campaign.sheet.click("Set up Minions rules");
    campaign.orgs.roll(2, { Action: "Guard Duty" });
    expect(campaign.entries.at(-1)).toMatchObject({ number: 3, turn: "Week 3" });
  });

  it("leaves a GM's own tabs of the same names alone", () => {
    const campaign = fresh();
    for (const name of ["Log", "Start", "Organizations"])
      campaign.sheet.addTab(name).paste("A1", [
        ["Name", "Session"],
        ["Dragon", 4],
      ]);
    campaign.sheet.click("Set up Minions rules");
    expect(campaign.table("Organizations (Guildsheet)").roll(2)).toContain("#1");
    for (const name of ["Log", "Start", "Organizations"])
      expect(campaign.sheet.tab(name).values()).toEqual([
        ["Name", "Session"],
        ["Dragon", 4],
      ]);
  });

  it("can be finished after being killed at any round trip", () => {
    const whole = fresh();
    const trips = whole.sheet.click("Set up Minions rules").calls.filter((call) => call.roundTrip);
    expect(trips.length).toBeGreaterThan(10);
    for (const { index } of trips) {
      const campaign = fresh();
      campaign.sheet.click("Set up Minions rules", { before: (call, kill) => call.index === index && kill() });
      campaign.sheet.click("Set up Minions rules");
      expect(valuesOf(campaign), `call ${index}`).toEqual(valuesOf(whole));
      expect(campaign.orgs.roll(2)).toContain("#1");
    }
  });

  it.each(
    ["en_US", "de_DE"].flatMap((locale) => [
      { locale, item: "Load the example campaign", uses: ["ODDS", "OPTIONS", "LAST", "HISTORY", "ROLL", "OVERVIEW"] },
      { locale, item: "Load the Power example", uses: ["CLOUT", "CLASS", "ADVANCE_ODDS"] },
    ]),
  )("$item gives no faulty formula in $locale", ({ locale, item, uses }) => {
    const campaign = fresh({ locale });
    campaign.sheet.click(item);
    const formulas = campaign.sheet.tab("Dashboard").formulas().flat().join();
    for (const name of uses) expect(formulas).toContain(`ORG_${name}(`);
    expect(
      campaign.sheet
        .tab("Dashboard")
        .values()
        .flat()
        .filter((cell) => /^#|argument/.test(String(cell))),
    ).toEqual([]);
    expectLogAndCellsToAgree(campaign);
    campaign.sheet.run("loadExampleCampaign_");
    expect(campaign.alert).toContain("has a campaign already");
  });
});

describe("Check installation", () => {
  it("reports in plain words, lists the checks that take a person, and leaves nothing behind", () => {
    const campaign = minions(HAND);
    const [tabs, names] = [campaign.sheet.tabNames, campaign.sheet.book.facts().names];
    campaign.sheet.click("Check installation");
    expect(campaign.alert?.match(/^(OK|PROBLEM)/gm)).toEqual(Array(10).fill("OK"));
    expect(campaign.alert).toMatch(/their own account[\s\S]*phone/);
    expect([campaign.sheet.tabNames, campaign.sheet.book.facts().names]).toEqual([tabs, names]);
  });

  it("reports a check that fails or is slow, and goes on to the rest", () => {
    const campaign = minions(HAND);
    campaign.sheet.click("Check installation", {
      before(call) {
        if (call.name === "Lock.tryLock") throw new Error("No lock today");
        if (call.roundTrip) campaign.sheet.now += 2_000;
      },
    });
    expect(campaign.alert?.match(/^PROBLEM.*/gm)).toEqual([
      expect.stringContaining("No lock today"),
      expect.stringContaining("That is slow"),
    ]);
  });

  it("removes the scratch tab of a check that was killed", () => {
    const campaign = minions(HAND);
    const tabs = campaign.sheet.tabNames;
    campaign.sheet.click("Check installation", { before: (call, kill) => call.name === "Lock.tryLock" && kill() });
    expect(campaign.sheet.tabNames).toHaveLength(tabs.length + 1);
    campaign.sheet.click("Check installation");
    expect(campaign.sheet.tabNames).toEqual(tabs);
  });
});

it.each(["editTheGame_", "addRivalsAndClocks_", "setUpPower_"])(
  "%s keeps every tab of a file whose sheet IDs have changed",
  (item) => {
    const campaign = minions(HAND);
    const { book } = campaign.sheet;
    book.setFacts({
      names: book.facts().names.map((each) => ({ ...each, name: each.name.replace(/_(\d+)$/, "_9$1") })),
    });
    campaign.sheet.run(item);
    expect([campaign.alert, faultsOf(campaign)]).toEqual([undefined, []]);
    expect(campaign.orgs.roll(2, { Action: "Lay Low" })).toMatch(DONE);
  },
);
