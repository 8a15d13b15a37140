import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { both, Campaign, PLAYER } from "../../support/campaign.ts";
import { deleteColumn, faultsOf, killedAt, realCalls } from "../../support/games.ts";
import { expectLogAndCellsToAgree } from "../../support/ledger.ts";
import { TestSheet } from "../../support/sheet.ts";
import { advancesOf, ctrlZ } from "./checks.ts";

const MEI = "Mei Lin";
const asPlayer = { user: PLAYER };
const DUE = "Compulsory in adventure 1: modifier -5";
const AT_MINUS_5 = [["modifier -5"]];

function withModifier(campaign = both()) {
  campaign.members.type(MEI, "Modifier", -5);
  return campaign;
}

function withSetback() {
  const campaign = both();
  campaign.powerOrgs.type("Jade Lotus", "Suffered setback", true);
  return campaign;
}

/** A player types each cell of an order, with its edit event. */
function order({ members }: Campaign, cells, who = MEI) {
  for (const [column, value] of Object.entries(cells)) members.type(who, column, value, asPlayer);
  return members.logged(who);
}

/** The calls that change what the file holds, leaving out its looks. */
const writesIn = (run) => realCalls(run).filter(({ name }) => /\.(setValue|setNamed|insert|append)/.test(name));

function ended(campaign: Campaign) {
  campaign.confirm("End the adventure");
  return advancesOf(campaign, MEI);
}

describe("the GM's Modifier below 0", () => {
  it("moves to Next check, and the GM is told where", () => {
    const { members, toast } = withModifier();
    expect([members.get(MEI, "Modifier"), members.get(MEI, "Next check")]).toEqual(["", DUE]);
    expect(toast).toContain("A modifier of -5 waits for Mei Lin's next advancement roll, in Members!Q2");
  });

  it("refuses an Attack that a player picks in the cell", () => {
    const campaign = withModifier();
    expect(order(campaign, { Action: "Attack", Detail: "Gao", Roll: true })).toMatch(
      /^Not rolled: Members!C2 has to wait, .*compulsory check \(modifier -5\)/,
    );
    expect(ended(campaign)).toEqual(AT_MINUS_5);
  });

  it("is left by Use Power, which can have a Modifier of its own", () => {
    const campaign = withModifier();
    order(campaign, { Action: "Use Power", Amount: 5, Roll: true });
    order(campaign, { Action: "Use Power", Amount: 5 });
    campaign.members.type(MEI, "Modifier", -5);
    expect(campaign.toast).toContain("That counts for Mei Lin's Use Power only");
    order(campaign, { Roll: true });
    expect(campaign.entries.map(({ check }) => check.modifiers.map(({ value }) => value))).toEqual([[12], [12, -5]]);
    expect(ended(campaign)).toEqual(AT_MINUS_5);
  });

  it.each([
    [{ Action: "Attack" }],
    [{ Action: "Advanse" }],
    [{ Action: "Help" }],
    [{ Action: "Take Control" }],
    [{ Action: "Advance", Die: "six" }],
    [{ Fortune: "maybe" }],
    [{ Modifier: "none" }],
    [{ Die: "=H3" }],
    [{ Serves: "Fox" }],
    [{ "Next check": "" }],
  ])("is rolled at the end of the adventure, though the player has left %j", (cells) => {
    const campaign = withModifier();
    campaign.members.add({ Name: "Fox", Organization: "Jade Lotus", Power: 15 });
    order(campaign, cells);
    expect(ended(campaign)).toEqual(AT_MINUS_5);
    expect(campaign.members.get(MEI, "Next check")).toBe("");
  });

  it.each(["now", "drop"] as const)(
    "is put back after a player clears the rest of the row, with event: %s",
    (event) => {
      const campaign = withModifier();
      campaign.members.tab.edit("Q2:Z2", "", { ...asPlayer, event });
      expect(order(campaign, { Action: "Attack", Detail: "Gao", Roll: true })).toContain("compulsory");
      expect(ended(campaign)).toEqual(AT_MINUS_5);
    },
  );

  it("is not put back after its roll, though that run is killed at any write", () => {
    const start = withModifier();
    const roll = ({ members }: Campaign, options = {}) => members.roll(MEI, { Action: "Advance" }, options);
    const ready = start.clone();
    ready.members.fill(MEI, { Action: "Advance" });
    for (const { index } of writesIn(ready.members.type(MEI, "Roll", true))) {
      const campaign = start.clone();
      roll(campaign, killedAt(index));
      expect(ended(campaign), `call ${index}`).toEqual(AT_MINUS_5);
    }
  });

  it("is kept when its own edit event was lost", () => {
    for (const cells of [{ Action: "Attack" }, { Modifier: "" }, { Modifier: 0 }]) {
      const campaign = both();
      campaign.members.fill(MEI, { Modifier: -5 });
      order(campaign, cells);
      expect(ended(campaign)).toEqual(AT_MINUS_5);
    }
  });

  it("is kept, and counted once, when the run that moves it is killed at any write", () => {
    const start = both();
    for (const { index } of writesIn(start.clone().members.type(MEI, "Modifier", -5))) {
      const campaign = start.clone();
      campaign.members.type(MEI, "Modifier", -5, killedAt(index));
      expect(ended(campaign), `call ${index}`).toEqual(AT_MINUS_5);
    }
  });

  it("belongs to an Attack that was chosen first", () => {
    const campaign = both();
    order(campaign, { Action: "Attack", Detail: "Gao" });
    campaign.members.type(MEI, "Modifier", -3);
    expect(order(campaign, { Roll: true })).toContain("- 3 (modifier)");
    expect(ended(campaign)).toEqual([]);
  });

  it("waits for the next adventure if the member has advanced in this one", () => {
    const campaign = both();
    order(campaign, { Action: "Advance", Roll: true });
    expect(ended(withModifier(campaign))).toEqual([[]]);
    expect(ended(campaign)).toEqual([[], ["modifier -5"]]);
  });

  it("waits without forcing a roll while a boon outweighs it", () => {
    const campaign = withModifier();
    campaign.powerOrgs.type("Jade Lotus", "Gained boon", true);
    expect(campaign.members.get(MEI, "Next check")).toBe("modifier -5");
    order(campaign, { Action: "Advance", Roll: true });
    expect(advancesOf(campaign, MEI)).toEqual([["Gained boon +5", "modifier -5"]]);
  });

  it("stays in a subordinate's row, for their Help", () => {
    const campaign = both();
    campaign.members.type("Wren", "Modifier", -5);
    order(campaign, { Action: "Help" }, "Wren");
    expect(campaign.members.records[2]).toMatchObject({ Modifier: -5, "Next check": "" });
  });
});

describe("a compulsory check", () => {
  it("makes a Rift wait for it, so that no Attack can follow in its place", () => {
    const campaign = withSetback();
    expect(order(campaign, { Action: "Rift", Detail: "White Lotus", Amount: 2, Roll: true })).toMatch(
      /^Not rolled: Members!C2 has to wait, .*\(Suffered setback -5\)/,
    );
    const attack = { type: "roll", row: campaign.ref("Members", MEI), order: { Action: "Attack", Detail: "Gao" } };
    expect(campaign.ask(attack, asPlayer).refusal).toContain("compulsory");
    expect(ended(campaign)).toEqual([["Suffered setback -5"]]);
    expect(campaign.entries.slice(0, 2).map(({ action }) => action)).toEqual(["Advance", "Rift"]);
  });

  it.each([
    ["powerOrgs", "Jade Lotus", "Suffered setback", false],
    ["members", MEI, "Organization", "Iron Crane"],
    ["members", MEI, "Acted", "Advance in adventure 1"],
  ])("is not lifted by a player who types in %s, %s, %s", (table, row, column, value) => {
    const campaign = withSetback();
    campaign[table].type(row, column, value, asPlayer);
    expect(ended(campaign)).toEqual([["Suffered setback -5"]]);
  });

  it.each([
    ["powerOrgs", "Iron Crane", "Penalty", 4],
    ["members", "Gao", "Acted", "Advance in adventure 1"],
  ])("puts back %s, %s, %s when a player clears it, but not when the GM does", (table, row, column, value) => {
    const campaign = both();
    campaign[table].type(row, column, value);
    campaign[table].type(row, column, "", asPlayer);
    expect([campaign[table].get(row, column), campaign.toast]).toEqual([value, expect.stringContaining("put back")]);
    campaign[table].type(row, column, "");
    expect(campaign[table].get(row, column)).toBe("");
  });

  it("is not due again when a player clears the rest of the row after rolling it", () => {
    const campaign = withSetback();
    order(campaign, { Action: "Advance", Roll: true });
    campaign.members.tab.edit("Q2:Z2", "", asPlayer);
    expect(ended(campaign)).toEqual([["Suffered setback -5"]]);
  });

  it("does not spread to a row into which a player pastes it", () => {
    const campaign = withModifier();
    campaign.members.tab.paste("Q3", campaign.members.tab.values("Q2:X2"), asPlayer);
    expect([ended(campaign), advancesOf(campaign, "Gao")]).toEqual([AT_MINUS_5, []]);
  });

  it("keeps a Penalty that a player clears, and says that only the GM can lift it", () => {
    const campaign = both();
    campaign.members.type(MEI, "Penalty", 3);
    campaign.members.tab.edit("U2:X2", "", asPlayer);
    expect(campaign.toast).toContain("Mei Lin has a compulsory check (penalty -3), which only the GM can lift");
    expect(ended(campaign)).toEqual([["penalty -3"]]);
  });

  it.each([
    [withSetback, "powerOrgs", "Jade Lotus", "Suffered setback", false, []],
    [withSetback, "members", MEI, "Modifier", 5, []],
    [withSetback, "members", MEI, "Modifier", 1, [["Suffered setback -5", "modifier +1"]]],
    [withSetback, "members", MEI, "Organization", "Iron Crane", []],
    [withSetback, "members", MEI, "Role", "Subordinate", []],
    [withModifier, "members", MEI, "Modifier", -2, [["modifier -2"]]],
    [withModifier, "members", MEI, "Modifier", 0, []],
    [withModifier, "members", MEI, "Next check", "", []],
  ])("is the GM's to change: case %#", (start, table, row, column, value, advances) => {
    const campaign = start();
    campaign[table].type(row, column, value);
    expect(ended(campaign)).toEqual(advances);
  });

  it("comes and goes with the GM's adjustments of Penalty, and with their undo", () => {
    const campaign = both();
    const adjust = (by) =>
      campaign.ask({ type: "adjust", row: campaign.ref("Members", MEI), column: "Penalty", by, reason: "Debts" });
    const seen = [
      () => adjust("3"),
      () => adjust("-3"),
      ...[2, 1].map((entry) => () => campaign.ask({ type: "undo", entry })),
    ].map((step) => step() && campaign.members.get(MEI, "Next check"));
    const due = "Compulsory in adventure 1: penalty -3";
    expect(seen).toEqual([due, "", due, ""]);
  });

  it("goes with a Rift's penalty when the Rift is undone", () => {
    const campaign = both();
    order(campaign, { Action: "Rift", Detail: "Wrens", Amount: 2, Roll: true }, "Wren");
    expect(order(campaign, { Action: "Nudge", Roll: true }, "Gao")).toContain("organization's penalty -10");
    expect(campaign.ask({ type: "undo", entry: 1 }).refusal).toBeUndefined();
    expect(order(campaign, { Roll: true }, "Gao")).toContain("against Final Power 13");
  });

  it("outlasts an adventure in which a faulty cell stopped it", () => {
    const campaign = withSetback();
    order(campaign, { "Skill rating": "" });
    expect(ended(campaign)).toEqual([]);
    order(campaign, { "Skill rating": 12 });
    campaign.powerOrgs.type("Jade Lotus", "Involved", true);
    expect(ended(campaign)).toEqual([["Suffered setback -5"]]);
    expect(ended(campaign)).toHaveLength(1);
  });

  it("is due again when its roll or the whole adventure is undone", () => {
    const campaign = withModifier();
    order(campaign, { Action: "Advance", Roll: true });
    campaign.ask({ type: "undo", entry: 1 });
    order(campaign, { Action: "Attack" });
    expect(ended(campaign)).toEqual(AT_MINUS_5);
    campaign.ask({ type: "undo", entry: campaign.entries.at(-1).number });
    expect([advancesOf(campaign, MEI), campaign.members.get(MEI, "Next check")]).toEqual([[], DUE]);
    expect(ended(campaign)).toEqual(AT_MINUS_5);
    expectLogAndCellsToAgree(campaign);
  });

  it("is not due again after Ctrl+Z on its roll", () => {
    const campaign = withModifier();
    campaign.members.fill(MEI, { Action: "Advance", Roll: true });
    ctrlZ(campaign, () => order(campaign, { Roll: true }));
    expect(campaign.members.get(MEI, "Next check")).toBe(DUE);
    expect(ended(campaign)).toEqual(AT_MINUS_5);
  });

  it("follows its member through renames and sorting, but not into a copy of the row", () => {
    const campaign = withModifier();
    const { members, powerOrgs } = campaign;
    members.tab.paste("A5", [["Fox", ...members.tab.values("B2:Z2")[0]]], asPlayer);
    members.type(MEI, "Name", "Zhi", asPlayer);
    powerOrgs.type("Jade Lotus", "Name", "Onyx Lotus", asPlayer);
    members.tab.sort(1);
    campaign.confirm("End the adventure");
    expect(["Zhi", "Fox", "Gao"].map((who) => advancesOf(campaign, who))).toEqual([AT_MINUS_5, [], []]);
  });

  it("names its cell when the GM types something else there", () => {
    const campaign = withModifier();
    campaign.members.type(MEI, "Next check", "minus five");
    expect(faultsOf(campaign)).toEqual([expect.stringMatching(/^Members!Q2 holds "minus five", .*clear it/)]);
  });

  it("is not read as none while its column is deleted, and comes back with it", () => {
    const campaign = withModifier();
    deleteColumn(campaign.members, "Next check");
    expect(order(campaign, { Action: "Attack", Detail: "Gao", Roll: true })).toContain("has no Next check column");
    campaign.sheet.click("Set up Power rules");
    expect(ended(campaign)).toEqual(AT_MINUS_5);
  });
});

describe.each([1, 2])("a check that was waiting in a campaign of format %i", (format) => {
  function saved() {
    const json = readFileSync(new URL(`../../fixtures/format-${format}.json`, import.meta.url), "utf8");
    const campaign = new Campaign(TestSheet.fromJson(json));
    campaign.sheet.book.setFacts({ protections: [] });
    campaign.sheet.tab("Settings").protect();
    campaign.members.fill(MEI, { Action: "", Acted: "", Modifier: -5 });
    return campaign;
  }
  const since = (campaign: Campaign) => ended(campaign).slice(advancesOf(saved(), MEI).length);

  it.each([
    ["nobody does anything", () => {}],
    ["a player first picks Attack", (campaign) => order(campaign, { Action: "Attack", Detail: "Gao", Roll: true })],
    [
      "a player first pastes an order",
      ({ members }) => members.tab.paste("C2", [["Use Power", "", 5, true]], asPlayer),
    ],
    ["a player first clears the Modifier", (campaign) => order(campaign, { Modifier: "" })],
  ])("is rolled if %s", (_, act) => {
    const campaign = saved();
    act(campaign);
    expect(since(campaign)).toEqual(AT_MINUS_5);
    expect(faultsOf(campaign).filter((fault) => fault.includes("Members"))).toEqual([]);
  });

  it("is kept when the run that adds its column is killed at any write", () => {
    const start = saved();
    start.ask({ type: "wake" }, asPlayer);
    const wake = ({ members }: Campaign, options) => members.type(MEI, "Power", 12, { ...asPlayer, ...options });
    const writes = writesIn(wake(start.clone(), {}));
    expect(writes.map(({ name }) => name).join()).toContain("setNamedRange");
    for (const { index } of writes) {
      const campaign = start.clone();
      wake(campaign, killedAt(index));
      wake(campaign, {});
      const added = campaign.members.headers.filter((header) => header.startsWith("Next check"));
      expect([added, campaign.members.get(MEI, "Next check")], `call ${index}`).toEqual([
        ["Next check"],
        expect.stringMatching(/^Compulsory.*modifier -5$/),
      ]);
    }
  });
});
