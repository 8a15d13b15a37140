import { describe, expect, it } from "vitest";
import { seededDice } from "../../src/dice/dice.ts";
import { ASH, both, HAND, MEI, minions } from "../support/campaign.ts";
import { expectLogAndCellsToAgree, valuesOf } from "../support/ledger.ts";
import { rolled } from "../support/result.ts";

const BLUNDER = { Action: "Assassination", Tier: 3, Die: 1 };

describe("Undo last roll", () => {
  it("restores values exactly and gives the order back, but never the tick or the typed die", () => {
    const campaign = minions({ Name: "Gang", Secrecy: "'+ 2", Treasury: "280gp" });
    campaign.orgs.roll(2, { Action: "Trap Building", Amount: 30, Modifier: 2, Die: 20 });
    expect(campaign.orgs.records[0]).toMatchObject({ Treasury: 250, Profession: 1 });
    campaign.confirm("Undo last roll");
    expect(campaign.orgs.records[0]).toMatchObject({
      Treasury: "280gp",
      Profession: "",
      Action: "Trap Building",
      Amount: 30,
      Modifier: 2,
      Die: "",
      Roll: false,
      Acted: "",
    });
    expect(campaign.log.records.map((row) => row.Outcome)).toEqual(["Natural 20", "Undone"]);
  });

  it("takes the selected row's roll, the selected entry, or else the latest", () => {
    const campaign = minions(HAND, ASH, { Name: "Third" });
    for (const row of [2, 3, 4]) campaign.orgs.roll(row, BLUNDER);
    for (const [tab, cell] of [
      ["Organizations", "C3"],
      ["Log", "D2"],
      ["Notes", "A1"],
    ]) {
      campaign.sheet.tab(tab).select(cell);
      campaign.confirm("Undo last roll");
    }
    expect(campaign.entries.slice(3).map((entry) => entry.reverses)).toEqual([2, 1, 3]);
    campaign.confirm("Undo last roll");
    expect(campaign.alert).toBe("There is nothing to undo.");
  });

  it("is refused whole, naming the cell that has changed since", () => {
    const campaign = minions({ ...HAND, ...BLUNDER }, { ...ASH, ...BLUNDER });
    campaign.confirm("End the week");
    campaign.orgs.type(2, "Reserves", 4);
    const before = campaign.sheet.toJson();
    expect(campaign.ask({ type: "undo", entry: 3 }).refusal).toBe(
      "Organizations!K2 has changed since entry 1 left it at 0: put that value back first.",
    );
    expect(campaign.sheet.toJson()).toBe(before);
  });

  it("is refused for a roll that a sacrifice rerolled, for an entry already undone, and for a turn with entries missing", () => {
    const campaign = minions(HAND, { ...ASH, Action: "Lay Low" });
    campaign.orgs.roll(2, { Action: "Frame Someone", Die: 2 });
    campaign.orgs.sacrifice(2, { Die: 3 });
    expect(campaign.ask({ type: "undo", entry: 1 }).refusal).toContain(
      "Entry 2 is a sacrifice that rerolled entry 1: undo that first",
    );
    campaign.ask({ type: "undo", entry: 2 });
    expect(campaign.ask({ type: "undo", entry: 2 }).refusal).toContain("undone already");
    campaign.confirm("End the week");
    campaign.log.tab.deleteRows(5);
    expect(campaign.ask({ type: "undo", entry: 5 }).refusal).toContain("deleted from the Log");
  });

  it("does not type over a new order", () => {
    const campaign = minions(HAND);
    campaign.orgs.roll(2, BLUNDER);
    campaign.orgs.fill(2, { Action: "Lay Low" });
    campaign.confirm("Undo last roll");
    expect(campaign.orgs.records[0]).toMatchObject({ Action: "Lay Low", Tier: "", Secrecy: 2 });
  });

  it("of a rift removes the splinter's row and brings everyone home", () => {
    const campaign = both();
    campaign.members.fill("Gao", { Action: "Rift", Detail: "White Crane", Amount: 4 });
    const before = valuesOf(campaign);
    campaign.members.roll("Gao");
    expect(campaign.powerOrgs.records).toMatchObject([
      {},
      { "Final Power": 13, Penalty: 9 },
      { Name: "White Crane", "Final Power": 9 },
    ]);
    campaign.confirm("Undo last roll");
    expect(valuesOf(campaign)).toEqual(before);
  });

  it("takes back a turn of more entries than a roll looks back over", () => {
    const campaign = minions(
      ...Array.from({ length: 250 }, (_, n) => ({ Name: `Gang ${n}`, Secrecy: -1, Action: "Lay Low" })),
    );
    const before = valuesOf(campaign);
    campaign.confirm("End the week");
    expect(campaign.orgs.records.map((row) => row.Secrecy)).toEqual(Array(250).fill(0));
    campaign.ask({ type: "undo", entry: 251 });
    expect(valuesOf(campaign)).toEqual(before);
  });

  it("finds a roll that is far behind the tail", () => {
    const campaign = minions(
      HAND,
      ...Array.from({ length: 250 }, (_, n) => ({ Name: `Gang ${n}`, Action: "Guard Duty" })),
    );
    campaign.orgs.roll(2, BLUNDER);
    campaign.confirm("End the week");
    expect(campaign.entries).toHaveLength(252);
    expect(campaign.orgs.sacrifice(2, { Die: 2 })).toMatch(rolled("Failure"));
  });

  it.each([1, 2, 3, 4, 5, 6, 7, 8])("of any run of commands, in reverse, restores every value (seed %i)", (seed) => {
    const die = seededDice(`undo ${seed}`);
    const pick = <T>(items: T[]) => items[die(items.length) - 1];
    const campaign = both({ seed });
    const { orgs, members, powerOrgs, settings } = campaign;
    orgs.fill(2, { Treasury: "=500+500", Action: "Criminal Enterprise (violent)", Repeat: true });
    orgs.fill(3, { Treasury: "1,040 gp", Loyalty: "−1" });
    members.add(
      { ...MEI, Name: "Red", Partnership: "kites", Power: 17 },
      { ...MEI, Name: "Black", Partnership: "kites", Power: 17 },
    );
    members.type("Red", "Power", 17);
    powerOrgs.fill(2, { Penalty: 2 });
    powerOrgs.type(2, "Adventure failed", true);
    settings.fill("Event every", { Value: 2 });
    const before = valuesOf(campaign);

    const actions = campaign.table("Actions").records.map((row) => row.Action);
    const org = () => campaign.ref("Organizations", pick([HAND.Name, ASH.Name]));
    const member = () => {
      const { Name, Organization, ID } = pick(members.records);
      return { table: "Members", id: ID, name: `${Name} (${Organization})` };
    };
    let serial = 0;
    const commands = [
      () =>
        campaign.ask({
          type: "roll",
          row: org(),
          order: { Action: pick(actions), Tier: die(5), Detail: "Might", Amount: die(30) },
        }),
      () => campaign.ask({ type: "roll", row: org(), order: { Action: "Criminal Enterprise (sneaky)", Tier: 1 } }),
      () => orgs.sacrifice(1 + die(2)),
      () =>
        campaign.ask({
          type: "roll",
          row: member(),
          order: { Action: pick(["Advance", "Nudge", "Take Control", "Help"]) },
        }),
      () =>
        campaign.ask({
          type: "roll",
          row: member(),
          order: { Action: "Attack", Detail: pick(["Gao", "Red", "Jade Lotus"]) },
        }),
      () =>
        campaign.ask({
          type: "roll",
          row: member(),
          order: { Action: "Rift", Detail: `Splinter ${serial++}`, Amount: die(3) },
        }),
      () => campaign.ask({ type: "adjust", row: org(), column: "Treasury", by: die(99) / 4, reason: "unknown hands" }),
      () =>
        campaign.ask({
          type: "create",
          rows: [{ table: "Organizations", values: { Name: `Gang ${serial++}`, Might: "+2" } }],
        }),
      () => campaign.confirm("End the week"),
      () => campaign.confirm("End the adventure"),
    ];
    for (let step = 0; step < 25; step++) pick(commands)();
    expect(valuesOf(campaign)).not.toEqual(before);
    // Any command may be refused, but most must not be.
    expect(new Set(campaign.entries.map(({ batch }) => batch[0])).size).toBeGreaterThan(12);
    expect(campaign.entries.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["roll", "turn"]));
    expectLogAndCellsToAgree(campaign);

    campaign.sheet.tab("Notes").select("A1");
    for (let step = 0; step < 26; step++) campaign.confirm("Undo last roll");
    expect([campaign.alert, valuesOf(campaign), orgs.tab.formula("O2")]).toEqual([
      "There is nothing to undo.",
      before,
      "=500+500",
    ]);
    expect(campaign.ask({ type: "audit" }).audit.findings).toEqual([]);
  });
});

describe("adjusting and adding", () => {
  it("logs an adjustment with its reason", () => {
    const campaign = minions(HAND);
    campaign.ask({
      type: "adjust",
      row: campaign.ref("Organizations", HAND.Name),
      column: "gold",
      by: "−50",
      reason: "unknown hands",
    });
    expect(campaign.log.records).toMatchObject([{ Changes: "Treasury 1000 → 950", Story: "unknown hands" }]);
  });

  it.each([
    [{ by: 8 }, "takes Might to 11"],
    [{ by: "" }, "Change is empty"],
    [{ reason: "" }, "Reason is empty"],
    [{ column: "Name" }, "no number column"],
  ])("refuses the adjustment %j", (change, told) => {
    const campaign = minions(HAND);
    const adjustment = {
      type: "adjust",
      row: campaign.ref("Organizations", HAND.Name),
      column: "Might",
      by: 1,
      reason: "luck",
      ...change,
    };
    expect([campaign.ask(adjustment).refusal, campaign.entries]).toEqual([expect.stringContaining(told), []]);
  });

  it("adds an organization with its leader, whose Power starts from the career", () => {
    const campaign = both();
    const leader = {
      Name: "=Bo",
      Organization: "007",
      Role: "Leader",
      Career: "Apex",
      "Skill rating": "10",
      "Attribute rating": "5",
    };
    campaign.ask({
      type: "create",
      rows: [
        { table: "Power Organizations", values: { Name: "007" } },
        { table: "Members", values: leader },
      ],
    });
    expect([campaign.powerOrgs.records[2], campaign.members.records[3]]).toMatchObject([
      { Name: "007", "Final Power": 15 },
      { Name: "=Bo", Power: 15 },
    ]);
  });

  it.each([
    [{ Name: "the black hand" }, "Organizations!A2 already has the name"],
    [{ Name: "New", Might: 12 }, "Might holds 12, but Might must be"],
    [{ Might: 1 }, "has no name"],
  ])("refuses the new row %j", (values, told) => {
    const campaign = minions(HAND);
    expect(campaign.ask({ type: "create", rows: [{ table: "Organizations", values }] }).refusal).toContain(told);
    expect(campaign.orgs.records).toHaveLength(1);
  });
});

describe("Audit the log", () => {
  it("finds nothing in an honest Log, even sorted and with a column moved", () => {
    const campaign = minions(HAND, ASH);
    for (const row of [2, 3, 2]) campaign.orgs.roll(row, { Action: "Abduct Peasants" });
    campaign.log.tab.sort(1, { descending: true });
    campaign.log.tab.moveColumn(9, 2);
    campaign.sheet.click("Audit the log");
    expect(campaign.alert).toMatch(/^Checked 3 entries.\n\nNothing is missing/);
  });

  it("lists missing and edited entries, typed dice and values changed by hand", () => {
    const campaign = minions(HAND, ASH);
    const { orgs, log } = campaign;
    for (let n = 0; n < 4; n++) orgs.roll(3, { Action: "Guard Duty" });
    orgs.roll(2, { Action: "Assassination", Die: 17 });
    orgs.fill(2, { Secrecy: 5 });
    campaign.ask({
      type: "adjust",
      row: campaign.ref("Organizations", HAND.Name),
      column: "Secrecy",
      by: 1,
      reason: "luck",
    });
    orgs.fill(2, { Secrecy: 9 });
    log.fill(2, { Outcome: "Natural 20" });
    log.fill(5, { Record: String(log.get(5, "Record")).replace("Done", "Fine") });
    log.tab.deleteRows(3, 2);
    expect(campaign.ask({ type: "audit" }).audit.findings.map(({ text }) => text)).toEqual([
      "Entries 2 to 3 are gone.",
      "Row 2 of the Log (entry 1) has been edited.",
      "Row 3 of the Log (entry 4) has been edited.",
      "Entry 5, The Black Hand: d20: 17 (typed).",
      "Secrecy of The Black Hand was 1 after entry 5, but 5 before entry 6.",
      "Secrecy of The Black Hand was 6 after entry 6, but Organizations!J2 now holds 9.",
    ]);
  });
});
