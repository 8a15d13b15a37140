import { offersFor } from "../../sidebar/act/offers.ts";
import { refuse } from "../../src/common/refusal.ts";
import { evaluate } from "../../src/dice/amount.ts";
import { weighing } from "../../src/dice/arithmetic.ts";
import { Budget } from "../../src/dice/budget.ts";
import { parseDice } from "../../src/dice/notation.ts";
import { GAMES } from "../../src/games/index.ts";
import { TestTable } from "../support/table.ts";
import { row, timed } from "./timing.ts";

/** An open sidebar weighs again at every click, so its code is warm. */
const RUNS = 101;

const weighed = (text) => evaluate(parseDice(text, refuse), weighing(refuse, new Budget(1e7)));
row("The exact odds of 30d20kh15", timed(() => () => weighed("30d20kh15")).ms);
for (const game of GAMES.filter(({ setup, actors }) => setup.offered && actors === "Organizations")) {
  const weighAll = () => {
    const table = new TestTable(game);
    const actor = table.row().table.rows.find((each) => each.text("Action"));
    const choices = game.view.choices(table.draft, actor);
    return () => offersFor(table.draft, actor, choices, game.view.tiers(table.draft).length ? "2" : "", "");
  };
  row(`Weighing all the actions of one organization: ${game.name}`, timed(weighAll, RUNS).ms);
}
