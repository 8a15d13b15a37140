import { band, copiedNames, grid, parseA1 } from "../../local/book/area.ts";
import { type Area, type Cell, OWNER, type SheetInfo } from "../../local/book/book.ts";
import { enter } from "../../local/book/enter.ts";
import { cellValue, cellValues, type Value } from "../../local/book/values.ts";
import type { Edit } from "../../local/google/desk.ts";
import { editEvent } from "../../local/google/edit-event.ts";
import type { Run, RunOptions, TestSheet } from "./sheet.ts";

/** "B2", "B2:D9", "3:3", "A2:K", or [row, column, rows?, columns?] counting from 1. */
export type Place = string | [number, number, number?, number?];

export interface EditOptions extends RunOptions {
  /** Whether onEdit runs at once (the default), never, or at the next `sheet.deliver()`. */
  event?: "now" | "drop" | "queue";
}

function compare(a: Cell["value"], b: Cell["value"]): number {
  const rank = (value: unknown): number => ["number", "string", "boolean"].indexOf(typeof value);
  return rank(a) - rank(b) || (typeof a === "string" ? a.localeCompare(String(b)) : Number(a) - Number(b));
}

/** One tab, as a person sees and handles it. It keeps pointing at the same tab after a rename. */
export class Tab {
  constructor(
    readonly host: TestSheet,
    readonly id: number,
  ) {}

  /** Name, size, frozen rows and columns, and tab colour. */
  get info(): SheetInfo {
    const info = this.host.book.sheets().find((sheet) => sheet.id === this.id);
    if (!info) throw new Error("That tab was deleted.");
    return info;
  }

  get lastRow(): number {
    return this.host.book.last(this.id, "row");
  }

  /** With no place: from A1 to the last row and column with content. */
  area(place?: Place): Area {
    if (place === undefined) return this.area([1, 1, this.lastRow, this.host.book.last(this.id, "column")]);
    if (typeof place !== "string") {
      return { sheet: this.id, row: place[0], column: place[1], rows: place[2] ?? 1, columns: place[3] ?? 1 };
    }
    const area = parseA1(place, this.info);
    if (!area) throw new Error(`${place} is not a range.`);
    return area;
  }

  /** A cell's stored `value`, `formula`, `note`, `error` text and `format` (with its validation). */
  cell(place: Place): Cell {
    return this.host.book.calculated({ ...this.area(place), rows: 1, columns: 1 })[0][0];
  }

  value(place: Place): Value {
    return cellValue(this.cell(place), this.host.book.facts());
  }

  formula(place: Place): string {
    return this.host.book.entered(this.area(place))[0][0].formula ?? "";
  }

  note(place: Place): string {
    return this.host.book.entered(this.area(place))[0][0].note ?? "";
  }

  values(place?: Place): Value[][] {
    const { book } = this.host;
    return cellValues(book.calculated(this.area(place)), book.facts());
  }

  formulas(place?: Place): string[][] {
    return this.host.book.entered(this.area(place)).map((row) => row.map((cell) => cell.formula ?? ""));
  }

  /** Types into a cell, or fills a range. Text is parsed as Sheets would, `true` ticks a box and "" clears. */
  edit(place: Place, value: Value, options?: EditOptions): Run | undefined {
    const values = grid(this.area(place), () => value);
    return this.host.edited(this.put(place, values, options?.user), options ?? {});
  }

  /** Pastes rows from a place on. Its event carries no values, even for a single cell. */
  paste(place: Place, values: Value[][], options: EditOptions = {}): Run | undefined {
    return this.host.edited({ area: this.put(place, values, options.user).area }, options);
  }

  /** Grows the tab to fit. Throws if the cells are protected against the user. */
  private put(place: Place, values: Value[][], user?: string): Edit {
    const { book } = this.host;
    const area = { ...this.area(place), rows: values.length, columns: values[0].length };
    for (const axis of ["row", "column"] as const) {
      const size = this.info[`${axis}s`];
      const missing = area[axis] + area[`${axis}s`] - 1 - size;
      if (missing > 0) book.insert(this.id, axis, size, missing);
    }
    const corner = (): Cell => book.entered({ ...area, rows: 1, columns: 1 })[0][0];
    const before = corner();
    enter(book, this.host.join(user), area, values, this.host.now);
    book.calculator.calculate(this.id);
    return editEvent(area, before, corner());
  }

  select(place: Place, user = OWNER): void {
    this.host.selections.set(user, this.area(place));
  }

  /** The next `reads` reads of this cell's value, by anyone, give "Loading..." if it holds a formula. A cached read is not one. */
  loading(place: Place, reads: number): void {
    this.host.book.calculator.delay({ ...this.area(place), rows: 1, columns: 1 }, reads);
  }

  /** Like `loading`, with an error that passes. */
  failing(place: Place, reads: number, value: "#ERROR!" | "#NAME?" = "#ERROR!"): void {
    this.host.book.calculator.delay({ ...this.area(place), rows: 1, columns: 1 }, reads, { value });
  }

  /** Sorts whole rows from row `from` down, blanks last. Like everything below, it fires no event. */
  sort(column: number, { descending = false, from = 2 } = {}): void {
    const cells = this.host.book.calculated(this.area([from, column, Math.max(this.lastRow - from + 1, 0)]));
    const rows = cells.map(([{ value }], index) => ({ value, row: from + index }));
    rows.sort(
      (a, b) => Number(a.value === "") - Number(b.value === "") || compare(a.value, b.value) * (descending ? -1 : 1),
    );
    const order = rows.map(({ row }) => row);
    this.host.book.reorder(this.id, from, order);
  }

  /** Turns on a filter that hides exactly these rows, or with null turns it off. A write that spans rows skips them. */
  filter(hiddenRows: number[] | null): void {
    Object.assign(this.host.book.sheet(this.id), { hasFilter: hiddenRows !== null, filtered: hiddenRows ?? [] });
  }

  /** Keeps only the top-left value. */
  merge(place: Place): void {
    this.host.book.merge(this.area(place));
  }

  /** Undoes every merge that the place touches. */
  unmerge(place: Place): void {
    this.host.book.unmerge(this.area(place));
  }

  /** Sets a dropdown that rejects anything else. */
  allowOnly(place: Place, values: (string | number)[]): void {
    const validation = { kind: "list", values: values.map(String), allowInvalid: false } as const;
    this.host.book.setFormat(this.area(place), { validation });
  }

  plainText(place: Place): void {
    this.host.book.setFormat(this.area(place), { numberFormat: "@" });
  }

  /** The copies of its named ranges get a prefix, or with `sameNames` have none and are listed first. */
  duplicate(name = `Copy of ${this.info.name}`, { sameNames = false } = {}): Tab {
    const { book } = this.host;
    const id = book.duplicateSheet(this.id, name);
    const { names } = book.facts();
    const copies = copiedNames(book.facts(), this.id, { id, name });
    const twins = copies.map((copy) => ({ ...copy, name: copy.name.replace(/^.*!/s, "") }));
    book.setFacts({ names: sameNames ? [...twins, ...names] : [...names, ...copies] });
    return new Tab(this.host, id);
  }

  /** The first new row gets the number `at`. */
  insertRows(at: number, count = 1): void {
    this.host.book.insert(this.id, "row", at - 1, count);
  }

  insertColumns(at: number, count = 1): void {
    this.host.book.insert(this.id, "column", at - 1, count);
  }

  deleteRows(at: number, count = 1): void {
    this.host.book.remove(this.id, "row", at, count);
  }

  deleteColumns(at: number, count = 1): void {
    this.host.book.remove(this.id, "column", at, count);
  }

  /** The column ends up with the number `to`. */
  moveColumn(from: number, to: number): void {
    this.host.book.move(this.id, "column", from, to);
  }

  rename(name: string): void {
    this.host.book.setLook(this.id, { name });
  }

  delete(): void {
    this.host.book.deleteSheet(this.id);
  }

  /** Protects a place, a whole column by number, or else the whole tab, against all but the owner and `editors`. */
  protect(place?: Place | number, { editors = [] as string[], warningOnly = false } = {}): void {
    const { book } = this.host;
    const area = typeof place === "number" ? band(this.info, "column", place, 1) : place && this.area(place);
    const added = {
      sheet: this.id,
      area: area || undefined,
      description: "",
      warningOnly,
      editors: [OWNER, ...editors],
    };
    const kept = book.facts().protections.filter((each) => area || each.area || each.sheet !== this.id);
    book.setFacts({ protections: [...kept, { ...added, domainEdit: false }] });
  }

  unprotect(): void {
    const { book } = this.host;
    book.setFacts({ protections: book.facts().protections.filter((each) => each.sheet !== this.id) });
  }
}
