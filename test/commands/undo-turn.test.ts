import { expect, it } from "vitest";
import type { Campaign } from "../support/campaign.ts";
import { withRivals } from "../support/games.ts";
import { DONE } from "../support/result.ts";

function world() {
  const campaign = withRivals(...["Ash", "Oak", "Elm"].map((Name) => ({ Name, Level: 1, Treasury: 100 })));
  campaign.table("Triggers").add({ Trigger: "Wages", Who: "Ash, Oak", When: "Every week", Do: "Treasury -10" });
  return campaign;
}

const week = ({ settings }: Campaign) => settings.get("Week", "Value");
const results = ({ orgs }: Campaign) => orgs.records.map(({ Result }) => Result);
const orderOf = ({ orgs }: Campaign) => ["Action", "Tier", "Target"].map((header) => orgs.get("Ash", header));

it.each(["Ash", "Elm"])("Undo last roll takes back the week, though %s is still selected", (who) => {
  const campaign = world();
  campaign.orgs.roll(who, { Action: "Fortify" });
  campaign.orgs.tab.select(campaign.orgs.place(who, "Roll"));
  campaign.confirm("End the week");
  campaign.confirm("Undo last roll");
  expect([week(campaign), campaign.orgs.records.map(({ Treasury }) => Treasury)]).toEqual([1, [100, 100, 100]]);
  expect(campaign.orgs.get(who, "Conditions")).toContain("Guarded");
});

it("a part of a week is undone from its Log entry", () => {
  const campaign = world();
  campaign.confirm("End the week");
  campaign.log.tab.select("A2");
  campaign.confirm("Undo last roll");
  expect([week(campaign), campaign.orgs.records.map(({ Treasury }) => Treasury)]).toEqual([2, [100, 90, 100]]);
});

it.each([
  [{ Action: "Lay Low", Tier: 3 }, ["Lay Low", 3, ""]],
  [{}, ["", "", ""]],
])("undoing a roll and the week before it brings back that week's order: %j", (waiting, order) => {
  const campaign = world();
  campaign.orgs.fill("Ash", waiting);
  campaign.confirm("End the week");
  campaign.orgs.roll("Ash", { Action: "Raid", Target: "Oak" });
  for (const _ of [1, 2]) campaign.confirm("Undo last roll");
  expect([week(campaign), orderOf(campaign)]).toEqual([1, order]);
});

it("undoing two rolls brings back the first order, but never over one that was typed since", () => {
  const campaign = world();
  campaign.orgs.roll("Ash", { Action: "Lay Low", Tier: 3 });
  campaign.orgs.roll("Ash", { Action: "Raid", Target: "Oak" });
  campaign.confirm("Undo last roll");
  const typed = campaign.clone();
  typed.orgs.fill("Ash", { Target: "Elm" });
  for (const each of [campaign, typed]) each.confirm("Undo last roll");
  expect([orderOf(campaign), orderOf(typed)]).toEqual([
    ["Lay Low", 3, ""],
    ["Raid", "", "Elm"],
  ]);
});

it("undoing a week puts back every Result, and play goes on from there", () => {
  const campaign = world();
  campaign.orgs.roll("Ash", { Action: "Raid", Target: "Oak" });
  campaign.confirm("End the week");
  campaign.orgs.fill("Ash", { Action: "Fortify" });
  campaign.orgs.fill("Elm", { Action: "Fly" });
  const before = results(campaign);
  campaign.confirm("End the week");
  expect(results(campaign).filter((result, n) => result !== before[n])).toHaveLength(3);
  campaign.confirm("Undo last roll");
  expect(results(campaign)).toEqual(before);

  expect(campaign.orgs.roll("Oak", { Action: "Fortify" })).toMatch(DONE);
  expect([results(campaign)[0], week(campaign), campaign.orgs.get("Ash", "Treasury")]).toEqual([before[0], 2, 90]);
});

it("Ctrl+Z of a roll made after a week was undone is still noticed", () => {
  const campaign = world();
  campaign.orgs.roll("Ash", { Action: "Fortify" });
  campaign.confirm("End the week");
  campaign.confirm("Undo last roll");
  campaign.orgs.fill("Ash", { Action: "Trap Building", Amount: 5, Die: 15, Roll: true });
  const unrolled = campaign.orgs.tab.values("2:2");
  campaign.orgs.type("Ash", "Roll", true);
  campaign.orgs.tab.paste("A2", unrolled);
  expect([campaign.orgs.get("Ash", "Treasury"), results(campaign)[0]]).toEqual([
    95,
    expect.stringMatching(/^Already rolled/),
  ]);
});

it("undoing a week leaves no word of it, though its entry has no room for every earlier Result", () => {
  const Plan = "Raid on one of Enemies; Fortify if Might above 5";
  const campaign = withRivals(...Array.from({ length: 250 }, (_, n) => ({ Name: `Gang ${n}`, Level: 1, Plan })));
  for (const _ of [1, 2]) campaign.confirm("End the week");
  expect(results(campaign).filter((result) => /^Waits in week 2/.test(`${result}`))).toHaveLength(250);
  campaign.confirm("Undo last roll");
  expect(results(campaign).filter((result) => /week 2/.test(`${result}`))).toEqual([]);
});

it("a week is undone for the rows that are left, but a roll on a deleted row is not", () => {
  const campaign = world();
  campaign.orgs.roll("Ash", { Action: "Steal", Target: "Oak", Die: 19 });
  const stolen = campaign.orgs.get("Ash", "Treasury");
  campaign.confirm("End the week");
  campaign.orgs.tab.deleteRows(3);
  for (const _ of [1, 2]) campaign.confirm("Undo last roll");
  expect([week(campaign), campaign.orgs.get("Ash", "Treasury"), campaign.alert]).toEqual([
    1,
    stolen,
    expect.stringContaining("changed Oak, whose row is gone"),
  ]);
});
