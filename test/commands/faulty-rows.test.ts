import { describe, expect, it } from "vitest";
import { gameNamed } from "../../src/games/index.ts";
import { address } from "../../src/tables/address.ts";
import type { Campaign } from "../support/campaign.ts";
import { addColumn, afterSetUp, withRivals } from "../support/games.ts";
import { asInSidebar } from "../support/tracker.ts";

const STEAL = "Steal on anyone; Fortify";
const deeds = ({ entries }: Campaign) =>
  entries
    .filter(({ kind }) => kind === "roll")
    .map(({ who, action, target }) => `${who[0].name}: ${action}${target ? ` on ${target.name}` : ""}`)
    .sort();

describe("a faulty target", () => {
  it.each([
    ["Conditions", "Cursed -2"],
    ["Recon", "keen"],
    ["Reserves", "few"],
    ["Treasury", '="lots"'],
  ])("with %s %j is passed over, and its cell is reported", (header, value) => {
    const campaign = withRivals({ Name: "Yew" }, { Name: "Ash", Plan: STEAL }, { Name: "Oak", Plan: STEAL });
    const { orgs } = campaign;
    orgs.fill("Yew", { [header]: value });
    orgs.add({ Name: "Elm", Plan: "Steal on Yew; Fortify" });
    campaign.confirm("End the week");
    const cell = address("Organizations", 1, orgs.column(header) - 1);
    expect(deeds(campaign)).toEqual([
      expect.stringMatching(/^Ash: Steal on (Oak|Elm)$/),
      "Elm: Fortify",
      expect.stringMatching(/^Oak: Steal on (Ash|Elm)$/),
    ]);
    expect([campaign.alert, campaign.toast, orgs.get("Yew", "Result")]).toEqual([
      expect.stringContaining(`Yew: A plan could not be aimed at it: ${cell}`),
      expect.stringContaining(cell),
      expect.stringMatching(new RegExp(`^A plan could not be aimed at it: ${cell}[^\n]*$`)),
    ]);
  });

  it.each(["Result", "Conditions", "Acted", "ID"])("whose %s is under a merge costs nobody else a turn", (header) => {
    const row = { Plan: "Sabotage on anyone", Conditions: "Shaken until week 1" };
    const campaign = withRivals(...["Ash", "Yew", "Oak", "Elm"].map((Name) => ({ Name, ...row })));
    campaign.orgs.tab.merge([2, campaign.orgs.column(header), 2, 1]);
    campaign.orgs.fill("Elm", { Plan: "Sabotage on Yew; Fortify" });
    campaign.confirm("End the week");
    expect(deeds(campaign).map((deed) => deed.slice(0, 3))).toEqual(["Ash", "Elm", "Oak"]);
    expect(campaign.orgs.get("Oak", "Conditions")).not.toContain("Shaken");
  });

  it("stops an order that names it, which says whose fault it is", () => {
    const campaign = withRivals({ Name: "Yew", Recon: "keen" }, { Name: "Ash", Action: "Raid", Target: "Yew" });
    campaign.confirm("End the week");
    expect(campaign.orgs.get("Ash", "Result")).toMatch(
      /^Not rolled: Organizations![A-Z]+2 .* That cell belongs to Yew\.$/,
    );
  });

  it("is passed over for a faulty bonus of its own, but a row's own fault stops its plan", () => {
    const campaign = withRivals(
      { Name: "Yew" },
      { Name: "Ash", Plan: "Steal on Yew; Fortify" },
      { Name: "Oak", Plan: "Steal on Ash; Fortify", Secrecy: "deep" },
    );
    campaign.table("Bonuses").add({ Who: "Yew", "Applies to": "Recon", Bonus: "two" });
    campaign.confirm("End the week");
    expect([deeds(campaign), campaign.orgs.get("Yew", "Result"), campaign.orgs.get("Oak", "Result")]).toEqual([
      ["Ash: Fortify"],
      expect.stringContaining("Bonuses!C2"),
      expect.stringMatching(/^Not rolled: Organizations![A-Z]+4 /),
    ]);
  });
});

describe("a trigger", () => {
  it("that is refused says so by name, and Start's steps give no refusal", () => {
    const campaign = afterSetUp("Load the example campaign");
    campaign.orgs.add({ Name: "No Level", Action: "Lay Low" }, { Name: "As told", Level: 1, Action: "Lay Low" });
    campaign.confirm("End the week");
    expect(campaign.sheet.tab("Start").values().join()).toContain("a name on an empty row, and its leader's Level");
    expect(campaign.orgs.get("No Level", "Result")).toMatch(/^Wages could not be paid: \S+8 is empty.*\nLast roll: /);
    expect(campaign.toast).toMatch(/1 refused\. No Level: Wages could not be paid/);
  });

  it.each([
    ["if Upkeep above 0 then Owner's Treasury -1", 9],
    ["Owner's Treasury -(if Upkeep above 0 then 1 else 0)", 9],
    ['Give 2 Treasury to Owner; "{Name} pays its dues"', 12],
    ["Might +1; if Upkeep above 1 then Owner's Treasury -1", 10],
  ])("%s skips the rows that have no Owner", (Do, Treasury) => {
    const campaign = withRivals({ Name: "Oak", Treasury: 10 }, { Name: "Twig", Treasury: 5 }, { Name: "Stray" });
    addColumn(campaign.orgs, "Owner", "", "Oak");
    addColumn(campaign.orgs, "Upkeep", "", 1, 1);
    campaign.table("Triggers").add({ Trigger: "Dues", When: "Every week", Do });
    campaign.confirm("End the week");
    expect([campaign.toast, campaign.orgs.get("Oak", "Treasury")]).toEqual(["Week 1 is over.", Treasury]);
  });

  it("is not skipped in silence when it would also change the row itself", () => {
    const campaign = withRivals({ Name: "Oak" });
    addColumn(campaign.orgs, "Owner");
    campaign.table("Triggers").add({ Trigger: "Drill", When: "Every week", Do: "Might +1; Owner's Might +1" });
    campaign.confirm("End the week");
    expect(campaign.orgs.get("Oak", "Result")).toMatch(/^Drill could not take effect: \S+2 is empty/);
  });
});

describe("Needs", () => {
  it.each([
    ["The Free Captains", "Company guards", "Only Troops can do this."],
    ["Boarding crews", "The Pale Synod", "The target must be a rival's asset."],
  ])("refuse an Assault by %s on %s in the action's own words", (who, Target, reason) => {
    expect(afterSetUp("Opposed d10").orgs.roll(who, { Action: "Assault", Target })).toBe(`Not rolled: ${reason}`);
  });

  it("with no reason name only the test that failed", () => {
    const campaign = withRivals({ Name: "Oak", Level: 3 });
    campaign
      .table("Actions")
      .add({ Action: "Feud", Success: "Might +1", Needs: "Level above 1; Enemies is not blank" });
    expect(campaign.orgs.roll(2, { Action: "Feud" })).toMatch(/ is not met \(Enemies is not blank\): choose another/);
  });
});

it.each([
  ["2d6 moves", { Action: "Grow", Detail: "Force" }, { Force: 3, Coin: 9 }],
  ["Opposed d10", { Action: "Grow", Detail: "arms" }, { Arms: 8, Renown: 2 }],
  ["Dice pools", { Action: "Carouse" }, { Nerve: 6, Loot: 3 }],
  ["Four degrees", { Action: "Open the Granaries" }, { Content: 10, Treasury: 9 }],
])("%s refuses %j at the highest, and takes nothing", (game, order, cells) => {
  const { orgs } = afterSetUp(game);
  expect(orgs.roll(2, { ...order, ...cells })).toMatch(/^Not rolled: .*(its highest|could not be more)/);
  expect(orgs.records[0]).toMatchObject(cells);
  const [[score, highest]] = Object.entries(cells);
  orgs.roll(2, { [score]: highest - 1 });
  expect(orgs.get(2, score)).toBe(highest);
});

describe("a plan", () => {
  it("with no allowed part says that it waits, and why", () => {
    const Plan = "Raid on one of Enemies; Recover if Reserves below 0; Trap Building for 50";
    const campaign = withRivals({ Name: "Ash", Plan });
    campaign.confirm("End the week");
    const result = String(campaign.orgs.get("Ash", "Result"));
    expect(result).toMatch(
      /^Waits in week 1, .* Enemies: it has no target\. .* below 0: its test is not met\. .* 50: .* Treasury at 0/,
    );
    expect([campaign.alert, campaign.toast]).toEqual([`No orders are waiting.\n\n• Ash: ${result}`, "Week 1 is over."]);
  });

  it("is marked only if it is faulty, also after a rename", () => {
    const campaign = withRivals({ Name: "Ash" }, { Name: "Oak" });
    const { orgs } = campaign;
    const isMarked = (row: number) =>
      !orgs.tab.cell(orgs.place(row, "Plan")).format?.validation.values.includes(orgs.get(row, "Plan"));
    orgs.type(2, "Plan", "Raid on Oak if Might above 1; Lay Low");
    orgs.type(3, "Plan", "Riad on Ash");
    expect([isMarked(2), isMarked(3), campaign.toast]).toEqual([false, true, expect.stringContaining('"Raid"')]);
    orgs.type(3, "Name", "Elm");
    expect([orgs.get(2, "Plan"), isMarked(2)]).toEqual(["Raid on Elm if Might above 1; Lay Low", false]);
  });
});

it("no cell that a game comes with is marked as invalid", () => {
  for (const campaign of [afterSetUp("Opposed d10"), afterSetUp("Load the example campaign")])
    for (const [table, header] of [
      [campaign.orgs, "Plan"],
      [campaign.table("Actions"), "Score"],
    ] as const) {
      const allowed = table.tab.cell(table.place(2, header)).format?.validation.values;
      expect(allowed).toEqual(expect.arrayContaining(table.records.map((row) => row[header]).filter(Boolean)));
    }
});

it("the form for a new row has what the rules read, in the game's columns and the GM's", () => {
  const campaign = afterSetUp("Opposed d10");
  addColumn(campaign.orgs, "Range");
  addColumn(campaign.orgs, "Motto");
  campaign.table("Actions").add({ Action: "Snipe", Win: "Target's HP -Range" });
  const [form] = gameNamed("Opposed d10").view.forms(asInSidebar(campaign).draft);
  expect(form.lines.flat().join(", ")).toBe(
    "Name, Arms, Intrigue, Trade, HP, Max HP, Credits, Location, Owner, Kind, Damage, Counter, Upkeep, Goal, Renown, Kills, Range, Visibility",
  );
  const asset = { Name: "Snipers", Owner: "The Pale Synod", HP: "4", "Max HP": "4", Damage: "1d6+1", Range: "2" };
  campaign.ask({ type: "create", rows: [{ table: form.table, values: asset }] });
  expect(campaign.orgs.roll("Snipers", { Action: "Snipe", Target: "Company guards" })).toContain("HP -2");
});

it("a clock whose owner is faulty fills, and the preview says that its effect waits", () => {
  const campaign = withRivals({ Name: "Ash", Level: 1, Loyalty: "lots" });
  campaign.table("Clocks").add({ Clock: "Siege", Owner: "Ash", Size: 1, "Each turn": 1, "When full": "Might +1" });
  campaign.confirm("End the week");
  expect([campaign.alert, campaign.table("Clocks").get(2, "Progress")]).toEqual([
    expect.stringContaining("Siege is full, but could not take effect"),
    1,
  ]);
});
