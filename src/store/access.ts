import { remember } from "../common/lists.ts";
import { type Area, cellAt } from "../tables/address.ts";
import type { Draft } from "../tables/draft.ts";
import type { Row, Table } from "../tables/table.ts";
import type { Reader } from "./reader.ts";
import { areaOfValues } from "./workbook.ts";

/** Checks and caches what the user may edit. One check of a whole table usually answers for all its cells. */
export class Access {
  private readonly cache = new Map<string, boolean>();
  private readonly heights = new Map<string, number>();

  private isGmAssumed = false;

  constructor(private readonly reader: Reader) {}

  /** For a web app, which runs as the GM who deployed it. It saves a round trip for each tab. */
  assumeGm(): void {
    this.isGmAssumed = true;
  }

  /**
   * Reuses the GM check made for a preview, once the user has confirmed. If the user has lost access since, the write fails anyway.
   */
  reuseGmCheck(earlier: Access): void {
    for (const [key, answer] of earlier.cache) if (key.startsWith("Settings\n")) this.cache.set(key, answer);
  }

  /** Checks all of Settings, so that the cached answer also covers writes there. */
  isGm(draft: Draft): boolean {
    const settings = draft.optional("Settings");
    return (settings && this.allowsTable(settings)) || this.reader.isGm();
  }

  allowsColumn(table: Table, column: string): boolean {
    const index = table.indexOf(column);
    if (index === undefined || table.allRows.length === 0 || this.allowsTable(table)) return true;
    return this.canEdit(table, column, {
      ...areaOfValues(table.grid.values),
      ...bodyOf(table),
      column: index,
      columns: 1,
    });
  }

  allows(row: Row, column: string): boolean {
    const { table, index } = row;
    if (index >= table.grid.values.length) return this.allowsNewRows(table, column);
    return (
      this.allowsColumn(table, column) ||
      this.canEdit(table, `${column}\n${index}`, cellAt(index, Number(table.indexOf(column))))
    );
  }

  /** Checks all the lines below the table, or its last if the tab has none to spare. */
  private allowsNewRows(table: Table, column: string): boolean {
    if (this.isGmAssumed) return true;
    const lines = remember(this.heights, table.name, () => this.reader.tab(table.name).sheet.maxRows());
    const row = Math.min(table.grid.values.length, lines - 1);
    const below = { ...areaOfValues(table.grid.values), row, rows: lines - row };
    return (
      this.canEdit(table, "\nnew", below) ||
      this.canEdit(table, `${column}\nnew`, { ...below, column: table.needIndex(column), columns: 1 })
    );
  }

  private allowsTable(table: Table): boolean {
    return this.canEdit(table, "", { ...areaOfValues(table.grid.values), ...bodyOf(table) });
  }

  private canEdit(table: Table, part: string, area: Area): boolean {
    if (this.isGmAssumed) return true;
    return remember(this.cache, `${table.name}\n${part}`, () => this.reader.tab(table.name).sheet.canEdit(area));
  }
}

function bodyOf({ headerRow, grid }: Table): Pick<Area, "row" | "rows"> {
  return { row: headerRow + 1, rows: Math.max(1, grid.values.length - headerRow - 1) };
}
