import { last } from "../common/lists.ts";
import { attempt, isRefusal, Refusal, refuse } from "../common/refusal.ts";
import { sentences } from "../common/text.ts";
import { type Game, rostersOf } from "../engine/game/game.ts";
import { type Order, oneRollColumns, orderColumns } from "../engine/resolve/orders.ts";
import { orderFrom, usedUp } from "../engine/turn/given-orders.ts";
import { gameOf } from "../games/index.ts";
import { type Entry, type RowRef, rowAt } from "../log/entry.ts";
import { reconcileHandEdits } from "../reconcile/hand-edits.ts";
import type { Transaction } from "../store/transaction.ts";
import type { Cell } from "../tables/cell.ts";
import { type Field, looseField } from "../tables/field.ts";
import type { Row } from "../tables/table.ts";
import { adjust } from "./adjust.ts";
import type { Command } from "./contract.ts";
import { create } from "./create.ts";
import { rollOrder } from "./roll.ts";
import { sacrifice } from "./sacrifice.ts";
import { leaveTicked } from "./selected.ts";
import { rollTicks, settleBeforeRolling } from "./ticks.ts";
import { endTurn } from "./turn.ts";
import { entriesToUndo, undo, undoSubject } from "./undo.ts";

export type LoggedCommand = Extract<Command, { id: string }>;

function gameFor(transaction: Transaction, table: string): Game {
  const game = gameOf(transaction.draft, table);
  if (!game || !rostersOf(transaction.draft, game).includes(table))
    refuse(`${table} is not a tab of organizations or members.`);
  reconcileHandEdits(transaction, game);
  return game;
}

function rowFor(transaction: Transaction, ref: RowRef): { game: Game; row: Row } {
  const game = gameFor(transaction, ref.table);
  const table = transaction.draft.table(ref.table);
  const row = rowAt(transaction.draft, ref);
  return row ? { game, row } : refuse(`${ref.name} is no longer in ${table.tab}: choose another row.`);
}

/** Writes the order into its row and ticks it, so that the GM's next roll picks it up. Always throws. */
function leaveForGm(
  transaction: Transaction,
  game: Game,
  row: Row,
  order: Order,
  waiting: Refusal,
  box = "Roll",
): never {
  const columns = [...orderColumns(row.table), ...oneRollColumns(row.table)].filter(
    (column) => order(column).raw !== row.fieldIfOurs(column).raw,
  );
  const isFree = box !== "Roll" || row.field("Action").blank || usedUp(game, row, order).includes("Roll");
  if (!isFree || ![...columns, box].every((column) => transaction.access.allows(row, column))) {
    refuse(`Only the GM can roll this for ${row.name}, because its cells are protected: ask the GM.`);
  }
  const values = columns.map((column) => [column, order(column).raw] as const);
  transaction.editUnlogged(() => {
    for (const [column, value] of values) row.copy(column, value);
  });
  leaveTicked(transaction, row, waiting, box);
  transaction.commit();
  throw waiting;
}

/** Runs a sidebar command, and returns the entry that carries the request's ID. */
export function perform(transaction: Transaction, command: LoggedCommand): { entry: Entry; message?: string } {
  const request = command.id;
  const box = (label: string, value: Cell | undefined): Field =>
    looseField(value, label, label, transaction.reader.decimalMark);
  const committed = (entry: Entry): { entry: Entry } => {
    transaction.commit();
    return { entry };
  };

  switch (command.type) {
    case "roll": {
      settleBeforeRolling(transaction, gameFor(transaction, command.row.table));
      const { game, row } = rowFor(transaction, command.row);
      if (row.table.name !== game.actors) refuse(`${row.name} takes no orders: choose one of its members.`);
      const order = orderFrom(game, row, command.order);
      const result = rollOrder(transaction, game, row, order, { request, shownOdds: command.odds });
      if (isRefusal(result, "waiting")) leaveForGm(transaction, game, row, order, result);
      if (result instanceof Refusal) throw result;
      transaction.commit();
      rollTicks(transaction, [game]);
      return { entry: result };
    }
    case "sacrifice": {
      const { game, row } = rowFor(transaction, command.row);
      const order = orderFrom(game, row, command.die === undefined ? {} : { Die: command.die });
      const isWarned = (): boolean => command.isWarned === true;
      const result = attempt(() =>
        sacrifice(transaction, game, row, order, { entry: command.entry, request, isWarned }),
      );
      if (isRefusal(result, "waiting")) leaveForGm(transaction, game, row, order, result, "Sacrifice");
      if (result instanceof Refusal) throw result;
      return committed(result);
    }
    case "adjust": {
      const { game, row } = rowFor(transaction, command.row);
      const [column, by, reason] = [
        box("Value", command.column),
        box("Change", command.by),
        box("Reason", command.reason),
      ];
      return committed(adjust(transaction, game, row, { column, by, reason, request }));
    }
    case "create": {
      const [game] = command.rows.map(({ table }) => gameFor(transaction, table));
      return committed(create(transaction, game as Game, command.rows, request));
    }
    case "undo": {
      transaction.requireGm("undo");
      const subject = undoSubject(entriesToUndo(transaction, command.entry));
      return { entry: last(undo(transaction, command.entry, request)) as Entry, message: `Undid ${subject}.` };
    }
    case "endTurn": {
      const game =
        transaction.reader.games.find(({ name }) => name === command.ruleset) ?? refuse("This file has no such game.");
      const { entries, refusals } = endTurn(transaction, game, command.turn, request);
      const entry = last(entries) as Entry;
      return { entry, message: sentences(entry.story, ...refusals.slice(0, 5)) };
    }
  }
}
