import { describe, expect, it, vi } from "vitest";
import { groupBy, unique } from "../../src/common/lists.ts";
import { seededDice } from "../../src/dice/dice.ts";
import { PreparedCheck } from "../../src/engine/resolve/check.ts";
import { choicesOf, owls, owlsWith } from "../support/owls.ts";
import { RULE, world } from "../support/table.ts";

const chosen = (...args: Parameters<typeof choicesOf>) => unique(choicesOf(...args).map(({ text }) => text)).sort();

it("the start of a turn is played under its own number, and the turn's entry stays last", () => {
  const Triggers = [
    {
      Trigger: "Income",
      Who: "Owls",
      When: "Start of every week",
      Do: 'Heat +Turn; Get "Paid" until the end of this week',
    },
  ];
  const table = owls({ Triggers });
  table.endTurn();
  expect(table.entries.map(({ turn, kind }) => `${kind} in ${turn}`)).toEqual(["trigger in Week 6", "turn in Week 5"]);
  expect([table.get("Heat"), table.get("Conditions"), table.draft.setting("Week").raw]).toEqual([
    6,
    "Paid until week 6",
    6,
  ]);
});

it.each(["Per turn", "Per week"])("%s limits one action, for one row, for one turn", (header) => {
  const table = owls({ Actions: [{ Action: "Work in Secret, Twice", Success: "Heat +1", [header]: 2 }] });
  const order = { Action: "Work in Secret, Twice" };
  for (const each of [order, { Action: "Fortify" }, order]) table.roll(each);
  expect(table.refusal(order)).toMatch(/shows Work in Secret, Twice 2 times this week, which is its limit/);
  table.roll(order, "", "Rats");
  table.roll({ Action: "Fortify" });
  table.endTurn();
  expect(table.roll(order).moved).toEqual({ Heat: 1 });
});

it("an action whose name starts with New does not make its row new", () => {
  const Triggers = [{ Trigger: "Pay", Who: "Owls", When: "Every week", Do: "Heat +1" }];
  const table = owls({ Triggers, Actions: [{ Action: "New Recruits", Success: "Might +1", "Per turn": 1 }] });
  table.roll({ Action: "New Recruits" });
  expect(table.endTurn()).toEqual(["Owls: Pay"]);
});

it.each([
  ["Owner is blank or Owner's Level above 9", ["Owls", "Rats", "Pale Synod"]],
  ["not Owner's Level above 9", ["Scouts", "Thugs"]],
  ["count of Owner's assets at least 2", ["Scouts", "Thugs"]],
])("of Who %s, only a part that goes through a blank Owner is false", (Who, rows) => {
  const table = owls({ Triggers: [{ Trigger: "Pay", Who, When: "Every week", Do: "Heat +1" }] });
  expect([table.endTurn(), table.faults()]).toEqual([rows.map((name) => `${name}: Pay`), []]);
});

it("a When that has a side through a blank Owner is in the odds, and its entry has the rows that it read", () => {
  const When = "Owner's Heat above 0 or Heat above Pale Synod's Heat";
  const table = owlsWith("Heat +1", {}, {}, { Triggers: [{ Trigger: "Dread", Who: "Owls", When, Do: "Loyalty -1" }] });
  expect.soft(table.odds(RULE).outcomes[0].triggers).toEqual(["Dread"]);
  expect(table.roll(RULE).setOff).toEqual(["Owls: Dread"]);
  expect(table.entries.at(-1).about).toMatchObject([{ name: "Pale Synod" }]);
});

describe("events", () => {
  const Events = [
    { From: 1, Event: "Rain", Success: "Heat +1" },
    { From: 2, Event: "Omen", Success: "Roll on Events" },
  ];

  it("are for the rows that pass Events for", () => {
    const table = owls({ Events }, {}, { "Event every": 1, "Events for": 'Kind is "Spy"' });
    expect(table.endTurn("d2:1")).toEqual(["Scouts: Event: Rain"]);
  });

  it("follow a rule that rolls on them, and are rerolled with it", () => {
    const table = owlsWith("", { Score: "Might", Failure: "Roll on Events" }, {}, { Events });
    const entry = table.roll(RULE, "d20:2 d2:2,1");
    expect([entry.setOff, table.get("Heat")]).toEqual([["Owls: Event: Omen", "Owls: Event: Rain"], 1]);
    table.sacrifice(entry, "d20:19");
    expect(table.get("Heat")).toBe(0);
  });

  it("stop at the limit, with a message", () => {
    const table = owlsWith("Roll on Events", {}, { Owls: RULE }, { Events });
    expect(table.endTurn(() => 2)).toEqual([
      expect.stringContaining("10 events in a row, which is the limit"),
      "Owls: Rule",
    ]);
    expect(table.entries.filter(({ kind }) => kind === "event")).toHaveLength(10);
  });

  it("refuse the order before the dice if the table is faulty", () => {
    expect(owlsWith("Roll on Events").refusal(RULE)).toBe(
      "The Events tab is empty: add events, or take Roll on Events out.",
    );
  });
});

describe("a clock", () => {
  it("that sets itself back runs again, with or without an owner", () => {
    const Clocks = [
      { Clock: "Watch", Owner: "Owls", Size: 2, "Each turn": 1, "When full": "Heat +Size; Set Progress to 0" },
      { Clock: "Tide", Size: 4, "Each turn": "Progress + 1", "When full": "Rats' Heat +1; Progress -Size" },
    ];
    const table = owls({ Clocks });
    for (let week = 0; week < 6; week++) table.endTurn();
    expect([table.get("Heat"), table.get("Heat", "Rats"), table.get("Done", "Watch")]).toEqual([6, 2, ""]);
  });

  it("that is done runs again once a rule lowers it", () => {
    const Clocks = [
      { Clock: "Watch", Owner: "Owls", Progress: 2, Size: 2, Done: "Week 1", "Each turn": 1, "When full": "Heat +1" },
    ];
    const table = owlsWith("Watch's Progress -1", {}, {}, { Clocks });
    table.roll(RULE);
    table.endTurn();
    expect([table.get("Heat"), table.get("Done", "Watch")]).toEqual([1, "Week 5"]);
  });

  it("fills once in a chain, however two clocks wind each other", () => {
    const winding = (Clock, other) => ({ Clock, Size: 1, "When full": `Set Progress to 0; ${other}'s Progress +1` });
    const table = owlsWith(
      "Tick's Progress +1",
      {},
      {},
      { Clocks: [winding("Tick", "Tock"), winding("Tock", "Tick")] },
    );
    expect(table.roll(RULE).setOff).toEqual(["Tick: Tick is full", "Tock: Tock is full"]);
  });
});

describe("a plan", () => {
  it("breaks a tie, and waits, at even odds", () => {
    for (const plan of ["Raid on anyone with the lowest Secrecy", "Raid on Rats or nothing"]) {
      const counts = [...groupBy(choicesOf(plan, {}, {}, 400), ({ text }) => text).values()].map(
        ({ length }) => length,
      );
      expect(counts).toEqual([expect.closeTo(200, -1.8), expect.closeTo(200, -1.8)]);
    }
  });

  it.each([
    ["Raid on anyone with the lowest Might if Target's Treasury above 60", {}, ["Raid on Pale Synod"]],
    ["Raid on anyone with the lowest Might", { Rats: { Reserves: -5 } }, ["Raid on Pale Synod"]],
    ["Raid on anyone with the highest Heat", { Rats: { Heat: "1d6" }, "Pale Synod": { Heat: 3 } }, ["Raid on Rats"]],
    ["Raid on anyone with the best chance", { "Pale Synod": { Conditions: "Guarded (Recon +3)" } }, ["Raid on Rats"]],
    ["Raid on anyone but Salt and Iron, Enemies", { "Salt and Iron": {} }, ["Raid on Pale Synod"]],
    ["Raid on one of Owner's Enemies; Fortify", {}, ["Fortify"]],
    [
      "Raid on one of Owner's Enemies",
      { Owls: { Owner: "Rats" }, Rats: { Enemies: "Pale Synod" } },
      ["Raid on Pale Synod"],
    ],
    ["Work on a Clock on anyone with the highest Progress", {}, ["Work on a Clock on The Summoning"]],
  ])("%s, with %j", (plan, cells, choices) => {
    expect(chosen(plan, cells)).toEqual(choices);
  });

  it("with no Detail takes any that is allowed, and whose test holds", () => {
    const Actions = [
      {
        Action: "Move",
        Success: "Set Location to Detail",
        Needs: "Detail is Thule or Vega or Orrin; Detail is not Location",
      },
      { Action: "Buy", Success: "Create Template", Needs: "Treasury at least Template's Cost" },
    ];
    const details = (plan) => unique(choicesOf(plan, {}, { Actions }).map(({ detail }) => detail)).sort();
    expect(["Move", "Buy", "Buy if Template's Cost above 0"].map(details)).toEqual([
      ["Orrin", "Vega"],
      ["Militia", "Tunnel"],
      ["Militia"],
    ]);
    expect(owls({ Actions }, { Owls: { Plan: "Move with Narnia; Fortify" } }).faults()).toEqual([
      expect.stringMatching(/^Organizations!\w+2 has "with Narnia", but Move needs Thule, Vega or Orrin/),
    ]);
  });

  it("passes over a row whose number is faulty, and reports that cell", () => {
    const table = owls({}, { Owls: { Plan: "Raid on anyone with the lowest Heat" }, Rats: { Heat: "lots" } });
    expect(table.endTurn(() => 1)).toEqual([
      "Owls: Raid",
      expect.stringMatching(/^Rats: Organizations!\w+5 holds "lots"/),
    ]);
  });

  it.each([
    `10 + Target's Recon + if Target is "Wary" then 1 else 0`,
    "if Might above 2 then 5 + Target's Recon else 15 - Target's Recon",
    "9 + Target's Recon + count of Target's assets (whose Recon above 1) - count of assets",
    "9 + Target's Recon - count of Target's assets (whose Might is Target's Might)",
    "if Target's Might is Might then 3 else 10 + Target's Recon",
  ])("with the best chance picks what the odds of every target say, as the turn changes them: %s", (Against) => {
    const die = seededDice("rows");
    const Plan = "Wear on anyone with the best chance";
    const Organizations = Array.from({ length: 12 }, (_, n) => ({
      Name: `Gang ${n}`,
      Level: 1,
      Might: die(4),
      Recon: die(3),
      Owner: n > 8 ? `Gang ${n - 9}` : "",
      Plan,
    }));
    const Actions = [
      {
        Action: "Wear",
        Score: "Might",
        Against,
        Success: 'Target gets "Wary" (Recon +1)',
        Failure: "Target's Recon +1",
      },
    ];
    const table = world({
      Organizations,
      Actions,
      Bonuses: [{ Who: "Might above 2", "Applies to": "Recon", Bonus: -1 }],
    });
    const sideOf = (name) => table.get("Owner", name) || name;
    for (const step of table.game.play.endOfTurn(table.draft)) {
      const { name } = step.actor;
      const chance = (Target) => table.odds({ Action: "Wear", Target }, name).success;
      const others = Organizations.map(({ Name }) => Name).filter((other) => sideOf(other) !== sideOf(name));
      const Target = step.order("Target").text();
      expect(chance(Target)).toBe(Math.max(...others.map(chance)));
      table.roll({ Action: "Wear", Target }, die, name);
    }
    expect(table.entries).toHaveLength(12);
  });

  it("with the lowest number sees what earlier rows have done in the turn", () => {
    const Plan = "Feed on anyone with the lowest Heat";
    const cells = {
      Owls: { Plan, Heat: 9 },
      Scouts: { Plan, Heat: 9 },
      Thugs: { Heat: 9 },
      Rats: { Heat: 1 },
      "Pale Synod": { Heat: 2 },
    };
    const table = owls({ Actions: [{ Action: "Feed", Success: "Target's Heat +5" }] }, cells);
    table.endTurn();
    expect([table.get("Heat", "Rats"), table.get("Heat", "Pale Synod")]).toEqual([6, 7]);
  });

  it("with the best chance weighs a check once for all the pairs that are alike", () => {
    const Plan = "Raid on anyone with the best chance";
    const Organizations = Array.from({ length: 60 }, (_, n) => ({
      Name: `Gang ${n}`,
      Level: 1,
      Might: n % 2,
      Recon: n % 3,
      Plan,
    }));
    const [weighed, prepared] = (["results", "signature"] as const).map((method) =>
      vi.spyOn(PreparedCheck.prototype, method),
    );
    world({ Organizations }).endTurn(() => 2);
    expect([weighed.mock.calls.length, prepared.mock.calls.length]).toEqual([2 * 3, 2 * 3]);
    vi.restoreAllMocks();
  });
});
