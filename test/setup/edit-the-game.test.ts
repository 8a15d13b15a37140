import { describe, expect, it } from "vitest";
import { type Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import { afterSetUp, auditOf, calculate, faultsOf, withOwnRules } from "../support/games.ts";
import { rolled } from "../support/result.ts";
import { adopt, openTracker, playersView } from "../support/tracker.ts";

const KILL = { Action: "Assassination", Detail: "Bo" };

describe("Edit the game", () => {
  it("adds two tabs, two columns and five settings, and play does not change", () => {
    const plain = minions({ ...HAND, ...KILL });
    const edited = plain.clone();
    edited.sheet.click("Edit the game");
    const added = (read: (campaign: Campaign) => unknown[]) =>
      read(edited).filter((each) => !read(plain).includes(each));
    expect([
      added(({ sheet }) => sheet.tabNames),
      added((campaign) => [...campaign.table("Actions").headers, ...campaign.orgs.headers]),
      added(({ settings }) => settings.records.map(({ Setting }) => Setting)),
    ]).toEqual([
      ["Scores", "Outcomes"],
      ["Dice", "Against"],
      ["Dice", "Tier DCs", "Reroll cost", "Turn name", "Event dice"],
    ]);
    const options = (campaign) => calculate(campaign, `=ORG_OPTIONS(Organizations!A:Z, Actions!A:I, "${HAND.Name}")`);
    expect(options(plain).map(([action]) => action)).toContain("Assassination");
    expect(options(edited)).toEqual(options(plain));
  });

  it("lets a campaign with history gain a seventh score and a partial success", () => {
    const campaign = minions({ ...HAND, Visibility: "Public" });
    const { orgs } = campaign;
    orgs.roll(2, { ...KILL, Die: 2 });
    campaign.sheet.click("Edit the game");
    const [scores, outcomes, actions] = ["Scores", "Outcomes", "Actions"].map((name) => campaign.table(name));
    for (const [header, value] of Object.entries({ Score: "Renown", Lowest: 0, Highest: 5 }))
      scores.type(8, header, value);
    outcomes.tab.insertRows(5);
    for (const [header, value] of Object.entries({
      Outcome: "Close call",
      When: "Margin at least -3",
      "Counts as": "Partial",
    }))
      outcomes.type(5, header, value);
    actions.type("Assassination", "Close call", "Success; Renown +9");

    expect([orgs.headers.slice(13, 15), faultsOf(campaign)]).toEqual([["Loyalty", "Renown"], []]);
    expect(orgs.sacrifice(2, { Die: 7 }, { user: PLAYER })).toMatch(rolled("Close call", "Renown \\+5"));
    expect(orgs.roll(2, { Action: "Frame Someone", Die: 10 })).toMatch("Frame Someone: Close call, 10 against 12. #3");
    expect(playersView(campaign)[1]).toContain("Renown");
    expect([auditOf(campaign), calculate(campaign, "=ORG_ODDS(0, 2)")]).toEqual([[], [[0.45]]]);
  });

  it("renames a score's column with it, and its actions still roll", () => {
    const campaign = withOwnRules(HAND);
    campaign.table("Scores").type("Might", "Score", "Muscle");
    expect(campaign.orgs.roll(2, { ...KILL, Die: 20 })).toMatch(rolled("Natural 20", "Muscle \\+1"));
    expect(campaign.orgs.logged(2)).toContain("3 (Muscle)");
    expect(faultsOf(campaign)).toEqual([]);
  });

  it("renames an outcome's columns with it", () => {
    const campaign = withOwnRules(HAND);
    campaign.table("Outcomes").type("Natural 1", "Outcome", "Fumble");
    expect(campaign.orgs.roll(2, { ...KILL, Die: 1 })).toMatch(rolled("Fumble", "Reserves -1"));
  });

  it("follows the Turn name in the menu, the Log and the rules", () => {
    const campaign = withOwnRules({ ...HAND, Action: "Lay Low" });
    campaign.settings.type("Turn name", "Value", "Month");
    campaign.confirm("End the month");
    expect([campaign.log.get(2, "Turn"), campaign.toast]).toEqual([
      "Month 1",
      expect.stringContaining("Month 1 is over"),
    ]);
  });

  it("has no Sacrifice once the Reroll cost is blank, and takes any effect as the cost", () => {
    const campaign = withOwnRules(HAND);
    campaign.orgs.roll(2, { ...KILL, Die: 2 });
    campaign.settings.type("Reroll cost", "Value", "");
    expect(campaign.orgs.sacrifice(2)).toContain("this game has no Reroll cost");
    campaign.settings.type("Reroll cost", "Value", "Treasury -Level*10");
    expect(campaign.orgs.sacrifice(2, { Die: 3 })).toContain("Treasury -60");
  });

  it.each(["Scores", "Outcomes"])("refuses to roll once %s has been deleted", (tab) => {
    const campaign = withOwnRules(HAND);
    campaign.sheet.tab(tab).delete();
    expect(campaign.orgs.roll(2, KILL)).toContain(`This file has no ${tab} tab`);
  });
});

describe("a GM's own table", () => {
  const FACTIONS = [
    ["Faction", "Notes", "Reputation", "Wealth", "Hold (max 5)"],
    ["Wolves", "north", 2, 3, 1],
    ["Herons", "", -1, 6, 4],
  ];
  function adopted(game?: string) {
    const campaign = afterSetUp();
    openTracker(campaign, FACTIONS);
    adopt(campaign, { game });
    return { campaign, roster: campaign.table("Tracker") };
  }

  it("keeps its number columns as the scores, and gains only what a roll needs", () => {
    const { campaign, roster } = adopted();
    expect(roster.headers.filter(Boolean).slice(5)).toEqual([
      "Action",
      "Tier",
      "Roll",
      "Result",
      "DC",
      "Modifier",
      "Die",
      "Visibility",
      "Acted",
      "ID",
    ]);
    expect(roster.tab.cell("F2").format?.validation).toMatchObject({ values: FACTIONS[0].slice(2) });
    for (const Action of FACTIONS[0].slice(2))
      expect(roster.rollAndRead(2, { Action }, { user: PLAYER })).toContain(`(${Action})`);
    expect(faultsOf(campaign)).toEqual([]);
  });

  it.each([
    ["2d6 ratings", 5, "Partial: 5 (2d6) + 3 (Wealth) = 8;"],
    ["pool ratings", "1 6 2", "Success: 6 (3d6 keep highest) with 3 (Wealth);"],
    ["percentile ratings", 4, "Failure: 4 (d100) with 3 (Wealth);"],
  ])("can be played as %s", (game, Die, result) => {
    expect(adopted(game).roster.rollAndRead(2, { Action: "Wealth", Die })).toContain(result);
  });

  it("gains Detail and Amount when an action first needs them", () => {
    const { campaign, roster } = adopted();
    const actions = campaign.table("Actions");
    for (const [header, value] of Object.entries({ Action: "Bribe", Success: 'Wealth -Amount; "{Detail} is bought"' }))
      actions.type(2, header, value);
    expect(roster.roll(2, { Action: "Bribe", Amount: 2, Detail: "Bo" })).toBe("Bribe. Bo is bought. Wealth -2. #1");
  });
});
