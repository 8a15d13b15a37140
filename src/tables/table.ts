import { findLast, remember } from "../common/lists.ts";
import type { Place } from "../common/refusal.ts";
import { oncePer, refuse, unlessRefused } from "../common/refusal.ts";
import { grouped, nameKey, rounded, tidy } from "../common/text.ts";
import { type Area, address, covers } from "./address.ts";
import { type Cell, cellText, isBlank, isEmpty, sameCell } from "./cell.ts";
import type { Grid } from "./columns.ts";
import { Columns } from "./columns.ts";
import type { Source } from "./field.ts";
import { Field, looseField } from "./field.ts";
import { extendsFormula } from "./formula-text.ts";
import { isNeverPlayed } from "./headings.ts";
import { idIn, namesInIdCell } from "./id-cell.ts";
import type { Layout } from "./layout.ts";
import type { DecimalMark } from "./numbers.ts";
import { RowIndex } from "./row-index.ts";

// Table and Row refer to each other, so they share a file.

/** A change to one cell of the draft. */
export interface Edit {
  row: Row;
  column: string;
  before: Cell;
  after: Cell;
  /** How far a number moved. */
  by?: number;
  /** The value is a copy of what another cell holds. */
  copy?: true;
  /** The formula to put back, when undoing a change that replaced one. */
  restores?: string;
}

/** What the tables of one draft share. */
export interface TableContext {
  journal: Edit[];
  /** Counts edits to rows' names and IDs, so that anything cached by name can tell when it is stale. */
  namesVersion: number;
  decimalMark(): DecimalMark | undefined;
  /** Keys of the names in a roster that the GM has listed as headings or totals. */
  skipped(table: string): ReadonlySet<string>;
  formulaAt(table: string, row: number, column: number): string | undefined;
  merges(table: string): readonly Area[];
  /** Whether a row of that table has ever been seen with this name. */
  everHad(table: string, name: string): boolean;
}

/** Turns a cell into a typed value, or refuses. The value must not be changed afterwards, since it is cached. */
export type CellParser<T> = (field: Field) => T;

const originalAmong = oncePer(
  (rows: readonly Row[]) => rows.find((row) => nameKey(row.label) === nameKey(row.knownNames[0] ?? "")) ?? rows[0],
);

/** Whether a cell is as set-up wrote it, now or before steps were added to its end. */
function isOriginal(stored: Cell, original: Cell = ""): boolean {
  return stored === original || (stored !== "" && String(original).startsWith(`${stored}; `));
}

/** Whether a row of rules is as set-up wrote it. Such rows skip the merge lookup, which is a round trip. */
const isUnedited = oncePer((row: Row): boolean => {
  const { roster, rows, columns, key } = row.table.layout;
  const original = roster ? undefined : rows.find((each) => each[key] === row.stored(key));
  return original !== undefined && columns.every(({ header }) => isOriginal(row.stored(header), original[header]));
});

/** A tab's rows, with indexes that stay correct as the draft edits them. */
export class Table extends Columns {
  /** Every row under the header, empty ones too. */
  readonly allRows: Row[];
  private readonly lookups = new Map<string, RowIndex<Row>>();
  private readonly byName = new Map<string, readonly Row[]>();
  private listedRows: Row[] | undefined;

  constructor(
    layout: Layout,
    grid: Grid,
    readonly context: TableContext,
  ) {
    super(layout, grid);
    this.allRows = grid.values
      .slice(this.headerRow + 1)
      .map((cells, n) => new Row(this, this.headerRow + 1 + n, cells));
  }

  /** In sheet order, without empty rows, headings and totals. */
  get rows(): Row[] {
    this.needIndex(this.layout.key);
    this.listedRows ??= this.allRows.filter((row) => this.isListed(row));
    const { maxRows } = this.layout;
    if (this.listedRows.length > maxRows) {
      const count = grouped(this.listedRows.length);
      refuse(`${this.tab} has ${count} rows and the limit is ${grouped(maxRows)}: move some to another tab.`);
    }
    return this.listedRows;
  }

  /** Whether a merge hides this cell, so that it only looks blank. */
  isMergedOver(row: Row, column: number): boolean {
    if (this.layout.neverMerged || (!this.layout.roster && isUnedited(row))) return false;
    const hasNothingAbove = (): boolean =>
      this.grid.values.slice(this.headerRow + 1, row.index).every((cells) => isEmpty(cells[column]));
    if (this.layout.mergedOnlyDown && hasNothingAbove()) return false;
    const isHidden = (area: Area): boolean =>
      covers(area, row.index, column) && (area.row !== row.index || area.column !== column);
    return this.context.merges(this.name).some(isHidden);
  }

  /** Rows whose cells hold these texts, in any case or spacing. */
  where(texts: Record<string, string>): readonly Row[] {
    const columns = Object.keys(texts);
    const index = (): RowIndex<Row> => new RowIndex(columns, this.rows, (row) => this.isListed(row));
    return remember(this.lookups, columns.join(), index).get(Object.values(texts));
  }

  /** The rows that have this name or label now. To look up a name that someone wrote, use `resolveName`. */
  named(name: string): readonly Row[] {
    return this.byName.get(name) ?? remember(this.byName, name, () => this.findNamed(name));
  }

  /** Every row that carries this ID: more than one after a row has been copied. */
  carrying(id: string): readonly Row[] {
    const column = this.layout.roster ? "ID" : this.layout.key;
    return remember(this.lookups, "", () => new RowIndex([column], this.allRows, () => true)).get([id]);
  }

  /** If several rows share the ID, the original is the one whose name matches the name in its ID cell. */
  withId(id: string): Row | undefined {
    const rows = this.carrying(id);
    return rows.length > 1 ? originalAmong(rows) : rows[0];
  }

  /**
   * The first row below the last named one that has nothing in it, apart from formulas in the GM's own columns. A row
   * that this draft has just emptied is not free, or its old cells and its new could not be told apart.
   */
  freeRow(): Row {
    const after = findLast(this.allRows, (row) => row.name || row.text("ID"))?.index ?? this.headerRow;
    const isUnused = (row: Row, column: string): boolean =>
      isEmpty(row.value(column)) || (!this.owns(column) && (!this.layout.roster || row.formula(column) !== undefined));
    const wasNamed = (row: Row): boolean =>
      row.storedLabel !== "" ||
      this.context.journal.some((edit) => edit.row === row && edit.column === this.layout.key);
    const columns = this.columns();
    const isFree = (row: Row): boolean => columns.every((column) => isUnused(row, column)) && !wasNamed(row);
    const free = this.allRows.slice(after - this.headerRow).find(isFree);
    if (free) return free;
    const row = new Row(this, this.headerRow + 1 + this.allRows.length, []);
    this.allRows.push(row);
    return row;
  }

  add(values: Record<string, Cell>): Row {
    const { maxRows } = this.layout;
    if (this.rows.length >= maxRows)
      refuse(`${this.tab} is full at ${grouped(maxRows)} rows: move some to another tab.`);
    const row = this.freeRow();
    for (const [column, value] of Object.entries(values))
      if (value !== "" && (this.owns(column) || !row.formula(column))) row.set(column, value);
    return row;
  }

  /** Updates the indexes after a cell has changed. */
  reindex(row: Row, column: string): void {
    const { key, qualifier } = this.layout;
    if (column === key || column === qualifier || column === "ID") {
      this.byName.clear();
      this.context.namesVersion++;
    }
    if (column === key && this.listedRows) {
      const others = this.listedRows.filter((other) => other !== row);
      this.listedRows = this.isListed(row) ? [...others, row].sort((a, b) => a.index - b.index) : others;
    }
    for (const lookup of this.lookups.values())
      if (column === key || lookup.columns.includes(column)) lookup.update(row);
  }

  private findNamed(name: string): readonly Row[] {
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

  private isListed(row: Row): boolean {
    if (!this.layout.roster) return this.layout.columns.some(({ header }) => !isEmpty(row.value(header)));
    const name = nameKey(row.name);
    if (!name || this.context.skipped(this.name).has(name)) return false;
    if (row.text("ID")) return true;
    return !isNeverPlayed(name, this.headerCell(this.layout.key));
  }
}

/** Where a cell is, worked out only if a message needs it. */
class CellSource implements Source {
  constructor(
    private readonly row: Row,
    private readonly column: string,
    private readonly index: number,
  ) {}

  get label(): string {
    const { row, column } = this;
    return row.table.name === "Settings" ? row.name : row.table.header(column);
  }

  get place(): Place {
    return { table: this.row.table.name, row: this.row.index, column: this.index };
  }

  get decimalMark(): Source["decimalMark"] {
    return this.row.table.context.decimalMark;
  }

  where(): string {
    return address(this.row.table.tab, this.row.index, this.index);
  }
}

interface ParsedCell {
  raw: Cell;
  parser: CellParser<unknown>;
  /** A value such as a list of names depends on what the rows are called. */
  namesVersion: number;
  value: unknown;
}

/** A row as it was read, with the draft's edits on top. */
export class Row {
  /** The stored cells, until the first edit copies them. */
  private current: readonly Cell[];
  /** Caches, by column index. */
  private readonly texts: (string | undefined)[] = [];
  private readonly fields: (Field | undefined)[] = [];
  private readonly parsed: (ParsedCell | undefined)[] = [];

  constructor(
    readonly table: Table,
    /** Counted from 0 at the top of the tab. */
    readonly index: number,
    private readonly cells: readonly Cell[],
  ) {
    this.current = cells;
  }

  /** Blank until a command has seen the row, and for a copied row, whose cell holds the original's ID. */
  get id(): string {
    if (!this.table.layout.roster) return this.name;
    const id = this.text("ID");
    return id && this.table.withId(id) === this ? id : "";
  }

  /** The labels listed in its ID cell, latest first. */
  get knownNames(): string[] {
    return namesInIdCell(this.value("ID"));
  }

  get name(): string {
    return this.text(this.table.layout.key);
  }

  /** The name, with the qualifier that tells it from its namesakes: `Mei Lin (Jade Lotus)`. */
  get label(): string {
    const { name } = this;
    const { qualifier } = this.table.layout;
    return name && qualifier && this.text(qualifier) ? `${name} (${this.text(qualifier)})` : name;
  }

  /** The label in the sheet, ignoring the draft's edits. */
  get storedLabel(): string {
    return new Row(this.table, this.index, this.cells).label;
  }

  value(column: string): Cell {
    const at = this.table.indexOf(column);
    return at === undefined ? "" : (this.current[at] ?? "");
  }

  /** The value in the sheet, ignoring the draft's edits. */
  stored(column: string): Cell {
    return this.cells[this.table.indexOf(column) ?? -1] ?? "";
  }

  /** The cell as text. It never refuses, so that one faulty cell cannot stop a search through the rows. */
  text(column: string): string {
    const at = this.table.indexOf(column);
    if (at === undefined) return "";
    const cached = this.texts[at];
    if (cached !== undefined) return cached;
    const value = this.current[at] ?? "";
    const text = column === "ID" ? idIn(value) : isBlank(value) ? "" : tidy(cellText(value));
    this.texts[at] = text;
    return text;
  }

  /** Refuses if the column is missing, or the cell is hidden under a merge: neither is the same as blank. */
  field(column: string): Field {
    const at = this.table.needIndex(column);
    return this.fields[at] ?? this.newField(column, at);
  }

  private newField(column: string, at: number): Field {
    const field = new Field(this.current[at] ?? "", new CellSource(this, column, at));
    if (field.raw === "" && this.table.isMergedOver(this, at))
      field.refuse(
        "is merged with another cell, so it has no value of its own: choose Format > Merge cells > Unmerge.",
      );
    this.fields[at] = field;
    return field;
  }

  /** Like `field`, but blank unless the layout has this column, so that a GM's own column of that name is ignored. */
  fieldIfOurs(column: string): Field {
    return this.table.owns(column) ? this.field(column) : looseField("", column, column);
  }

  /** The cell as a typed value. It is parsed again only after it has changed, so pass the same function each time. */
  read<T>(column: string, parser: CellParser<T>): T {
    const at = this.table.needIndex(column);
    const cached = this.parsed[at];
    const isFresh =
      cached?.parser === parser &&
      cached.raw === (this.current[at] ?? "") &&
      cached.namesVersion === this.table.context.namesVersion;
    return isFresh ? (cached.value as T) : this.cache(at, parser, parser(this.field(column)));
  }

  /** Sets a cell to a typed value's text, and caches the value. The parser must give an equal one for that text. */
  write<T extends { text: string }>(column: string, parser: CellParser<T>, value: T): void {
    this.set(column, value.text);
    this.cache(this.table.needIndex(column), parser, value);
  }

  /** The GM's formula in a cell, as the sheet has it. */
  formula(column: string): string | undefined {
    return this.table.context.formulaAt(this.table.name, this.index, this.table.indexOf(column) ?? -1);
  }

  /** Whether a cell holds a value. ID cells are compared by ID, whatever names they list. */
  holds(column: string, value: Cell): boolean {
    const now = this.value(column);
    if (column === "ID") return idIn(now) === idIn(value);
    return sameCell(now, value) || (isEmpty(now) && isEmpty(value));
  }

  set(column: string, value: Cell): void {
    this.edit(column, value);
  }

  /** Changes a number. `from` is what the rules read, since the cell may spell it as `280gp` or be blank. */
  shift(column: string, from: number, to: number): void {
    if (to !== from) this.edit(column, to, { by: rounded(to - from) });
  }

  /** Sets a copy of another cell's value. A missing column is skipped, and the store never overwrites a formula with it. */
  copy(column: string, value: Cell): void {
    const field = unlessRefused(() => (this.value(column) === value ? undefined : this.field(column)));
    if (!field) return;
    const from = typeof value === "number" ? unlessRefused(() => field.number()) : undefined;
    if (from === value) return;
    this.edit(column, value, from === undefined ? { copy: true } : { copy: true, by: Number(value) - from });
  }

  /** Takes a logged change back, unless the cell has changed since. Returns whether it did. */
  revert({ column, before, after, by, copy, formula }: Omit<Edit, "row"> & { formula?: string }): boolean {
    const field = this.field(column);
    const { raw } = field;
    // A formula's value moves with the cells that it reads, so only check that our addition is still on its end.
    const isExtended = formula && extendsFormula(this.formula(column) ?? "", formula);
    if (by !== undefined && isExtended && typeof raw === "number") {
      this.shift(column, raw, rounded(raw - by));
      return true;
    }
    const isUnchanged = this.holds(column, after) || unlessRefused(() => field.number()) === after;
    if (isUnchanged) this.edit(column, before, by === undefined ? { copy, restores: formula } : { copy, by: 0 - by });
    return isUnchanged;
  }

  /** Sets a cell without journalling it. Only the draft calls this, to roll edits back and forward. */
  overlay(column: string, value: Cell): void {
    const at = this.table.needIndex(column);
    const current = this.current === this.cells ? [...this.cells] : (this.current as Cell[]);
    current[at] = value;
    this.current = current;
    this.texts[at] = undefined;
    this.fields[at] = undefined;
    this.table.reindex(this, column);
  }

  private edit(column: string, after: Cell, { by, copy, restores }: Partial<Edit> = {}): void {
    const before = this.field(column).raw;
    if (before === after) return;
    this.table.context.journal.push({ row: this, column, before, after, by, copy, restores });
    this.overlay(column, after);
  }

  private cache<T>(at: number, parser: CellParser<T>, value: T): T {
    this.parsed[at] = { raw: this.current[at] ?? "", parser, namesVersion: this.table.context.namesVersion, value };
    return value;
  }
}
