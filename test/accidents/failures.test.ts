import { describe, expect, it } from "vitest";
import { ASH, type Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import { addColumn, afterSetUp, auditOf, calculate, faultsOf, killedAt, realCalls } from "../support/games.ts";
import { expectLogAndCellsToAgree, landedEntries } from "../support/ledger.ts";
import { DONE } from "../support/result.ts";
import type { RunOptions } from "../support/sheet.ts";
import { adoption, openTracker } from "../support/tracker.ts";
import { crowd } from "../support/workloads.ts";

it.each(["GM", PLAYER])("a dropdown that rejects a roll's value is named, and all else plays (%s)", (user) => {
  const campaign = minions(HAND, ASH);
  campaign.orgs.tab.allowOnly("O2:O3", [40, 1000]);
  campaign.orgs.roll(2, { Action: "Trap Building", Amount: 7, Die: 15 }, { user });
  expect(campaign.toast).toContain("Organizations!O2 accepts only certain values");
  expect(campaign.orgs.roll(3, { Action: "Lay Low" })).toMatch(DONE);
  expect(campaign.orgs.tab.cell("O2").format?.validation).toMatchObject({ allowInvalid: false });
  expectLogAndCellsToAgree(campaign);
});

/** All of a file that people see. IDs are drawn afresh by each run. */
function fileOf({ sheet }: Campaign) {
  const { protections } = sheet.book.facts();
  const tabs = sheet.tabNames.map((name) => {
    const tab = sheet.tab(name);
    const cells = sheet.book.entered(tab.area([1, 1, Math.min(tab.info.rows, 26), Math.min(tab.info.columns, 36)]));
    const seen = cells.map((row) =>
      row
        .map(({ value, formula, note, format }) =>
          [formula ?? value, note?.slice(0, 4), format?.validation?.kind].join("~"),
        )
        .join("|"),
    );
    const kept = protections
      .filter(({ sheet: id }) => id === tab.id)
      .map(({ editors, warningOnly }) => [editors, warningOnly]);
    const folded = sheet.book
      .columnLooks(tab.id)
      .flatMap(({ depth, hidden }, n) => (depth || hidden ? [[n, depth, hidden]] : []));
    return [
      name,
      {
        kept,
        folded,
        cells: seen.map((line) => line.replace(/\bg[\da-f]{9}[\da-z]*\b/g, "ID").replace(/(\|~~)+$/, "")),
      },
    ];
  });
  return Object.fromEntries(tabs);
}

const shared = () => afterSetUp();
const tracked = (rows) => () => {
  const campaign = minions({ Name: "Old Guard", Treasury: 1350 });
  openTracker(campaign, rows);
  return campaign;
};
const run = (name: string) => (campaign: Campaign, options?: RunOptions) => campaign.sheet.run(name, [], options);
/** A finished example is not loaded again, so it is left to set-up to store any names that the Log's head lacks. */
const loading = (name: string, setUp: string) => (campaign: Campaign, options?: RunOptions) => {
  const loaded = run(name)(campaign, options);
  if (!loaded.stopped) run(setUp)(campaign);
  return loaded;
};
function adopting(campaign: Campaign, options?: RunOptions) {
  campaign.sheet.tab("Tracker").select("A1");
  return campaign.send(adoption(campaign) as Record<string, unknown>, options);
}

describe.each([
  ["set-up", shared, run("setUpMinions_")],
  ["a starter", shared, run("setUpOpposedD10_")],
  ["the example", shared, loading("loadExampleCampaign_", "setUpMinions_")],
  ["the Power example", shared, loading("loadPowerExample_", "setUpPower_")],
  ["Edit the game", () => minions(HAND), run("editTheGame_")],
  ["Add rivals and clocks", () => minions(HAND), run("addRivalsAndClocks_")],
  ["the players' view", () => minions({ ...HAND, Visibility: "Public" }), run("updatePlayersView_")],
  [
    "adoption",
    tracked([
      ["Guild", "Might", "Status"],
      ["Wolves", 1, "at war"],
    ]),
    adopting,
  ],
  [
    "the adoption of own scores",
    tracked([
      ["Guild", "Fame", "Fear"],
      ["Wolves", 1, 2],
    ]),
    adopting,
  ],
  [
    "the adoption of a sideways table",
    tracked([
      ["", "Wolves"],
      ["Might", 2],
      ["Secrecy", 1],
      ["Gold", 5],
    ]),
    adopting,
  ],
])("%s, interrupted and run again", (_, prepare, command) => {
  /** Every call when EVERY_CALL is set. Otherwise an even spread of them. */
  const SAMPLES = process.env.EVERY_CALL ? Number.POSITIVE_INFINITY : 12;

  it("leaves the same file as if it had never been interrupted", () => {
    const start = prepare();
    const whole = start.clone();
    const calls = realCalls(command(whole)).filter(
      ({ name }) => !/Range\.set(Font|Back|Wrap|Hori|Vert)|Width/.test(name),
    );
    const expected = fileOf(whole);
    expect(expected).not.toEqual(fileOf(start));
    const step = Math.max(1, Math.floor(calls.length / SAMPLES));
    for (const { index, name } of calls.filter((_call, n) => n % step === step - 1)) {
      const campaign = start.clone();
      expect(command(campaign, killedAt(index)).stopped).toBe(true);
      command(campaign);
      expect(fileOf(campaign), `call ${index}, ${name}`).toEqual(expected);
    }
  }, 900_000);
});

it("recovery from a long turn makes progress in each run, and says how to go on", () => {
  const campaign = crowd(200);
  let hasAppended = false;
  campaign.confirm("End the week", {
    before(call, kill) {
      if (hasAppended && call.roundTrip) kill({ keepWrites: true });
      hasAppended ||= String(call.args).includes("unfinished");
    },
  });
  const slow = {
    before: (call) =>
      void Object.assign(campaign.sheet, { now: campaign.sheet.now + (call.kind === "write" ? 60 : 0) }),
  };
  const left = [];
  while (left.at(-1) !== 0 && left.length < 10) {
    expect(campaign.orgs.type(201, "Might", 1, slow)?.error).toBeUndefined();
    left.push(campaign.orgs.records.filter(({ Action }) => Action).length);
    if (left.at(-1)) expect(campaign.toast).toContain("tick any Roll box, or choose Roll selected, to go on");
  }
  expect([left.length > 1, new Set(left).size, left.at(-1)]).toEqual([true, left.length, 0]);
  expect(campaign.entries).toHaveLength(201);
});

it.each([
  ["End the week", 4],
  ["Undo last roll", 3],
])("%s, interrupted and tried again, is done once", (item, entries) => {
  const start = minions(HAND, ASH);
  for (const row of [2, 3]) start.orgs.roll(row, { Action: "Lay Low" });
  start.orgs.fill(2, { Action: "Guard Duty" });
  start.sheet.tab("Notes").select("A1");
  const calls = realCalls(start.clone().confirm(item));
  const told = calls.findLastIndex(({ kind }) => kind === "toast");
  const said = calls.slice(0, told).map(({ index, name }) => {
    const campaign = start.clone();
    campaign.confirm(item, killedAt(index));
    campaign.confirm(item);
    expect(landedEntries(campaign), `call ${index}, ${name}`).toHaveLength(entries);
    return campaign.toast;
  });
  expect(said.at(-1)).toContain("Your last try was interrupted, but it went through");
});

it("a huge formula in a cell that could change is refused before the dice, whatever they would be", () => {
  const campaign = minions({ ...HAND, Secrecy: `=SUM(${"0,".repeat(22_500)}0)` });
  for (const Die of [2, 19])
    expect(campaign.orgs.roll(2, { Action: "Criminal Enterprise (violent)", Die })).toContain(
      "J2 holds a formula of over 2,000 characters",
    );
});

it.each(["__proto__", "constructor", "toString"])("a column called %s works", (header) => {
  const campaign = minions({ ...HAND, Visibility: "Public" });
  addColumn(campaign.orgs, header, 2);
  campaign.table("Actions").add({ Action: "Odd", Score: header, Success: `[${header}] +1` });
  expect(campaign.orgs.roll(2, { Action: "Odd", Die: 10 })).toContain(`${header} +1`);
  expect(calculate(campaign, `=ORG_LAST(Log!A:J, "${HAND.Name}", "${header}")`)).toEqual([[1]]);
  campaign.confirm("Undo last roll");
  expect([campaign.orgs.get(2, header), auditOf(campaign), faultsOf(campaign)]).toEqual([2, [], []]);
});
