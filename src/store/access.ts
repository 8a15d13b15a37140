import { remember } from "../common/lists.ts";
import { type Area, cellAt } from "../tables/address.ts";
import type { Draft } from "../tables/draft.ts";
import type { Row, Table } from "../tables/table.ts";
import type { Reader } from "./reader.ts";
import { areaOfValues } from "./workbook.ts";

/** Checks and caches what the user may edit. One check of a whole table usually answers for all its cells. */
export class Access {
  private readonly cache = new Map<string, boolean>();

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
    if (this.allowsColumn(table, column)) return true;
    return (
      index < table.grid.values.length &&
      this.canEdit(table, `${column}\n${index}`, cellAt(index, Number(table.indexOf(column))))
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
