import { LIMITS } from "../../common/limits.ts";
import { remember } from "../../common/lists.ts";
import { oncePer } from "../../common/refusal.ts";
import type { Amount } from "../../dice/amount.ts";
import { constant, named } from "../../dice/amount.ts";
import { parseDice } from "../../dice/notation.ts";
import type { Field } from "../../tables/field.ts";
import type { CellParser, Row, Table } from "../../tables/table.ts";
import { DICE_IN_CELL } from "../language/column-contents.ts";
import { CLOCKS } from "../language/known-names.ts";
import type { Term } from "../language/syntax.ts";
import type { Rules } from "./rules.ts";
import { constantValueOf, scoresOf } from "./scores.ts";

interface Bounds {
  lowest?: Amount<Term>;
  highest?: Amount<Term>;
  /** A number with both bounds is a whole one, as on a character sheet. Any other may be money, and have a fraction. */
  isWhole: boolean;
  /** What to tell the GM about a blank cell. Without this, a blank is 0. */
  ifBlank?: string;
}

/** What one number column of Organizations or Clocks may hold. */
export interface NumberColumn extends Bounds {
  /** The bounds, where they are the same for every row. */
  least?: number;
  most?: number;
  /** Gives nothing for a blank cell. */
  parser: CellParser<number | undefined>;
}

function clockBounds(column: string): Bounds {
  if (column === "Progress")
    return { lowest: constant(0), highest: named({ kind: "cell", ref: { path: [], column: "Size" } }), isWhole: true };
  const ifBlank = "type how many steps fill the clock.";
  return column === "Size"
    ? { lowest: constant(1), highest: constant(LIMITS.clockSize), isWhole: true, ifBlank }
    : { isWhole: false };
}

function organizationBounds(rules: Rules, column: string): Bounds {
  const ifBlank = Object.entries(rules.tables.required ?? {}).find(([header]) => header === column)?.[1];
  const score = scoresOf(rules).inColumn(column);
  if (!score) return ifBlank ? { lowest: constant(0), isWhole: true, ifBlank } : { isWhole: false };
  const { lowest, highest } = score;
  return { lowest, highest, isWhole: Boolean(lowest && highest), ifBlank };
}

function readNumberColumn(rules: Rules, table: Table, column: string): NumberColumn {
  table.needIndex(column);
  const { lowest, highest, isWhole, ifBlank } =
    table.name === CLOCKS ? clockBounds(column) : organizationBounds(rules, column);
  const [least, most] = [constantValueOf(lowest), constantValueOf(highest)];
  const parser = (field: Field): number | undefined => {
    const value = isWhole ? field.whole(least, most) : field.number();
    if (Number(value) < Number(least))
      field.reject(`but ${table.header(column)} is ${least} at the lowest: change it.`);
    if (Number(value) > Number(most)) field.reject(`but ${table.header(column)} is ${most} at the highest: change it.`);
    return value;
  };
  return { lowest, highest, isWhole, ifBlank, least, most, parser };
}

/** By table alone, since each table belongs to one draft, and so to one `Rules`. */
const numberColumnsIn = oncePer((_: Table) => new Map<string, NumberColumn>());

export function numberColumnOf(rules: Rules, table: Table, column: string): NumberColumn {
  const columns = numberColumnsIn(table);
  return columns.get(column) ?? remember(columns, column, () => readNumberColumn(rules, table, column));
}

/** A number from a row. A blank is 0, unless the game requires a value. */
export function readNumber(rules: Rules, row: Row, column: string): number {
  const { parser, ifBlank } = numberColumnOf(rules, row.table, column);
  return row.read(column, parser) ?? (ifBlank ? row.field(column).refuse(`is empty: ${ifBlank}`) : 0);
}

function parseDiceCell(field: Field): Amount<never> {
  return parseDice(field.text(), field.fail);
}

/** The dice in a cell such as `1d6+1`, if it holds any. */
export function diceIn(row: Row, column: string): Amount<never> | undefined {
  const value = row.value(column);
  return typeof value === "string" && DICE_IN_CELL.test(value) ? row.read(column, parseDiceCell) : undefined;
}
