import { remember, unique } from "../common/lists.ts";
import { nearestNames, suggestion } from "../common/nearest.ts";
import { listed, nameKey, quote } from "../common/text.ts";
import { cellText } from "./cell.ts";
import type { Field } from "./field.ts";
import { mixedUpRows, nameInLabel } from "./identity.ts";
import type { NameKind } from "./names.ts";
import { resolveName } from "./names.ts";
import type { TableName } from "./past-names.ts";
import type { Row, Table } from "./table.ts";

const CITED_ROWS = 4;

/** The names of some tables' rows. */
export interface RowNames extends NameKind<Row> {
  /** Such as `organization`, for messages. */
  noun: string;
  /** Names to offer in place of one that is unknown. */
  suggestions(text: string): string[];
}

const idCellIndexes = new WeakMap<Table, { version: number; rows: Map<string, Row[]> }>();

/** The rows whose ID cells list a name or label. A row whose name has been cleared is among them. */
function rowsOnceNamed(table: Table, text: string): Row[] {
  const version = table.context.namesVersion;
  let index = idCellIndexes.get(table);
  if (index?.version !== version) {
    const rows = new Map<string, Row[]>();
    for (const row of table.layout.roster ? table.allRows.filter(({ id }) => id) : [])
      for (const key of unique(row.knownNames.flatMap((label) => [label, nameInLabel(row, label)]).map(nameKey)))
        remember(rows, key, () => []).push(row);
    index = { version, rows };
    idCellIndexes.set(table, index);
  }
  return index.rows.get(nameKey(text)) ?? [];
}

/** The key for a name that a second row has reused, so that deleting that row does not point the name back at the first. */
function reusedIn(table: Table): string {
  return `${table.name} again`;
}

export function namesToRemember(table: Table): TableName[] {
  return table.rows.flatMap((row) => {
    const isReused = rowsOnceNamed(table, row.name).some((other) => other !== row && other.name !== row.name);
    return [table.name, ...(isReused ? [reusedIn(table)] : [])].map((each) => ({ table: each, name: row.name }));
  });
}

/** Whether set-up gave a table of rules a row of this name. */
function cameWithGame({ layout }: Table, text: string): boolean {
  return !layout.roster && layout.rows.some((cells) => nameKey(cellText(cells[layout.key] ?? "")) === nameKey(text));
}

export function rowNames(tables: readonly Table[], noun: string): RowNames {
  return {
    noun,
    present(text) {
      let rows: readonly Row[] = [];
      for (const table of tables) rows = rows.length === 0 ? table.named(text) : rows.concat(table.named(text));
      return rows;
    },
    former: (text) =>
      tables.flatMap((table) =>
        rowsOnceNamed(table, text).filter(
          (row) => table.named(row.label).includes(row) && !table.context.everHad(reusedIn(table), text),
        ),
      ),
    wasDeleted: (text) =>
      tables.some(
        (table) =>
          rowsOnceNamed(table, text).length > 0 || cameWithGame(table, text) || table.context.everHad(table.name, text),
      ),
    suggestions: (text) => nearestNames(text, ...tables.map((table) => table.rows)),
  };
}

/**
 * Matches present names only. A rename rewrites the cells that hold the old name, so a former name has been typed since,
 * and may be meant for a row that is yet to be added.
 */
export function findRows(kind: RowNames, text: string): readonly Row[] {
  return kind.present(text);
}

/** Whether a name's row has been deleted. A name that no row ever had is a fault instead. */
export function isGone(kind: RowNames, text: string): boolean {
  return resolveName(kind, text).status === "gone";
}

export function findRow(kind: RowNames, text: string): Row | undefined {
  return findRows(kind, text)[0];
}

/** For formulas that only read, where a former name can do no harm. */
export function withFormerNames(kind: RowNames): RowNames {
  return { ...kind, present: (text) => resolveName(kind, text).matches };
}

/** The end of a refusal for a name that gives no row. */
export function noSuchRow(kind: RowNames, text: string, otherwise: string): string {
  const { status, thing } = resolveName(kind, text);
  if (status === "gone") return `but that ${kind.noun} has been deleted: name another, or take the name out.`;
  const advice = thing ? `did you mean ${quote(thing.name)}?` : suggestion(text, kind.suggestions(text), otherwise);
  return `but no ${kind.noun} has that name${status === "unknown" ? "" : " any more"}: ${advice}`;
}

export function cite(rows: readonly Row[], column?: string): string {
  return listed(rows.slice(0, CITED_ROWS).map((row) => row.field(column ?? row.table.layout.key).where));
}

/** The one row that a field names, or a refusal. */
export function needRow(kind: RowNames, field: Field): Row {
  if (field.blank) field.refuse(`is empty: name the ${kind.noun}.`);
  const rows = findRows(kind, field.text());
  const [row, other] = rows;
  if (!row) field.reject(noSuchRow(kind, field.text(), "check the spelling"));
  if (other) {
    const advice = row.label === other.label ? "rename one of them" : `write it in full, as ${quote(other.label)}`;
    field.reject(`which fits ${cite(rows)}: ${advice}.`);
  }
  return row;
}

/** A row may act only under a valid, unique name, so that the Log can tell who did what. */
export function checkName(row: Row): void {
  const name: Field = row.field(row.table.layout.key);
  if (!name.text()) name.refuse("is empty: type a name first.");
  const namesakes = row.table.named(row.label);
  if (!namesakes.includes(row))
    name.reject("which counts as a heading or total: rename it, or see Skip rows in Settings.");
  if (namesakes.length > 1) name.reject(`a name that fits ${cite(namesakes)}: rename one of them.`);
  const mixUp = row.table.layout.roster && mixedUpRows(row.table).get(row);
  if (mixUp) throw mixUp;
}
