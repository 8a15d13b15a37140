import type { Workbook } from "../store/workbook.ts";
import { columnsNow, type Inventory, usualColumns } from "../tables/inventory.ts";
import { inventoryMarkers, markersOf, storedInventory } from "../tables/inventory-markers.ts";
import { SETTINGS } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";
import { typedColumns } from "./typed-columns.ts";

/** The stored inventory of a tab that is there. One of another sheet, as from before an adoption, does not count. */
export function inventoryOfTab(book: Workbook, table: string): Inventory | undefined {
  const stored = storedInventory(book.manifest(), table);
  return stored?.sheetId === book.tab(table)?.sheet.id ? stored : undefined;
}

/** The inventory of a tab as it is now. */
export function takeInventory(book: Workbook, table: Table): Inventory {
  return {
    sheetId: Number(book.tab(table.name)?.sheet.id),
    headerRow: table.headerRow,
    afterEntry: storedInventory(book.manifest(), table.name)?.afterEntry ?? 0,
    columns: columnsNow(inventoryOfTab(book, table.name)?.columns ?? usualColumns(table.layout), table),
  };
}

function isStored(book: Workbook, table: string, inventory: Inventory): boolean {
  const [stored, wanted] = [markersOf(book.manifest(), table), inventoryMarkers(table, inventory)];
  return stored.length === wanted.length && wanted.every((marker) => stored.includes(marker));
}

/** Only the GM may call this. The markers are on Settings, so that they outlast the tab that they describe. */
export function storeInventory(book: Workbook, table: string, inventory: Inventory): void {
  const sheet = book.tab(SETTINGS.name)?.sheet;
  if (!sheet) return;
  const inventories = inventoryMarkers(table, inventory);
  const outdated = markersOf(book.manifest(), table).filter((marker) => !inventories.includes(marker));
  book.addToManifest({ inventories }, [sheet]);
  book.removeFromManifest({ inventories: outdated });
}

/** A tab whose header row has been cleared keeps its last inventory, from which the headers are restored. */
function hasHeaders(table: Table): boolean {
  return table.columns().filter((column) => table.owns(column)).length > 1;
}

/**
 * Brings the stored inventories up to date. Restore any returned columns first: afterwards they look as if they had
 * never left. It makes no call unless something has changed.
 */
export function recordColumns(book: Workbook, tables: readonly Table[], isGm: () => boolean): void {
  for (const table of tables.filter(hasHeaders)) {
    const inventory = takeInventory(book, table);
    const columns = typedColumns(book.manifest(), table);
    if ((isStored(book, table.name, inventory) && columns.length === 0) || !isGm()) continue;
    book.addToManifest(
      { columns },
      [SETTINGS.name, table.name].flatMap((name) => book.tab(name)?.sheet ?? []),
    );
    storeInventory(book, table.name, inventory);
  }
}
