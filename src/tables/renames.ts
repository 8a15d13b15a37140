import { refusalsOf, unlessRefused } from "../common/refusal.ts";
import { nameKey } from "../common/text.ts";
import { cellText } from "./cell.ts";
import type { Draft } from "./draft.ts";
import { idCell } from "./id-cell.ts";
import { nameInLabel } from "./identity.ts";
import type { Column } from "./layout.ts";
import { checkName } from "./lookup.ts";
import { withLot } from "./lots.ts";
import type { Row, Table } from "./table.ts";

/** Every column that holds names of this table's rows: ours, and a GM's own such as Owner. */
function namingColumns(draft: Draft, table: Table, oldName: string): [Table, Pick<Column, "header" | "renamed">][] {
  const ours = draft.layouts.flatMap((layout) =>
    layout.columns.filter(({ names }) => names?.includes(table.name)).map((column) => [layout.name, column] as const),
  );
  const isName = (text: string): boolean => nameKey(text) === nameKey(oldName) || table.named(text).length > 0;
  const theirs = (table.layout.roster ? table.columns() : []).filter(
    (header) => !table.owns(header) && table.rows.every((row) => !row.text(header) || isName(row.text(header))),
  );
  return [...ours, ...theirs.map((header) => [table.name, { header }] as const)].flatMap(([name, column]) => {
    const holder = draft.optional(name);
    return holder && unlessRefused(() => holder.rows) ? [[holder, column]] : [];
  });
}

/** Gives a row's new name to the cells that hold its old one, such as its members' Organization. Returns those cells. */
export function followRename(draft: Draft, row: Row, oldName: string): [Row, string][] {
  const { table } = row;
  const { qualifier } = table.layout;
  if (nameKey(oldName) === nameKey(row.name)) return [];
  const scope: Record<string, string> = qualifier ? { [qualifier]: row.text(qualifier) } : {};
  const isNameIn = (name: string, text: string): boolean =>
    (name === table.name && nameKey(text) === nameKey(oldName)) ||
    Boolean(unlessRefused(() => draft.optional(name)?.named(text).length));
  const rename = { table: table.name, from: oldName, to: row.name, isNameIn };
  return namingColumns(draft, table, oldName).flatMap(([holder, { header, renamed }]) =>
    (renamed ? holder.rows : holder.where({ ...scope, [header]: oldName })).flatMap((other): [Row, string][] => {
      // As typed, since a line break separates names and the parts of a plan.
      const text = cellText(other.value(header));
      const next = renamed ? renamed(text, rename) : row.name;
      if (next === text) return [];
      other.copy(header, next);
      return [[other, header]];
    }),
  );
}

/** Whether a row's name is valid and unique, and so safe to write into other cells. */
export function hasSoundName(row: Row): boolean {
  return refusalsOf([() => checkName(row)]).length === 0;
}

/**
 * Applies pending renames to the draft: those whose edit event was dropped, or that a player could not write into the
 * GM's tabs. Every reader does this, so they all see the same names. Returns the cells set for each renamed row.
 */
export function followRenames(draft: Draft, rosters: readonly string[]): Map<Row, [Row, string][]> {
  const followed = new Map<Row, [Row, string][]>();
  const tables = rosters.flatMap((name) => draft.optional(name) ?? []);
  // A member's label holds its organization's name, so the organizations go first.
  tables.sort((a, b) => Number(Boolean(a.layout.qualifier)) - Number(Boolean(b.layout.qualifier)));
  for (const table of tables) {
    const renamed = (unlessRefused(() => table.rows) ?? []).filter(
      (row) => row.id && (row.knownNames[0] ?? row.label) !== row.label && hasSoundName(row),
    );
    // If A took B's old name, rename B's references first, or they would be mixed up with A's.
    const oldName = (row: Row): string => nameInLabel(row, String(row.knownNames[0]));
    const byOldName = new Map(renamed.map((row) => [nameKey(oldName(row)), row]));
    const follow = (row: Row | undefined): void => {
      if (!row || followed.has(row)) return;
      followed.set(row, []);
      follow(byOldName.get(nameKey(row.name)));
      followed.set(row, followRename(draft, row, oldName(row)));
    };
    renamed.forEach(follow);
  }
  return followed;
}

/** A label that two rows share is not stored, or renaming one row would rewrite references to the other. */
export function idCellFor(row: Row, id: string): string {
  return idCell(id, hasSoundName(row) ? [row.label] : []);
}

/** Stores an ID and the current name for every row, so that a rename is detected even if the row has never rolled. */
export function keepIds(table: Table, newId: () => string): void {
  table.needIndex("ID");
  for (const row of table.rows.filter((each) => each.knownNames[0] !== each.label && hasSoundName(each))) {
    const [known, ...earlier] = row.knownNames;
    if (!row.text("ID")) unlessRefused(() => row.set("ID", idCellFor(row, withLot(newId(), row))));
    // Only the qualifier changed. A new name is stored later, once its references have been rewritten.
    else if (row.id && (!known || nameInLabel(row, known) === row.name))
      row.set("ID", idCell(row.id, [row.label, ...earlier]));
  }
}
