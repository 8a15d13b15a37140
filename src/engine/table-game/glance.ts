import { unlessRefused } from "../../common/refusal.ts";
import type { Row } from "../../tables/table.ts";
import type { Glance } from "../game/view.ts";
import { rowsListedIn } from "../language/name-list.ts";
import { actionsThisTurn } from "../model/allowance.ts";
import { conditionsOf, endsThisTurn } from "../model/conditions.ts";
import { isDone, ownerOf } from "../model/owners.ts";
import type { Rules } from "../model/rules.ts";
import { marginOf, readNumber } from "../model/scores.ts";
import { endingOf, isInPlay, vitalScores } from "../resolve/status.ts";
import { progressOf } from "../turn/clocks.ts";

/** A score this close to ending a row is worth the GM's eye. */
const NEAR = 2;

export function glanceAt(rules: Rules): Glance {
  const rows = rules.roster.rows.filter((row) => isInPlay(rules, row));
  // A faulty cell is listed with the faults, and only leaves its row out here.
  const each = <T>(among: readonly Row[], find: (row: Row) => T[]): T[] =>
    among.flatMap((row) => unlessRefused(() => find(row)) ?? []);
  return {
    yetToAct: each(rows, (row) => (actionsThisTurn(rules, row) === 0 ? [row] : [])),
    clocks: each(unlessRefused(() => rules.clocks?.rows) ?? [], (row) =>
      isDone(row) || endingOf(rules, row) ? [] : [{ row, owner: ownerOf(rules, row), ...progressOf(rules, row) }],
    ),
    expiring: each(rows, (row) =>
      conditionsOf(rules, row)
        .filter((condition) => endsThisTurn(rules, condition))
        .map(({ name }) => ({ row, name })),
    ),
    nearEnd: each(rows, (row) =>
      vitalScores(rules).flatMap((score) => {
        const value = readNumber(rules, row, score.column);
        const margin = Number(marginOf(rules, row, score));
        return score.atLowest === "Ends" && margin <= NEAR
          ? [{ row, text: `${row.table.header(score.column)} ${value}, ends at ${value - margin}` }]
          : [];
      }),
    ),
    enemies: each(rows, (row) =>
      rowsListedIn(rules, row.own("Enemies"))
        .filter((enemy) => enemy.table === row.table && isInPlay(rules, enemy))
        .map((enemy): [Row, Row] => [row, enemy]),
    ),
  };
}
