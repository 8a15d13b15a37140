import { oncePer, unlessRefused } from "../../common/refusal.ts";
import type { Row } from "../../tables/table.ts";
import { ownersOf } from "../model/owners.ts";
import type { Rules } from "../model/rules.ts";
import { marginOf, readNumber, type Score } from "../model/scores.ts";
import type { CellOf } from "./prepared-roll.ts";

/** The scores for which being at the lowest means something. A faulty row of Scores refuses only if it could be one. */
export const vitalScores = oncePer((rules: Rules): Score[] => {
  const { rows, of } = rules.scores();
  return rows
    .filter((row) => !row.field("At lowest").blank || !row.field("Status").blank)
    .map(of)
    .filter(({ status }) => status);
});

export function isAtLowest(rules: Rules, row: Row, score: Score): boolean {
  return Number(marginOf(rules, row, score)) <= 0;
}

function lowestScores(rules: Rules, row: Row): Score[] {
  return row.table === rules.roster ? vitalScores(rules).filter((score) => isAtLowest(rules, row, score)) : [];
}

/** The row, or one of its owners, with the score that has ended it. */
export function endingOf(rules: Rules, row: Row): { row: Row; score: Score } | undefined {
  for (const each of [row, ...ownersOf(rules, row)]) {
    const score = lowestScores(rules, each).find(({ atLowest }) => atLowest === "Ends");
    if (score) return { row: each, score };
  }
  return undefined;
}

/** A row too faulty to tell counts as in play, so that its fault is reported. */
export function isInPlay(rules: Rules, row: Row): boolean {
  return !unlessRefused(() => endingOf(rules, row));
}

export function statusOf(rules: Rules, row: Row): string {
  const ending = endingOf(rules, row);
  if (ending) return ending.row === row ? ending.score.status : `Ended with ${ending.row.name}`;
  return lowestScores(rules, row)
    .map(({ status }) => status)
    .join("; ");
}

function stateOf(rules: Rules, row: Row, column: string): string {
  return `has ${row.table.header(column)} at ${readNumber(rules, row, column)}`;
}

export function checkNotEnded(rules: Rules, row: Row): void {
  const ending = endingOf(rules, row);
  if (!ending) return;
  const { column } = ending.score;
  const who = ending.row === row ? `${row.name} has` : `${ending.row.name} and all that it owns have`;
  ending.row
    .field(column)
    .refuse(`${stateOf(rules, ending.row, column)}, so ${who} ended: only the GM can raise it again.`, "barred");
}

export function checkNotBarred(rules: Rules, [row, column]: CellOf): void {
  const score = lowestScores(rules, row).find((each) => each.column === column && each.atLowest === "Bars its actions");
  if (score)
    row
      .field(column)
      .refuse(
        `${stateOf(rules, row, column)}, which bars ${row.table.header(column)} actions: raise it first.`,
        "barred",
      );
}
