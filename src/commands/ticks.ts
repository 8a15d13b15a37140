import { groupBy } from "../common/lists.ts";
import { attempt, Refusal } from "../common/refusal.ts";
import { grouped } from "../common/text.ts";
import type { Game } from "../engine/game/game.ts";
import type { TickColumn } from "../engine/resolve/checkboxes.ts";
import { asksForSacrifice, clear, isTicked, TICK_COLUMNS } from "../engine/resolve/checkboxes.ts";
import { orderIn } from "../engine/resolve/orders.ts";
import type { Entry } from "../log/entry.ts";
import { playOrder } from "../log/logged-play.ts";
import { reconcileHandEdits } from "../reconcile/hand-edits.ts";
import { TIME_TO_STOP } from "../store/apply.ts";
import type { Transaction } from "../store/transaction.ts";
import { isEmpty } from "../tables/cell.ts";
import { entryShownIn, showsWaiting, showsWarningFor, WARNING } from "../tables/marks.ts";
import type { Row, Table } from "../tables/table.ts";
import { refusalText } from "./roll.ts";
import { sacrifice } from "./sacrifice.ts";

const TOO_MANY = `${WARNING.waiting}: there were too many to roll at once. Choose Roll selected, or tick another box, to go on.`;
const BATCH_SIZE = 100;
/** No more rolls are started with less time than this left. */
export const TIME_FOR_A_BATCH = 10_000;

interface Tick {
  row: Row;
  column: TickColumn;
}

/** Rows that are already waiting for the GM go last, so that they cannot hold up a new tick. */
function ticksIn(transaction: Transaction, game: Game, columns: readonly TickColumn[]): Tick[] {
  const table = transaction.draft.table(game.actors);
  const listed = new Set(table.rows);
  // An unrecognized word counts too, so that it gets an error message, except in a heading or unnamed row.
  const needsHandling = (row: Row, column: TickColumn): boolean =>
    !isEmpty(row.value(column)) &&
    !(column === "Sacrifice" && asksForSacrifice(row)) &&
    (listed.has(row) ? attempt(() => row.fieldIfOurs(column).ticked()) !== false : row.value(column) === true);
  const ticks = table.allRows.flatMap((row) =>
    columns.filter((column) => table.owns(column) && needsHandling(row, column)).map((column) => ({ row, column })),
  );
  const waits = ({ row }: Tick): number => Number(showsWaiting(row.value("Result")));
  return ticks.sort((a, b) => waits(a) - waits(b));
}

function rollTick(transaction: Transaction, game: Game, { row, column }: Tick): Entry | Refusal {
  return attempt(() => {
    const box = row.field(column);
    box.ticked();
    if (row.formula(column)) box.refuse("holds a formula, which a roll cannot use up: use a plain checkbox.");
    if (column === "Roll") return playOrder(transaction, game, row, orderIn(row));
    return sacrifice(transaction, game, row, orderIn(row), {
      isWarned: (entry) => showsWarningFor(row.value("Result"), entry),
    });
  });
}

function isHeading(row: Row): boolean {
  return row.name !== "" && !row.table.named(row.label).includes(row);
}

function hasRoomForRemark(row: Row): boolean {
  const shown = row.text("Result");
  return !row.formula("Result") && (!shown || shown.startsWith(WARNING.notRolled) || entryShownIn(shown) > 0);
}

function handleTick(transaction: Transaction, game: Game, tick: Tick): void {
  const { row, column } = tick;
  const result = rollTick(transaction, game, tick);
  if (!(result instanceof Refusal)) return;
  if (isHeading(row)) transaction.notices.push(refusalText(result));
  // A heading or total row may have the GM's own text or formula under Result.
  if (!isHeading(row) || hasRoomForRemark(row))
    transaction.addRemark(row, result.code === "confirm" ? result.message : refusalText(result));
  // Keep an unrecognized word, which may be someone's note.
  if (result.code !== "waiting" && isTicked(row, column)) transaction.editUnlogged(() => clear(row, column));
}

function handleTicks(transaction: Transaction, game: Game, columns: readonly TickColumn[]): Entry[] {
  const entries: Entry[] = [];
  // Handle each box at most once, so that one that stays ticked cannot cause an endless loop.
  const handled = new Set<string>();
  const keyOf = ({ row, column }: Tick): string => `${column} ${row.label || row.index}`;
  const pending = (): Tick[] => ticksIn(transaction, game, columns).filter((tick) => !handled.has(keyOf(tick)));
  const { book } = transaction;
  // Grows with the last commit's duration, in case Sheets is slow.
  let needed = TIME_FOR_A_BATCH;
  const isOutOfTime = (): boolean => book.timeLeft() < needed;

  // Each commit rereads the tab, and so picks up boxes ticked in the meantime.
  while (pending().length > 0) {
    reconcileHandEdits(transaction, game);
    const ticks = [...groupBy(pending(), ({ row }) => row).values()].map(([first]) => first as Tick);
    if (handled.size + ticks.length > BATCH_SIZE)
      book.showProgress(`Rolled ${grouped(handled.size)} of ${grouped(handled.size + ticks.length)}…`);
    for (const tick of ticks.slice(0, BATCH_SIZE)) {
      if (isOutOfTime()) break;
      handleTick(transaction, game, tick);
      handled.add(keyOf(tick));
    }
    if (isOutOfTime()) {
      for (const tick of ticks.filter((each) => !handled.has(keyOf(each)))) transaction.addRemark(tick.row, TOO_MANY);
      return [...entries, ...transaction.commit()];
    }
    const started = book.now();
    entries.push(...transaction.commit());
    needed = Math.max(TIME_FOR_A_BATCH, TIME_TO_STOP + 1.5 * (book.now() - started));
  }
  return entries;
}

/** Refuses if the box in this column was passed over because its header has been retyped or repeated. */
export function checkBoxHasHeader(table: Table, index: number): void {
  const boxes = TICK_COLUMNS.filter((column) => table.owns(column));
  if (!boxes.some((column) => table.indexOf(column) === index)) for (const column of boxes) table.needIndex(column);
}

/** Handles every ticked box, not only the edited one, because Sheets drops some edit events. */
export function rollTicks(transaction: Transaction, games: readonly Game[]): Entry[] {
  return games.flatMap((game) => handleTicks(transaction, game, TICK_COLUMNS));
}

/**
 * Call before any other way of rolling. A ticked Sacrifice refers to the previous roll, so it must be handled first.
 */
export function settleBeforeRolling(transaction: Transaction, game: Game): void {
  handleTicks(transaction, game, ["Sacrifice"]);
  reconcileHandEdits(transaction, game);
}
