// A rule over assets is written out for each of them as it is loaded, so its odds and limits need nothing more.

import { LIMITS } from "../../common/limits.ts";
import { type Amount, allOf, constant, named, operation, substituted } from "../../dice/amount.ts";
import type { Row } from "../../tables/table.ts";
import { OWNER } from "../language/known-names.ts";
import { Rebase } from "../language/refs.ts";
import { ASSET, type Assets, type Term } from "../language/syntax.ts";
import { rowsOwnedBy } from "../model/owners.ts";
import type { Rules } from "../model/rules.ts";
import { vitalScores } from "../model/scores.ts";
import type { References } from "./references.ts";

/** Evaluates a test apart from the roll, so that the assets that have already ended are no part of it. */
type HoldsNow = (test: Amount<Term>) => boolean;

export interface Asset {
  row: Row;
  /** Holds while it is alive and passes the `(whose …)`, which an earlier step of the same roll may change. */
  test: Amount<Term>;
}

/** A score's bound reads its own row, so its paths are made to start there. */
function startingAt(row: Row, bound: Amount<Term>): Amount<Term> {
  return substituted(bound, (term) =>
    named(
      term.kind === "cell" && typeof (term.ref.path[0] ?? "") === "string"
        ? { ...term, ref: { ...term.ref, path: [{ row }, ...term.ref.path] } }
        : term,
    ),
  );
}

/** A test that no score of a row's own has ended it. A blank counts as 0, but is never what ends a row. */
function isAlive(rules: Rules, row: Row, holdsNow: HoldsNow): Amount<Term> {
  const ending = vitalScores(rules).filter(({ atLowest }) => atLowest === "Ends");
  return allOf(
    ending.flatMap(({ column, lowest = constant(0) }) => {
      const score = named<Term>({ kind: "cell", ref: { path: [{ row }], column } });
      const test = operation(">", score, startingAt(row, lowest));
      return row.field(column).blank && !holdsNow(test) ? [] : [test];
    }),
  );
}

export function livingAssets(references: References, { owner: path, test }: Assets, holdsNow: HoldsNow): Asset[] {
  const { rules, slots } = references;
  const owner = references.rowAt(path);
  if (owner.table !== rules.roster || !holdsNow(isAlive(rules, owner, holdsNow))) return [];
  const living = rowsOwnedBy(rules, owner)
    .map((row) => ({ row, alive: isAlive(rules, row, holdsNow) }))
    .filter(({ alive }) => holdsNow(alive));
  const column = rules.roster.column(OWNER) as string;
  living[LIMITS.assets]?.row
    .field(column)
    .refuse(
      `gives ${owner.name} more than ${LIMITS.assets} living assets, which is the most that a rule can go through: give some to another owner.`,
    );
  for (const { row } of living) slots.reads.push([row, column]);
  return living.map(({ row, alive }) => ({
    row,
    test: allOf([alive, ...(test ? [new Rebase(ASSET, row).amount(test)] : [])]),
  }));
}
