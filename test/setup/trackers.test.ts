import { describe, expect, it } from "vitest";
import { Campaign, HAND, minions, setUp } from "../support/campaign.ts";
import { DONE } from "../support/result.ts";
import { TestSheet } from "../support/sheet.ts";
import { adopt, adoption, MINIONS_NUMBERS, openFile, openText, openTracker, rowsAsRead } from "../support/tracker.ts";

const fresh = (options = {}) => new Campaign(new TestSheet(options));
const named = (...rows: (string | number)[][]) =>
  rows.map((cells) => Object.fromEntries(["Name", ...MINIONS_NUMBERS].map((column, n) => [column, cells[n]])));

const CLEAN = named(
  ["The Black Hand", 2, -1, 0, 3, 1, 0, 6, 1280],
  ["Guilde des Éperviers", 0, 4, -2, 0, 2, 1, 4, 90],
  ["Sons of Ash", -1, 0, 1, 0, 0, -3, 5, 0],
);

describe("a GM's tracker", () => {
  it.each(["clean", "same-title-rows", "same-parent-game", "same-semicolons", "same-as-typed"])(
    "%s.csv is the three organizations, in place",
    (name) => {
      const campaign = fresh();
      const tab = openFile(campaign, name);
      const area = tab.area();
      const theirs = () => campaign.sheet.book.entered(area);
      const before = structuredClone(theirs());
      expect(adopt(campaign).message).toContain("Tracker now holds your 3 organizations");
      expect([rowsAsRead(campaign), theirs(), campaign.sheet.alerts]).toEqual([CLEAN, before, []]);
      expect(campaign.sheet.tabNames).not.toContain("Organizations");

      const roster = campaign.table("Tracker", name === "same-title-rows" ? 4 : 1);
      const row = name === "same-title-rows" ? 5 : 2;
      expect(roster.rollAndRead(row, { Action: "Trap Building", Amount: 80, Die: 9 })).toMatch(
        /^Success: 9 \(d20\) \+ 3 \(.+\) = 12/,
      );
      expect(rowsAsRead(campaign)[0].Treasury).toBe(1200);
    },
  );

  it("gets a dropdown of actions, and Bonuses lists its names", () => {
    const campaign = setUp();
    const tab = openFile(campaign, "clean");
    adopt(campaign);
    const listed = (from, cell) => from.cell(cell).format?.validation?.area.sheet;
    expect([listed(tab, "J2"), listed(campaign.sheet.tab("Bonuses"), "A2")]).toEqual([
      campaign.sheet.tab("Actions").id,
      tab.id,
    ]);
  });

  it("sideways.csv is copied into rows once the GM confirms, with no question before the dialog", () => {
    const campaign = fresh();
    const tab = openFile(campaign, "sideways");
    campaign.sheet.click("Use this tab as organizations");
    expect([campaign.sheet.alerts, campaign.sheet.tabNames]).toEqual([[], ["Sheet1", "Tracker"]]);
    const before = tab.values();
    expect(adopt(campaign).message).toContain("Tracker (in play) now holds");
    expect([rowsAsRead(campaign), tab.values()]).toEqual([CLEAN, before]);
  });

  it.each([
    ["full-width brackets", "Name,Might（Str）,Gold\nWolves,2,1280\n"],
    ["mixed line ends", "Name,Might,Gold\r\nWolves,2,1280\n\r\n"],
    ["sideways, under a title", ",Our rivals\n,Wolves\nMight,2\nGold,1280\n"],
    ["sideways, labelled on the right", "Wolves,\n2,Might\n1280,Gold\n"],
  ])("is read with %s", (_, text) => {
    const campaign = fresh();
    openText(campaign, text);
    adopt(campaign, { game: "Minions" });
    expect(rowsAsRead(campaign)).toMatchObject([{ Name: "Wolves", Might: 2, Treasury: 1280 }]);
  });

  it("with German thousands is not misread in an English file", () => {
    const campaign = fresh();
    openText(campaign, "Name;Gold\nWolves;1.280\n");
    adopt(campaign, { game: "Minions" });
    const result = campaign.table("Tracker").roll(2, { Action: "Trap Building", Amount: 1 });
    expect(result).toContain('Tracker!B2 holds "1.280", which could be thousands or a fraction');
  });

  it("raw-abilities.csv is copied as modifiers", () => {
    const campaign = fresh();
    openFile(campaign, "raw-abilities");
    adopt(campaign);
    expect(rowsAsRead(campaign)).toEqual(
      named(["The Black Hand", 2, -1, 0, 3, 1, 0, 6, 1280], ["Sons of Ash", -1, 0, -1, 0, 0, -1, 5, 0]),
    );
  });

  it("has headings, totals and empty rows that nothing is ever written to", () => {
    const campaign = fresh();
    const tab = openTracker(campaign, [
      ["Guild", "Might", "Gold"],
      ["Northern cells"],
      ["Wolves", 1, 10],
      [],
      ["Bears", -5, 20],
      ["All of them", "=SUM(B3:B5)-1", "=SUM(C3:C5)"],
      ["Total", -5, 30],
    ]);
    tab.edit("B6", "=SUM(B5:B5)");
    const untouched = () =>
      [2, 4, 6, 7].map((row) => tab.values([row, 1, 1, tab.info.columns])[0].filter((cell) => cell !== ""));
    const before = untouched();
    adopt(campaign, { game: "Minions" });
    campaign.settings.fill("Event every", { Value: 1 });
    campaign.sheet.tab("Events").paste("A2", [[1, 20, "Quiet", "", "", '"Nothing"', "", "", ""]]);
    campaign.sheet.tab("Events").deleteRows(3, 5);
    campaign.confirm("End the week");
    expect(campaign.entries.flatMap((entry) => entry.who.map(({ name }) => name))).toEqual(["Wolves", "Bears"]);
    expect(untouched()).toEqual(before);
  });

  it("keeps its own Status and Action columns, even after ours is deleted", () => {
    const campaign = fresh();
    const tab = openTracker(campaign, [
      ["Faction", "Status", "Action", "Secrecy"],
      ["Wolves", "at war", "raiding", -5],
    ]);
    adopt(campaign, { game: "Minions" });
    const roster = campaign.table("Tracker");
    roster.roll(2, { "Action (Guildsheet)": "Guard Duty" });
    expect(roster.records[0]).toMatchObject({
      "Status (Guildsheet)": "Exposed",
      Result: expect.stringMatching(DONE),
    });
    tab.deleteColumns(roster.column("Status (Guildsheet)"));
    roster.type(2, "Secrecy", 0);
    expect(tab.values("B2:C2")).toEqual([["at war", "raiding"]]);
  });

  it("follows the GM's corrections, also when columns move afterwards", () => {
    const campaign = fresh();
    const tab = openTracker(campaign, [
      ["Who", "Muscle", "Str", "Gold"],
      ["Wolves", 4, 1, 99],
    ]);
    adopt(campaign, { game: "Minions", matches: { Name: 0, Might: 1 } });
    tab.moveColumn(2, 4);
    tab.insertColumns(1);
    expect(rowsAsRead(campaign)).toMatchObject([{ Name: "Wolves", Might: 4, Treasury: 0 }]);
  });

  it("takes in the organizations that the file had, with their history and the GM's columns", () => {
    const campaign = minions({ ...HAND, Peasants: 7 }, { Name: "Old Guard", Might: 5 });
    campaign.orgs.tab.paste("AC1", [["Heat"], [2], [3]]);
    for (const row of [2, 3]) campaign.orgs.roll(row, { Action: "Frame Someone", Die: 2 });
    openFile(campaign, "clean");
    expect(adopt(campaign).message).toContain(
      "That includes 1 from the earlier tab, which is kept as Organizations (old)",
    );
    const roster = campaign.table("Tracker");
    expect(roster.records).toMatchObject([
      { Might: 2, Treasury: 1280, Peasants: 7, Heat: 2 },
      {},
      {},
      { Name: "Old Guard", Might: 5, Heat: 3 },
    ]);
    for (const name of [HAND.Name, "Old Guard"]) expect(roster.sacrifice(name)).toContain("A minion pays");
    expect(campaign.table("Organizations (old)").records).toHaveLength(2);
  });

  it("keeps a listed organization's numbers and secrecy, and the formulas that can move", () => {
    const campaign = minions(
      { Name: "Bare", Treasury: 130 },
      { Name: "Hidden", Treasury: 5, Visibility: "Secret" },
      { Name: "Moved", Treasury: "=SUM(Notes!A1:A3)+5", Level: "=I2+2" },
    );
    openTracker(campaign, [["Guild", "Might", "Gold", "Visibility"], ["Bare"], ["Hidden", 2]]);
    expect(adopt(campaign).message).toContain("came over as their values: P4");
    const roster = campaign.table("Tracker");
    expect(roster.records).toMatchObject([{ Gold: 130 }, { Gold: 5, Visibility: "Secret" }, { Level: 2 }]);
    expect([roster.tab.formula("C4"), rowsAsRead(campaign).length]).toEqual(["=SUM(Notes!A1:A3)+5", 3]);
  });

  it("is not taken for one of ours because it has a Roll, a Result and an ID", () => {
    const campaign = fresh();
    const rows = [
      ["ID", "Faction", "Status", "Roll", "Result"],
      [7, "Wolves", "Allied", 1, "won"],
    ];
    const tab = openTracker(campaign, rows);
    adopt(campaign, { game: "Minions" });
    const roster = campaign.table("Tracker");
    roster.type(2, "Might", 2);
    roster.fill(2, { Action: "Guard Duty" });
    roster.type(2, "Roll (Guildsheet)", true);
    expect(roster.get(2, "Result (Guildsheet)")).toMatch(DONE);
    expect(tab.values("A1:E2")).toEqual(rows);
  });

  it("does not take in the untouched sample row, and can be confirmed twice", () => {
    const campaign = fresh();
    campaign.sheet.click("Set up Minions rules");
    const tab = openTracker(campaign, [
      ["Guild", "Might", "Status"],
      ["Wolves", 1, "at war"],
    ]);
    adopt(campaign);
    const before = tab.values();
    adopt(campaign);
    expect([rowsAsRead(campaign).map(({ Name }) => Name), tab.values()]).toEqual([["Wolves"], before]);
  });

  it("may be a tab of Power members, whose organizations get rows", () => {
    const campaign = setUp();
    openTracker(campaign, [
      ["Character", "Faction", "Class", "Power", "Role", "Skill rating", "Attribute rating"],
      ["Bo", "Kites", "Rogue", 9, "leader", 10, 5],
    ]);
    adopt(campaign);
    const roster = campaign.table("Tracker");
    roster.roll(2, { Action: "Advance", Die: 0 });
    expect(roster.records).toMatchObject([{ Class: "Rogue", Power: 10, "Class (Guildsheet)": "Middle class" }]);
    expect(campaign.powerOrgs.records).toMatchObject([{ Name: "Kites", "Final Power": 10 }]);
  });

  it("is refused if its headers changed while the dialog was open, or if it is one of our other tabs", () => {
    const campaign = setUp();
    const tab = openFile(campaign, "clean");
    const command = adoption(campaign);
    tab.moveColumn(2, 3);
    expect(campaign.ask(command).refusal).toContain("headers of Tracker have changed");
    campaign.log.tab.select("A1");
    campaign.sheet.click("Use this tab as organizations");
    expect(campaign.alert).toContain("This is Guildsheet's Log tab");
  });
});
