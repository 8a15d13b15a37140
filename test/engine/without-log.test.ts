import { afterEach, describe, expect, it, vi } from "vitest";
import { seededDice } from "../../src/dice/dice.ts";
import { Tokens } from "../../src/dice/tokens.ts";
import { orderFrom } from "../../src/engine/turn/given-orders.ts";
import { runTurn } from "../../src/engine/turn/loop.ts";
import { GAMES } from "../../src/games/index.ts";
import { logInMemory, playOrder } from "../../src/log/logged-play.ts";
import { rivalWorld } from "../support/rival-world.ts";
import { lotus, refusal, TestTable, world } from "../support/table.ts";

const TURNS = 8;

/** Plans, a repeating order, conditions, owners, chains of triggers, clocks, bonuses, events and one faulty row. */
const busyWorld = () =>
  world(
    {
      Organizations: [
        { Name: "Owls", Might: 3, Treasury: 90, Heat: 0, Plan: "Raid on one of Enemies; Sabotage on anyone" },
        { Name: "Rats", Treasury: 60, Heat: 2, Plan: "Steal on anyone or Work on a Clock on anyone; Fortify" },
        { Name: "Moths", Owner: "Owls", Reserves: -3, Plan: "Make Peace on one of Enemies; Raid on anyone" },
        { Name: "Eels", Action: "Sabotage", Target: "Rats", Repeat: true, Modifier: 2 },
        { Name: "Typo", Plan: "Riad on anyone" },
      ],
      Triggers: [
        { Trigger: "Upkeep", When: "Every week", Do: "Treasury -1d6*5; Heat +1d2" },
        { Trigger: "Crackdown", When: "Heat at least 4", Do: 'Set Heat to 0; Get "Watched" (all -1) for 1d2 weeks' },
        { Trigger: "Broke", When: "Treasury below 0", Do: "Loyalty -1 or Might -1" },
      ],
      Clocks: [
        { Clock: "The tunnel", Owner: "Rats", Size: 6, "Each turn": "1d2", "When full": "Treasury +500; Heat +4" },
      ],
      Bonuses: [{ Who: "Owls", "Applies to": "Raid", Bonus: 2, "Until week": 3 }],
      Events: [
        { From: 1, Event: "Windfall", Success: "Treasury +2d6" },
        { From: 2, Event: "Riot", Score: "Might", Success: "Heat +1", Failure: "Reserves -1" },
      ],
    },
    { "Event every": 2 },
  );

/** A game's sample rows, with every waiting order set to repeat. */
function starter(game) {
  const repeating = game.tables.samples.map((row) => ({ ...row, Repeat: Boolean(row.Action) }));
  return new TestTable(game, { Organizations: repeating });
}

const WORLDS = [
  ["Minions with rivals", busyWorld],
  [
    "Power",
    () => lotus([{ Action: "Advance" }, { Name: "Bo", Power: 9, Action: "Attack", Detail: "Mei" }], { Penalty: 3 }),
  ],
  ...GAMES.filter((game) => game.tables?.samples.length > 0).map((game) => [game.name, () => starter(game)]),
];

/** Only the Log gives rows their IDs. */
function cellsOf({ draft }: TestTable) {
  return [...draft.rosters(), draft.table("Settings")].flatMap((table) => {
    const columns = table.columns().filter((column) => column !== "ID");
    return table.rows.map((row) => Object.fromEntries(columns.map((column) => [column, row.value(column)])));
  });
}

function recordingDice(seed: string) {
  const [dice, thrown] = [seededDice(seed), []];
  const roll = (sides: number) => {
    thrown.push([sides, dice(sides)]);
    return thrown.at(-1)[1];
  };
  return { roll, thrown };
}

describe.each(WORLDS)("%s", (_, make) => {
  it.each(["a", "b", "c", "d"])("throws the same dice, to the same cells, with and without a Log (seed %s)", (seed) => {
    const [logged, unlogged] = [make(), make()];
    const [first, second] = [recordingDice(seed), recordingDice(seed)];
    for (let turn = 0; turn < TURNS; turn++) {
      logged.endTurn(first.roll);
      runTurn({ draft: unlogged.draft, dice: second.roll }, unlogged.game);
      expect(cellsOf(unlogged)).toEqual(cellsOf(logged));
    }
    expect(second.thrown).toEqual(first.thrown);
    expect(logged.entries.some(({ kind, check }) => kind === "roll" && check)).toBe(true);
    expect(unlogged.draft.setting(unlogged.game.turnSetting).raw).toBe(TURNS + 1);
    expect(new Set(unlogged.draft.rosters().flatMap(({ rows }) => rows.map((row) => row.value("ID"))))).toEqual(
      new Set([""]),
    );
  });
});

it("the busy world has every kind of step, chains among them", () => {
  const table = busyWorld();
  const dice = seededDice("a");
  const lines = Array.from({ length: TURNS }, () => table.endTurn(dice)).flat();
  expect(new Set(table.entries.map(({ kind }) => kind))).toEqual(
    new Set(["roll", "trigger", "clock", "event", "turn"]),
  );
  expect(table.entries.filter(({ cause }) => cause).length).toBeGreaterThan(3);
  expect(lines).toContainEqual(expect.stringMatching(/^Typo: .*did you mean "Raid"/));
});

describe("rules", () => {
  afterEach(() => vi.restoreAllMocks());

  it("are parsed once, however many rows play them for however many turns", () => {
    const tokensRead = (rows: number, turns: number) => {
      const { draft, game } = world(rivalWorld(rows));
      const peek = vi.spyOn(Tokens.prototype, "peek").mockClear();
      const dice = seededDice("count");
      const played = Array.from({ length: turns }, () => runTurn({ draft, dice }, game)).flat();
      expect(played.filter(({ step, played }) => played && step.kind === "roll")).toHaveLength(rows * turns);
      return peek.mock.calls.length;
    };
    const few = tokensRead(2, 1);
    expect(few).toBeGreaterThan(0);
    expect(tokensRead(12, 5)).toBe(few);
  });
});

it.each([
  [{ Week: "soon" }, "which is not a number"],
  [{ "Turn name": "W33k" }, "a turn's name is a word or two"],
])("a logged check with the settings %j is refused before any die", (settings, words) => {
  const { draft, game } = world({ Organizations: [{ Name: "Owls" }] }, settings);
  const [owls] = draft.table("Organizations").rows;
  const { roll, thrown } = recordingDice("a");
  const message = refusal(() =>
    playOrder(logInMemory(draft, { dice: roll }), game, owls, orderFrom(game, owls, { Action: "Might" })),
  );
  expect([message, thrown]).toEqual([expect.stringContaining(words), []]);
});
