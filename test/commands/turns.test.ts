import { describe, expect, it } from "vitest";
import { ASH, both, HAND, minions, PLAYER } from "../support/campaign.ts";
import { expectLogAndCellsToAgree, valuesOf } from "../support/ledger.ts";
import { DONE, rolled } from "../support/result.ts";

describe("End the week", () => {
  it("shows what will roll, rolls it, reports the row that cannot act and advances", () => {
    const campaign = minions(
      { Name: "At the top", Might: 10, Action: "Torture Captives", Die: 20 },
      { Name: "Faulty", Recon: "high", Action: "Lay Low" },
      { ...ASH, Action: "Lay Low" },
    );
    campaign.confirm("End the week");
    expect(campaign.alert).toMatch(
      /At the top: Torture Captives[\s\S]*Sons of Ash: Lay Low[\s\S]*cannot roll:\n• Faulty: Organizations!M3/,
    );
    expect(campaign.orgs.records).toMatchObject([
      { Might: 10, Action: "" },
      { Action: "Lay Low", Result: expect.stringMatching(/^Not rolled: Organizations!M3/) },
      { Secrecy: -1 },
    ]);
    expect([campaign.settings.get("Week", "Value"), campaign.toast]).toEqual([
      2,
      expect.stringContaining("2 rolls made, 1 refused"),
    ]);
  });

  it("does nothing if the GM says no", () => {
    const campaign = minions({ ...ASH, Action: "Lay Low" });
    campaign.sheet.click("End the week");
    expect(campaign.alert).toContain("Sons of Ash: Lay Low");
    expect([campaign.entries, campaign.settings.get("Week", "Value")]).toEqual([[], 1]);
  });

  it("rolls a repeating order each week, unless it has acted in that week", () => {
    const campaign = minions({ ...HAND, Action: "Guard Duty", Repeat: true });
    expect(campaign.orgs.roll(2)).toMatch(DONE);
    for (let week = 1; week <= 3; week++) campaign.confirm("End the week");
    expect(campaign.entries.filter(({ kind }) => kind === "roll").map(({ turn }) => turn)).toEqual([
      "Week 1",
      "Week 2",
      "Week 3",
    ]);
  });

  it("rolls a ticked order once", () => {
    const campaign = minions({ ...HAND, Action: "Guard Duty", Repeat: true, Roll: true });
    campaign.confirm("End the week");
    campaign.ask({ type: "wake" });
    expect(campaign.entries.map(({ kind }) => kind)).toEqual(["roll", "turn"]);
  });

  it("ends one week, however often it is asked to end that week", () => {
    const campaign = minions(HAND);
    campaign.sheet.answers.push(() => {
      campaign.ask({ type: "endTurn", ruleset: "Minions", turn: 1 });
      return "YES";
    });
    campaign.sheet.click("End the week");
    expect([campaign.settings.get("Week", "Value"), campaign.alert]).toEqual([
      2,
      expect.stringContaining("Week 1 is not the current turn"),
    ]);
  });

  it("rolls events after the orders, and Result shows both", () => {
    const campaign = minions({ ...HAND, Action: "Guard Duty" }, { Name: "Gone", Reserves: -5 });
    campaign.settings.fill("Event every", { Value: 1 });
    campaign.confirm("End the week");
    expect(campaign.entries.map(({ kind }) => kind)).toEqual(["roll", "event", "turn"]);
    expect(campaign.orgs.get(2, "Result")).toMatch(/#1\n» .*#2$/);
  });

  it("rolls nothing while the Events tab has a gap", () => {
    const campaign = minions({ ...HAND, Action: "Guard Duty" });
    campaign.settings.fill("Event every", { Value: 1 });
    campaign.sheet.tab("Events").deleteRows(2, 2);
    campaign.confirm("End the week");
    expect([campaign.entries, campaign.alert]).toEqual([[], expect.stringMatching(/^Events!A2 .*1 to 4/)]);
  });

  it("keeps to Actions per week, which an undo gives back", () => {
    const campaign = minions(HAND);
    campaign.settings.fill("Actions per week", { Value: 1 });
    campaign.orgs.roll(2, { Action: "Guard Duty" });
    expect(campaign.orgs.roll(2, { Action: "Lay Low" })).toMatch(/^Not rolled: .*limit/);
    campaign.confirm("Undo last roll");
    expect(campaign.orgs.roll(2)).toMatch(DONE);
    campaign.confirm("End the week");
    expect(campaign.orgs.roll(2, { Action: "Lay Low" })).toMatch(DONE);
  });
});

describe("End the adventure", () => {
  it("says who must roll and why, rolls with help, clears the situations and advances", () => {
    const campaign = both();
    const { members, powerOrgs } = campaign;
    powerOrgs.fill("Jade Lotus", { "Suffered setback": true, "Gained boon": true });
    members.fill("Mei Lin", { Die: -1 });
    members.fill("Gao", { Action: "Advance", Die: -1 });
    members.fill("Wren", { Action: "Help", Die: 3 });
    campaign.confirm("End the adventure");
    expect(campaign.alert).toMatch(
      /Mei Lin.*Advance \(compulsory: Suffered setback -5\)\n.*Gao.*\(chosen\), helped by Wren/,
    );
    expect(members.records).toMatchObject([{ Power: 9, Class: "Poor" }, { Power: 14 }, { Action: "", Die: "" }]);
    expect(powerOrgs.records).toMatchObject([
      { "Suffered setback": false, "Gained boon": false },
      { "Final Power": 14 },
    ]);
    expect([campaign.settings.get("Adventure", "Value"), campaign.settings.get("Week", "Value")]).toEqual([2, 1]);
    expectLogAndCellsToAgree(campaign);
  });

  it("leaves a ticked Help waiting in its row for the master's roll", () => {
    const { members } = both();
    expect(members.roll("Wren", { Action: "Help", Die: 5 })).toMatch(/^Help\. Wren will roll/);
    expect(members.records[2]).toMatchObject({ Action: "Help", Die: 5, Roll: false });
    expect(members.rollAndRead("Gao", { Action: "Advance", Die: 0 })).toMatch(
      "Success: 0 (dice) + 12 (skill) + 4 (help from Wren) = 16",
    );
  });
});

describe("Result in the Power rules", () => {
  it("puts a member's own changes first, and says nothing twice", () => {
    const { members } = both();
    members.fill("Wren", { Action: "Help", Die: 0 });
    expect(members.roll("Gao", { Action: "Advance", Die: 1 })).toMatch(
      /against 13\. Their word carries more weight\. Power \+1\. #1$/,
    );
    expect(members.get("Wren", "Result")).toMatch("Help for Gao (Iron Crane): Success, 13 against 13. #1");
    expect(members.roll("Mei Lin", { Action: "Rift", Detail: "White Lotus", Amount: 2 })).toBe(
      "Rift. Mei Lin leaves Jade Lotus and leads White Lotus. Power -2, Jade Lotus' Penalty +10. #2",
    );
  });
});

describe("rights", () => {
  it.each([
    "End the week",
    "End the adventure",
    "Undo last roll",
    "Update players' view",
    "Set up Power rules",
    "Use this tab as organizations",
    "Check installation",
  ])("%s is the GM's", (item) => {
    const campaign = both();
    expect(campaign.orgs.roll(2, { Action: "Guard Duty" })).toMatch(DONE);
    const before = campaign.sheet.toJson();
    campaign.confirm(item, { user: PLAYER });
    expect([campaign.alert, campaign.sheet.toJson()]).toEqual([expect.stringMatching(/^Only the GM/), before]);
  });

  it("are checked on the server for each of the GM's sidebar commands", () => {
    const campaign = both();
    expect(campaign.orgs.roll(2, { Action: "Guard Duty" })).toMatch(DONE);
    const before = campaign.sheet.toJson();
    const row = campaign.ref("Organizations", HAND.Name);
    for (const command of [
      { type: "undo", entry: 1 },
      { type: "endTurn", ruleset: "Minions", turn: 1 },
      { type: "adjust", row, column: "Might", by: 1, reason: "why not" },
      { type: "create", rows: [{ table: "Organizations", values: { Name: "Mine" } }] },
      { type: "playersView" },
      { type: "protect" },
      { type: "setUp", ruleset: "Minions" },
      {
        type: "adopt",
        sheet: 0,
        table: "Organizations",
        game: "Minions",
        isTurned: false,
        headerRow: 0,
        header: [],
        matches: { Name: 0 },
        scores: [],
        conversions: [],
        skip: [],
      },
    ]) {
      expect(campaign.ask(command, { user: PLAYER }).refusal, command.type).toMatch(/^Only the GM/);
    }
    expect(campaign.ask({ type: "nonsense" }).refusal).toContain("not one that Guildsheet knows");
    expect(campaign.sheet.toJson()).toBe(before);
  });

  describe("with the score columns protected", () => {
    function guarded() {
      const campaign = minions(HAND, ASH);
      campaign.orgs.tab.protect("I2:N200");
      return campaign;
    }

    it("a player's tick waits for the GM, whatever the dice would do, and blocks no other", () => {
      const campaign = guarded();
      expect(campaign.orgs.roll(2, { Action: "Assassination", Die: 2 }, { user: PLAYER })).toMatch(
        /^Waiting for the GM: Organizations!I2/,
      );
      expect(campaign.orgs.roll(3, { Action: "Guard Duty" }, { user: PLAYER })).toMatch(DONE);
      expect([campaign.orgs.get(2, "Roll"), campaign.entries.length]).toEqual([true, 1]);
      campaign.orgs.roll(3, { Action: "Guard Duty" });
      expect(campaign.orgs.records[0]).toMatchObject({ Roll: false, Result: expect.stringMatching(rolled("Failure")) });
    });

    it("a player's sidebar roll waits in its row", () => {
      const campaign = guarded();
      const roll = { type: "roll", row: campaign.ref("Organizations", ASH.Name), order: { Action: "Lay Low" } };
      expect(campaign.ask(roll, { user: PLAYER }).refusal).toMatch(/^Waiting for the GM/);
      campaign.ask(roll, { user: PLAYER });
      campaign.ask({ type: "wake" });
      expect([campaign.orgs.get(3, "Secrecy"), campaign.entries.length]).toEqual([-1, 1]);
    });

    it("a player's formula stays ready for the GM's Roll selected", () => {
      const campaign = guarded();
      const notes = campaign.sheet.tab("Notes");
      notes.edit("A1", '=ORG_ACTION("Sons of Ash", "Lay Low")', { user: PLAYER });
      expect([notes.note("A1"), campaign.entries]).toEqual([expect.stringContaining("Waiting for the GM"), []]);
      notes.select("A1");
      campaign.sheet.click("Roll selected");
      expect(notes.value("A1")).toBe("Lay Low. Secrecy +1. #1");
    });
  });

  it("with the Log protected, a player's tick waits and nothing changes", () => {
    const campaign = minions({ ...ASH, Action: "Lay Low" });
    campaign.log.tab.protect();
    const before = valuesOf(campaign);
    campaign.orgs.type(2, "Roll", true, { user: PLAYER });
    expect([campaign.toast, valuesOf(campaign), campaign.orgs.get(2, "Roll")]).toEqual([
      expect.stringMatching(/^Waiting for the GM/),
      before,
      true,
    ]);
  });
});
