import { findLast, unique } from "../common/lists.ts";
import { type Refusal, refuse, unlessRefused } from "../common/refusal.ts";
import { type Game, rostersOf } from "../engine/game/game.ts";
import type { CellOf } from "../engine/resolve/prepared-roll.ts";
import type { Step } from "../engine/turn/step.ts";
import { gameOf } from "../games/index.ts";
import { Batch } from "../log/batch.ts";
import { type Entry, refOf, removedRows, rowKey, type Span } from "../log/entry.ts";
import type { LogTarget } from "../log/logged-play.ts";
import type { EntryMeta } from "../log/to-entry.ts";
import { CHECK_BY_HAND } from "../log/wording.ts";
import type { Draft } from "../tables/draft.ts";
import { idIn } from "../tables/id-cell.ts";
import { keepIds } from "../tables/ids.ts";
import { namesToRemember } from "../tables/lookup.ts";
import { WARNING } from "../tables/marks.ts";
import { type TableName, takenBackFrom, withoutPastNames, withPastNames } from "../tables/past-names.ts";
import { resultAfter, withRemark } from "../tables/result-cell.ts";
import type { Edit, Row } from "../tables/table.ts";
import { Access } from "./access.ts";
import { applyWrites } from "./apply.ts";
import { showInFormulaCells } from "./formula-cells.ts";
import { backupOf } from "./pending-backup.ts";
import { Reader } from "./reader.ts";
import type { Workbook } from "./workbook.ts";
import { netWrites, type Write, writesOf } from "./writes.ts";

/**
 * In a partly protected column, each cell's permission check is a round trip. Cells past this limit wait for a later
 * command.
 */
const MOST_CELL_CHECKS = 20;

/** The work done under one lock. Commands add entries to `batch`, and `commit` stores them. */
export class Transaction implements LogTarget {
  readonly reader: Reader;
  readonly access: Access;
  batch: Batch;
  /** Problems and warnings to show to the user. */
  readonly notices: string[] = [];
  /** Rows with an unfinished entry that only the GM can finish. */
  readonly blockedRows = new Set<string>();
  /** The games whose hand edits have been reconciled. Each commit refreshes their copied values. */
  readonly reconciled = new Set<Game>();
  /** Whether a cell is part of the edit being handled. */
  wasJustEdited?: (row: Row, column: string) => boolean;
  /** Why nobody can roll until the GM's next command, if so. */
  awaitsGm?: string;
  /** The games that have gained or lost a row, whose dropdowns are now out of date. */
  readonly withNewNames = new Set<Game>();
  private unlogged: Write[] = [];
  private remarks = new Map<Row, string>();

  constructor(
    readonly book: Workbook,
    previewed?: Transaction,
  ) {
    this.reader = new Reader(book);
    this.access = new Access(this.reader);
    if (previewed) {
      this.reader.reuseRules(previewed.reader);
      this.access.reuseGmCheck(previewed.access);
    }
    this.batch = this.newBatch(this.reader.draft());
  }

  get draft(): Draft {
    return this.batch.draft;
  }

  isBlocked(row: Row): boolean {
    return [row.id, row.label].some((id) => this.blockedRows.has(rowKey({ ...refOf(row), id })));
  }

  requireGm(what: string): void {
    if (!this.access.isGm(this.draft)) refuse(`Only the GM can ${what}: ask whoever may edit the Settings tab.`);
  }

  checkMayWrite(cells: readonly CellOf[]): void {
    if (this.awaitsGm) refuse(`${WARNING.waiting} for the GM: ${this.awaitsGm}.`, "waiting");
    for (const [row, column] of cells) {
      const hindrance = this.isBlocked(row)
        ? `an earlier roll for ${row.name} is unfinished, and only the GM can finish it`
        : !this.access.allows(row, column) &&
          `${row.field(column).where} is protected, so this rolls when the GM next rolls`;
      if (hindrance) refuse(`${WARNING.waiting} for the GM: ${hindrance}.`, "waiting");
    }
  }

  report(step: Step, { message }: Refusal): void {
    const text = step.failure
      ? `${step.failure}${step.kind === "event" ? "" : ", and is tried again at the end of the turn"}: ${message}`
      : `${WARNING.notRolled}: ${message}`;
    this.notices.push(`${step.actor?.label}: ${text}`);
    if (step.actor?.table.owns("Result")) this.addRemark(step.actor, text);
  }

  /**
   * Queues the work's edits without a Log entry, skipping formulas and protected cells. Returns whether any were
   * queued.
   */
  editUnlogged(work: () => void, may = ({ row, column }: Edit) => this.access.allows(row, column)): boolean {
    // Leave a blocked row's ID alone: its unfinished entry may assign one.
    const isWritable = ({ row, column }: Edit): boolean =>
      !row.formula(column) && !(column === "ID" && this.isBlocked(row));
    const edits = this.draft.track(work).edits.filter((edit) => may(edit) && isWritable(edit));
    const isNewId = ({ column, before, after }: Edit): boolean => column === "ID" && idIn(before) !== idIn(after);
    const gettingNewId = new Set(edits.filter(isNewId).map(({ row }) => row));
    for (const { row, ...edit } of edits)
      this.unlogged.push({ ...storedRef(row, gettingNewId.has(row)), ...edit, kind: "housekeeping" });
    return edits.length > 0;
  }

  /** Queues writes from earlier entries, to redo what a Ctrl+Z reverted. */
  queueWrites(writes: readonly Write[]): void {
    this.unlogged.push(...writes);
  }

  /** Shows a remark in a row's Result, above its last roll. Falls back to a notice if that cell cannot be written. */
  addRemark(row: Row, text: string): void {
    const hasResult = row.table.owns("Result") && unlessRefused(() => row.field("Result"));
    if (hasResult && this.access.allows(row, "Result")) this.remarks.set(row, text);
    else this.notices.push(`${row.label}: ${text}`);
  }

  /** Remembers a table's names, so that a row that is deleted later is not taken for a typo. */
  rememberNamesIn(table: string): void {
    const names = unlessRefused(() => namesToRemember(this.draft.table(table))) ?? [];
    const log = this.reader.log();
    log.updateHead({ pastNames: withPastNames(log.head.pastNames ?? "", names) });
  }

  /** Adds a note entry to the Log. */
  note(action: string, outcome: string, story: string, meta: Omit<EntryMeta, "kind"> = {}): void {
    this.batch.add({ kind: "note", ...meta }, () => ({ action, outcome, story }));
  }

  /** The one write path: append the entries, write the cells that change, verify, mark done. */
  commit(): Entry[] {
    const entries = this.batch.sealed();
    const writes = this.allWrites(entries);
    const [first] = entries;
    const log = first && this.reader.log();
    const open = log?.head.open ?? [];
    if (first)
      log?.append(entries, {
        open: [...open, first.batch],
        unannounced: unannouncedAmong(entries) ?? log.head.unannounced,
      });
    const problems = this.apply(entries, writes, true);
    if (log) log.setHead({ ...log.head, open });
    else if (this.reconciled.size > 0) this.reader.log().saveHead();
    this.logProblems(problems);
    return entries;
  }

  /** Applies the writes of entries that are already in the Log. */
  finish(entries: readonly Entry[], stillOpen: Span[]): void {
    const problems = this.apply(entries, writesOf(entries, this.reader.log().recent()), false);
    const tables = unique(entries.flatMap((entry) => entry.changes.map(({ table }) => table)));
    this.refreshCopies(unique(tables.flatMap((table) => gameOf(this.draft, table) ?? [])));
    this.commit();
    const log = this.reader.log();
    log.setHead({ ...log.head, open: stillOpen, unannounced: unannouncedAmong(entries) ?? log.head.unannounced });
    this.logProblems(problems);
  }

  /** Appends entries that change no cell. */
  appendOnly(open: Span[]): void {
    const log = this.reader.log();
    log.append(this.batch.sealed(), { open, unannounced: log.head.unannounced });
    this.batch = this.newBatch(this.draft);
  }

  private newBatch(draft: Draft): Batch {
    const { book, reader, access } = this;
    return new Batch(draft, {
      firstNumber: () => reader.log().highestNumber() + 1,
      seed: () => book.uuid(),
      now: () => book.now(),
      allows: (row, column) => access.allows(row, column),
    });
  }

  private apply(entries: readonly Entry[], writes: readonly Write[], isOwn: boolean): string[] {
    for (const { table } of writes.filter(addsOrRemovesRow)) this.withNewNames.add(gameOf(this.draft, table) as Game);
    const { problems, validationNotices } = applyWrites(this.reader, writes);
    this.notices.push(...validationNotices);
    problems.push(...showInFormulaCells(this.reader, entries, isOwn));
    this.batch = this.newBatch(this.reader.draft());
    return problems;
  }

  private logProblems(problems: string[]): void {
    if (problems.length === 0) return;
    this.notices.push(...problems);
    this.note("Note", CHECK_BY_HAND, problems.join(" ").slice(0, 20_000));
    this.appendOnly(this.reader.log().head.open);
  }

  private editWhereAllowed(work: () => void): void {
    let checks = 0;
    const may = ({ row, column }: Edit): boolean =>
      this.access.allowsColumn(row.table, column) || (checks++ < MOST_CELL_CHECKS && this.access.allows(row, column));
    this.editUnlogged(() => unlessRefused(work), may);
  }

  private refreshCopies(games: Iterable<Game>): void {
    for (const game of games) {
      const { cells } = game;
      this.editWhereAllowed(() => cells.refreshCopies(this.draft, this.wasJustEdited));
      this.editWhereAllowed(() => cells.pendingChecks?.store(this.draft));
      if (cells.pendingChecks)
        unlessRefused(() => this.reader.log().updateHead({ pendingChecks: backupOf(this.draft, game) }));
    }
  }

  /** Notes the names of rows that an undo or a reroll has removed, so that the next that are made may reuse them. */
  private noteNamesTakenBack(writes: readonly Write[]): void {
    const rows = writes.filter(addsOrRemovesRow);
    if (rows.length === 0) return;
    const log = this.reader.log();
    const marks = (some: readonly Write[]): TableName[] =>
      some.map(({ table, name }) => ({ table: takenBackFrom(table), name }));
    const others = withoutPastNames(log.head.pastNames ?? "", marks(rows));
    log.updateHead({ pastNames: withPastNames(others, marks(removedRows(rows))) });
  }

  private allWrites(entries: readonly Entry[]): Write[] {
    this.refreshCopies(this.reconciled);
    const logged = entries.length > 0 ? writesOf(entries, this.reader.log().recent()) : [];
    this.noteNamesTakenBack(logged);
    for (const name of [...this.reconciled].flatMap((game) => rostersOf(this.draft, game))) {
      this.editWhereAllowed(() => keepIds(this.draft.table(name), () => this.batch.newId()));
      this.rememberNamesIn(name);
    }
    const writes = [...logged, ...this.unlogged];
    const results = new Map(writes.filter(({ kind }) => kind === "result").map((write) => [rowKey(write), write]));
    for (const [row, text] of this.remarks) {
      const result = row.id ? results.get(rowKey(refOf(row))) : undefined;
      const shown = row.value("Result");
      if (result) result.after = withRemark(text, resultAfter(shown, String(result.after)));
      else {
        const ref = storedRef(row, idIn(row.stored("ID")) !== row.id);
        writes.push({ ...ref, column: "Result", before: "", after: withRemark(text, shown), kind: "result" });
      }
    }
    this.unlogged = [];
    this.remarks = new Map();
    return netWrites(writes);
  }
}

function addsOrRemovesRow({ kind, column }: Write): boolean {
  return kind === "change" && column === "ID";
}

/**
 * Menu commands have no request ID to detect a retry, so the head flags an end of turn or undo until it is announced.
 */
function unannouncedAmong(entries: readonly Entry[]): number | undefined {
  const final = findLast(entries, ({ kind }) => kind === "turn" || kind === "undo");
  return final?.request ? undefined : final?.number;
}

/** Omits the ID if it is duplicated or about to change, so that the row is located by name and position. */
function storedRef(row: Row, isIdChanging = false): Pick<Write, "table" | "id" | "name" | "at"> {
  const isIdReliable = row.table.carrying(row.id).length === 1 && !isIdChanging;
  return { table: row.table.name, id: isIdReliable ? row.id : "", name: row.storedLabel, at: row.index };
}
