import { describe, expect, it } from "vitest";
import { both, type Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import { auditOf, distinctMoments } from "../support/games.ts";
import { DONE } from "../support/result.ts";

function atEveryCall(start: Campaign, command, meddle: (campaign: Campaign) => unknown, check) {
  const calls = distinctMoments(command(start.clone(), {}));
  expect(calls.length).toBeGreaterThan(10);
  for (const { index, name } of calls) {
    const campaign = start.clone();
    command(campaign, { before: (call) => call.index === index && meddle(campaign) });
    campaign.sheet.deliver();
    campaign.ask({ type: "wake" });
    check(campaign, `call ${index}, ${name}`);
  }
}

describe("a number that is typed while a roll changes it is kept, or reported", () => {
  it.each([
    [
      "Members",
      "Mei Lin",
      { Action: "Attack", Detail: "Jade Lotus", Die: 8 },
      "Power Organizations",
      "Final Power",
      [25, 24],
    ],
    [
      "Organizations",
      HAND.Name,
      { Action: "Trap Building", Amount: 5, Die: 15 },
      "Organizations",
      "Treasury",
      [25, 20],
    ],
  ])("from a roll in %s", (table, who, order, tab, column, kept) => {
    const start = both();
    start.table(table).fill(who, order);
    atEveryCall(
      start,
      (campaign, options) => campaign.table(table).type(who, "Roll", true, options),
      (campaign) => campaign.table(tab).type(2, column, 25, { user: PLAYER, event: "queue" }),
      (campaign: Campaign, where) => {
        const rolls = campaign.entries.filter(({ kind }) => kind === "roll");
        expect(rolls, where).toMatchObject([{ action: order.Action }]);
        const isReported = campaign.entries.some(({ story }) => story.startsWith("25 was typed in"));
        expect(isReported || kept.includes(Number(campaign.table(tab).get(2, column))), where).toBe(true);
      },
    );
  });
});

it.each([
  ["rows", (tab) => tab.insertRows(2, 4)],
  ["a column", (tab) => tab.insertColumns(3)],
])("inserting %s in the Log as a turn is appended loses no entry, and leaves history in reach", (_, meddle) => {
  const start = minions(...[1, 2, 3, 4, 5].map((n) => ({ Name: `Gang ${n}`, Action: "Guard Duty", Repeat: true })));
  start.confirm("End the week");
  atEveryCall(
    start,
    (campaign, options) => campaign.send({ type: "endTurn", ruleset: "Minions", turn: 2 }, options),
    ({ log }) => meddle(log.tab),
    (campaign: Campaign, where) => {
      const numbers = campaign.ask({ type: "open" }).news.entries.map(({ number }) => number);
      expect([numbers, auditOf(campaign)], where).toEqual([Array.from({ length: 12 }, (_entry, n) => n + 1), []]);
    },
  );
});

it("a row inserted above an ORG_ACTION as it rolls harms no cell, and leaves nothing to roll again", () => {
  const start = minions(HAND);
  start.sheet.tab("Notes").paste("A1", [["above"], [""], ["below"]]);
  atEveryCall(
    start,
    ({ sheet }, options) => sheet.tab("Notes").edit("A2", `=ORG_ACTION("${HAND.Name}", "Guard Duty")`, options),
    ({ sheet }) => sheet.tab("Notes").insertRows(1),
    (campaign: Campaign, where) => {
      const notes = campaign.sheet.tab("Notes");
      notes.select("A1:A4");
      campaign.sheet.click("Roll selected");
      expect(
        [notes.values("A1:A4").flat(), campaign.entries.filter(({ kind }) => kind === "roll").length],
        where,
      ).toEqual([["", "above", expect.stringMatching(DONE), "below"], 1]);
    },
  );
});
