// After any edit, each formula shows what it would show if it were entered afresh. AFRESH=40 plays 40 seeds a game.

import { describe, expect, it } from "vitest";
import { seededDice } from "../../src/dice/dice.ts";
import { isTableGame } from "../../src/engine/table-game/table-game.ts";
import { GAMES } from "../../src/games/index.ts";
import { columnLetters } from "../../src/tables/address.ts";
import { Campaign } from "../support/campaign.ts";
import { afterSetUp } from "../support/games.ts";
import { TestSheet } from "../support/sheet.ts";
import { adopt, openTracker } from "../support/tracker.ts";
import { EDITS, Evening } from "./edits.ts";

const SEEDS = Number(process.env.AFRESH ?? 1);
const STEPS = process.env.AFRESH ? 12 : 3;
/** Each formula has this many columns to spill into. */
const ROOM = 7;

function start(game, hasRivals: boolean) {
  const item = game.setup.offered === "first" ? `Set up ${game.name} rules` : game.name;
  const campaign = game.setup.takesScores ? new Campaign(new TestSheet()) : afterSetUp(item);
  if (game.setup.takesScores) {
    openTracker(campaign, [
      ["Guild", "Arms", "Guile"],
      ["Wolves", 3, 2],
      ["Owls", 1, 4],
    ]);
    expect(adopt(campaign, { game: game.name }).refusal).toBeUndefined();
  }
  if (hasRivals) campaign.sheet.run("addRivalsAndClocks_");
  return campaign;
}

/** Every custom function but ORG_ACTION, whose result replaces it, written as the manual has them. */
function formulasFor(evening: Evening, name: string, score: string, dc: string) {
  const tab = (table: string) => `'${evening.table(table)?.tab.info.name ?? table}'`;
  const formulas = [
    `=TEXT(ORG_ODDS(2, "", ${dc}), "0%")`,
    '=ORG_OVERVIEW("turn")',
    '=ORG_OVERVIEW("clocks")',
    `=ORG_LAST(Log!A:J, "${name}", "result")`,
    `=ORG_HISTORY(Log!A:J, "${name}", "${score}")`,
    '=ORG_CHANCE("2d6", A1)&" "&ORG_ROLL("1d1000", A1)&" "&ORG_CLOUT(A1)&" "&ORG_CLASS(A1)',
    "=ORG_ADVANCE_ODDS(12, 6, A1)",
  ];
  if (isTableGame(evening.game))
    formulas.push(`=ORG_OPTIONS(${tab("Organizations")}!A:D, ${tab("Actions")}!A:C, "${name}")`);
  return formulas;
}

function enter(campaign: Campaign, formulas: string[]) {
  campaign.sheet.tab("Try").paste("B1", [formulas.flatMap((formula) => [formula, ...Array(ROOM - 1).fill("")])]);
}

/** What each formula shows, or its error. */
function shown(campaign: Campaign, count: number) {
  const tab = campaign.sheet.tab("Try");
  return Array.from({ length: count }, (_, n) => {
    const column = 2 + n * ROOM;
    const rows = tab.values([1, column, Math.max(1, tab.lastRow), ROOM]).map((cells) => cells.join("|"));
    return tab.cell(`${columnLetters(column - 1)}1`).error ?? rows.filter((row) => /[^|]/.test(row));
  });
}

const CASES = GAMES.flatMap((game) =>
  (isTableGame(game) && !game.setup.features.rivals ? [false, true] : [false]).map((hasRivals) => ({
    game,
    hasRivals,
    title: game.name + (hasRivals ? " with rivals" : ""),
  })),
);

describe("each formula shows what it would if entered afresh", () => {
  const made = new Set<string>();
  const changed = new Set<number>();

  it.each(CASES)("in $title", { timeout: 60_000 * SEEDS }, (each) => {
    for (let seed = 0; seed < SEEDS; seed++) {
      const campaign = start(each.game, each.hasRivals);
      const evening = new Evening(campaign, seededDice(`${each.title} ${seed}`));
      campaign.sheet.addTab("Try").edit("A1", 7);
      EDITS.roll(evening, 0);
      const [name, score, dc] = [evening.names[0], evening.scores[0], each.title.startsWith("Opposed d10") ? "9" : ""];
      const formulas = () => formulasFor(evening, name, score, dc);
      const { length } = formulas();
      enter(campaign, formulas());
      let before = shown(campaign, length);
      expect(before.filter((answer) => typeof answer === "string")).toEqual([]);

      const story: string[] = [];
      const kinds = Object.keys(EDITS);
      for (let step = 0; step < STEPS; step++) {
        // The short run deals the edits out in turn, so that it makes every one.
        const kind = process.env.AFRESH
          ? evening.pick(kinds)
          : kinds[(CASES.indexOf(each) + step * CASES.length) % kinds.length];
        if (EDITS[kind](evening) === false) continue;
        story.push(kind);
        made.add(kind);

        const fresh = campaign.clone();
        enter(fresh, formulas());
        const now = shown(campaign, length);
        expect(now, `seed ${seed}: ${story.join(", ")}`).toEqual(shown(fresh, length));
        for (const n of now.keys()) if (String(now[n]) !== String(before[n])) changed.add(n);
        before = now;
      }
    }
  });

  it("and the edits were all made, and moved every formula", () => {
    expect([Object.keys(EDITS).filter((kind) => !made.has(kind)), changed.size]).toEqual([[], 8]);
  });
});
