// Which columns a tab lacks, and which of those it once had.

import { TEMPLATES } from "../engine/language/known-names.ts";
import { TYPED_BY_GM } from "../restore/typed-columns.ts";
import { namedByRules } from "../store/named-by-rules.ts";
import { isEmpty } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { isSameHeader, THEIRS } from "../tables/headers.ts";
import { columnsNow, type ListedColumn, leftOf, presentColumns, usualColumns } from "../tables/inventory.ts";
import { storedInventory } from "../tables/inventory-markers.ts";
import { type Column, type Layout, numberColumn } from "../tables/layout.ts";
import type { Table } from "../tables/table.ts";
import type { FileState } from "./file-state.ts";
import { type ColumnToAdd, hasPlaceholder } from "./new-columns.ts";

const OWN_COLUMN_WIDTH = 90;

/** A column that stands where a missing one stood, and may be that column under another header or none. */
export interface Lookalike {
  index: number;
  header: string;
}

/** Whether a header is that of a row of Scores or Outcomes. */
function hasOwnRow(draft: Draft, header: string): boolean {
  return ["Scores", "Outcomes"].some((name) =>
    draft.optional(name)?.allRows.some((row) => isSameHeader(row.name, header)),
  );
}

/** A tab's columns, with those that it has lost in their places. */
export function inventoryIn(file: FileState, table: Table): ListedColumn[] {
  const stored = storedInventory(file.manifest, table.name);
  const isCurrent = stored && stored.sheetId === file.tabs[table.name]?.sheetId;
  return columnsNow(isCurrent ? stored.columns : usualColumns(table.layout), table);
}

/**
 * `earlier` is the table's layout before this set-up, if it had one. `required` are the columns that the edited rules
 * need. Set-up does not bring back a column that nothing needs: the GM may have deleted it for good.
 */
export function missingColumns(
  file: FileState,
  draft: Draft,
  table: Table,
  earlier: Layout | undefined,
  required: readonly Column[],
): ColumnToAdd[] {
  const { roster, columns } = table.layout;
  const inventory = inventoryIn(file, table);
  const gone = inventory.filter(({ isGone }) => isGone);
  const listing = ({ header }: Column): ListedColumn | undefined => gone.find(({ column }) => column === header);
  // The rules know a score by its header, which may be our name for another column that has been renamed.
  const asListed = (wanted: Column): Column => {
    const { header } = wanted;
    const isNameTaken = table.owns(header) && table.indexOf(header) !== undefined;
    const name =
      gone.find((each) => isSameHeader(each.header, header))?.column ?? (isNameTaken ? header + THEIRS : header);
    return table.ours(name) ?? { ...wanted, header: name };
  };
  const headingOf = ({ column, wasLost }: ColumnToAdd): string | undefined => {
    if (column.header.endsWith(THEIRS)) return column.header.slice(0, -THEIRS.length);
    return wasLost ? listing(column)?.header : undefined;
  };
  const wasTyped = ({ header }: Column): boolean =>
    file.manifest.ownRules &&
    table.name === "Actions" &&
    TYPED_BY_GM.includes(header) &&
    table.indexOf(header) !== undefined;
  // A column that the layout has just gained is added even if the GM has one with the same header.
  const isGained = (column: Column): boolean =>
    earlier !== undefined && !earlier.columns.some(({ header }) => header === column.header) && !wasTyped(column);
  const isInRules = namedByRules(draft.layouts.flatMap(({ name }) => draft.optional(name) ?? []));
  const isNamed = (column: Column): boolean =>
    (roster === true || table.name === TEMPLATES) &&
    [column.header, listing(column)?.header ?? "", ...(column.aliases ?? [])].some((name) => isInRules(table, name));
  const isAbsent = (column: Column): boolean =>
    table.indexOf(column.header) === undefined && (column.optional !== "unless a rule names it" || isNamed(column));
  const isNewOutcome = ({ header }: Column): boolean =>
    !roster && required.some((column) => column.header === header && column.isNew);
  const wasInFile = (column: Column, { isNew }: Column): boolean => {
    if (!roster) return !isNew;
    // A new score may have a name that a renamed one has given up.
    const wasGivenUp = inventory.some(
      ({ header, isGone, inPlaceOf }) => !isGone && inPlaceOf.includes(column.header) && hasOwnRow(draft, header),
    );
    const isListed = listing(column) !== undefined && !wasGivenUp;
    return table.owns(column.header) || isListed || file.wasLogged(table.layout, column.header);
  };

  const all = [
    ...columns
      .filter((column) => isGained(column) || hasPlaceholder(table, column) || isAbsent(column))
      .map((column) => ({ column, wasLost: !isGained(column) && !isNewOutcome(column) })),
    ...required.map((wanted) => ({ column: asListed(wanted), wasLost: wasInFile(asListed(wanted), wanted) })),
    ...gone
      .filter(({ column }) => !table.owns(column))
      .map(({ column }) => numberColumn(column, "", OWN_COLUMN_WIDTH))
      .filter((column) => hasPlaceholder(table, column) || isNamed(column))
      .map((column) => ({ column, wasLost: true })),
  ];
  return all
    .filter(({ column }, n) => all.findIndex((each) => each.column.header === column.header) === n)
    .map((each) => ({ ...each, heading: headingOf(each) }));
}

/** The columns that appeared in a missing one's place. A score or outcome with a row of its own is not among them. */
export function lookalikesOf(file: FileState, draft: Draft, table: Table, column: string): Lookalike[] {
  const inventory = inventoryIn(file, table);
  const position = inventory.findIndex((each) => each.column === column);
  const standing = inventory.filter(({ isGone }) => !isGone);
  const retyped = standing.flatMap(({ column: name, header, inPlaceOf }, index) =>
    inPlaceOf.includes(column) && !table.owns(name) && !hasOwnRow(draft, header) ? [{ index, header }] : [],
  );

  // Columns whose headers were cleared are in the same order as the missing ones that come after the same column.
  const left = leftOf(inventory, position, (name) => table.indexOf(name) !== undefined);
  const offset = position - (left ? inventory.findIndex((each) => each.column === left) : -1);
  const index = (table.indexOf(left) ?? -1) + offset;
  const isUnheaded =
    position >= 0 &&
    !presentColumns(table)[index]?.header &&
    table.grid.values.slice(table.headerRow + 1).some((cells) => !isEmpty(cells[index]));
  return isUnheaded ? [...retyped, { index, header: "" }] : retyped;
}
