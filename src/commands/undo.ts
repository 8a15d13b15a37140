import { findLast, last } from "../common/lists.ts";
import { refuse } from "../common/refusal.ts";
import { counted, sentences } from "../common/text.ts";
import { resultSentences } from "../knowledge/result.ts";
import { type Change, type Entry, isAmong, type RowRef, removedRows } from "../log/entry.ts";
import { activeAfter, activeEntries, undoneNumbers, undoneTogether } from "../log/history.ts";
import { renamer } from "../log/renames.ts";
import { checkNothingRestsOn, clearRemovedRow, isDeleted, rowsAddedBy, takeBack } from "../log/take-back.ts";
import { reconcileHandEdits } from "../reconcile/hand-edits.ts";
import type { Transaction } from "../store/transaction.ts";
import { layoutOnSheet, type Selection } from "../store/workbook.ts";
import type { Draft } from "../tables/draft.ts";
import type { Row } from "../tables/table.ts";
import { pageOrdersAfter, pageOrdersWarning, takeBackPageOrders } from "./pages/undone-orders.ts";
import { restoreOrders } from "./undo-orders.ts";
import { clearRemarks, resultsBeforeTurn } from "./undo-results.ts";

const LONG_UNDO = 20;

/**
 * The entry that `Undo last roll` means: the selected one in the Log, or else the latest. If a row is selected, it is
 * that row's latest, unless a turn has ended since: the selection has then only been left there.
 */
export function selectedEntry(transaction: Transaction, selection: Selection | undefined): Entry {
  const { reader, draft } = transaction;
  const log = reader.log();
  const at = selection?.area.row;
  if (selection?.sheet.id === log.sheet.id) {
    const entry = log.search(() => log.lines.find((line) => line.row === at)?.entry());
    if (entry) return entry;
  }
  const layout = layoutOnSheet(transaction.book, selection?.sheet);
  const row = layout?.roster ? draft.table(layout.name).rows.find(({ index }) => index === at) : undefined;
  const latest = (counts: (entry: Entry) => boolean): Entry | undefined =>
    log.search((entries) => findLast(activeEntries(entries), counts));
  const own = row?.id ? latest(({ kind, who }) => kind === "turn" || who.some(({ id }) => id === row.id)) : undefined;
  return (own?.kind !== "turn" && own) || (latest(() => true) ?? refuse("There is nothing to undo."));
}

/**
 * The entries to undo with this one, latest first: its cause and consequences, or a whole turn's batch. Refuses if
 * later entries depend on them.
 */
export function entriesToUndo(transaction: Transaction, number: number): Entry[] {
  const log = transaction.reader.log();
  const entry = log.recent(log.head.last + 1 - number).find((each) => each.number === number);
  if (!entry) refuse(`Entry ${number} is not in the Log, so it cannot be undone.`);
  const since = log.recent(log.head.last + 1 - entry.batch[0]);
  const entries = undoneTogether(since, entry);
  if (!entries.some((each) => each.number === number))
    refuse(`Entry ${number} has been undone already, or is not something that can be undone.`);
  if (
    entry.kind === "turn" &&
    since.filter(({ batch }) => batch[0] === entry.batch[0]).length <= entry.batch[1] - entry.batch[0]
  ) {
    refuse(
      `Some of entries ${entry.batch.join(" to ")} have been deleted from the Log, so that turn cannot be undone exactly.`,
    );
  }
  const together = new Set(entries);
  const later = activeAfter(since, Number(entries[0]?.number)).filter((each) => !together.has(each));
  checkNothingFollows(entries, later);
  checkNothingRestsOn(
    entries.flatMap(({ changes }) => changes),
    later,
    "undo that first",
  );
  return entries.reverse();
}

/** Refuses if a later entry depends on these without touching the same cells. */
function checkNothingFollows(entries: readonly Entry[], later: readonly Entry[]): void {
  const numbers = new Set(entries.map(({ number }) => number));
  const ended = entries.find(({ kind }) => kind === "turn")?.during?.actors;
  for (const entry of [...later].reverse()) {
    const undoFirst = (why: string): never => refuse(`Entry ${entry.number} ${why}: undo that first.`);
    if (entry.kind === "sacrifice" && numbers.has(Number(entry.reverses)))
      undoFirst(`is a sacrifice that rerolled entry ${entry.reverses}`);
    if (ended && entry.during?.actors === ended && ["roll", "turn"].includes(entry.kind))
      undoFirst(`was made in the next turn, ${entry.turn}`);
  }
}

/** `entries` are latest first, so a turn's end comes first and a cause last. */
export function undoSubject(entries: readonly Entry[]): string {
  const [latest, earliest] = [entries[0], last(entries)] as [Entry, Entry];
  return latest.kind === "turn" ? `the end of ${latest.turn}` : `entry ${earliest.number}`;
}

export function undoQuestion(entries: readonly Entry[]): string {
  const entry = last(entries) as Entry;
  const others = entries.length > 1 ? `, and its ${counted(entries.length - 1, "other entry", "other entries")}` : "";
  const what =
    entries[0]?.kind === "turn"
      ? ""
      : sentences(entry.who[0]?.name, entry.kind === "create" ? entry.story : resultSentences(entry, true));
  return `Undo ${undoSubject(entries)}${others}? ${what}`.trim();
}

/** `tidy` sets cells that are no part of the entry's story. */
function reverse(
  transaction: Transaction,
  entry: Entry,
  meta: Pick<Entry, "request" | "resultsAfter">,
  tidy: () => void,
): void {
  const rowsAt = (refs: readonly RowRef[]): Row[] =>
    refs.flatMap(({ table, id }) => transaction.draft.optional(table)?.withId(id) ?? []);
  const added = rowsAddedBy(transaction.draft, entry);
  const game = transaction.reader.games.find(({ actors }) => actors === entry.during?.actors);
  transaction.batch.add(
    {
      kind: "undo",
      game,
      who: rowsAt(entry.who),
      target: rowsAt(entry.target ? [entry.target] : [])[0],
      reverses: entry.number,
      origin: entry.origin,
      ...meta,
    },
    () => {
      takeBack(transaction.draft, entry);
      const story = `Entry ${entry.number} no longer counts.`;
      return {
        action: `Undo ${entry.action}`,
        outcome: "Undone",
        story,
        telling: { stories: [[story]], unseen: entry.telling?.unseen },
      };
    },
    () => {
      for (const [row, label] of added) clearRemovedRow(transaction.draft, row, label);
      tidy();
    },
  );
}

/** A turn touches every row, so deleting one must not make it permanent for the others. */
function withoutDeletedRows(draft: Draft, entries: readonly Entry[]): Entry[] {
  // A row that a reroll took away has not been deleted by the GM, and comes back.
  const removed = entries.flatMap(({ changes }) => removedRows(changes));
  const isKept = (change: Change): boolean => isAmong(removed, change) || !isDeleted(draft, change);
  return entries.map((entry) => ({ ...entry, changes: entry.changes.filter(isKept) }));
}

/** Undoes an entry exactly, or refuses entirely if any of its cells has changed since. */
export function undo(transaction: Transaction, number: number, request?: string): Entry[] {
  transaction.requireGm("undo");
  const logged = entriesToUndo(transaction, number);
  const games = transaction.reader.games.filter(({ actors }) => logged.some(({ during }) => during?.actors === actors));
  for (const game of games) reconcileHandEdits(transaction, game);

  const { draft } = transaction;
  const since = transaction.reader.log().recent();
  const renamed = renamer(draft, since);
  const entries = logged[0]?.kind === "turn" ? withoutDeletedRows(draft, logged.map(renamed)) : logged.map(renamed);
  const undone = undoneNumbers(since);
  const pageOrders = pageOrdersAfter(logged[0] as Entry, since);
  // The rows that pages have ordered are put back whole, by `takeBackPageOrders`.
  const isOfOtherRow = ({ id }: RowRef): boolean => !pageOrders.some(({ ref }) => ref.id === id);
  const undoneLater = since
    .filter((entry) => undone.has(entry.number) && entry.number > number)
    .map((entry) => renamed({ ...entry, housekeeping: entry.housekeeping.filter(isOfOtherRow) }));
  const results = resultsBeforeTurn(entries, since);

  if (entries.length > LONG_UNDO)
    transaction.book.showProgress(`Undoing ${counted(entries.length, "entry", "entries")}…`);
  for (const entry of entries) {
    const meta = { request: entry === last(entries) ? request : undefined, resultsAfter: results(entry) };
    const endsTurn = entry === entries[0] && entry.kind === "turn";
    reverse(transaction, entry, meta, () => {
      if (endsTurn) for (const { notes } of pageOrders) takeBackPageOrders(draft, notes.map(renamed), entries);
      restoreOrders(draft, entry, undoneLater, endsTurn);
    });
  }
  transaction.notices.push(...pageOrdersWarning(pageOrders));
  if (entries[0]?.kind === "turn") clearRemarks(transaction, entries, since);
  return transaction.commit();
}
