import { oncePer, unlessRefused } from "../../common/refusal.ts";
import type { Row } from "../../tables/table.ts";
import type { NumberColumn } from "../model/numbers.ts";
import { numberColumnOf, readNumber } from "../model/numbers.ts";
import { ownersOf } from "../model/owners.ts";
import type { Rules } from "../model/rules.ts";
import type { Score } from "../model/scores.ts";
import { vitalScores } from "../model/scores.ts";
import { Bindings } from "./bindings.ts";
import { limitsOf } from "./limits.ts";
import type { CellOf } from "./prepared-roll.ts";

function distanceIn(rules: Rules, row: Row, column: string, { parser, least }: NumberColumn): number | undefined {
  const value = row.read(column, parser);
  if (value === undefined) return undefined;
  if (least !== undefined) return value - least;
  const bindings = new Bindings(rules, row);
  const { lowest } = limitsOf(bindings, row, column);
  return lowest && value - lowest.at(bindings.slots.values);
}

/** How far a row's score is above its lowest. Nothing for a blank cell, which never ends or bars a row. */
export function distanceToLowest(rules: Rules, row: Row, { column }: Score): number | undefined {
  return distanceIn(rules, row, column, numberColumnOf(rules, row.table, column));
}

export function isAtLowest(rules: Rules, row: Row, score: Score): boolean {
  return Number(distanceToLowest(rules, row, score)) <= 0;
}

const vitalColumns = oncePer((rules: Rules) =>
  vitalScores(rules).map((score) => ({ score, numbers: numberColumnOf(rules, rules.roster, score.column) })),
);

export function lowestScores(rules: Rules, row: Row): Score[] {
  const lowest: Score[] = [];
  if (row.table !== rules.roster) return lowest;
  for (const { score, numbers } of vitalColumns(rules)) {
    const distance = distanceIn(rules, row, score.column, numbers);
    if (distance !== undefined && distance <= 0) lowest.push(score);
  }
  return lowest;
}

interface Ending {
  /** The row itself, or one of its owners. */
  row: Row;
  score: Score;
}

function ownEnding(rules: Rules, row: Row): Ending | undefined {
  const score = lowestScores(rules, row).find(({ atLowest }) => atLowest === "Ends");
  return score && { row, score };
}

/** The score that has ended a row, if any has. */
export function endingOf(rules: Rules, row: Row): Ending | undefined {
  let ending = ownEnding(rules, row);
  for (const owner of ownersOf(rules, row)) ending ??= ownEnding(rules, owner);
  return ending;
}

/** A faulty row counts as in play, so that its fault gets reported. */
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
