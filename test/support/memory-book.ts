import { appendRow } from "../../local/book/append.ts";
import {
  factsWithoutSheet,
  grid,
  overlaps,
  type Shift,
  shiftArea,
  shiftFacts,
  shiftRuleAreas,
} from "../../local/book/area.ts";
import {
  type Area,
  type Axis,
  type Book,
  type Cell,
  type ColumnLook,
  type Content,
  type Facts,
  type Format,
  type Look,
  NEW_SHEET,
  newFacts,
  type SheetInfo,
  type StoredRule,
} from "../../local/book/book.ts";
import { inheritedGroup } from "../../local/book/groups.ts";
import { blankCovered, isCovered } from "../../local/book/merges.ts";
import { setProperty } from "../../local/book/properties.ts";
import { shiftRuleFormula } from "../../local/book/rule-formula.ts";
import { Calculator, type CallFunction } from "./memory-book-calculator.ts";
import { renameReferences, shiftReferences, slideReferences } from "./memory-book-references.ts";

/** Cells and rows are never changed in place, so blank ones are shared and a clone copies only the list of rows. */
export interface MemorySheet {
  look: Look & { id: number; name: string };
  rows: Cell[][];
  columns: ColumnLook[];
  rules: StoredRule[];
  merges: Area[];
  hasFilter?: boolean;
  filtered: number[];
  hasFormulas: boolean;
}

export interface MemoryState {
  facts: Facts;
  sheets: MemorySheet[];
  nextId: number;
}

const BLANK: Cell = { value: "" };
const emptied = (cell: Cell): Cell => (cell.format ? { value: "", format: cell.format } : BLANK);
const spliced = <T>(list: T[], at: number, drop: number, added: T[] = []): T[] =>
  list.slice(0, at).concat(added, list.slice(at + drop));

function once<A, B>(change: (from: A) => B): (from: A) => B {
  const done = new Map<A, B>();
  return (from) => done.get(from) ?? (done.set(from, change(from)).get(from) as B);
}

/** A spreadsheet in plain arrays. */
export class MemoryBook implements Book {
  readonly calculator: Calculator;

  constructor(
    call: CallFunction,
    readonly state: MemoryState = { facts: newFacts("UTC"), sheets: [], nextId: 0 },
  ) {
    this.calculator = new Calculator(this, call);
    if (state.sheets.length === 0) this.insertSheet("Sheet1", 0);
  }

  copyState(): MemoryState {
    return { ...this.state, sheets: this.state.sheets.map((sheet) => ({ ...sheet, rows: sheet.rows.slice() })) };
  }

  sheet(id: number): MemorySheet {
    const sheet = this.state.sheets.find((each) => each.look.id === id);
    if (!sheet) throw new Error(`Sheet ${id} not found`);
    return sheet;
  }

  facts(): Facts {
    return this.state.facts;
  }

  setFacts(change: Partial<Facts>): void {
    this.state.facts = { ...this.state.facts, ...change };
  }

  setProperty(user: string | null, key: string, value: string | null): void {
    setProperty(this, user, key, value);
  }

  sheets(): SheetInfo[] {
    return this.state.sheets.map(({ look, rows, columns }) => ({
      ...look,
      rows: rows.length,
      columns: columns.length,
    }));
  }

  insertSheet(name: string, index: number): number {
    const id = this.state.nextId++;
    const rows = Array(NEW_SHEET.rows).fill(Array(NEW_SHEET.columns).fill(BLANK));
    const columns = Array(NEW_SHEET.columns).fill({});
    this.state.sheets.splice(index, 0, {
      look: { id, name },
      rows,
      columns,
      rules: [],
      merges: [],
      filtered: [],
      hasFormulas: false,
    });
    this.calculator.changed();
    return id;
  }

  /** The copy comes right after the original. */
  duplicateSheet(from: number, name: string): number {
    const source = this.sheet(from);
    const id = this.state.nextId++;
    const moved = (area: Area): Area => ({ ...area, sheet: id });
    this.state.sheets.splice(this.state.sheets.indexOf(source) + 1, 0, {
      ...source,
      look: { ...source.look, id, name },
      rows: source.rows.slice(),
      rules: source.rules.map((rule) => ({ ...rule, areas: rule.areas.map(moved) })),
      merges: source.merges.map(moved),
    });
    this.calculator.changed();
    return id;
  }

  deleteSheet(id: number): void {
    this.state.sheets = this.state.sheets.filter((sheet) => sheet.look.id !== id);
    this.state.facts = factsWithoutSheet(this.state.facts, id);
    this.calculator.changed();
  }

  setLook(id: number, look: Look): void {
    const sheet = this.sheet(id);
    const { name } = look;
    if (name) this.rewriteFormulas((formula) => renameReferences(formula, sheet.look.name, name));
    sheet.look = { ...sheet.look, ...look };
  }

  columnLooks(id: number): ColumnLook[] {
    return this.sheet(id).columns;
  }

  setColumnLook(id: number, column: number, look: ColumnLook): void {
    const sheet = this.sheet(id);
    sheet.columns = sheet.columns.with(column - 1, { ...sheet.columns[column - 1], ...look });
  }

  insert(id: number, axis: Axis, after: number, count: number): void {
    this.reshape({ kind: "insert", sheet: id, axis, start: after + 1, count }, (list, fresh) =>
      spliced(list, after, 0, Array(count).fill(fresh(list[Math.max(after - 1, 0)]))),
    );
  }

  remove(id: number, axis: Axis, start: number, count: number): void {
    this.reshape({ kind: "remove", sheet: id, axis, start, count }, (list) => spliced(list, start - 1, count));
  }

  move(id: number, axis: Axis, start: number, to: number): void {
    this.reshape({ kind: "move", sheet: id, axis, start, count: 1, to }, (list) =>
      spliced(spliced(list, start - 1, 1), to - 1, 0, list.slice(start - 1, start)),
    );
  }

  /** Puts the rows with these numbers, in this order, from `start` down. */
  reorder(id: number, start: number, order: number[]): void {
    const sheet = this.sheet(id);
    sheet.merges = sheet.merges.map((merge) => {
      if (!order.some((row) => row >= merge.row && row < merge.row + merge.rows)) return merge;
      if (merge.rows > 1) throw new Error("You can't sort a range containing vertical merges.");
      return { ...merge, row: start + order.indexOf(merge.row) };
    });
    const before = sheet.rows.slice();
    order.forEach((from, index) => {
      const slide = (cell: Cell): Cell =>
        cell.formula ? { ...cell, formula: slideReferences(cell.formula, start + index - from) } : cell;
      sheet.rows[start + index - 1] = sheet.hasFormulas ? before[from - 1].map(slide) : before[from - 1];
    });
    this.calculator.changed();
  }

  last(id: number, axis: Axis): number {
    let last = this.calculator.spillExtent(id)[`${axis}s`];
    const { rows } = this.sheet(id);
    for (let row = rows.length - 1; row >= 0; row--) {
      const cells = rows[row];
      if (cells === rows[row + 1]) continue;
      for (let column = cells.length - 1; column >= (axis === "row" ? 0 : last); column--) {
        if (cells[column].value === "" && !cells[column].formula) continue;
        if (axis === "row") return Math.max(last, row + 1);
        last = column + 1;
      }
    }
    return last;
  }

  entered(area: Area): Cell[][] {
    const { row, column, rows, columns } = area;
    const sheet = this.sheet(area.sheet);
    const cells = sheet.rows.slice(row - 1, row - 1 + rows).map((line) => line.slice(column - 1, column - 1 + columns));
    return blankCovered(cells, area, sheet.merges);
  }

  calculated(area: Area): Cell[][] {
    return this.calculator.read(area);
  }

  write(area: Area, contents: Content[][]): void {
    const sheet = this.sheet(area.sheet);
    this.patch(area, contents, ({ note, format }, { value, formula, numberFormat }) => {
      if (formula) sheet.hasFormulas = true;
      return { value, formula, note, format: numberFormat ? { ...format, numberFormat } : format };
    });
    this.calculator.cache.forget(area);
    this.calculator.changed();
  }

  append(id: number, user: string, values: unknown[], now: number): void {
    appendRow(this, id, user, values, now);
  }

  setNotes(area: Area, notes: string[][]): void {
    this.patch(area, notes, (cell, note) => ({ ...cell, note: note || undefined }));
  }

  setFormat(area: Area, change: Format): void {
    const { rows } = this.sheet(area.sheet);
    const merged = once((format: Format | undefined) => ({ ...format, ...change }));
    const restyle = once((cell: Cell) => ({ ...cell, format: merged(cell.format) }));
    const inside = (index: number): boolean => index >= area.column - 1 && index < area.column - 1 + area.columns;
    const restyleRow = once((cells: Cell[]) => cells.map((cell, index) => (inside(index) ? restyle(cell) : cell)));
    for (let row = area.row - 1; row < area.row - 1 + area.rows; row++) rows[row] = restyleRow(rows[row]);
    this.calculator.changed();
  }

  merges(id: number): Area[] {
    return this.sheet(id).merges;
  }

  merge(area: Area): void {
    this.unmerge(area);
    const sheet = this.sheet(area.sheet);
    sheet.merges = [...sheet.merges, area];
    const covered = grid(area, (down, across) => isCovered([area], area.row + down, area.column + across));
    this.patch(area, covered, (cell, lost) => (lost ? emptied(cell) : cell));
  }

  unmerge(area: Area): void {
    const sheet = this.sheet(area.sheet);
    sheet.merges = sheet.merges.filter((merge) => !overlaps(merge, area));
    this.calculator.changed();
  }

  filter(id: number): number[] | null {
    const { hasFilter, filtered } = this.sheet(id);
    return hasFilter ? filtered : null;
  }

  rules(id: number): StoredRule[] {
    return this.sheet(id).rules;
  }

  setRules(id: number, rules: StoredRule[]): void {
    this.sheet(id).rules = rules;
  }

  private patch<T>(area: Area, changes: T[][], apply: (cell: Cell, change: T) => Cell): void {
    const { rows } = this.sheet(area.sheet);
    changes.forEach((row, down) => {
      const cells = rows[area.row - 1 + down].slice();
      row.forEach((change, across) => {
        cells[area.column - 1 + across] = apply(cells[area.column - 1 + across], change);
      });
      rows[area.row - 1 + down] = cells;
    });
  }

  private reshape(shift: Shift, change: <T>(list: T[], fresh: (neighbour: T) => T) => T[]): void {
    const sheets = this.sheets();
    this.rewriteFormulas((formula, home) => shiftReferences(formula, home, sheets, shift));
    const sheet = this.sheet(shift.sheet);
    if (shift.axis === "row") {
      const hidden = new Set(sheet.filtered);
      const flags = hidden.size ? sheet.rows.map((_, index) => hidden.has(index + 1)) : [];
      sheet.filtered = change(flags, () => false).flatMap((flag, index) => (flag ? [index + 1] : []));
      sheet.rows = change(sheet.rows, (cells) => cells.map(emptied));
    } else {
      sheet.rows = sheet.rows.map(once((cells: Cell[]) => change(cells, emptied)));
      sheet.columns = change(sheet.columns, (look) => ({ width: look.width, ...inheritedGroup(look) }));
    }
    sheet.merges = sheet.merges
      .flatMap((area) => shiftArea(area, shift) ?? [])
      .filter(({ rows, columns }) => rows * columns > 1);
    sheet.rules = sheet.rules.flatMap((rule) => {
      const areas = shiftRuleAreas(rule.areas, shift);
      if (areas.length === 0) return [];
      if (!("when" in rule && "formula" in rule.when)) return { ...rule, areas };
      return { ...rule, areas, when: { formula: shiftRuleFormula(rule.when.formula, shift, rule.areas[0], areas[0]) } };
    });
    this.state.facts = shiftFacts(this.state.facts, shift);
    this.calculator.cache.shift(shift);
  }

  private rewriteFormulas(rewrite: (formula: string, home: number) => string): void {
    for (const sheet of this.state.sheets.filter((each) => each.hasFormulas)) {
      const update = (cell: Cell): Cell =>
        cell.formula ? { ...cell, formula: rewrite(cell.formula, sheet.look.id) } : cell;
      sheet.rows = sheet.rows.map(once((cells: Cell[]) => cells.map(update)));
    }
    this.calculator.changed();
  }
}
