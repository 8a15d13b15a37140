import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { columnLetters } from "../../local/book/area.ts";
import type { ColorRule } from "../../local/book/book.ts";
import { WARNING } from "../../src/tables/marks.ts";
import { Campaign, HAND, minions } from "../support/campaign.ts";
import { deleteColumn, withOwnRules } from "../support/games.ts";
import { TestSheet } from "../support/sheet.ts";

const WARNINGS = [...Object.values(WARNING), "Check by hand"].map((startsWith) => ({ startsWith }));

const rulesOf = ({ sheet }: Campaign, tab = "Organizations") => sheet.book.rules(sheet.tab(tab).id) as ColorRule[];
const greyRules = (campaign: Campaign) => rulesOf(campaign).filter(({ when }) => "formula" in when);

/** The conditions that reach a column, in the order in which they are tried. */
function conditionsOn(campaign: Campaign, header: string, tab = "Organizations") {
  const at = campaign.table(tab).column(header);
  return rulesOf(campaign, tab)
    .filter(({ areas }) => areas.some(({ column, columns }) => column <= at && at < column + columns))
    .map(({ when }) => when);
}

function ended({ orgs }: Campaign, more = "") {
  const cell = `$${columnLetters(orgs.column("Status"))}2`;
  return { formula: `=(${cell}>="Ended")*(${cell}<"Endee")${more && `+(${cell}=${more})`}>0` };
}

it("Result is coloured for an ended row first, then for a warning, then for its outcome", () => {
  const campaign = minions(HAND);
  expect(conditionsOn(campaign, "Result")).toEqual([
    ended(campaign),
    ...WARNINGS,
    ...["Natural 20", "Natural 1", "Success", "Failure"].map((name) => ({ contains: `: ${name}, ` })),
  ]);
  expect(conditionsOn(campaign, "Outcome", "Log")).toContainEqual({ startsWith: "Success" });
});

it("the grey covers the whole row, and follows Status when rivals move it", () => {
  const campaign = minions(HAND);
  campaign.sheet.click("Add rivals and clocks");
  for (const header of ["Name", "Target", "Plan", "ID"])
    expect(conditionsOn(campaign, header), header).toEqual([ended(campaign)]);
});

it("a score's own words for ending grey the row too", () => {
  const campaign = withOwnRules(HAND);
  campaign.table("Scores").type("Loyalty", "Status", 'Gone, "for good"');
  expect(greyRules(campaign).map(({ when }) => when)).toEqual([ended(campaign, '"Gone, ""for good"""')]);
});

it("the grey comes back with a deleted Status column", () => {
  const campaign = minions(HAND);
  deleteColumn(campaign.orgs, "Status");
  campaign.sheet.click("Set up Minions rules");
  expect(greyRules(campaign).map(({ when }) => when)).toEqual([ended(campaign)]);
});

it("a refresh keeps the GM's rules, first, and adds none of ours twice, though a column was inserted after Result", () => {
  const campaign = withOwnRules(HAND);
  const { orgs, sheet } = campaign;
  const ours = rulesOf(campaign);
  orgs.tab.insertColumns(orgs.column("Result") + 1);
  const theirs: ColorRule[] = [
    { when: { formula: '=$A2="Wolves"' }, areas: [orgs.tab.area("A2:Z9")], background: "#efefef" },
    { when: { contains: "Raid" }, areas: [orgs.tab.area([2, orgs.column("Result"), 8, 1])], background: "#ff0000" },
  ];
  sheet.book.setRules(orgs.tab.id, [...rulesOf(campaign), ...theirs]);
  for (const highest of [11, 12]) campaign.table("Scores").type("Might", "Highest", highest);
  expect([rulesOf(campaign).slice(0, 2), rulesOf(campaign).length]).toEqual([theirs, ours.length + 2]);
});

it("an earlier version's colours give way to today's when the campaign is upgraded", () => {
  const json = readFileSync(new URL("../fixtures/format-3.json", import.meta.url), "utf8");
  const campaign = new Campaign(TestSheet.fromJson(json));
  expect(conditionsOn(campaign, "Result")).toContainEqual({ startsWith: "Hit" });
  campaign.ask({ type: "wake" });
  expect(conditionsOn(campaign, "Result")).toEqual([
    ended(campaign),
    ...WARNINGS,
    ...["Natural 20", "Natural 1", "Hit", "Failure"].map((name) => ({ contains: `: ${name}, ` })),
  ]);
});
