import { describe, expect, it } from "vitest";
import { seededDice } from "../../src/dice/dice.ts";
import { ASH, both, type Campaign, HAND, minions, PLAYER } from "../support/campaign.ts";
import { distinctMoments } from "../support/games.ts";
import { expectLogAndCellsToAgree, landedEntries, valuesOf } from "../support/ledger.ts";

const BLUNDER = { Action: "Assassination", Die: 1 };

/** Runs the command again and again, with something else happening just before each of its service calls in turn. */
function atEveryCall(
  start: Campaign,
  command,
  meddle: (campaign: Campaign) => void,
  check: (campaign: Campaign) => void,
) {
  const calls = distinctMoments(command(start.clone(), {}));
  expect(calls.length).toBeGreaterThan(10);
  for (const { index, name } of calls) {
    const campaign = start.clone();
    command(campaign, { before: (call) => call.index === index && meddle(campaign) });
    campaign.ask({ type: "wake" });
    try {
      check(campaign);
    } catch (error) {
      throw Object.assign(error as Error, { message: `At call ${index}, ${name}: ${(error as Error).message}` });
    }
  }
}

const tickHand = (campaign: Campaign, options) => campaign.orgs.type("The Black Hand", "Roll", true, options);

describe("two players at once", () => {
  const start = minions({ ...HAND, ...BLUNDER }, { ...ASH, ...BLUNDER });

  it("tick two rows, and each order lands once", () => {
    atEveryCall(
      start,
      tickHand,
      ({ orgs }) => orgs.type(3, "Roll", true, { user: PLAYER }),
      (campaign) => {
        expect(campaign.orgs.records.map((row) => row.Secrecy)).toEqual([1, -3]);
        expectLogAndCellsToAgree(campaign);
      },
    );
  });

  it("tick the same row, and its order lands once", () => {
    atEveryCall(
      start,
      tickHand,
      ({ orgs }) => orgs.type(2, "Roll", true, { user: PLAYER }),
      (campaign) => expect([campaign.entries.length, campaign.orgs.get(2, "Secrecy")]).toEqual([1, 1]),
    );
  });

  it("one waits 10 s for the lock at most, and is told that the tick stays", () => {
    const campaign = start.clone();
    let waited: unknown;
    tickHand(campaign, {
      before(call) {
        if (call.name !== "Range.canEdit") return;
        waited = campaign.orgs
          .type(3, "Roll", true, { user: PLAYER })
          ?.calls.find(({ name }) => name === "Lock.tryLock")?.args;
      },
    });
    expect([waited, campaign.sheet.toasts.at(-1)?.message]).toEqual([
      [10_000],
      expect.stringContaining("Your tick stays"),
    ]);
    expect(campaign.entries).toHaveLength(2);
  });
});

describe.each([
  ["a sort", (tab) => tab.sort(1)],
  ["a row inserted at the top", (tab) => tab.insertRows(2)],
  ["a row inserted above the header", (tab) => tab.insertRows(1)],
  ["a column inserted", (tab) => tab.insertColumns(2)],
])("%s at any moment", (what, meddle) => {
  // The helpers read headers from row 1.
  const settle = (campaign: Campaign, table: string) =>
    what.includes("header") && campaign.sheet.tab(table).deleteRows(1);

  it.each([false, true])("sends a roll to the right row and harms no other (IDs given: %s)", (hasIds) => {
    const start = minions(HAND, ASH, { Name: "Aardvarks", Secrecy: 9, Action: "Recover", Treasury: "=5*2" });
    if (hasIds) for (const row of [2, 3]) start.orgs.roll(row, { Action: "Guard Duty" });
    start.orgs.fill(2, BLUNDER);
    const whole = start.clone();
    tickHand(whole, {});
    atEveryCall(
      start,
      tickHand,
      ({ orgs }) => meddle(orgs.tab),
      (campaign) => {
        settle(campaign, "Organizations");
        expect(valuesOf(campaign, ["ID", "Roll"])).toEqual(valuesOf(whole, ["ID", "Roll"]));
        expectLogAndCellsToAgree(campaign);
      },
    );
  });

  it.each(["Members", "Power Organizations"])("of %s during a rift loses no row", (table) => {
    const start = both();
    start.members.fill("Gao", { Action: "Rift", Detail: "White Crane", Amount: 4 });
    const rift = (campaign: Campaign, options) => campaign.members.type("Gao", "Roll", true, options);
    const whole = start.clone();
    rift(whole, {});
    atEveryCall(
      start,
      rift,
      ({ sheet }) => meddle(sheet.tab(table)),
      (campaign) => {
        settle(campaign, table);
        expect(valuesOf(campaign)).toEqual(valuesOf(whole));
        expectLogAndCellsToAgree(campaign);
      },
    );
  });

  it("in the Log loses no entry", () => {
    const start = minions(HAND, ASH);
    for (const row of [2, 3]) start.orgs.roll(row, { Action: "Guard Duty" });
    start.orgs.fill(2, BLUNDER);
    atEveryCall(
      start,
      tickHand,
      ({ log }) => meddle(log.tab),
      (campaign) => {
        const records = campaign.log.tab
          .values()
          .flat()
          .filter((cell) => String(cell).startsWith('{"number"'));
        const { findings } = campaign.ask({ type: "audit" }).audit;
        const others = findings.filter(({ kind }) => kind !== "Typed dice");
        expect([records.length, others, campaign.orgs.get(2, "Secrecy")]).toEqual([3, [], 1]);
      },
    );
  });
});

describe("the Log", () => {
  function played(count: number) {
    const campaign = minions(HAND, ASH);
    for (let n = 0; n < count; n++) campaign.orgs.roll(3, { Action: "Guard Duty" });
    campaign.orgs.fill(2, BLUNDER);
    return campaign;
  }

  it("sorted upside down at any moment of a roll loses no entry", () => {
    atEveryCall(
      played(3),
      tickHand,
      ({ log }) => log.tab.sort(1, { descending: true }),
      (campaign) => {
        expect(campaign.entries.map((entry) => entry.number)).toEqual([1, 2, 3, 4]);
        expectLogAndCellsToAgree(campaign);
      },
    );
  });

  it("never reuses a number, even if its rows or the whole tab are deleted", () => {
    const campaign = played(3);
    campaign.log.tab.deleteRows(3, 2);
    expect(campaign.orgs.roll(2)).toContain("#4");
    campaign.log.tab.delete();
    expect(campaign.orgs.roll(2, BLUNDER)).toContain("#4");
    expect(campaign.toast).toContain("no Log tab");
    campaign.sheet.click("Set up Minions rules");
    expect(campaign.orgs.roll(2)).toContain("#5");
  });

  it("takes entries while it and the roster are filtered", () => {
    const campaign = played(1);
    campaign.orgs.fill(3, BLUNDER);
    campaign.orgs.tab.filter([2]);
    campaign.log.tab.filter([3, 4]);
    campaign.confirm("End the week");
    expect(campaign.orgs.records.map((row) => row.Secrecy)).toEqual([1, -3]);
    expect(campaign.entries.map(({ kind }) => kind)).toEqual(["roll", "roll", "roll", "turn"]);
    expectLogAndCellsToAgree(campaign);
  });
});

describe("Ctrl+Z", () => {
  it.each([0, 1])("brings back a tick after %i earlier rolls: the entry is shown, and nothing is rolled", (earlier) => {
    const campaign = minions(HAND);
    const { orgs } = campaign;
    if (earlier) orgs.roll(2, { Action: "Guard Duty" });
    orgs.fill(2, { ...BLUNDER, Roll: true });
    const ticked = orgs.tab.values("A2:Z2");
    const result = orgs.roll(2);
    const after = valuesOf(campaign);
    orgs.tab.paste("A2", ticked);
    expect([valuesOf(campaign), campaign.entries.length]).toEqual([after, earlier + 1]);
    expect(orgs.get(2, "Result")).toMatch(/^Already rolled/);
    expect(orgs.get(2, "Result")).toContain(result);
    expect(orgs.roll(2, BLUNDER)).toContain(`#${earlier + 2}`);
  });

  it("that takes the row's first ID away too still rolls nothing", () => {
    const campaign = minions({ ...HAND, ...BLUNDER, Roll: true });
    const ticked = campaign.orgs.tab.values("2:2");
    campaign.orgs.roll(2);
    campaign.orgs.tab.paste("A2", ticked);
    expect(campaign.entries).toHaveLength(1);
    expectLogAndCellsToAgree(campaign);
  });

  it("that brings back only a first roll's tick and order rolls nothing", () => {
    const campaign = minions(HAND);
    campaign.orgs.roll(2, BLUNDER);
    expect(campaign.orgs.roll(2, { ...BLUNDER, Result: "" })).toMatch(/^Already rolled/);
    expectLogAndCellsToAgree(campaign);
  });

  it("is not mistaken for a Result that was tidied by hand", () => {
    const campaign = minions(HAND);
    for (const Action of ["Guard Duty", "Lay Low", "Lay Low"]) campaign.orgs.roll(2, { Action, Result: "" });
    expect(campaign.entries).toHaveLength(3);
  });
});

describe("a crowd of ticks", () => {
  it("is rolled in batches, none started without time to finish, and the rest wait for the next wake-up", () => {
    const campaign = minions(...Array.from({ length: 350 }, (_, n) => ({ Name: `Gang ${n}`, Action: "Guard Duty" })));
    const slow = {
      before(call) {
        if (call.roundTrip) campaign.sheet.now += 1_200;
      },
    };
    expect(campaign.orgs.tab.edit("F2:F351", true, slow)?.error).toBeUndefined();
    const rolled = campaign.entries.length;
    expect(rolled).toBeGreaterThanOrEqual(100);
    expect(campaign.orgs.records.filter((row) => row.Roll && /^Waiting/.test(String(row.Result)))).toHaveLength(
      350 - rolled,
    );
    expect(rolled).toBeLessThan(350);
    campaign.orgs.type(351, "Roll", true);
    expect(new Set(campaign.entries.map((entry) => entry.who[0].name)).size).toBe(350);
    expect(campaign.entries).toHaveLength(350);
  });
});

describe("a busy evening", () => {
  it.each([1, 2, 3, 4, 5, 6])("loses and doubles no order (seed %i)", (seed) => {
    const die = seededDice(`evening ${seed}`);
    const pick = <T>(items: T[]) => items[die(items.length) - 1];
    const gangs = [0, 1, 2, 3, 4].map((n) => ({ Name: `Gang ${n}`, Leader: `boss ${n}`, Treasury: 0, Tally: 0 }));
    const campaign = minions().clone({ seed });
    const { orgs, log, sheet } = campaign;
    orgs.tab.edit("AC1", "Tally");
    orgs.add(...gangs);
    campaign
      .table("Actions")
      .add({ Action: "Work", Score: "Might", Success: "Tally +1; Treasury +1d6", Failure: "Tally +1" });
    const ordered = new Map(gangs.map(({ Leader }) => [Leader, 0]));
    const everLogged = new Map();
    let renames = 0;

    const meddlings = [
      () => orgs.tab.sort(pick([1, 17]), { descending: die(2) === 1 }),
      () => orgs.tab.insertRows(1 + die(5)),
      () => orgs.fill(pick(gangs).Leader, { Name: `Gang renamed ${renames++}` }),
      () => log.tab.sort(1, { descending: true }),
    ];
    function order(options) {
      const { Leader } = pick(gangs);
      if (orgs.get(Leader, "Roll") === true) return undefined;
      ordered.set(Leader, Number(ordered.get(Leader)) + 1);
      orgs.fill(Leader, { Action: "Work" });
      orgs.type(Leader, "Roll", true, { user: pick(["ann", "bo", "cy"]), ...options });
      return Leader;
    }
    function meanwhile(act: () => void) {
      const moment = die(110);
      return { before: (call) => call.index === moment && act() };
    }
    const steps = [
      function undisturbed() {
        // Checked at once, since the closing wake-up would roll a tick that its own event had left.
        const leader = order({});
        if (leader) expect(orgs.get(leader, "Tally")).toBe(ordered.get(leader));
      },
      () => order({ event: "drop" }),
      () => order({ event: "queue" }),
      () => sheet.deliver(),
      () => order(meanwhile(pick(meddlings))),
      () => order(meanwhile(() => order({}))),
      () => pick(meddlings)(),
      () => log.tab.lastRow > 12 && log.tab.deleteRows(1 + die(4), 2),
      function ctrlZ() {
        campaign.ask({ type: "wake" });
        order({ event: "drop" });
        const row = orgs.records.find((each) => each.Roll);
        const place = `${orgs.row(String(row?.Leader))}:${orgs.row(String(row?.Leader))}`;
        const ticked = orgs.tab.values(place);
        campaign.ask({ type: "wake" });
        orgs.tab.paste(place, ticked);
      },
    ];
    for (let step = 0; step < 60; step++) {
      pick(steps)();
      for (const entry of landedEntries(campaign)) everLogged.set(entry.number, entry);
    }
    campaign.ask({ type: "wake" });
    for (const entry of landedEntries(campaign)) everLogged.set(entry.number, entry);

    expect(new Map(orgs.records.map((row) => [row.Leader, row.Tally]))).toEqual(ordered);
    const entries = [...everLogged.values()].sort((a, b) => a.number - b.number);
    expect(entries.filter((entry) => entry.kind === "roll")).toHaveLength(
      [...ordered.values()].reduce((a, b) => a + b),
    );
    expectLogAndCellsToAgree(campaign, entries);
  });
});
