import { describe, expect, it } from "vitest";
import { oddsFor } from "../../sidebar/act/offers.ts";
import { percent } from "../../src/common/text.ts";
import type { Odds } from "../../src/engine/resolve/prepared-roll.ts";
import type { Campaign, Roster } from "../support/campaign.ts";
import { afterSetUp, faultsOf, withRivals } from "../support/games.ts";
import { pageText, tableRecords, tableRows } from "../support/manual.ts";
import { adopt, asInSidebar, openTracker } from "../support/tracker.ts";

function typeRow(table: Roster, row: string | number, cells: Record<string, string>) {
  for (const [header, value] of Object.entries(cells)) table.type(row, header, value);
}

describe("the game from nothing", () => {
  const campaign = afterSetUp();
  const records = (...headers: string[]) => tableRecords("own-game", ...headers);
  const houses = records("House");
  openTracker(campaign, [Object.keys(houses[0]), ...houses.map(Object.values)]);
  adopt(campaign);
  for (const { Setting, Value } of records("Setting", "Value")) campaign.settings.type(Setting, "Value", Value);
  for (const cells of records("Score", "Lowest")) typeRow(campaign.table("Scores"), cells.Score, cells);
  for (const [n, cells] of records("Outcome", "When").entries()) typeRow(campaign.table("Outcomes"), n + 2, cells);
  typeRow(campaign.table("Actions"), 2, records("Action", "Score")[0]);

  it("has no faulty cell, and ends its seasons", () => {
    const copy = campaign.clone();
    copy.confirm("End the season");
    expect([faultsOf(copy), copy.toast]).toEqual([[], "Season 1 is over."]);
  });

  it.each(tableRows("own-game", "Heron's outcome"))("gives %s at %s", (name, chance, Die, changes) => {
    const { draft } = asInSidebar(campaign);
    const { outcomes } = oddsFor(draft, draft.table("Organizations").rows[0], { Action: "Petition" }) as Odds;
    expect(percent(Number(outcomes.find((each) => each.name === name)?.chance))).toBe(chance);
    const result = campaign.clone().table("Tracker").roll("Heron", { Action: "Petition", Die });
    expect([String(result).startsWith(`Petition: ${name}, `), result]).toEqual([
      true,
      expect.stringContaining(`. ${changes}.`),
    ]);
  });

  it("disgraces a house with no Honour left", () => {
    const roster = campaign.clone().table("Tracker");
    roster.roll("Boar", { Action: "Petition", Die: 0 });
    expect(roster.get("Boar", "Status")).toBe("Disgraced");
  });
});

describe("the recipes for rivals", () => {
  const records = (...headers: string[]) => tableRecords("rivals", ...headers);
  const start = () => withRivals(...records("Name", "Might"));
  const says = (sentence: string) => expect(pageText("rivals")).toContain(sentence);
  function pillage(campaign: Campaign) {
    campaign.table("Actions").add(...records("Action", "Score"));
    campaign.orgs.roll("Owls", { Action: "Pillage", Target: "Rats", Die: 9 });
  }

  it("upkeep", () => {
    const campaign = start();
    campaign.table("Triggers").add(...records("Trigger"));
    campaign.confirm("End the week");
    const { Treasury, Loyalty } = campaign.orgs.records[0];
    says(`the Owls have Treasury ${Treasury} and Loyalty ${Loyalty}.`);
  });

  it("a raid", () => {
    const campaign = start();
    pillage(campaign);
    const { Treasury, Conditions, Enemies } = campaign.orgs.records[1];
    says(`the Rats have Treasury ${Treasury}, Conditions \`${Conditions}\` and Enemies \`${Enemies}\`.`);
  });

  it("a siege clock", () => {
    const campaign = start();
    campaign.table("Clocks").add(...records("Clock"));
    for (const _ of [1, 2, 3, 4]) campaign.confirm("End the week");
    expect(campaign.table("Clocks").records).toMatchObject([{ Bar: "●●●●", Done: "Week 4" }]);
    says(`the Rats have Reserves ${campaign.orgs.get("Rats", "Reserves")}.`);
  });

  it("a rival that holds grudges", () => {
    const campaign = start();
    campaign.orgs.fill("Rats", records("Plan")[0]);
    campaign.confirm("End the week");
    pillage(campaign);
    for (const _ of [1, 2]) campaign.confirm("End the week");
    const planned = campaign.entries.filter(({ why }) => why).map(({ action, target }) => [action, target?.name]);
    expect(planned).toEqual([
      ["Legitimate Enterprise", undefined],
      ["Raid", "Owls"],
      ["Raid", "Owls"],
    ]);
  });
});

it("the recipe for hiring, typed as the manual has it", () => {
  const campaign = withRivals({ Name: "Owls", Treasury: 30, Level: 1, Enemies: "Rats" }, { Name: "Rats", Level: 1 });
  const actions = campaign.table("Actions");
  typeRow(actions, actions.records.length + 2, tableRecords("worlds", "Action", "Success")[0]);
  typeRow(campaign.table("Templates"), 2, tableRecords("worlds", "Template", "Cost")[0]);
  campaign.orgs.roll("Owls", { Action: "Hire", Detail: "Bravos" });
  const { Name, ...made } = campaign.orgs.records[2];
  expect(pageText("worlds")).toContain(`The new row is \`${Name}\`.`);
  expect([made, faultsOf(campaign)]).toMatchObject([{ Owner: "Owls", Might: 2 }, []]);
  for (const _ of [1, 2]) campaign.confirm("End the week");
  expect(campaign.entries.filter(({ why }) => why)).toMatchObject([{ turn: "Week 2", target: { name: "Rats" } }]);
});
