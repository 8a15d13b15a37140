import { unlessRefused } from "../../common/refusal.ts";
import type { Row } from "../../tables/table.ts";
import type { Glance } from "../game/view.ts";
import { actionsThisTurn, isNew } from "../model/allowance.ts";
import { isDone, progressOf } from "../model/clocks.ts";
import { conditionsOf } from "../model/conditions.ts";
import { rowsListedIn } from "../model/lists.ts";
import { readNumber } from "../model/numbers.ts";
import { ownerOf } from "../model/owners.ts";
import type { Rules } from "../model/rules.ts";
import { vitalScores } from "../model/scores.ts";
import { distanceToLowest, endingOf, isInPlay } from "../resolve/status.ts";

/** A score this close to ending a row is flagged. */
const NEAR = 2;

export function glanceAt(rules: Rules): Glance {
  const rows = rules.roster.rows.filter((row) => isInPlay(rules, row));
  // A row with a faulty cell is skipped here. The health check reports it.
  const each = <T>(among: readonly Row[], find: (row: Row) => T[]): T[] =>
    among.flatMap((row) => unlessRefused(() => find(row)) ?? []);
  return {
    yetToAct: each(rows, (row) => (actionsThisTurn(rules, row) === 0 && !isNew(rules, row) ? [row] : [])),
    clocks: each(unlessRefused(() => rules.clocks?.rows) ?? [], (row) =>
      isDone(row) || endingOf(rules, row) ? [] : [{ row, owner: ownerOf(rules, row), ...progressOf(rules, row) }],
    ),
    expiring: each(rows, (row) =>
      (conditionsOf(rules, row)?.endingBy(rules.turn) ?? []).map(({ name }) => ({ row, name })),
    ),
    nearEnd: each(rows, (row) =>
      vitalScores(rules).flatMap((score) => {
        const value = readNumber(rules, row, score.column);
        const margin = Number(distanceToLowest(rules, row, score));
        return score.atLowest === "Ends" && margin <= NEAR
          ? [{ row, text: `${row.table.header(score.column)} ${value}, ends at ${value - margin}` }]
          : [];
      }),
    ),
    enemies: each(rows, (row) =>
      (row.table.owns("Enemies") ? rowsListedIn(rules, row, "Enemies") : [])
        .filter((enemy) => enemy.table === row.table && isInPlay(rules, enemy))
        .map((enemy): [Row, Row] => [row, enemy]),
    ),
  };
}
