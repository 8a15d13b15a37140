import { once, remember } from "../common/lists.ts";
import { oncePer, refuse } from "../common/refusal.ts";
import { tidy } from "../common/text.ts";
import { address } from "./address.ts";
import type { Cell } from "./cell.ts";
import { cellText } from "./cell.ts";
import type { ColumnOverrides } from "./headers.ts";
import { findHeaderRow, headerCount, headerKey, matchHeaders, meaningOf, OURS } from "./headers.ts";
import type { Column, Layout } from "./layout.ts";

/** A tab's cells as they were read. It is plain JSON, so the sidebar builds the same tables as the server. */
export interface Grid {
  tab: string;
  headerRow: number;
  /** The GM has just chosen the header row, so it is trusted even if it has none of our headers yet. */
  isHeaderChosen?: true;
  columnOverrides: ColumnOverrides;
  values: Cell[][];
}

const columnsByHeader = oncePer((layout: Layout) => new Map(layout.columns.map((column) => [column.header, column])));

/**
 * A tab's header row, matched to a layout. A "column" is our name for one of the layout's columns, whatever the GM has
 * headed it, or else the header of one of the GM's own.
 */
export class Columns {
  readonly name: string;
  readonly tab: string;
  readonly headerRow: number;
  /** More than one index means that several headers match the column. */
  private readonly indexes: Map<string, number[]>;
  /** Of the columns that only one header matches. */
  private readonly soleIndexes = new Map<string, number>();
  private readonly inLayout: Map<string, Column>;
  private readonly headers = new Map<string, string>();
  private readonly byText = new Map<string, string | undefined>();
  private readonly byHeaderKey = once(() => {
    const leftmostLast = this.columns().reverse();
    return new Map(leftmostLast.map((column) => [headerKey(this.headerCell(column)), column]));
  });

  constructor(
    readonly layout: Layout,
    readonly grid: Grid,
  ) {
    const { values, columnOverrides } = grid;
    this.name = layout.name;
    this.tab = grid.tab;
    // The header can move between finding a tab and reading it, while a run waits for the lock.
    const isInPlace = grid.isHeaderChosen || headerCount(layout, values[grid.headerRow] ?? []) > 1;
    this.headerRow = isInPlace ? grid.headerRow : findHeaderRow(layout, values);
    this.indexes = matchHeaders(layout, values[this.headerRow] ?? [], columnOverrides);
    for (const [column, [index, other]] of this.indexes)
      if (other === undefined) this.soleIndexes.set(column, index as number);
    this.inLayout = columnsByHeader(layout);
  }

  /** Those that the sheet has, from left to right. */
  columns(): string[] {
    return [...this.indexes.keys()].sort((a, b) => Number(this.indexOf(a)) - Number(this.indexOf(b)));
  }

  indexOf(column: string): number | undefined {
    return this.soleIndexes.get(column) ?? this.indexes.get(column)?.[0];
  }

  /** Refuses if no header, or more than one, matches this column. */
  needIndex(column: string): number {
    return this.soleIndexes.get(column) ?? this.refuseHeaders(column);
  }

  private refuseHeaders(column: string): never {
    const indexes = this.indexes.get(column);
    if (!indexes) {
      const cure = "type that header back above it or, if it was deleted, run set-up again";
      refuse(`${this.tab} has no ${column} column: ${cure}.`, "missing");
    }
    const [where = "", other] = indexes.map((at) => address(this.tab, this.headerRow, at));
    const place = { table: this.name, row: this.headerRow, column: indexes[1] as number };
    const problem = `and ${other} both read as the ${column} column: rename one of them.`;
    return refuse(`${where} ${problem}`, "invalid", { where, label: column, problem, place });
  }

  /** The layout's column of this name, if it has one. */
  ours(column: string): Column | undefined {
    return this.inLayout.get(column);
  }

  owns(column: string): boolean {
    return this.inLayout.has(column);
  }

  /** What the GM calls a column. */
  header(column: string): string {
    return remember(this.headers, column, () => {
      const written = tidy(this.headerCell(column));
      return written.endsWith(OURS) ? column : written.slice(0, 200) || column;
    });
  }

  /** Our columns that hold numbers to play with, and all of the GM's own. */
  isNumberColumn(column: string): boolean {
    const ours = this.ours(column);
    return !ours || (ours.kind === "number" && !ours.role);
  }

  numberColumns(): string[] {
    return this.columns().filter((column) => this.isNumberColumn(column));
  }

  /** The column that a text means: by our name, its header or an alias. It may be one of ours that has been deleted. */
  column(text: string): string | undefined {
    if (this.indexes.has(text)) return text;
    return remember(this.byText, text, () => this.headed(text) ?? meaningOf(this.layout, text)?.column);
  }

  /** The column under exactly this header, ignoring aliases. */
  headed(header: string): string | undefined {
    return this.byHeaderKey().get(headerKey(header));
  }

  protected headerCell(column: string): string {
    return cellText(this.grid.values[this.headerRow]?.[this.indexOf(column) ?? -1] ?? "");
  }
}
