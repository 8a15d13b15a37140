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

const [ORGANIZATIONS, TURNS, RUNS] = [20, 20, 41];

const features = { rivals: true, columns: ["Against"] };
const added = rivalActions(minions.rules(new TestTable(minions, {}, {}, features).draft));
const tables = { ...rivalWorld(ORGANIZATIONS), Actions: [...BUILT_IN_ACTIONS, ...added] };
const { source, layouts, manifest } = new TestTable(minions, tables, {}, features).draft;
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
  "With a Log": (dice) => {
    const draft = new Draft(source, layouts);
    return {
      draft,
      endTurn: () => runLoggedTurn(logInMemory(draft, { dice, seed: () => `${Math.random()}` }), minions),
    };
  },
  "With no Log": (dice) => {
    const draft = new Draft(source, layouts);
    return { draft, endTurn: () => runTurn({ draft, dice }, minions) };
  },
};

function cellsOf(draft) {
  const table = draft.table("Organizations");
  const columns = table.columns().filter((column) => column !== "ID");
  return JSON.stringify(table.rows.map((each) => columns.map((column) => each.value(column))));
}

// The engines take turns, so that a busy moment slows them all alike.
const times = Object.keys(ENGINES).map(() => []);
for (let run = 0; run < RUNS; run++) {
  const endings = Object.values(ENGINES).map((start, n) => {
    const { draft, endTurn } = start(seededDice(`${run}`));
    const started = performance.now();
    for (let turn = 0; turn < TURNS; turn++) endTurn();
    times[n].push(performance.now() - started);
    return cellsOf(draft);
  });
  if (new Set(endings).size > 1)
    throw new Error("The engines left different cells, so they did not play the same game");
}

const medians = times.map((each) => each.toSorted((a, b) => a - b)[RUNS >> 1]);
Object.keys(ENGINES).forEach((name, n) => {
  row(name, times[n][0], medians[n], (ORGANIZATIONS * TURNS * 1000) / medians[n], (medians[0] / medians[n]).toFixed(1));
});
