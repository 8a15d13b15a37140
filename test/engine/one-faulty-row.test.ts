// Deleting or spoiling one row changes what the others do only where they were aimed at it.

import { describe, expect, it } from "vitest";
import { seededDice } from "../../src/dice/dice.ts";
import { rivalActions } from "../../src/engine/table-game/rival-actions.ts";
import { isTableGame } from "../../src/engine/table-game/table-game.ts";
import { runTurn } from "../../src/engine/turn/loop.ts";
import { GAMES } from "../../src/games/index.ts";
import { cellsToWrite } from "../../src/log/logged-play.ts";
import { Draft } from "../../src/tables/draft.ts";
import { withPastNames } from "../../src/tables/past-names.ts";
import { TestTable } from "../support/table.ts";

const ROWS = 10;
const SEEDS = Number(process.env.FAULTY_ROWS ?? 1);
const SPOILS = ["Cursed -2", "#REF!", "(lost)", "", 1e15, -99.5, true, "x".repeat(3000), "Row 0; Nobody"];

/** A game's own sample rows and actions, dealt out as waiting orders, plans, enemies, conditions and clocks. */
function randomWorld(game, rivals: boolean, seed: string) {
  const dice = seededDice(seed);
  const pick = (items) => items[dice(items.length) - 1];
  const features = rivals ? { rivals, columns: ["Against"] } : {};
  const { draft } = new TestTable(game, {}, {}, features);
  const { samples, actions, scores, events } = game.tables;
  const ownScores = scores.length > 0 ? {} : { Scores: [{ Score: "Nerve" }] };
  const score = String((ownScores.Scores ?? scores)[0].Score);
  const bare = new TestTable(game, { ...ownScores, Organizations: [{ Name: "A", [score]: 1 }] }, {}, features).draft;
  const added = rivals && !game.tables.rivals?.plans ? rivalActions(game.rules(bare)) : [];
  const Actions = [...actions, ...added, { Action: "Drill", Score: score }];
  const names = Array.from({ length: ROWS }, (_, n) => `Row ${n}`);
  const isAimed = (action) => JSON.stringify(action).includes("Target");
  const planned = () => {
    const action = pick(Actions);
    const isForClocks = JSON.stringify(action).includes("Progress");
    const aim = isForClocks ? "anyone" : pick(["anyone", "one of Enemies", `anyone if Target's ${score} at least 1`]);
    return isAimed(action) ? `${action.Action} on ${aim}` : action.Action;
  };
  const factions = samples.filter(({ Owner }) => !Owner);
  const Organizations = names.map((Name, n) => {
    const { Action: _, Target: __, Plan: ___, Owner, ...numbers } = pick(n < 4 ? factions : samples) ?? { [score]: 2 };
    const other = () => pick(names.filter((name) => name !== Name));
    const waiting = !rivals || dice(3) === 1 ? pick(Actions) : undefined;
    return {
      ...numbers,
      Name,
      ...(Owner && { Owner: names[dice(4) - 1] }),
      Action: waiting?.Action ?? "",
      ...(rivals && {
        Target: waiting && isAimed(waiting) ? other() : "",
        Plan: [planned(), planned(), "Drill"].join("; "),
        Enemies: `${other()}, ${other()}`,
        Conditions: pick(["", "Shaken (all -1) until turn 1"]),
      }),
    };
  });
  const tables = {
    ...ownScores,
    Organizations,
    Actions,
    Events: events.length > 0 ? events : [{ From: 1, Event: "Calm" }],
    Bonuses: [{ Who: pick(names), Bonus: 1 }],
    Triggers: [
      ...(draft.optional("Triggers")?.layout.rows ?? []),
      { Trigger: "Wear", Who: `${pick(names)}, ${pick(names)}`, When: "Every turn", Do: `${score} -1d2` },
      { Trigger: "Low", When: `${score} at most 1`, Do: '"{Name} falters"' },
    ],
    Clocks: [
      { Clock: "Doom", Owner: pick(names), Progress: 2, Size: 4, "Each turn": "1d3", "When full": `${score} +1` },
    ],
  };
  const settings = {
    "Event every": 1,
    ...(game.tables.settings["Tier DCs"] || actions.length > 0 ? {} : { "Tier DCs": "10, 12" }),
    ...(rivals && { "Turn order": pick(["Shuffled", "Top down"]), "Turn seed": dice(1000) }),
  };
  const known = withPastNames(
    "",
    names.map((name) => ({ table: "Organizations", name })),
  );
  function make(rows) {
    const { source, layouts } = new TestTable(game, { ...tables, Organizations: rows }, settings, features).draft;
    return { game, draft: new Draft({ ...source, pastNames: () => known }, layouts) };
  }
  return { make, Organizations, pick };
}

/** Ends a turn. Each row has dice of its own, so that one roll fewer does not shift the others'. */
function playTurn({ draft, game }) {
  const streams = new Map();
  let dice = seededDice("");
  const lines = [];
  const listener = {
    beforeRoll(roll) {
      cellsToWrite(roll);
      const name = roll.who[0]?.name ?? "";
      if (!streams.has(name)) streams.set(name, seededDice(name));
      dice = streams.get(name);
    },
    afterRoll({ who, prepared, describe }) {
      const { target, about = [], touches } = prepared;
      const rows = [...who, ...(target ? [target] : []), ...about, ...touches.map(([row]) => row)];
      const { action, outcome } = describe();
      if (who[0]) lines.push({ who: who[0].name, rows: rows.map(({ name }) => name), text: `${action}: ${outcome}` });
    },
    afterBookkeeping() {},
  };
  const rowsOf = () => draft.rosters().flatMap(({ rows }) => rows);
  const ties = rowsOf().map((row) => [row.name, ...["Owner", "Target"].map((column) => row.text(column))]);
  runTurn({ draft, dice: (sides) => dice(sides), listener }, game);
  const cells = rowsOf().map((row) => [row.name, row.table.columns().map((column) => row.value(column))]);
  return { lines, ties, cells };
}

/** The row, those that it owns or that are aimed at it, and then whoever meets one of those in either turn. */
function reachedFrom(names: string[], turns) {
  const reached = new Set(names);
  for (let size = 0; size < reached.size; ) {
    size = reached.size;
    for (const { ties, lines } of turns) {
      for (const [name, ...others] of ties) if (others.some((other) => reached.has(other))) reached.add(name);
      for (const { rows } of lines) if (rows.some((row) => reached.has(row))) for (const row of rows) reached.add(row);
    }
  }
  return reached;
}

const WORLDS = GAMES.filter(isTableGame).flatMap((game) =>
  (game.tables.features?.rivals ? [true] : [false, true]).map((rivals) => [game.name, rivals, game] as const),
);

describe.each(WORLDS)("%s, rivals %s", (name, rivals, game) => {
  it("the others play on as before, whichever cell of a row is spoiled, or if it is deleted", () => {
    let [compared, changed] = [0, 0];
    for (let seed = 0; seed < SEEDS; seed++) {
      const { make, Organizations, pick } = randomWorld(game, rivals, `${name} ${seed}`);
      const sound = make(Organizations);
      const columns = sound.draft.table("Organizations").columns();
      const before = playTurn(sound);
      for (const column of [...columns, undefined, undefined, undefined]) {
        const [victim, spoil] = [pick(Organizations), pick(SPOILS)];
        const rows = Organizations.flatMap((row) => (row !== victim ? row : column ? { ...row, [column]: spoil } : []));
        const table = make(rows);
        const { name: newName } = table.draft.table("Organizations").allRows[Organizations.indexOf(victim)] ?? {};
        const after = playTurn(table);
        const reached = reachedFrom([victim.Name, ...(column === "Name" && newName ? [newName] : [])], [before, after]);
        const apart = ({ lines, cells }) => ({
          lines: lines.filter(({ who }) => !reached.has(who)),
          cells: cells.filter(([who]) => !reached.has(who)),
        });
        expect(apart(after), `seed ${seed}: ${victim.Name}, ${column} ${String(spoil).slice(0, 20)}`).toEqual(
          apart(before),
        );
        compared += apart(before).lines.length;
        changed += Number(JSON.stringify(after.lines) !== JSON.stringify(before.lines));
      }
    }
    expect(compared).toBeGreaterThan(50 * SEEDS);
    expect(changed).toBeGreaterThan(SEEDS);
  });
});
