// Bundled and run by run.ts, which unpacks version 0.2.0 from git as "baseline".

import { sessionOn } from "baseline/src/engine/play.ts";
import { runTurn as runBaselineTurn } from "baseline/src/engine/turn.ts";
import { minions as baselineMinions } from "baseline/src/games/minions/game.ts";
import { Draft as BaselineDraft } from "baseline/src/tables/draft.ts";
import { SETTINGS } from "baseline/src/tables/settings.ts";
import { seededDice } from "../../src/dice/dice.ts";
import { rivalActions } from "../../src/engine/table-game/rival-actions.ts";
import { runTurn } from "../../src/engine/turn/loop.ts";
import { BUILT_IN_ACTIONS } from "../../src/games/minions/actions.ts";
import { minions } from "../../src/games/minions/game.ts";
import { logInMemory, runLoggedTurn } from "../../src/log/logged-play.ts";
import { Draft } from "../../src/tables/draft.ts";
import { encodeManifest } from "../../src/tables/manifest.ts";
import { rivalWorld } from "../support/rival-world.ts";
import { TestTable } from "../support/table.ts";
import { row } from "./timing.ts";

const [ORGANIZATIONS, TURNS, SECONDS] = [20, 20, 8];
/** How many of the seeds must leave the same cells with and without a Log. */
const COMPARED = 15;

const features = { rivals: true, columns: ["Against"] };
const added = rivalActions(minions.rules(new TestTable(minions, {}, {}, features).draft));
// Version 0.2.0 would refuse an action with these steps, and so have less to do.
const Actions = [...BUILT_IN_ACTIONS, ...added].map((action) =>
  Object.fromEntries(
    Object.entries(action).map(([header, cell]) => [header, String(cell).replace(/; (Unseen|Rumour "[^"]*")/g, "")]),
  ),
);
const tables = { ...rivalWorld(ORGANIZATIONS), Actions };
const { source, layouts, manifest } = new TestTable(minions, tables, { "Turn order": "Shuffled" }, features).draft;
const parts = new Set(encodeManifest(manifest));

/** Each starts from unparsed cells, and gives its draft and a function that ends one turn. */
const ENGINES = {
  "Version 0.2.0, which always logs": (dice) => {
    const draft = new BaselineDraft({ ...source, parts: () => parts }, [...baselineMinions.layouts(parts), SETTINGS]);
    return {
      draft,
      endTurn: () => runBaselineTurn(sessionOn(draft, { dice, seed: () => `${Math.random()}` }), baselineMinions),
    };
  },
  "With no Log": (dice) => {
    const draft = new Draft(source, layouts);
    return { draft, endTurn: () => runTurn({ draft, dice }, minions) };
  },
  "With a Log": (dice) => {
    const draft = new Draft(source, layouts);
    return {
      draft,
      endTurn: () => runLoggedTurn(logInMemory(draft, { dice, seed: () => `${Math.random()}` }), minions),
    };
  },
};

function cellsOf(draft) {
  const table = draft.table("Organizations");
  const columns = table.columns().filter((column) => column !== "ID");
  return JSON.stringify(table.rows.map((each) => columns.map((column) => each.value(column))));
}

function play(start, seed: number) {
  const { draft, endTurn } = start(seededDice(`${seed}`));
  const started = performance.now();
  for (let turn = 0; turn < TURNS; turn++) endTurn();
  return { ms: performance.now() - started, cells: cellsOf(draft) };
}

// Each engine gets the same time, so that each is optimized alike, and a busy moment cannot decide its median.
const results = Object.entries(ENGINES).map(([name, start]) => {
  const runs = [];
  for (const end = performance.now() + SECONDS * 1000; runs.length < COMPARED || performance.now() < end; )
    runs.push(play(start, runs.length));
  const times = runs.map(({ ms }) => ms).sort((a, b) => a - b);
  return {
    name,
    first: runs[0].ms,
    median: times[times.length >> 1],
    cells: runs
      .slice(0, COMPARED)
      .map(({ cells }) => cells)
      .join(),
  };
});

// Version 0.2.0 plays the same world, but seeds its plans by name and goes top down, so its cells differ.
if (results[1].cells !== results[2].cells)
  throw new Error("Play with and without a Log left different cells, so it was not the same game");
for (const { name, first, median } of results)
  row(name, first, median, (ORGANIZATIONS * TURNS * 1000) / median, (results[0].median / median).toFixed(1));
