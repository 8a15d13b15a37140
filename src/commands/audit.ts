import { groupBy, last } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { counted } from "../common/text.ts";
import { type Change, cellKey, type Entry, isBookkeeping, type RowRef, rowAt, rowKey } from "../log/entry.ts";
import { spansOf } from "../log/head.ts";
import { activeEntries, within } from "../log/history.ts";
import { isIntact } from "../log/record.ts";
import { throwText } from "../log/wording.ts";
import type { LogBook } from "../store/log-book.ts";
import type { Transaction } from "../store/transaction.ts";
import { type Cell, isEmpty, sameCell, shown } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { LOST, numberIn } from "../tables/field.ts";
import type { Column } from "../tables/layout.ts";
import { cite } from "../tables/lookup.ts";

export interface Finding {
  kind: "Missing entries" | "Edited entries" | "Typed dice" | "Typed DCs and modifiers" | "Changed by hand";
  text: string;
}

function missingEntries(log: LogBook): Finding[] {
  const present = spansOf(log.lines.flatMap((line) => line.number ?? []));
  const ends = [0, ...present.map(([, end]) => end)];
  const starts = [...present.map(([first]) => first), log.head.last + 1];
  return starts.flatMap((start, n) => {
    const [from, to] = [Number(ends[n]) + 1, start - 1];
    if (from > to) return [];
    return [
      { kind: "Missing entries", text: from === to ? `Entry ${from} is gone.` : `Entries ${from} to ${to} are gone.` },
    ];
  });
}

function editedEntries(log: LogBook, entries: readonly Entry[]): Finding[] {
  const voids = entries.flatMap((entry) => (entry.voids ? [entry.voids] : []));
  const lines = log.lines.filter(({ number }) => !voids.some((span) => within(span, Number(number))));
  const copies = groupBy(lines, (line) => line.number);
  return lines.flatMap((line) => {
    const cell = (column: string): Cell | undefined => (line.cell(column) === LOST ? undefined : line.cell(column));
    const isValid = line.record && line.entry() && isIntact(line.record, cell);
    if (isValid && copies.get(line.number)?.[0] === line) return [];
    const what = isValid
      ? `repeats entry ${line.number}`
      : line.number
        ? `(entry ${line.number}) has been edited`
        : "was typed by hand";
    return [{ kind: "Edited entries", text: `Row ${line.row + 1} of the Log ${what}.` }];
  });
}

function typedForRolls(entries: readonly Entry[]): Finding[] {
  const finding = (kind: Finding["kind"], entry: Entry, what: string): Finding => ({
    kind,
    text: `Entry ${entry.number}, ${entry.who[0]?.name}: ${what}.`,
  });
  return [
    ...entries.flatMap((entry) =>
      entry.throws.filter(({ typed }) => typed).map((thrown) => finding("Typed dice", entry, throwText(thrown))),
    ),
    ...entries.flatMap((entry) =>
      (entry.typed ?? []).map(({ label, value }) => finding("Typed DCs and modifiers", entry, `${label} ${value}`)),
    ),
  ];
}

/** `280gp` retyped as 280, or a blank as 0, is no change. */
function isSameValue(a: Cell, b: Cell): boolean {
  const number = (cell: Cell): number | undefined => (isEmpty(cell) ? 0 : numberIn(cell));
  return sameCell(a, b) || (number(a) !== undefined && number(a) === number(b));
}

/** A cell before and after an entry. */
interface LoggedValue extends RowRef {
  column: string;
  before: Cell;
  after: Cell;
  /** A formula's value can change by itself, and words are the GM's to retype. */
  isUnchecked: boolean;
}

function loggedValues({ readings, changes }: Entry): LoggedValue[] {
  const read = readings.flatMap(({ numbers, calculated = [], ...row }) =>
    numbers.map(([column, value]) => ({
      ...row,
      column,
      before: value,
      after: value,
      isUnchecked: calculated.includes(column),
    })),
  );
  const told = changes.filter((change) => !isBookkeeping(change));
  const isOfWords = ({ by, before, after }: Change): boolean =>
    by === undefined && [before, after].some((cell) => !isEmpty(cell) && numberIn(cell) === undefined);
  const changed = new Set(told.map(cellKey));
  return [
    ...read.filter((each) => !changed.has(cellKey(each))),
    ...told.map((each) => ({ ...each, isUnchecked: Boolean(each.formula) || isOfWords(each) })),
  ];
}

/** Finds hand edits: each logged number should match the next entry's starting value, and finally the cell. */
function handEdits(draft: Draft, entries: readonly Entry[]): Finding[] {
  const findings: Finding[] = [];
  const latest = new Map<string, LoggedValue & { number: number }>();
  const columnOf = ({ table, column }: LoggedValue): Column | undefined => draft.optional(table)?.ours(column);
  const compare = (key: string, value: Cell, when: string): void => {
    const known = latest.get(key);
    if (!known || known.isUnchecked || isSameValue(known.after, value)) return;
    // The rules fill in a blank derived cell, so a change to or from blank is expected.
    if (columnOf(known)?.derived && (isEmpty(known.after) || isEmpty(value))) return;
    const header = draft.optional(known.table)?.header(known.column) ?? known.column;
    const what = known.table === "Settings" ? known.name : `${header} of ${known.name}`;
    findings.push({
      kind: "Changed by hand",
      text: `${what} was ${shown(known.after)} after entry ${known.number}, but ${when}.`,
    });
  };
  const isAudited = (each: LoggedValue): boolean => {
    const table = draft.optional(each.table);
    return Boolean(table?.isNumberColumn(each.column)) && !columnOf(each)?.unaudited;
  };

  for (const entry of entries) {
    for (const each of loggedValues(entry).filter(isAudited)) {
      if (!each.isUnchecked) compare(cellKey(each), each.before, `${shown(each.before)} before entry ${entry.number}`);
      latest.set(cellKey(each), { ...each, number: entry.number });
    }
  }
  for (const [key, known] of latest) {
    const row = rowAt(draft, known);
    const field = row && unlessRefused(() => row.field(known.column));
    if (field) compare(key, field.raw, `${field.where} now holds ${shown(field.raw)}`);
  }
  return findings;
}

/** Finds rows that were reverted to before their first roll, losing their ID and all their entries' changes. */
function resetRows(draft: Draft, entries: readonly Entry[]): Finding[] {
  const acts = activeEntries(entries).flatMap((entry) =>
    entry.who.slice(0, 1).map((ref) => ({ ref, number: entry.number })),
  );
  return [...groupBy(acts, ({ ref }) => rowKey(ref)).values()].flatMap((own) => {
    const { ref } = last(own) as (typeof own)[number];
    const namesake = rowAt(draft, ref) ? undefined : rowAt(draft, { ...ref, id: "" });
    if (!namesake) return [];
    const which = `${counted(own.length, "entry", "entries")} of ${ref.name}, up to entry ${last(own)?.number},`;
    const text = `${which} belong to a row that is gone. ${cite([namesake])} has that name now, and none of their changes.`;
    return [{ kind: "Changed by hand" as const, text }];
  });
}

export function audit({ reader, draft }: Transaction): { entries: number; findings: Finding[] } {
  const log = reader.log();
  const entries = log.all();
  const findings = [
    missingEntries(log),
    editedEntries(log, entries),
    typedForRolls(entries),
    handEdits(draft, entries),
    resetRows(draft, entries),
  ];
  return { entries: entries.length, findings: findings.flat() };
}
