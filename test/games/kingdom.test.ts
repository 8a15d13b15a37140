import { expect, it } from "vitest";
import { oddsFor } from "../../sidebar/act/offers.ts";
import type { Campaign } from "../support/campaign.ts";
import { addColumn, afterSetUp, auditOf, faultsOf, typeTabs } from "../support/games.ts";
import { valuesOf } from "../support/ledger.ts";
import { asInSidebar } from "../support/tracker.ts";

// A kingdom game that no starter has, typed over Four degrees. Leaders, villages and armies are a realm's assets.
const REALM = 'Kind is "Realm"';
const LED = 'Kind is "Leader" "Only a leader can do this"';
const RULER = "Hold Court if Unrest at least 3; Found if count of assets below 5; Ride Out";

const SETTINGS = { "Actions per month": 2, "Reroll cost": "", "Event every": 4, "Events for": REALM };
const TABS = {
  Organizations: [
    { Name: "Aldmark", Kind: "Realm", Arms: 3, Trade: 4, Law: 2, Unrest: 4, Treasury: 9, Land: 2, Plan: RULER },
    { Name: "Brenn", Kind: "Realm", Arms: 4, Trade: 2, Law: 3, Unrest: 0, Treasury: 3, Land: 1, Plan: RULER },
    { Name: "Steward Pell", Kind: "Leader", Owner: "Aldmark", Skill: 3, Plan: "Gather Tolls" },
    { Name: "Judge Oda", Kind: "Leader", Owner: "Brenn", Skill: 2, Plan: "Gather Tolls" },
  ],
  Actions: [
    {
      Action: "Gather Tolls",
      Score: "Owner's Trade",
      Against: 14,
      Needs: LED,
      "Per turn": 1,
      Success: "Owner's Treasury +2",
      Failure: "Owner's Unrest +1",
    },
    { Action: "Hold Court", Score: "Law", Against: 10, Needs: REALM, Success: "Unrest -2" },
    {
      Action: "Found",
      Success: "Treasury -Template's Cost; Create Template",
      Needs: `${REALM}; Treasury at least Template's Cost "The treasury cannot pay"`,
    },
    { Action: "Ride Out", Needs: REALM, Success: "Roll on Events" },
  ],
  Templates: [
    { Template: "Village", Cost: 5, Kind: "Settlement", Income: 2 },
    { Template: "Levy", Cost: 3, Kind: "Army", Arms: 2, Upkeep: 2 },
  ],
  // A leader who rolls Owner's Trade has the realm's bonuses too.
  Bonuses: [
    { Who: REALM, Bonus: "-Unrest/2", Reason: "Unrest" },
    { Who: 'Kind is "Leader"', Bonus: "Skill", Reason: "Leadership" },
    { Who: REALM, "Applies to": "Arms", Bonus: "sum of assets' Arms", Reason: "Armies" },
  ],
  Events: [
    { From: 1, To: 2, Event: "Bandits", Score: "Arms", Tier: 1, Success: "Unrest -1", Failure: "Unrest +2" },
    { From: 3, To: 4, Event: "A fair", Success: "Treasury +Land" },
  ],
  Triggers: [
    { Trigger: "Income", Who: REALM, When: "Start of every month", Do: "Treasury +Land + sum of assets' Income" },
    { Trigger: "Upkeep", Who: REALM, When: "Every month", Do: "Treasury -sum of assets' Upkeep" },
    { Trigger: "Debt", Who: REALM, When: "Treasury below 0", Do: "Unrest +2; Set Treasury to 0" },
    { Trigger: "Revolt", Who: REALM, When: "Unrest at least 8", Do: "Land -1 down to 0; Set Unrest to 4" },
  ],
};

function typeKingdom() {
  const campaign = afterSetUp("Four degrees", "Add rivals and clocks");
  const scores = campaign.table("Scores");
  scores.type("Content", "Score", "Unrest");
  for (const header of ["At lowest", "Status"]) scores.type("Unrest", header, "");
  for (const [setting, value] of Object.entries(SETTINGS)) campaign.settings.type(setting, "Value", value);
  typeTabs(campaign, TABS);
  for (const header of ["Income", "Upkeep"]) addColumn(campaign.orgs, header);
  return campaign;
}

const typed = typeKingdom();

function chanceOf(campaign: Campaign, name: string, Action: string) {
  const { draft } = asInSidebar(campaign);
  return oddsFor(draft, draft.table("Organizations").named(name)[0], { Action });
}

it("adds a leader's Skill to the realm's Trade, and takes off half its Unrest", () => {
  const campaign = typed.clone();
  // d20 + 4 + 3 - 2 reaches 14 on a 9 or more.
  expect(chanceOf(campaign, "Steward Pell", "Gather Tolls")).toMatchObject({ success: expect.closeTo(12 / 20, 12) });
  campaign.orgs.type("Aldmark", "Unrest", 1);
  expect(chanceOf(campaign, "Steward Pell", "Gather Tolls")).toMatchObject({ success: expect.closeTo(14 / 20, 12) });
});

it("refuses a realm's third activity in a month, and a leader's second tolls", () => {
  const { orgs } = typed.clone();
  for (const _ of [1, 2]) orgs.roll("Aldmark", { Action: "Hold Court", Die: 10 });
  expect(orgs.roll("Aldmark", { Action: "Hold Court", Die: 10 })).toMatch(/^Not rolled: .*2 actions this month/);
  orgs.roll("Steward Pell", { Action: "Gather Tolls", Die: 10 });
  expect(orgs.roll("Steward Pell", { Action: "Gather Tolls" })).toMatch(/^Not rolled: .*once this month/);
  expect(orgs.records[0]).toMatchObject({ Unrest: 0, Treasury: 11 });
});

it("rolls an event on demand, for that realm alone", () => {
  const campaign = typed.clone({ seed: 1 });
  campaign.orgs.roll("Aldmark", { Action: "Ride Out" });
  expect(campaign.log.records).toMatchObject([
    { Who: "Aldmark", Action: "Ride Out" },
    { Who: "Aldmark", Action: "Event: Bandits", Outcome: "Success", Changes: "Unrest 4 → 3" },
  ]);
});

it("founds what it can pay for, then pays upkeep and collects income", () => {
  const campaign = typed.clone();
  const { orgs } = campaign;
  for (const { Name } of TABS.Organizations) orgs.type(Name, "Plan", "");
  expect(orgs.roll("Brenn", { Action: "Found", Detail: "Village" })).toContain("The treasury cannot pay");
  orgs.roll("Brenn", { Action: "Found", Detail: "Levy" });
  orgs.roll("Aldmark", { Action: "Found", Detail: "Village" });
  for (const _ of [1, 2]) campaign.confirm("End the month");
  // Brenn cannot pay its levy in either month, and has only the new month's income.
  expect(orgs.records.filter(({ Kind }) => Kind !== "Leader")).toMatchObject([
    { Name: "Aldmark", Treasury: 9 - 5 + 2 * (2 + 2), Unrest: 4 },
    { Name: "Brenn", Treasury: 1, Unrest: 4 },
    { Name: "Brenn's Levy 1", Owner: "Brenn", Kind: "Army", Arms: 2, Upkeep: 2 },
    { Name: "Aldmark's Village 1", Owner: "Aldmark", Kind: "Settlement", Income: 2 },
  ]);
});

it("plays a year by itself, and undoes its last month exactly", () => {
  const campaign = typed.clone({ seed: 1 });
  let before = {};
  for (let month = 1; month <= 12; month++) {
    before = valuesOf(campaign, ["ID"]);
    campaign.confirm("End the month");
    expect(campaign.toast).toMatch(new RegExp(`^Month ${month} is over\\. \\d+ rolls made\\.$`));
  }
  expect([faultsOf(campaign), auditOf(campaign)]).toEqual([[], []]);
  expect(campaign.orgs.records.length).toBeGreaterThan(TABS.Organizations.length);
  campaign.confirm("Undo last roll");
  expect(valuesOf(campaign, ["ID"])).toEqual(before);
});
