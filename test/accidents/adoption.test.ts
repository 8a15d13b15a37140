import { describe, expect, it } from "vitest";
import { propose } from "../../src/setup/adoption/propose.ts";
import { HAND, minions } from "../support/campaign.ts";
import { afterSetUp } from "../support/games.ts";
import { rolled } from "../support/result.ts";
import { adopt, adoption, openFile, openTracker, rowsAsRead, trackerOf } from "../support/tracker.ts";

const CRIME = { Action: "Criminal Enterprise (violent)", Die: 15 };

function adopted(file: string, game?: string) {
  const campaign = afterSetUp();
  openFile(campaign, file);
  adopt(campaign, { game });
  return { campaign, roster: campaign.table("Tracker") };
}

it("a Wealth of 3 is a rating, which a crime leaves alone", () => {
  const { roster } = adopted("wealth-rating", "Minions");
  expect(roster.roll(2, CRIME)).toMatch(rolled("Success", "Treasury \\+"));
  expect(roster.get(2, "Wealth")).toBe(3);
});

it("pips under an alias of a score are played as that score", () => {
  const { campaign } = adopted("pips", "Minions");
  expect(rowsAsRead(campaign)).toMatchObject([{ Profession: 2 }, { Profession: 1 }]);
});

it("a GM's own Tier and Status stay theirs, and the built-in actions keep their meaning", () => {
  const { campaign, roster } = adopted("own-tier", "Minions");
  campaign
    .table("Actions")
    .add(
      { Action: "Tithe", Success: "Treasury +Tier*10" },
      { Action: "Court", Success: "Status +1; Treasury +[Tier]*10" },
    );
  expect(roster.roll(2, { Action: "Tithe" })).toMatch(
    /could be your column in Tracker!B1 or the order's in Tracker!E1/,
  );
  roster.roll(2, { Action: "Court" });
  expect(roster.records[0]).toMatchObject({ Status: 0, Treasury: 40 });
  roster.roll(2, { ...CRIME, "Tier (Guildsheet)": 1 });
  expect(campaign.entries.at(-1).throws[1].faces).toHaveLength(1);
});

it("a row that groups the headers is not taken for them", () => {
  const campaign = afterSetUp();
  openTracker(campaign, [
    ["Details", "Ratings"],
    ["Faction", "Force", "Wealth"],
    ["Wolves", 4, 3],
  ]);
  expect(adoption(campaign)).toMatchObject({ headerRow: 1, matches: { Name: 0 }, scores: [1, 2] });
});

it("the GM's choice of header row holds, although a row under it reads like ours", () => {
  const campaign = afterSetUp();
  const tab = openTracker(campaign, [
    ["Gang", "Fame", "Boss"],
    ["Faction", 4, "Leader"],
    ["Wolves", 3, "Grey"],
  ]);
  const { refusal } = adopt(campaign, { game: "d20 ratings", headerRow: 0, matches: { Name: 0 }, scores: [1] });
  expect([refusal, tab.value("D1"), tab.value("D2")]).toEqual([undefined, "Action", ""]);
});

describe("values that do not fit leave a column unmatched", () => {
  it("words under an alias of a score", () => {
    const campaign = afterSetUp();
    openTracker(campaign, [
      ["Faction", "Intelligence"],
      ["Wolves", "good spies"],
    ]);
    adopt(campaign, { game: "Minions" });
    const roster = campaign.table("Tracker");
    expect([roster.roll(2, CRIME), roster.get(2, "Intelligence")]).toEqual([
      expect.stringMatching(rolled("Success")),
      "good spies",
    ]);
  });

  it("roles", () => {
    const { campaign, roster } = adopted("roles");
    campaign.powerOrgs.fill("Wolves", { "Final Power": 9 });
    expect([roster.roll(2, { Action: "Advance", Die: 0 }), roster.get(2, "Role")]).toEqual([
      expect.stringMatching(rolled("Success")),
      "Enforcer",
    ]);
  });
});

it("a name in both tabs keeps its gold where the GM's cell is blank", () => {
  const campaign = minions({ ...HAND, Treasury: 1350 });
  openTracker(campaign, [
    ["Guild", "Might", "Gold"],
    [HAND.Name, 2],
  ]);
  adopt(campaign);
  expect(campaign.table("Tracker").records).toMatchObject([{ Might: 2, Gold: 1350 }]);
});

describe.each([
  [
    "sideways",
    [
      ["", "Wolves", "Total"],
      ["Might", "=1+1", "=SUM(B2:B2)"],
      ["Secrecy", 1, 1],
    ],
  ],
  [
    "of ability scores",
    [
      ["Guild", "Str", "Dex"],
      ["Wolves", "=7*2", 12],
      ["Total", "=SUM(B2:B2)", 12],
    ],
  ],
])("the copy of a table that is %s", (_, rows) => {
  it("is not made until it is confirmed, and leaves totals out", () => {
    const copy = "Tracker (in play)";
    const campaign = afterSetUp();
    openTracker(campaign, rows);
    const command = adoption(campaign, { game: "Minions" });
    expect([trackerOf(campaign).hasFormulas, campaign.sheet.tabNames.includes(copy)]).toEqual([true, false]);
    campaign.ask(command);
    expect([campaign.table(copy).records.length, rowsAsRead(campaign)]).toMatchObject([
      1,
      [{ Name: "Wolves", Might: 2 }],
    ]);
  });
});

it("each guess about a row is given with its reason", () => {
  const campaign = afterSetUp();
  openTracker(campaign, [
    ["Guild", "Might"],
    ["Wolves", 1],
    ["Newcomers"],
    ["TOTAL (all)", 1],
    ["Totals this week", 1],
    ["Total War", 2],
  ]);
  expect(Object.fromEntries(propose(trackerOf(campaign)).skipReasons)).toEqual({
    Newcomers: "only a name",
    "TOTAL (all)": "a heading or total",
    "Totals this week": "a heading or total",
  });
});
