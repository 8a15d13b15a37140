import { LIMITS } from "../../common/limits.ts";
import { nearest } from "../../common/nearest.ts";
import { attempt, oncePer, Refusal, refuse } from "../../common/refusal.ts";
import { nameKey } from "../../common/text.ts";
import { address } from "../../tables/address.ts";
import { type Cell, cellText } from "../../tables/cell.ts";
import type { Field } from "../../tables/field.ts";
import { hadColumn } from "../../tables/inventory-markers.ts";
import { VISIBILITIES } from "../../tables/layout.ts";
import { checkName } from "../../tables/lookup.ts";
import type { Row, Table } from "../../tables/table.ts";
import { CONDITIONS, OWNER } from "../language/known-names.ts";
import { columnsRead } from "./columns-read.ts";
import { conditionsParser } from "./conditions.ts";
import { diceIn, numberColumnOf } from "./numbers.ts";
import type { Rules } from "./rules.ts";
import { scoresOf } from "./scores.ts";

/** It is part of each new row's name. */
const NAME_LENGTH = 60;

/** A row of Templates. */
export interface Template {
  name: string;
  /** The cell of its name. */
  field: Field;
  /** Where its rows are made: Clocks if it has a Size, and otherwise Organizations. */
  table: Table;
  /** The cells that a new row gets, by that table's columns. */
  cells: Map<string, Field>;
}

/** The column of a roster that a column of Templates fills in. An alias does not count, so Gold can be a price. */
export function columnFilledBy(table: Table, header: string): string | undefined {
  const column = table.headed(header) ?? (table.owns(header) ? header : undefined);
  const isFixed = column === table.layout.key || column === table.column(OWNER) || table.ours(String(column))?.role;
  return isFixed ? undefined : column;
}

/** A near miss for a header would be taken for a column of the tab's own, and its values never copied. */
function checkIsOwnColumn({ draft }: Rules, row: Row, column: string, table: Table): void {
  const templates = row.table;
  const header = templates.header(column);
  const headers = table.columns().map((each) => table.header(each));
  if (table.headed(header) !== undefined)
    row.field(column).refuse(`is filled in, but a new row's ${header} does not come from its template: clear it.`);
  const meant = nearest(header, headers);
  const isRead = (cell: Cell): boolean => nameKey(cellText(cell)).includes(`template's ${nameKey(header)}`);
  if (!meant || draft.table("Actions").grid.values.some((cells) => cells.some(isRead))) return;
  const place = { table: templates.name, row: templates.headerRow, column: templates.needIndex(column) };
  const where = address(templates.tab, place.row, place.column);
  const problem = `is headed ${header}, which ${table.tab} has no column for: did you mean ${meant}?`;
  refuse(`${where} ${problem}`, "invalid", { where, label: header, problem, place });
}

/** Refuses here, where the GM can mend it, what would be a faulty cell in every row that is made. */
function checkCell(rules: Rules, table: Table, column: string, row: Row, source: string): void {
  const field = row.field(source);
  field.lines(LIMITS.listLength);
  if (column === "Visibility") field.oneOf(VISIBILITIES);
  if (column === CONDITIONS && table.owns(column)) conditionsParser(rules)(field);
  const score = table === rules.roster ? scoresOf(rules).inColumn(column) : undefined;
  if (!score && !(table.owns(column) && table.isNumberColumn(column))) return;
  if (!diceIn(row, source)) numberColumnOf(rules, table, column).parser(field);
  else if (score?.status || table !== rules.roster)
    field.reject(
      `but ${table.header(column)} must be a number: to roll it, write Set New's ${table.header(column)} to those dice.`,
    );
}

/** Rows made without a column that the rules read would have a blank there, as if nothing could hurt them. */
function checkNoColumnIsLost(rules: Rules, templates: Table, table: Table): void {
  const lost = table.columns().filter((column) => {
    const header = table.header(column);
    return templates.headed(header) === undefined && hadColumn(rules.draft.manifest, templates.name, header);
  });
  for (const column of lost) if (columnsRead(rules).has(column)) templates.needIndex(table.header(column));
}

function parseTemplate(rules: Rules, row: Row): Template {
  const { roster } = rules;
  const { table: templates } = row;
  checkName(row);
  row.field(templates.layout.key).lines(NAME_LENGTH);
  const size = templates.headed("Size");
  // If Organizations has a Size too, this is a clock only if it fills in no column that only organizations have.
  const isOfRoster = (column: string): boolean =>
    !row.field(column).blank &&
    columnFilledBy(roster, templates.header(column)) !== undefined &&
    columnFilledBy(rules.clocks as Table, templates.header(column)) === undefined;
  const isClock = size && !row.field(size).blank && !(roster.headed("Size") && templates.columns().some(isOfRoster));
  const table = isClock ? (rules.clocks as Table) : roster;

  checkNoColumnIsLost(rules, templates, table);
  const cells = new Map<string, Field>();
  for (const source of templates.columns().filter((each) => each !== templates.layout.key && !row.field(each).blank)) {
    const column = columnFilledBy(table, templates.header(source));
    if (column === undefined) checkIsOwnColumn(rules, row, source, table);
    else {
      table.needIndex(column);
      checkCell(rules, table, column, row, source);
      cells.set(column, row.field(source));
    }
  }
  return { name: row.name, field: row.field(templates.layout.key), table, cells };
}

const parsers = oncePer((rules: Rules) => oncePer((row: Row) => parseTemplate(rules, row)));

export function readTemplate(rules: Rules, row: Row): Template {
  return parsers(rules)(row);
}

/** Its rows are kept even from their owners, so it is offered to no player. A Visibility that cannot be read counts too. */
export function isSecretTemplate(row: Row): boolean {
  const column = row.table.headed("Visibility");
  const visibility = column && attempt(() => row.field(column).oneOf(VISIBILITIES));
  return visibility === "Secret" || visibility instanceof Refusal;
}

export function namesSecretTemplate(templates: Table | undefined, name: string): boolean {
  return templates?.named(name).some(isSecretTemplate) ?? false;
}
