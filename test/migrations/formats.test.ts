import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { gamesIn } from "../../src/games/index.ts";
import { FORMAT } from "../../src/tables/settings.ts";
import { forecastOf } from "../forecast/ahead.ts";
import { Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import { auditOf, calculate, faultsOf, killedAt, realCalls, undoEverything } from "../support/games.ts";
import { expectLogAndCellsToAgree, valuesOf } from "../support/ledger.ts";
import { rolled } from "../support/result.ts";
import { TestSheet } from "../support/sheet.ts";
import { asInSidebar, recapOf } from "../support/tracker.ts";

function saved(format: number | string) {
  const json = readFileSync(new URL(`../fixtures/format-${format}.json`, import.meta.url), "utf8");
  return new Campaign(TestSheet.fromJson(json, { seed: "later" }));
}

const formatOf = ({ settings }: Campaign) => settings.get("Format version", "Value");

it("refuses a campaign from a newer script, and changes nothing", () => {
  const campaign = minions({ ...HAND, Action: "Lay Low", Roll: true });
  campaign.settings.fill("Format version", { Value: FORMAT + 1 });
  const before = campaign.sheet.toJson();
  campaign.orgs.type(2, "Roll", true);
  const { toast } = campaign;
  campaign.sheet.click("Set up Minions rules");
  const told = expect.stringContaining("a newer Guildsheet saved this campaign: paste the newest script");
  expect([toast, campaign.alert, campaign.ask({ type: "open" }).refusal, campaign.sheet.toJson()]).toEqual([
    told,
    told,
    told,
    before,
  ]);
});

it("opens a saved campaign of format 1 whole: its history, house rule, open sacrifice and unfinished roll", () => {
  const campaign = saved(1);
  const before = campaign.entries;
  expect(campaign.ask({ type: "wake" }).message).toContain("Finished 1 interrupted entry");
  expectLogAndCellsToAgree(campaign);
  expect(campaign.ask({ type: "open" }).news.entries).toHaveLength(before.length);
  expect(campaign.ask({ type: "audit" }).audit.findings).toEqual([]);
  expect(campaign.orgs.sacrifice(HAND.Name)).toContain("A minion pays");
  expect(campaign.orgs.roll("Sons of Ash", { Action: "Stir Up Trouble" })).toContain("Heat +1");
  campaign.sheet.tab("Start").select("A1");
  for (let n = 0; n <= before.length; n++) campaign.confirm("Undo last roll");
  expect([campaign.alert, campaign.orgs.get(HAND.Name, "Treasury"), campaign.powerOrgs.records.length]).toEqual([
    "There is nothing to undo.",
    1280,
    3,
  ]);
});

it.each([1, 2, 3, 4, "4-opposed", 5])(
  "looks ahead in a campaign of format %s, before any command has upgraded it",
  (format) => {
    const { draft } = asInSidebar(saved(format));
    for (const game of gamesIn(draft.source)) {
      const { futures, hindrances } = forecastOf({ draft, game }, 4, { futures: 5 });
      expect([futures, [...hindrances.values()].map(({ text }) => text)]).toEqual([5, []]);
    }
  },
);

describe("a campaign of format 1", () => {
  it("is played by a player's tick, which cannot write to Settings, and the GM's next command completes the upgrade", () => {
    const campaign = saved(1);
    campaign.sheet.book.setFacts({ protections: [] });
    for (const tab of ["Settings", "Actions", "Bonuses"]) campaign.sheet.tab(tab).protect();
    expect(campaign.orgs.roll("Sons of Ash", { Action: "Stir Up Trouble" }, { user: PLAYER })).toContain("Heat +1");
    expect([formatOf(campaign), campaign.orgs.sacrifice(HAND.Name, {}, { user: PLAYER })]).toEqual([
      1,
      expect.stringContaining("A minion pays"),
    ]);
    campaign.ask({ type: "open" });
    expect([formatOf(campaign), auditOf(campaign), faultsOf(campaign)]).toEqual([FORMAT, [], []]);
    expectLogAndCellsToAgree(campaign);
  });

  it("loses nothing when its upgrade is killed at any call, and keeps its old records as they were", () => {
    const start = saved(1);
    const whole = start.clone();
    for (const { index, name } of realCalls(whole.send({ type: "wake" }))) {
      const campaign = start.clone();
      campaign.send({ type: "wake" }, killedAt(index));
      campaign.ask({ type: "wake" });
      expect([valuesOf(campaign, ["ID"]), campaign.entries], `call ${index}, ${name}`).toEqual([
        valuesOf(whole, ["ID"]),
        start.entries,
      ]);
    }
    expect(formatOf(whole)).toBe(FORMAT);
  });

  it("has a recap, a history and a game that can be edited and given rivals", () => {
    const campaign = saved(1);
    for (const item of ["Edit the game", "Add rivals and clocks"]) campaign.sheet.click(item);
    expect(recapOf(campaign).join()).toMatch(/^(?![\s\S]*Drowned)[\s\S]*The Black Hand\.\*\* Criminal Enterprise/);
    expect(calculate(campaign, `=ORG_HISTORY(Log!A:J, "${HAND.Name}", "Treasury")`).at(-1)?.[1]).toBe(
      campaign.orgs.get(HAND.Name, "Treasury"),
    );
    expect([
      faultsOf(campaign),
      campaign.orgs.roll(HAND.Name, { Action: "Raid", Target: "Sons of Ash", Die: 19 }),
    ]).toEqual([[], expect.stringMatching(rolled("Success"))]);
  });
});

it("a saved campaign of format 2 opens whole: its own game, rivals, open sacrifice and unfinished roll", () => {
  const campaign = saved(2);
  const { length } = campaign.entries;
  expect(campaign.ask({ type: "wake" }).message).toContain("Finished 1 interrupted entry");
  expect([campaign.ask({ type: "open" }).news.entries.length, auditOf(campaign), faultsOf(campaign)]).toEqual([
    length,
    [],
    [],
  ]);
  expect(campaign.orgs.sacrifice(HAND.Name)).toContain("A minion pays");
  campaign.sheet.tab("Start").select("A1");
  undoEverything(campaign);
  expect([campaign.orgs.get(HAND.Name, "Treasury"), campaign.table("Clocks").get("The new gaol", "Progress")]).toEqual([
    1280, 1,
  ]);
});

it("a saved campaign of format 3 opens whole: its renames, deleted row, compulsory check and unfinished roll", () => {
  const campaign = saved(3);
  const { length } = campaign.entries;
  expect(campaign.ask({ type: "wake" }).message).toContain("Finished 1 interrupted entry");
  expect([campaign.ask({ type: "open" }).news.entries.length, faultsOf(campaign)]).toEqual([length, []]);
  expect(campaign.members.get("Mei Lin", "Next check")).toContain("Compulsory in adventure 1");
  expect(campaign.orgs.sacrifice(HAND.Name, { Die: 19 })).toMatch(rolled("Hit", "22 against"));
  campaign.sheet.tab("Start").select("A1");
  const enemies = () => campaign.orgs.get("The Rat Queens", "Enemies");
  expect(enemies()).toContain(HAND.Name);
  for (const _ of ["the sacrifice", "its roll", "the week", "the raid"]) campaign.confirm("Undo last roll");
  expect([campaign.settings.get("Week", "Value"), enemies()]).toEqual([3, "The Copper Watch, The Drowned Choir"]);
});

it("a saved campaign of format 4 opens whole: what was hidden, what was learned, and its unfinished roll", () => {
  const campaign = saved(4);
  const { length } = campaign.entries;
  expect(campaign.ask({ type: "wake" }).message).toContain("Finished 1 interrupted entry");
  expect([campaign.ask({ type: "open" }).news.entries.length, faultsOf(campaign)]).toEqual([length, []]);
  expect(recapOf(campaign, undefined, "Week 3").join()).toMatch(
    /^(?![\s\S]*(Ash|Choir))[\s\S]*Raid by someone succeeds/,
  );
  expect(recapOf(campaign, "Guilde des Éperviers").join()).toMatch(/The Drowned Choir can muster[\s\S]*The Falconer/);
  expect(campaign.orgs.sacrifice(HAND.Name, { Die: 19 })).toMatch(rolled("Success"));
  campaign.sheet.tab("Start").select("A1");
  undoEverything(campaign);
  expect(campaign.orgs.get(HAND.Name, "Treasury")).toBe(1280);
});

it("a saved campaign of format 5 opens whole: its made rows, renamed template and unfinished purchase", () => {
  const campaign = saved(5);
  expect(campaign.ask({ type: "wake" }).message).toContain("Finished 1 interrupted entry");
  expect([campaign.orgs.records.at(-1), faultsOf(campaign)]).toMatchObject([{ Owner: "The Free Captains", HP: 4 }, []]);
  expect(campaign.orgs.roll("The Iron Compact", { Action: "Buy", Detail: "Corsairs", Credits: 9 })).toContain(
    "Corsairs 1 enters play",
  );
  campaign.sheet.tab("Start").select("A1");
  for (const _ of ["the corsairs", "the militia"]) campaign.confirm("Undo last roll");
  expect(campaign.orgs.get("The Free Captains", "Credits")).toBe(9);
});

it("a file with the first edition of Opposed d10 keeps its rules, and gains no Templates", () => {
  const campaign = saved("4-opposed");
  const rules = () => [campaign.orgs.headers, ...["Actions", "Triggers"].map((tab) => campaign.table(tab).records)];
  const before = rules();
  campaign.confirm("End the turn");
  campaign.table("Actions").tab.delete();
  campaign.sheet.click("Set up Opposed d10 (first edition) rules");
  expect([formatOf(campaign), campaign.settings.get("Turn", "Value"), faultsOf(campaign)]).toEqual([FORMAT, 3, []]);
  expect(rules()).toEqual(before);
  expect(campaign.sheet.tabNames).not.toContain("Templates");
});

it.each([2, 3, 4])("format %i, with rivals, gains Events for", (format) => {
  const campaign = saved(format);
  campaign.ask({ type: "wake" });
  expect(campaign.settings.records.filter(({ Setting }) => Setting === "Events for")).toMatchObject([{ Value: "" }]);
});

it.each([1, 2, 3])("format %i gains Also shown, and keeps its actions and the order of its columns", (format) => {
  const campaign = saved(format);
  const kept = () => [campaign.table("Actions").records, campaign.orgs.headers];
  const before = kept();
  campaign.ask({ type: "wake" });
  campaign.sheet.click("Set up Minions rules");
  expect([campaign.settings.records.filter(({ Setting }) => Setting === "Also shown").length, ...kept()]).toEqual([
    1,
    ...before,
  ]);
});
