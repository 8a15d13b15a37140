import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededDice } from "../../src/dice/dice.ts";
import { shareText, shortShareText } from "../../src/forecast/chances.ts";
import { differencesOf } from "../../src/forecast/differences.ts";
import { Forecast } from "../../src/forecast/forecast.ts";
import { pairsOf } from "../../src/forecast/likely.ts";
import { pastValues } from "../../src/forecast/past.ts";
import { tellFuture } from "../../src/forecast/story.ts";
import { Tally } from "../../src/forecast/tally.ts";
import { World } from "../../src/forecast/world.ts";
import { minions } from "../../src/games/minions/game.ts";
import { afterSetUp, withRivals } from "../support/games.ts";
import { rivalWorld } from "../support/rival-world.ts";
import { lotus, refusal, world } from "../support/table.ts";
import { asInSidebar } from "../support/tracker.ts";
import { forecastOf, hindrancesOf, inEachFuture, partyIn, sentencesOf } from "./ahead.ts";

const example = () => ({ ...asInSidebar(afterSetUp("Load the example campaign")), game: minions });
const pairs = (forecast) => pairsOf(forecast, partyIn(forecast)).map(({ row, target }) => `${row.name}>${target.name}`);
const differences = (table, whatIf, turns = 4) => {
  const now = forecastOf(table, turns);
  return differencesOf(now, forecastOf(table, turns, { whatIf }), partyIn(now)).map((each) =>
    [each.text, each.now, each.whatIf].join(" | "),
  );
};

const STAB = { Action: "Stab", Success: "Target's Reserves -1" };

describe("what is likely", () => {
  it("in the example, says first which clocks fill, who is in danger and who comes for the party", () => {
    expect(sentencesOf(forecastOf(example())).slice(0, 5)).toEqual([
      "The new gaol fills in week 3 in every future.",
      "The Rat Kings will try Steal on Guilde des Éperviers about twice, in every future.",
      "The Rat Kings may end by week 6 in 1 future of 10, most often through The Copper Watch's Raid.",
      "Sons of Ash will try Raid on The Black Hand about twice, in every future.",
      "The Drowning Bell fills in week 6 in 2 futures of 10.",
    ]);
  });

  it("gives a clock's exact chance in tenths, by the first turn that has it", () => {
    // Three d2 come to 5 in half of all futures, and four do in 15 of 16.
    const table = world({
      Organizations: [],
      Clocks: [{ Clock: "Doom", Size: 5, "Each turn": "1d2", "When full": '"Boom"' }],
    });
    expect([3, 4, 9].map((turns) => sentencesOf(forecastOf(table, turns)))).toEqual([
      ["Doom fills in week 3 in 5 futures of 10."],
      ["Doom fills by week 4 in 9 futures of 10."],
      ["Doom fills by week 5 in every future."],
    ]);
  });

  it.each([
    ["another's order", { Plan: "Stab on Rats" }, {}, "Owls' Stab"],
    [
      "a trigger",
      {},
      { Triggers: [{ Trigger: "Plague", Who: "Rats", When: "Every week", Do: "Reserves -1" }] },
      "Plague",
    ],
    [
      "a clock",
      {},
      { Clocks: [{ Clock: "Flood", Owner: "Rats", Size: 1, "Each turn": 1, "When full": "Reserves -1" }] },
      "Flood",
    ],
    ["an event", {}, { Events: [{ From: 1, Event: "Riot", Success: "Reserves -1" }] }, "the event Riot"],
  ])("puts an ending down to %s", (_, owls, tables, cause) => {
    const Organizations = [
      { Name: "Owls", ...owls },
      { Name: "Rats", Reserves: -4 },
    ];
    const table = world({ Organizations, Actions: [STAB], ...tables }, tables.Events ? { "Event every": 1 } : {});
    expect(sentencesOf(forecastOf(table, 1))).toContain(`Rats will end in week 1 in every future, through ${cause}.`);
  });

  it("does not tell of a status that a row has already, or of upkeep's trigger", () => {
    const table = world({
      Organizations: [{ Name: "Owls", Secrecy: -5, Might: -4, Treasury: 10 }],
      Triggers: [
        { Trigger: "Rot", When: "Every week", Do: "Might -1; Treasury -10" },
        { Trigger: "Broke", When: "Treasury below 0", Do: '"No pay"' },
      ],
    });
    expect(sentencesOf(forecastOf(table, 2))).toEqual([
      'Owls will fall to "No Might actions" in week 1 in every future, through Rot.',
      "The trigger Broke fires for Owls in week 2 in every future.",
      "Owls' Treasury will most likely go from 10 to -10 by week 2.",
      "Owls' Might will most likely go from -4 to -5 by week 2.",
    ]);
  });

  it("puts what assets and made rows do down to their factions, as they stood before a capture", () => {
    const table = world({
      Organizations: [
        { Name: "Owls", Plan: "Hire if Turn is 1; Seize on Mice" },
        { Name: "Rats" },
        { Name: "Mice", Owner: "Rats" },
      ],
      Actions: [
        STAB,
        { Action: "Hire", Success: 'Create "Thug"' },
        { Action: "Seize", Success: "Set Target's Owner to Name" },
      ],
      Templates: [{ Template: "Thug", Plan: "Stab on Rats" }],
    });
    const forecast = forecastOf(table, 2, { futures: 3 });
    expect(pairs(forecast)).toEqual(["Owls>Rats"]);
    expect(sentencesOf(forecast)).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^Owls will try (Seize or Stab|Stab or Seize) on Rats about twice, in every future\.$/),
        "Owls will gain a new asset in every future.",
        "Mice will pass to a new owner in week 2 in every future, through Owls' Seize.",
      ]),
    );
  });

  it("tells of a clock that only moves, and of one that a future makes", () => {
    const table = world({
      Organizations: [{ Name: "Owls", Action: "Plot" }],
      Actions: [{ Action: "Plot", Success: 'Create "Coup"' }],
      Templates: [{ Template: "Coup", Size: 2, "Each turn": 1, "When full": '"Boom"' }],
      Clocks: [{ Clock: "Doom", Size: 10, "Each turn": 2, "When full": '"Boom"' }],
    });
    expect(sentencesOf(forecastOf(table, 4, { futures: 2 }))).toEqual([
      "A new clock of Owls fills in week 3 in every future.",
      "Owls will gain a new clock in every future.",
      "Doom will most likely stand at 8 of 10 after week 4.",
    ]);
  });

  it.each(["Success", "Failure"])("counts what a sacrifice leaves standing, where a %s fills a clock", (outcome) => {
    const table = world({
      Organizations: [{ Name: "Owls", Action: "Push", Sacrifice: "If it fails" }],
      Actions: [{ Action: "Push", Score: "Might", [outcome]: "Doom's Progress +1" }],
      Clocks: [{ Clock: "Doom", Size: 1, "When full": '"Boom"' }],
    });
    const forecast = forecastOf(table, 1, { futures: 100 });
    const [{ futures }] = forecast.frequencies.values();
    expect(futures / 100).toBe(forecast.bandOf(table.row("Doom"), "Progress").mean);
    // A d20 misses 12 twice in 30 futures of 100.
    expect(Math.abs(futures - (outcome === "Success" ? 70 : 30))).toBeLessThan(14);
  });

  it("does not take a row that one future made for another's", () => {
    const table = world({
      Organizations: [
        { Name: "Owls", Action: "Plot" },
        { Name: "Rats", Plan: "Beg if Owls' Coup 1's Progress at least 0" },
      ],
      Actions: [
        { Action: "Plot", Success: 'Create "Coup" or "Feast"' },
        { Action: "Beg", Success: "Treasury +1" },
      ],
      Templates: ["Coup", "Feast"].map((Template) => ({ Template, Size: 9 })),
    });
    const copy = new World(table.draft.source, minions);
    const read = () => `${copy.draft.table("Clocks").rows[0].name}: ${copy.own(table.row("Rats")).value("Treasury")}`;
    expect(new Set(inEachFuture(copy, 1, 20, read))).toEqual(new Set(["Owls' Coup 1: 1", "Owls' Feast 1: "]));
  });

  it("holds an action that names a row yet to be made as faulty in every future", () => {
    const table = world({
      Organizations: [
        { Name: "Owls", Action: "Plot" },
        { Name: "Rats", Action: "Help" },
      ],
      Actions: [
        { Action: "Plot", Success: 'Create "Coup"' },
        { Action: "Help", Success: "Owls' Coup 1's Progress +1" },
      ],
      Templates: [{ Template: "Coup", Size: 9 }],
    });
    expect(hindrancesOf(forecastOf(table, 1, { futures: 2 }))).toEqual([expect.stringMatching(/^Rats: Actions!\w+3 /)]);
  });

  it.each([
    [1, 3, "in 1 future of 3", "1 of 3"],
    [13, 40, "in 2 futures of 5", "2 of 5"],
    [340, 500, "in 7 futures of 10", "7 of 10"],
    [3, 500, "in fewer than 1 future of 10", "a few"],
    [499, 500, "in nearly every future", "nearly all"],
    [500, 500, "in every future", "all"],
  ])("words %i of %i no finer than that bears", (count, of, long, short) => {
    expect([shareText({ count, of }), shortShareText({ count, of })]).toEqual([long, short]);
  });
});

describe("what keeps a row from acting", () => {
  it("lists each faulty cell once, with its row, and plays the rest", () => {
    const table = world({
      Organizations: [
        { Name: "Owls", Plan: "Riad on anyone" },
        { Name: "Rats", Treasury: "lots" },
        { Name: "Eels", Treasury: 9 },
      ],
      Triggers: [{ Trigger: "Wages", When: "Every 3 weeks", Do: "Treasury -1" }],
    });
    const forecast = forecastOf(table, 6, { futures: 5 });
    expect(hindrancesOf(forecast)).toEqual([
      expect.stringMatching(/^Owls: Organizations!\w+2 .*did you mean "Raid"/),
      expect.stringMatching(/^Rats: Wages could not be paid: Organizations!\w+3 holds "lots"/),
    ]);
    expect(forecast.bandOf(table.row("Eels"), "Treasury").mean).toBe(7);
  });

  it("does not count an order that the rules come to forbid", () => {
    const Organizations = [
      { Name: "Owls", Action: "Stab", Target: "Rats", Repeat: true },
      { Name: "Rats", Reserves: -4 },
    ];
    expect(hindrancesOf(forecastOf(world({ Organizations, Actions: [STAB] }), 4, { futures: 2 }))).toEqual([]);
  });

  it("refuses whole what would stop End the week", () => {
    const table = world({ Organizations: [{ Name: "Owls" }] }, { "Turn order": "Sideways" });
    expect(refusal(() => forecastOf(table))).toMatch(/^Settings!B\d+ holds "Sideways"/);
  });

  it("knows a world in which nothing acts", () => {
    const idle = [
      { Name: "Owls", Conditions: "Tired until week 1" },
      { Name: "Rats", Plan: "Fortify if Turn is 3" },
    ];
    expect([2, 3].map((turns) => forecastOf(world({ Organizations: idle }), turns).hasAnyStep)).toEqual([false, true]);
  });
});

describe("what if", () => {
  it("finds no difference in the plan that the row has", () => {
    const table = example();
    const [watch] = table.draft.table("Organizations").named("The Copper Watch");
    expect(differences(table, { label: watch.name, plan: watch.text("Plan") })).toEqual([]);
  });

  it("gives the other rows the same dice, however many the changed row throws", () => {
    const Action = "Criminal Enterprise (violent)";
    const { draft } = world({
      Organizations: [
        { Name: "Owls", Action, Repeat: true, Sacrifice: "If it fails" },
        { Name: "Rats", Might: 3, Plan: `${Action} or Fortify` },
      ],
    });
    const [same, other] = [undefined, { label: "Owls", plan: "Fortify" }].map((whatIf) => {
      const copy = new World(draft.source, minions, whatIf);
      return inEachFuture(copy, 4, 20, () => copy.draft.table("Organizations").rows[1].value("Treasury"));
    });
    expect(other).toEqual(same);
    expect(new Set(same).size).toBeGreaterThan(10);
  });

  it("says when a clock only fills sooner", () => {
    const Clocks = [{ Clock: "Doom", Owner: "Owls", Size: 4, "Each turn": 1, "When full": '"Boom"' }];
    const table = world({
      Organizations: [{ Name: "Owls" }],
      Clocks,
      Actions: [{ Action: "Push", Success: "Doom's Progress +1" }],
    });
    expect(differences(table, { label: "Owls", order: { Action: "Push" }, repeats: true })).toEqual([
      "Doom fills by week 3 | none | all",
    ]);
  });

  it.each([
    [true, 4],
    [false, 1],
  ])("replaces a waiting order and its typed die (repeats: %s)", (repeats, gain) => {
    const owls = { Name: "Owls", Action: "Stab", Target: "Rats", Die: 20, Repeat: true };
    const table = world({
      Organizations: [owls, { Name: "Rats" }],
      Actions: [STAB, { Action: "Beg", Success: "Treasury +1" }],
    });
    const forecast = forecastOf(table, 4, { whatIf: { label: "Owls", order: { Action: "Beg" }, repeats }, futures: 2 });
    expect([forecast.bandOf(table.row(), "Treasury").mean, pairs(forecast)]).toEqual([gain, []]);
  });

  it("gives an order again in each adventure of Power, which has no Repeat", () => {
    const table = lotus([{ Power: 6 }]);
    const [once, always] = [false, true].map((repeats) => {
      const whatIf = { label: table.row().label, order: { Action: "Advance" }, repeats };
      return forecastOf(table, 6, { whatIf, futures: 50 })
        .bandsOf(table.row(), "Power")
        .map(({ mean }) => mean);
    });
    expect(once).toEqual(Array(6).fill(always[0]));
    expect(always[5]).toBeGreaterThan(always[0] + 2);
  });

  it.each([
    [{ plan: "Riad on anyone" }, /^The Plan that you are trying .*did you mean "Raid"/],
    [{ order: { Action: "Raid", Target: "" } }, /^The Target that you are trying is empty/],
  ])("refuses the faulty %j, and blames no cell for it", (tried, why) => {
    const table = world({ Organizations: [{ Name: "Owls" }, { Name: "Rats" }] });
    expect(refusal(() => forecastOf(table, 2, { whatIf: { label: "Owls", ...tried } }))).toMatch(why);
  });

  it("shows a gamble that leaves the middle where it was", () => {
    const table = world({
      Organizations: [{ Name: "Owls" }],
      Actions: [{ Action: "Bet", Success: "Treasury +(1d3-2)*50" }],
    });
    expect(differences(table, { label: "Owls", order: { Action: "Bet" } }, 1)).toEqual([
      "Owls' Treasury | 0 | -50 to 50",
    ]);
  });

  it.each([
    [{ order: { Action: "Trap Building", Amount: "50" } }, /^Owls: .*Treasury/],
    [{ plan: "Fortify if Might above 5" }, /^Owls: Waits in week 1, since no part of its plan is allowed/],
  ])("says why the rules let %j do nothing", (tried, why) => {
    const table = world({ Organizations: [{ Name: "Owls" }, { Name: "Rats" }] });
    const forecast = forecastOf(table, 2, { whatIf: { label: "Owls", repeats: true, ...tried }, futures: 2 });
    expect(hindrancesOf(forecast)).toEqual([expect.stringMatching(why)]);
  });
});

describe("one possible month", () => {
  it("is one of the futures that were counted, with its secrets, its clocks, and rumours as the players hear them", () => {
    const table = world({
      Organizations: [{ Name: "Moths", Visibility: "Secret", Treasury: 0, Plan: "Dig" }],
      Actions: [{ Action: "Dig", Success: 'Treasury +1d100; "{Name} dig"; Rumour "{Name} is digging"' }],
      Clocks: [{ Clock: "Tunnel", Owner: "Moths", Size: 2, "Each turn": 1, "When full": '"It breaks through"' }],
      Triggers: [{ Trigger: "Wages", When: "Every 2 weeks", Do: "Treasury -7" }],
    });
    const copy = new World(table.draft.source, minions);
    const [first] = inEachFuture(copy, 1, 1, () => copy.own(table.row()).value("Treasury"));
    const stories = [];
    for (const _ of tellFuture(copy, 0, 2, stories));
    expect(stories).toMatchObject([
      {
        turn: "Week 1",
        organizations: [{ label: "Moths", told: "Dig. Moths dig.", net: `Treasury +${first}.` }],
        clocks: [{ label: "Tunnel", clock: { progress: 1, size: 2, isComplete: false } }],
        rumours: ["Someone is digging."],
      },
      {
        organizations: [{ told: expect.stringContaining("Wages: Treasury -7. It breaks through") }],
        clocks: [{ clock: { isComplete: true } }],
      },
    ]);
  });
});

it("a number's history has the end of each turn that stands", () => {
  const campaign = withRivals({ Name: "Owls", Treasury: 100, Might: 2, Plan: "Fortify" });
  campaign.table("Triggers").add({ Trigger: "Upkeep", When: "Every week", Do: "Treasury -5" });
  for (const item of ["End the week", "End the week", "End the week", "Undo last roll"]) campaign.confirm(item);
  const { draft, entries } = asInSidebar(campaign);
  const past = (column, most = 12) =>
    pastValues(entries, minions, draft.table("Organizations").rows[0], column, most).map(Object.values).join(" ");
  expect([past("Treasury"), past("Might"), past("Treasury", 1)]).toEqual(["1,95 2,90", "1,2 2,2", "2,90"]);
});

describe("counting", () => {
  const filled = (values: number[], most: number) => {
    const tally = new Tally(most);
    for (const value of values) tally.add(value);
    return tally.band();
  };

  it("a band holds at least 8 values in 10, and the middle splits them", () => {
    const property = fc.property(
      fc.array(fc.integer({ min: -20, max: 20 }), { minLength: 1, maxLength: 200 }),
      (values) => {
        const { low, middle, high } = filled(values, 64);
        const share = (test) => values.filter(test).length / values.length;
        expect(share((value) => value >= low && value <= high)).toBeGreaterThanOrEqual(0.8);
        expect(
          Math.max(
            share((value) => value < middle),
            share((value) => value > middle),
          ),
        ).toBeLessThanOrEqual(0.5);
      },
    );
    fc.assert(property, { seed: 22 });
  });

  it.each([
    ["even", (dice) => dice(100_000)],
    ["snowballing", (dice) => Math.round(1.3 ** dice(80)) + dice(50)],
  ])("with more values than it keeps, %s ones are ranked within 2 in 100", (_, draw) => {
    for (const seed of "abcdef") {
      const dice = seededDice(seed);
      const values = Array.from({ length: 500 }, () => draw(dice));
      const { low, middle, high } = filled(values, 64);
      const ranks = [low, middle, high].map((end) => values.filter((value) => value < end).length / 5);
      ranks.forEach((rank, n) => {
        expect(Math.abs(rank - [10, 50, 90][n])).toBeLessThanOrEqual(2);
      });
    }
  });

  it("keeps no more after many futures than after a few", () => {
    const tables = { ...rivalWorld(3), Actions: [{ Action: "Hire", Success: 'Treasury +1d1000; Create "Thug"' }] };
    tables.Organizations[0].Plan = "Hire";
    const { draft } = world({ ...tables, Templates: [{ Template: "Thug", Plan: "Raid on anyone" }] });
    const forecast = new Forecast(new World(draft.source, minions), 3, 8);
    const reachable = (value, seen = new Set()): number => {
      if (typeof value !== "object" || value === null) return 1;
      if (seen.has(value)) return 0;
      seen.add(value);
      const parts = value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
      return parts.reduce((sum, part) => sum + reachable(part, seen), 1);
    };
    const [few, many] = [200, 1_000].map((futures) => {
      for (const _ of forecast.play(futures));
      return reachable(forecast);
    });
    expect(many - few).toBeLessThan(200);
  });

  it("counts a future only once it is whole", () => {
    const table = world({
      Organizations: [{ Name: "Owls", Treasury: 7 }],
      Triggers: [{ Trigger: "Tax", When: "Every week", Do: "Treasury -1" }],
    });
    const forecast = new Forecast(new World(table.draft.source, minions), 3);
    for (const _ of forecast.play(3))
      if (forecast.futures > 0) {
        expect(forecast.bandsOf(table.row(), "Treasury").map(({ mean }) => mean)).toEqual([6, 5, 4]);
        expect(forecast.world.numberToday(table.row(), "Treasury")).toBe(7);
      }
    expect(forecast.futures).toBe(3);
  });
});
