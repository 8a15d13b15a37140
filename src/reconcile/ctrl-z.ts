import { findLast, groupBy, last, unique } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { turnNumber } from "../engine/model/turn-number.ts";
import { type Change, cellKey, type Entry, restoredResult, rowKey, sidesOf } from "../log/entry.ts";
import { renamer } from "../log/renames.ts";
import type { Transaction } from "../store/transaction.ts";
import { type Write, writesOf } from "../store/writes.ts";
import { isEmpty } from "../tables/cell.ts";
import { entryShownIn, WARNING } from "../tables/marks.ts";
import { resultAfter } from "../tables/result-cell.ts";
import type { Row, Table } from "../tables/table.ts";

const ALREADY_ROLLED = `${WARNING.already} rolled: neither Ctrl+Z nor clearing its cells takes a roll back. For another try, the GM can use Undo last roll.\n`;

/**
 * Whether an empty Result means a Ctrl+Z, and not just that someone cleared the cell: the roll's changes are reverted
 * too or, for a row's first roll, its tick and order are back.
 */
function isUndone(row: Row, entry: Entry, isFirst: boolean): boolean {
  const areAsBefore = (changes: Change[]): boolean => {
    const own = changes.filter(({ id, column }) => id === entry.who[0]?.id && column !== "ID");
    return own.length > 0 && own.every(({ column, before }) => row.holds(column, before));
  };
  const isTickBack =
    isFirst &&
    row.id !== "" &&
    entry.housekeeping.some(({ column }) => column === "Roll") &&
    areAsBefore(entry.housekeeping);
  return entry.kind === "roll" && (areAsBefore(entry.changes) || isTickBack);
}

/** The row's entries that a Ctrl+Z removed from its cells: those directly after the one that its Result shows. */
function revertedEntries(row: Row, own: readonly Entry[], turn: number): Entry[] {
  const shown = entryShownIn(row.value("Result"));
  // The undo of a turn puts an older Result back on purpose.
  const showsAs = (entry: Entry): number | undefined => {
    const restored = restoredResult(entry, String(entry.who[0]?.id));
    return restored === undefined ? undefined : entryShownIn(restored);
  };
  const settled = findLast(own, (entry) => showsAs(entry) === shown)?.number ?? 0;
  const later = own.filter(
    ({ number, batch }) => number > settled && (shown ? number > shown : batch[0] === last(own)?.batch[0]),
  );
  const [next] = later;
  return next?.follows === shown && (shown > 0 || isUndone(row, next, isFirstRoll(own, turn))) ? later : [];
}

function isFirstRoll([entry, another]: readonly Entry[], turn: number): boolean {
  return !another && entry?.during?.turn === turn && entry.follows === 0;
}

/** Groups entries by actor. Ctrl+Z on a row's first roll also removes its ID, so that case is matched by name. */
function entriesByRow(table: Table, recent: readonly Entry[], turn: number): Map<Row, Entry[]> {
  const byId = groupBy(
    recent.filter(({ who }) => who[0]?.table === table.name),
    ({ who }) => String(who[0]?.id),
  );
  return new Map(
    [...byId].flatMap(([id, entries]): [Row, Entry[]][] => {
      const namesakes =
        isFirstRoll(entries, turn) && entries[0]?.housekeeping.some(({ column }) => column === "ID")
          ? table.named(String(entries[0]?.who[0]?.name))
          : [];
      const row = table.withId(id) ?? namesakes.find((each) => !each.text("ID"));
      return row ? [[row, entries]] : [];
    }),
  );
}

/**
 * Ctrl+Z can revert a roll's cells and restore its tick or order, but the entry stays in the Log. Reapplies such rolls,
 * so that the cells match the Log and nothing is rolled twice. Returns whether there were any.
 */
export function reapplyAfterCtrlZ(transaction: Transaction, game: Game): boolean {
  const table = transaction.draft.table(game.actors);
  const turn = unlessRefused(() => turnNumber(transaction.draft, game)) ?? -1;
  if (table.indexOf("Result") === undefined) return false;
  const ticks = table.rows.filter((row) => !isEmpty(row.value("Roll"))).length;
  const recent = transaction.reader.log().recent(2 * ticks);
  const undone = [...entriesByRow(table, recent, turn)]
    .filter(([row]) => !transaction.isBlocked(row))
    .map(([row, own]) => revertedEntries(row, own, turn))
    .filter((entries) => entries.length > 0);
  if (undone.length === 0) return false;

  const batches = new Set(undone.flat().map(({ batch }) => batch[0]));
  const causes = new Set<number | undefined>(undone.flat().map(({ number }) => number));
  const related = recent.filter(
    ({ kind, batch, cause }) => causes.has(cause) || (["turn", "clock"].includes(kind) && batches.has(batch[0])),
  );
  const renamed = renamer(transaction.draft, recent, { onlyLogged: true });
  const entries = unique([...undone.flat(), ...related])
    .sort((a, b) => a.number - b.number)
    .map(renamed);
  const cells = new Set(entries.flatMap((entry) => entry.changes.map(cellKey)));
  // Later entries may have changed the same cells, so write their final values.
  const since = recent.filter(({ number }) => number >= Number(entries[0]?.number)).map(renamed);
  const sides = new Set(entries.flatMap(sidesOf).map(rowKey));
  const actors = new Set(undone.map(([own]) => own?.who[0]?.id));
  const results = writesOf(since, recent)
    .filter((write) => write.kind === "result" && sides.has(rowKey(write)))
    .map((write) => {
      if (!actors.has(write.id)) return write;
      const shown = table.withId(write.id)?.value("Result") ?? "";
      return { ...write, after: ALREADY_ROLLED + resultAfter(shown, String(write.after)) };
    });
  const isAllowed = ({ table: name, id, column }: Write): boolean => {
    const other = transaction.draft.optional(name);
    const row = other?.withId(id);
    return row
      ? transaction.access.allows(row, column)
      : other !== undefined && transaction.access.allowsColumn(other, column);
  };
  transaction.queueWrites(
    [
      ...writesOf(since).filter((write) => write.kind === "change" && cells.has(cellKey(write))),
      ...writesOf(entries).filter(({ kind }) => kind === "housekeeping"),
      ...results,
    ].filter(isAllowed),
  );
  return true;
}
