// On a phone there may be no toast, no menu and no onOpen, so these tests look only at cells and notes.

import { describe, expect, it } from "vitest";
import { ASH, type Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import { addColumn, afterSetUp, auditOf, deleteColumn, withRivals } from "../support/games.ts";
import { DONE } from "../support/result.ts";
import type { RunOptions } from "../support/sheet.ts";
import { adopt, openTracker } from "../support/tracker.ts";

const player = { user: PLAYER };
const FORMULA = `=ORG_ACTION("${HAND.Name}", "Guard Duty")`;

/** Runs the work while someone else holds the lock. */
function whileLocked({ sheet }: Campaign, work: () => void) {
  let isDone = false;
  sheet.click("Update players' view", {
    before: ({ name }) => {
      if (name !== "Lock.releaseLock" || isDone) return;
      isDone = true;
      work();
    },
  });
}

function failingOnce(call: string): RunOptions {
  let hasFailed = false;
  return {
    ...player,
    before: ({ name }) => {
      if (name !== call || hasFailed) return;
      hasFailed = true;
      throw new Error("Service timed out");
    },
  };
}

const OBSTACLES: [string, (campaign: Campaign, act: (options: RunOptions) => void) => void][] = [
  ["Someone else's roll", (campaign, act) => whileLocked(campaign, () => act(player))],
  ["was interrupted", (_, act) => act(failingOnce("Sheet.appendRow"))],
  ...(
    [
      ["no Log tab", ({ log }) => log.tab.delete()],
      ["lost its Record column", ({ log }) => deleteColumn(log, "Record")],
      ["the Log is protected", ({ log }) => log.tab.protect()],
      ["not a number", ({ settings }) => settings.fill("Format version", { Value: "three" })],
      [
        "Set-up has not finished",
        ({ sheet }) =>
          sheet.click("Add rivals and clocks", {
            before: ({ name }, kill) => name === "Spreadsheet.insertSheet" && kill({ keepWrites: true }),
          }),
      ],
    ] as [string, (campaign: Campaign) => unknown][]
  ).map(([told, spoil]): (typeof OBSTACLES)[number] => [
    told,
    (campaign, act) => {
      spoil(campaign);
      act(player);
    },
  ]),
];

describe.each(OBSTACLES)("%s", (told, meet) => {
  it("is told in Result, above the last roll, and the tick stays", () => {
    const campaign = minions(HAND, ASH);
    const { orgs } = campaign;
    orgs.roll(2, { Action: "Guard Duty" });
    meet(campaign, (options) => orgs.roll(2, { Action: "Lay Low" }, options));
    const [remark, last] = String(orgs.get(2, "Result")).split("\n");
    expect([remark, last, orgs.get(2, "Roll"), orgs.get(3, "Result")]).toEqual([
      expect.stringMatching(new RegExp(`^Waiting.*${told}`)),
      expect.stringMatching(/^Last roll: .*#1$/),
      true,
      "",
    ]);
  });

  it("is told in a formula's note, with a way on that needs no menu", () => {
    const campaign = minions(HAND);
    const notes = campaign.sheet.tab("Notes");
    meet(campaign, (options) => notes.edit("A1", FORMULA, options));
    expect([notes.note("A1"), notes.formula("A1")]).toEqual([
      expect.stringMatching(new RegExp(`${told}.*type it again`)),
      FORMULA,
    ]);
  });
});

it("a tick that waited is rolled once, when it is cleared and ticked again", () => {
  const campaign = minions(HAND);
  const { orgs } = campaign;
  whileLocked(campaign, () => orgs.roll(2, { Action: "Guard Duty", Repeat: true }, player));
  orgs.type(2, "Roll", false, player);
  expect([orgs.roll(2, {}, player), campaign.entries.length]).toEqual([expect.stringMatching(DONE), 1]);
});

it("a remark that lands just after someone else has rolled the row gives way to that roll", () => {
  const campaign = minions(HAND, ASH);
  const { orgs } = campaign;
  let stage = "waiting";
  const before: RunOptions["before"] = ({ name }) => {
    if (name === "Lock.tryLock" && stage === "waiting") {
      stage = "failed";
      throw new Error("Service timed out");
    }
    if (name !== "Range.setValues" || stage !== "failed") return;
    stage = "overtaken";
    orgs.roll(3, { Action: "Lay Low" });
  };
  const result = orgs.roll(2, { Action: "Guard Duty" }, { ...player, before });
  expect([stage, result, campaign.entries.length]).toEqual(["overtaken", expect.stringMatching(/^Guard Duty.*#1$/), 2]);
});

it("wherever a roll is interrupted, Result shows the roll or that it waits, and it is made once", () => {
  const start = minions({ ...HAND, Action: "Trap Building", Amount: 7, Die: 15, Repeat: true });
  const calls = start.clone().orgs.type(2, "Roll", true, player)?.calls ?? [];
  const silent = calls
    .filter(({ kind }) => kind !== "handle")
    .filter(({ index }) => {
      const campaign = start.clone();
      const { orgs } = campaign;
      const before: RunOptions["before"] = (call) => {
        if (call.index === index) throw new Error("Service timed out");
      };
      const result = String(orgs.roll(2, {}, { ...player, before }));
      campaign.ask({ type: "wake" });
      expect([orgs.get(2, "Treasury"), auditOf(campaign)]).toEqual([993, []]);
      return !/^(Trap Building: Success|Waiting)/.test(result);
    });
  expect([calls.length > 50, silent]).toEqual([true, []]);
});

it("a formula that is slow to load says so in its note, and points to the note", () => {
  const campaign = minions(HAND);
  const notes = campaign.sheet.tab("Notes");
  notes.loading("A1", 7);
  notes.edit("A1", FORMULA, player);
  expect([notes.note("A1"), notes.value("A1")]).toEqual([
    expect.stringContaining("no order yet"),
    expect.stringMatching(/^Ready.*note on this cell.*type it again/),
  ]);
});

it("a formula that was already rolled says so in its note", () => {
  const campaign = minions(HAND);
  const notes = campaign.sheet.tab("Notes");
  for (const _ of [1, 2]) notes.edit("A1", FORMULA, player);
  expect([notes.value("A1"), notes.note("A1")]).toEqual([
    expect.stringMatching(/#1$/),
    expect.stringContaining("already rolled"),
  ]);
});

it.each([
  ["Roll", "Go", "has no Roll column"],
  ["Tier", "Roll", "Roll"],
])("a tick is answered when the header %s has been retyped as %s", (header, typed, told) => {
  const { orgs } = minions({ ...HAND, Action: "Guard Duty" });
  const box = orgs.place(2, "Roll");
  orgs.tab.edit([1, orgs.column(header)], typed, { event: "drop" });
  orgs.tab.edit(box, true, player);
  expect(orgs.get(2, "Result")).toMatch(new RegExp(`^Waiting: .*${told}`));
});

it("a tick in a copy of the tab is answered in that row", () => {
  const campaign = minions(HAND);
  campaign.orgs.tab.duplicate("Backup");
  const backup = campaign.table("Backup");
  expect([backup.roll(2, { Action: "Guard Duty" }, player), backup.get(2, "Roll"), campaign.entries]).toEqual([
    "Not rolled: Guildsheet does not play on Backup. Play goes on in Organizations.",
    false,
    [],
  ]);
});

it("a tick in a row that is skipped as a heading is answered there, unless the GM has written in that cell", () => {
  const campaign = afterSetUp();
  openTracker(campaign, [["Guild", "Might"], ["Wolves", 1], ["Newcomers"]]);
  adopt(campaign, { game: "Minions" });
  const tracker = campaign.table("Tracker");
  expect(tracker.roll(3, { Action: "Guard Duty" }, player)).toMatch(/^Not rolled.*Newcomers/);
  expect(tracker.roll(3, { Result: "mine" }, player)).toBe("mine");
});

it("a trigger that cannot follow a roll is told in the row's Result", () => {
  const campaign = withRivals(HAND);
  addColumn(campaign.orgs, "Morale", "high");
  campaign.table("Triggers").add({ Trigger: "Poor", When: "Treasury below 1000", Do: "Morale -1" });
  const result = campaign.orgs.roll(2, { Action: "Trap Building", Amount: 7, Die: 15 }, player);
  expect(result).toMatch(/Poor could not[\s\S]*Success/);
});

it("a change that could not be written is told in the row's Result", () => {
  const { orgs } = minions(HAND);
  const before: RunOptions["before"] = ({ name }) => {
    if (name === "Sheet.appendRow" && orgs.get(2, "Treasury") === 1000) orgs.fill(2, { Treasury: 5 });
  };
  const result = orgs.roll(2, { Action: "Trap Building", Amount: 7, Die: 15 }, { ...player, before });
  expect(result).toMatch(/could not change Treasury[\s\S]*Success/);
});
