import { describe, expect, it } from "vitest";
import { total } from "../../src/common/lists.ts";
import { minions, PLAYER } from "../support/campaign.ts";
import { addColumn, afterSetUp, auditOf, faultsOf, withRivals } from "../support/games.ts";
import { expectLogAndCellsToAgree, valuesOf } from "../support/ledger.ts";
import { rolled } from "../support/result.ts";
import { playersView, recapOf } from "../support/tracker.ts";

const OWLS = { Name: "Owls", Might: 3, Secrecy: 2, Treasury: 100, Visibility: "Public" };
const RATS = { Name: "Rats", Recon: 2, Treasury: 30, Visibility: "Public" };
const RAID = { Action: "Raid", Target: "Rats", Die: 15 };

describe("Add rivals and clocks", () => {
  it.each(["Set up Minions rules", "2d6 moves", "Dice pools", "Four degrees"])("gives %s actions that roll", (item) => {
    const campaign = afterSetUp(item, "Add rivals and clocks");
    const { orgs } = campaign;
    orgs.type(5, "Name", "Rats");
    campaign.table("Clocks").add({ Clock: "Siege", Size: 9 });
    expect([orgs.headers[2], faultsOf(campaign)]).toEqual(["Target", []]);
    for (const Action of ["Raid", "Steal", "Sabotage", "Fortify", "Make Peace", "Work on a Clock"]) {
      const Target = Action.endsWith("Clock") ? "Siege" : "Rats";
      const result = orgs.roll(2, { Action, Target }, { user: PLAYER });
      const entry = campaign.entries.findLast(({ kind }) => kind === "roll");
      expect(entry, Action).toMatchObject({
        action: Action,
        who: expect.arrayContaining([expect.objectContaining({ name: orgs.get(2, "Name") })]),
      });
      expect(entry.target?.name, Action).toBe(Action === "Fortify" ? undefined : Target);
      expect(result).toMatch(entry.check ? rolled(entry.outcome, `#${entry.number}`) : `${entry.action}. Now Guarded`);
    }
  });

  it("leaves a GM's own Plan, Target and Clocks theirs", () => {
    const campaign = minions(OWLS, RATS);
    addColumn(campaign.orgs, "Plan", "rule the world");
    addColumn(campaign.orgs, "Target", 500);
    campaign.sheet.addTab("Clocks").paste("A1", [
      ["Tower", "Hour"],
      ["East", 3],
    ]);
    campaign.table("Actions").add({ Action: "Aim higher", Success: "Target +100" });
    campaign.orgs.roll(2, { Action: "Aim higher" });
    campaign.sheet.click("Add rivals and clocks");
    campaign.orgs.roll(2, { Action: "Aim higher" });
    expect(campaign.orgs.roll(2, { Action: "Raid", "Target (Guildsheet)": "Rats", Die: 15 })).toContain(
      "Raid on Rats: Success, 18 against 12. They strike by night. Their Reserves -1.",
    );
    campaign.confirm("End the week");
    expect(campaign.toast).toBe("Week 1 is over.");
    expect([campaign.orgs.records[0], campaign.sheet.tab("Clocks").values()[1], faultsOf(campaign)]).toMatchObject([
      { Plan: "rule the world", Target: 700 },
      ["East", 3],
      [],
    ]);
  });
});

it("a player's formula changes both rows in one entry, sets off a trigger, and tells the target", () => {
  const campaign = withRivals({ ...OWLS, Die: 15 }, RATS);
  campaign.table("Triggers").add({ Trigger: "Panic", When: "Reserves below 0", Do: "Loyalty -1" });
  campaign.sheet.tab("Notes").edit("A1", '=ORG_ACTION("Owls", "Raid", , "Rats")', { user: PLAYER });
  expect(campaign.orgs.records[1]).toMatchObject({
    Enemies: "Owls",
    Result: "» Raid by Owls, Panic; Reserves -1, Loyalty -1. #2",
  });
  campaign.ask({ type: "undo", entry: 1 });
  expect(campaign.orgs.records[1]).toMatchObject({ Enemies: "", Reserves: "", Loyalty: "", Triggered: "" });
});

it("an adjustment sets off a trigger, and a clock's bar follows typing", () => {
  const campaign = withRivals(OWLS);
  campaign.table("Triggers").add({ Trigger: "Broke", When: "Treasury below 0", Do: "Loyalty -1" });
  campaign.ask({
    type: "adjust",
    row: campaign.ref("Organizations", "Owls"),
    column: "Treasury",
    by: -101,
    reason: "a fine",
  });
  for (const [header, value] of Object.entries({ Clock: "Siege", Size: 6, Progress: 3 }))
    campaign.table("Clocks").type(2, header, value);
  expect([campaign.orgs.get(2, "Loyalty"), campaign.table("Clocks").get(2, "Bar")]).toEqual([-1, "●●●○○○"]);
  expect(campaign.orgs.tab.cell("C2").format?.validation).toMatchObject({ values: ["Owls", "Siege"] });
});

it("a reroll and an undo are refused, naming the entry, once a later roll rests on them", () => {
  const campaign = withRivals(OWLS, RATS);
  campaign.orgs.roll(2, { ...RAID, Action: "Sabotage" });
  campaign.orgs.roll(3, { Action: "Might" });
  const told = expect.stringContaining("Entry 2 (Might check) rests on Conditions of Rats");
  expect([campaign.orgs.sacrifice(2), campaign.ask({ type: "undo", entry: 1 }).refusal]).toEqual([told, told]);
});

it("a new name reaches targets, enemies, plans, triggers and clocks", () => {
  const campaign = withRivals(
    { ...OWLS, Target: "Rats", Enemies: "Rats, Rats of Ash", Plan: "Raid on Rats or Steal on Rats of Ash" },
    RATS,
    { Name: "Rats of Ash" },
  );
  campaign.table("Triggers").add({ Trigger: "Pay", Who: "Owls, Rats", When: "Every week", Do: "Treasury -1" });
  campaign.table("Clocks").add({ Clock: "Siege", Owner: "Rats", Size: 4 });
  campaign.orgs.type(3, "Name", "Mice");
  expect([
    campaign.orgs.records[0],
    campaign.table("Triggers").get(2, "Who"),
    campaign.table("Clocks").get(2, "Owner"),
  ]).toMatchObject([
    { Target: "Mice", Enemies: "Mice, Rats of Ash", Plan: "Raid on Mice or Steal on Rats of Ash" },
    "Owls, Mice",
    "Mice",
  ]);
});

describe("secrets", () => {
  it.each([
    ["Secret", "someone"],
    ["Name only", "Rats"],
  ])("a %s row is %s in the recap, with none of its numbers, dice, story or plan", (Visibility, called) => {
    const campaign = withRivals(OWLS, { ...RATS, Visibility, Plan: "Raid on Owls", Die: 19 });
    expect(campaign.orgs.roll(2, RAID)).toMatch(rolled("Success"));
    campaign.confirm("End the week");
    expect(recapOf(campaign)).toEqual([
      `## Week 1\n**Owls.** Raid on ${called} succeeds. Raid by ${called} succeeds. *Reserves -1.*`,
    ]);
  });

  it("Enemies are never published, and a clock takes its owner's Visibility", () => {
    const campaign = withRivals({ ...OWLS, Enemies: "Rats" }, { ...RATS, Visibility: "Secret" });
    campaign
      .table("Clocks")
      .add(
        { Clock: "Tower", Owner: "Owls", Size: 4, "Each turn": 1 },
        { Clock: "Tunnel", Owner: "Rats", Size: 4, "Each turn": 1 },
      );
    campaign.confirm("End the week");
    const published = [playersView(campaign), recapOf(campaign)].map((each) => each.join());
    for (const text of published) expect([text.includes("Tower"), /Rats|Tunnel/.test(text)]).toEqual([true, false]);
  });
});

it("twelve weeks run with nothing typed but the players' orders, and each can be undone exactly", () => {
  const PLAYERS = ["Owls", "Foxes", "Herons"];
  const PLANS = [
    "Raid on one of Enemies; Steal on anyone",
    "Recover if Reserves at most -2; Sabotage on anyone or Steal on anyone",
    "Work on a Clock on Ritual; Fortify",
  ];
  const scores = { Might: 3, Secrecy: 2, Reserves: 3, Profession: 2, Recon: 1, Loyalty: 4, Level: 3, Treasury: 200 };
  const campaign = withRivals(
    ...PLAYERS.map((Name) => ({ Name, ...scores, Visibility: "Public" })),
    ...[0, 1, 2, 3, 4].map((n) => ({
      Name: `Rival ${n}`,
      ...scores,
      Plan: PLANS[n % 3],
      Visibility: n === 2 ? "Secret" : "Public",
    })),
  );
  campaign
    .table("Triggers")
    .add(
      { Trigger: "Upkeep", When: "Every week", Do: "Treasury -10; if Treasury below 0 then Loyalty -1" },
      { Trigger: "Desertion", When: "Reserves at most 1", Do: "Loyalty -1" },
    );
  campaign
    .table("Clocks")
    .add({ Clock: "Ritual", Owner: "Rival 2", Size: 12, "Each turn": 1, "When full": "Might +3" });

  for (let week = 1; week <= 12; week++) {
    for (const [n, name] of PLAYERS.entries())
      campaign.orgs.roll(
        name,
        { Action: ["Raid", "Steal", "Sabotage"][(week + n) % 3], Target: `Rival ${(week + n) % 5}` },
        { user: PLAYER },
      );
    const before = valuesOf(campaign);
    campaign.confirm("End the week");
    const undone = campaign.clone();
    undone.ask({ type: "undo", entry: campaign.entries.length });
    expect(valuesOf(undone), `week ${week}`).toEqual(before);
  }

  const count = (test) => campaign.entries.filter(test).length;
  expect(count(({ why }) => why?.includes("By its plan"))).toBeGreaterThan(45);
  expect([
    count(({ action }) => action === "Ritual is full"),
    count(({ action }) => action === "Desertion") > 0,
  ]).toEqual([1, true]);
  const gold = total(campaign.orgs.records.map(({ Treasury }) => Number(Treasury)));
  expect(gold).toBe(8 * 200 - 10 * count(({ action }) => action === "Upkeep"));
  expect([auditOf(campaign), /Rival 2|Ritual/.test(recapOf(campaign).join())]).toEqual([[], false]);
  expectLogAndCellsToAgree(campaign);
});
