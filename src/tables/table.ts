import { findLast, remember } from "../common/lists.ts";
import { oncePer, refuse } from "../common/refusal.ts";
import { grouped, nameKey, tidy } from "../common/text.ts";
import { type Area, address, covers } from "./address.ts";
import { type Cell, cellText, isEmpty } from "./cell.ts";
import {
  type ColumnOverrides,
  findHeaderRow,
  headerCount,
  headerKey,
  matchHeaders,
  meaningOf,
  OURS,
} from "./headers.ts";
import type { Column, Layout } from "./layout.ts";
import { endsInMark } from "./marks.ts";
import type { DecimalMark } from "./numbers.ts";
import { type Edit, Row } from "./row.ts";
import { RowIndex } from "./row-index.ts";

/** A tab's cells as they were read. Plain JSON, so the sidebar builds the same tables as the server. */
export interface Grid {
  tab: string;
  headerRow: number;
  /** The GM has just chosen that row, which need not look like ours yet. */
  isHeaderChosen?: true;
  columnOverrides: ColumnOverrides;
  values: Cell[][];
}

export interface TableContext {
  journal: Edit[];
  decimalMark(): DecimalMark | undefined;
  /** Keys of the names in a roster that the GM has listed as headings or totals. */
  skipped(table: string): ReadonlySet<string>;
  formulaAt(table: string, row: number, column: number): string | undefined;
  merges(table: string): readonly Area[];
}

const TOTAL =
  /^(sum|average|mean)$|(^| )(sub-?)?totals?$|^(grand )?total ?[(:]|^(sub-?)?totals[ (]|^totals? (gold|gp|funds|treasury|members|of .*)$/;
const HEADING = /^(-{2,}|={2,}|#{1,3} |- )|:$/;

/** `Total`, `Rivals:`, `--- Allies ---`, or what an ORG_ACTION typed under the names shows. */
export function readsAsHeading(name: string): boolean {
  return [TOTAL, HEADING].some((pattern) => pattern.test(nameKey(name))) || endsInMark(name);
}

const columnsByHeader = oncePer((layout: Layout) => new Map(layout.columns.map((column) => [column.header, column])));

const originalAmong = oncePer(
  (rows: readonly Row[]) => rows.find((row) => nameKey(row.label) === nameKey(row.knownNames[0] ?? "")) ?? rows[0],
);

/** A row of rules that is as set-up wrote it has lost nothing to a merge, which saves asking. */
const isAsSetUp = oncePer((row: Row): boolean => {
  const { roster, rows, columns, key } = row.table.layout;
  const given = roster ? undefined : rows.find((each) => each[key] === row.stored(key));
  return given !== undefined && columns.every(({ header }) => (given[header] ?? "") === row.stored(header));
});

export class Table {
  readonly name: string;
  readonly tab: string;
  readonly headerRow: number;
  /** Every row under the header, empty ones too. */
  readonly lines: Row[];
  private readonly indexes: Map<string, number[]>;
  private readonly lookups = new Map<string, RowIndex>();
  private readonly headers = new Map<string, string>();
  private byHeader: Map<string, string> | undefined;
  private listedRows: Row[] | undefined;

  constructor(
    readonly layout: Layout,
    readonly grid: Grid,
    readonly context: TableContext,
  ) {
    const { values, columnOverrides } = grid;
    this.name = layout.name;
    this.tab = grid.tab;
    // The header can move between finding a tab and reading it, while a run waits for the lock.
    const stayed = grid.isHeaderChosen || headerCount(layout, values[grid.headerRow] ?? []) > 1;
    this.headerRow = stayed ? grid.headerRow : findHeaderRow(layout, values);
    this.indexes = matchHeaders(layout, values[this.headerRow] ?? [], columnOverrides);
    this.lines = values.slice(this.headerRow + 1).map((cells, n) => new Row(this, this.headerRow + 1 + n, cells));
  }

  /** In sheet order, without empty rows, headings and totals. */
  get rows(): Row[] {
    this.needIndex(this.layout.key);
    this.listedRows ??= this.lines.filter((row) => this.counts(row));
    const { maxRows } = this.layout;
    if (this.listedRows.length > maxRows) {
      const count = grouped(this.listedRows.length);
      refuse(`${this.tab} has ${count} rows and the limit is ${grouped(maxRows)}: move some to another tab.`);
    }
    return this.listedRows;
  }

  indexOf(column: string): number | undefined {
    return this.indexes.get(column)?.[0];
  }

  /** Refuses if no header, or more than one, reads as this column. */
  needIndex(column: string): number {
    const [index, rival] = this.indexes.get(column) ?? [];
    if (index === undefined) {
      const cure = "type that header back above it or, if it was deleted, run set-up again";
      refuse(`${this.tab} has no ${column} column: ${cure}.`, "missing");
    }
    if (rival === undefined) return index;
    const [where = "", other] = [index, rival].map((at) => address(this.tab, this.headerRow, at));
    const place = { table: this.name, row: this.headerRow, column: rival };
    const problem = `and ${other} both read as the ${column} column: rename one of them.`;
    return refuse(`${where} ${problem}`, "invalid", { where, label: column, problem, place });
  }

  /** Our column of this name, if the game uses one. */
  ours(column: string): Column | undefined {
    return columnsByHeader(this.layout).get(column);
  }

  owns(column: string): boolean {
    return this.ours(column) !== undefined;
  }

  /** What the GM calls a column. */
  header(column: string): string {
    return remember(this.headers, column, () => {
      const written = tidy(cellText(this.grid.values[this.headerRow]?.[this.indexOf(column) ?? -1] ?? ""));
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

  isMergedOver(row: Row, column: number): boolean {
    if (this.layout.neverMerged || isAsSetUp(row)) return false;
    const hasNothingAbove = (): boolean =>
      this.grid.values.slice(this.headerRow + 1, row.index).every((cells) => isEmpty(cells[column]));
    if (this.layout.mergedOnlyDown && hasNothingAbove()) return false;
    const isHidden = (area: Area): boolean =>
      covers(area, row.index, column) && (area.row !== row.index || area.column !== column);
    return this.context.merges(this.name).some(isHidden);
  }

  columns(): string[] {
    return [...this.indexes.keys()].sort((a, b) => Number(this.indexOf(a)) - Number(this.indexOf(b)));
  }

  /** Our name for a header or one of its other names, or the GM's own header as written. */
  column(header: string): string | undefined {
    return this.indexes.has(header) ? header : (this.headed(header) ?? meaningOf(this.layout, header)?.column);
  }

  /** The column under this very header, whatever we take it for. */
  headed(header: string): string | undefined {
    const written = (column: string): string =>
      headerKey(cellText(this.grid.values[this.headerRow]?.[this.indexOf(column) ?? -1] ?? ""));
    this.byHeader ??= new Map(
      this.columns()
        .reverse()
        .map((column) => [written(column), column]),
    );
    return this.byHeader.get(headerKey(header));
  }

  /** Rows whose cells hold these texts, in any case or spacing. */
  where(texts: Record<string, string>): readonly Row[] {
    const columns = Object.keys(texts);
    const index = (): RowIndex => new RowIndex(columns, this.rows, (row) => this.counts(row));
    return remember(this.lookups, columns.join(), index).get(Object.values(texts));
  }

  /** Rows with this name or label. */
  named(name: string): readonly Row[] {
    const { key, qualifier } = this.layout;
    const exact = this.where({ [key]: name });
    if (exact.length > 0 || !qualifier || !name.endsWith(")")) return exact;
    // A name may have brackets of its own, so try each as the start of the qualifier.
    return name
      .split("(")
      .flatMap((_, n, parts) =>
        this.where({ [key]: parts.slice(0, n).join("("), [qualifier]: parts.slice(n).join("(").slice(0, -1) }),
      );
  }

  /** Every row that carries this ID: more than one after a row has been copied. */
  carrying(id: string): readonly Row[] {
    const column = this.layout.roster ? "ID" : this.layout.key;
    return remember(this.lookups, "", () => new RowIndex([column], this.lines, () => true)).get([id]);
  }

  /** Of the rows that share an ID, the original is the one that still has the name beside it. */
  withId(id: string): Row | undefined {
    const rows = this.carrying(id);
    return rows.length > 1 ? originalAmong(rows) : rows[0];
  }

  /** The first row below the last named one that has nothing in our columns. */
  freeRow(): Row {
    const after = findLast(this.lines, (row) => row.name || row.text("ID"))?.index ?? this.headerRow;
    const isFree = (row: Row): boolean => this.layout.columns.every(({ header }) => isEmpty(row.value(header)));
    const free = this.lines.slice(after - this.headerRow).find(isFree);
    if (free) return free;
    const row = new Row(this, this.headerRow + 1 + this.lines.length, []);
    this.lines.push(row);
    return row;
  }

  add(values: Record<string, Cell>): Row {
    const { maxRows } = this.layout;
    if (this.rows.length >= maxRows)
      refuse(`${this.tab} is full at ${grouped(maxRows)} rows: move some to another tab.`);
    const row = this.freeRow();
    for (const [column, value] of Object.entries(values)) if (value !== "") row.set(column, value);
    return row;
  }

  edited(row: Row, column: string): void {
    const isRenamed = column === this.layout.key;
    if (isRenamed && this.listedRows) {
      const others = this.listedRows.filter((other) => other !== row);
      this.listedRows = this.counts(row) ? [...others, row].sort((a, b) => a.index - b.index) : others;
    }
    for (const lookup of this.lookups.values()) if (isRenamed || lookup.columns.includes(column)) lookup.update(row);
  }

  private counts(row: Row): boolean {
    if (!this.layout.roster) return this.layout.columns.some(({ header }) => !isEmpty(row.value(header)));
    const name = nameKey(row.name);
    if (!name || this.context.skipped(this.name).has(name)) return false;
    if (row.text("ID")) return true;
    const isRepeatedHeader =
      name === nameKey(String(this.grid.values[this.headerRow]?.[this.indexOf(this.layout.key) ?? -1]));
    return !isRepeatedHeader && !readsAsHeading(name);
  }
}
