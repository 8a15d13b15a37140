import { groupBy, last, once, remember, total } from "../common/lists.ts";
import { refuse, unlessRefused } from "../common/refusal.ts";
import { nameKey, rounded } from "../common/text.ts";
import type { Area } from "./address.ts";
import { sameCell } from "./cell.ts";
import type { Grid } from "./columns.ts";
import type { Field } from "./field.ts";
import type { Layout } from "./layout.ts";
import type { Manifest } from "./manifest.ts";
import { manifestKey } from "./manifest.ts";
import type { DecimalMark } from "./numbers.ts";
import { pastNameTest } from "./past-names.ts";
import { skipRowsLabel } from "./settings.ts";
import type { Edit, Row } from "./table.ts";
import { Table, type TableContext } from "./table.ts";

/** A file's cells, from the spreadsheet or from the sidebar's copy of it. */
export interface GridSource {
  grid(table: string): Grid | undefined;
  has(table: string): boolean;
  manifest(): Manifest;
  decimalMark(): DecimalMark | undefined;
  /** Ignores a typed `+ 2`, which Sheets stores as a formula. */
  formulaAt?(table: string, row: number, column: number): string | undefined;
  merges?(table: string): readonly Area[];
  /** See past-names.ts. It is asked for only when a name gives no row. */
  pastNames?(): string;
  /** The name of a missing table's tab, if that is still in the file without its header row. */
  tabWithoutHeader?(table: string): string | undefined;
}

/** A position in a draft's journal. */
export type Checkpoint = number;

export function refuseMissingTab(table: string, tabWithoutHeader?: string): never {
  const lack = tabWithoutHeader
    ? `${tabWithoutHeader} has lost its header row`
    : `This file has no ${table} tab, or that tab has lost its header row`;
  return refuse(`${lack}: the GM can put it back from Set up in the Guildsheet menu.`, "missing");
}

/** The campaign as the rules see it: its tables, each read when first needed, and a journal of edits yet to be stored. */
export class Draft {
  private readonly tables = new Map<string, Table | undefined>();
  readonly context: TableContext;

  constructor(
    readonly source: GridSource,
    /** Every table that the file's games have. */
    readonly layouts: readonly Layout[],
  ) {
    const skips = new Map<string, Set<string>>();
    const isPastName = once(() => pastNameTest(source.pastNames?.() ?? ""));
    this.context = {
      journal: [],
      namesVersion: 0,
      decimalMark: once(() => source.decimalMark()),
      skipped: (table) => remember(skips, table, () => new Set(this.skipRows(table).split("\n").map(nameKey))),
      formulaAt: (table, row, column) => source.formulaAt?.(table, row, column),
      merges: (table) => source.merges?.(table) ?? [],
      everHad: (table, name) => isPastName()({ table, name }),
    };
  }

  get manifest(): Manifest {
    return this.source.manifest();
  }

  optional(name: string): Table | undefined {
    return this.tables.get(name) ?? remember(this.tables, name, () => this.readTable(name));
  }

  table(name: string): Table {
    const isExpected = (): boolean => this.layouts.some((layout) => layout.name === name);
    return (
      this.optional(name) ?? refuseMissingTab(name, isExpected() ? this.source.tabWithoutHeader?.(name) : undefined)
    );
  }

  rosters(): Table[] {
    return this.layouts.flatMap(({ name, roster }) => (roster && this.optional(name)) || []);
  }

  /** Refuses if the setting is missing, or is there twice. */
  settingRow(label: string): Row {
    const settings = this.table("Settings");
    const [row, duplicate] = settings.named(label);
    duplicate?.field("Setting").refuse(`repeats the ${label} setting: delete one of the two.`);
    const cure = "type that label back or, if it was deleted, run set-up again";
    return row ?? refuse(`${settings.tab} has no ${label} row: ${cure}.`, "missing");
  }

  setting(label: string): Field {
    return this.settingRow(label).field("Value");
  }

  private readTable(name: string): Table | undefined {
    const layout = this.layouts.find((each) => each.name === name);
    const grid = layout && this.source.grid(name);
    return grid && new Table(layout, grid, this.context);
  }

  private skipRows(table: string): string {
    const label = skipRowsLabel(table);
    const isThere = this.manifest.skipRows.includes(manifestKey(table)) || unlessRefused(() => this.settingRow(label));
    return isThere ? this.setting(label).lines(Number.POSITIVE_INFINITY) : "";
  }

  checkpoint(): Checkpoint {
    return this.context.journal.length;
  }

  /** One for each cell that has changed. */
  editsSince(checkpoint: Checkpoint): Edit[] {
    return netEdits(this.context.journal.slice(checkpoint));
  }

  rollBack(checkpoint: Checkpoint): void {
    const { journal } = this.context;
    while (journal.length > checkpoint) {
      const { row, column, before } = journal.pop() as Edit;
      row.overlay(column, before);
    }
  }

  /** Runs the work, and rolls its edits back if it throws. */
  atomically<T>(work: () => T): T {
    const start = this.checkpoint();
    try {
      return work();
    } catch (error) {
      this.rollBack(start);
      throw error;
    }
  }

  /** Like `atomically`, and also returns the edits. */
  track<T>(work: () => T): { value: T; edits: Edit[] } {
    const start = this.checkpoint();
    return { value: this.atomically(work), edits: this.editsSince(start) };
  }

  /** Runs the work, and then rolls its edits back in any case. */
  supposing<T>(work: () => T): T {
    const start = this.checkpoint();
    try {
      return work();
    } finally {
      this.rollBack(start);
    }
  }

  /** Reads the cells as they were at a checkpoint. */
  asOf<T>(checkpoint: Checkpoint, read: () => T): T {
    const { journal } = this.context;
    const later = journal.slice(checkpoint);
    this.rollBack(checkpoint);
    try {
      return read();
    } finally {
      for (const edit of later) {
        journal.push(edit);
        edit.row.overlay(edit.column, edit.after);
      }
    }
  }
}

/** Combines several edits to one cell. */
export function merged<T extends Pick<Edit, "before" | "after" | "by" | "restores">>(edits: readonly T[]): T {
  const [first, final] = [edits[0] as T, last(edits) as T];
  const by = edits.every((edit) => edit.by !== undefined)
    ? rounded(total(edits.map((edit) => edit.by ?? 0)))
    : undefined;
  return { ...first, after: final.after, restores: final.restores, by };
}

const FEW_EDITS = 8;

/** Most rolls make a few edits, each to a different cell. */
function mayRepeatACell(edits: readonly Edit[]): boolean {
  if (edits.length > FEW_EDITS) return true;
  return edits.some(({ row, column }, n) => edits.findIndex((each) => each.row === row && each.column === column) < n);
}

/** One edit for each cell, leaving out cells that ended as they began. */
function netEdits(edits: Edit[]): Edit[] {
  if (!mayRepeatACell(edits)) return edits.filter(isChange);
  const cellOf = ({ row, column }: Edit): string => `${row.table.name}\n${row.index}\n${column}`;
  return [...groupBy(edits, cellOf).values()].map(merged).filter(isChange);
}

function isChange({ before, after }: Edit): boolean {
  return !sameCell(before, after);
}
