import { groupBy } from "../common/lists.ts";
import { refusalsOf, refuse } from "../common/refusal.ts";
import { strayOrders } from "../engine/game/faults.ts";
import type { Game } from "../engine/game/game.ts";
import { turnNumber } from "../engine/model/turn-number.ts";
import { refusedStepText } from "../engine/turn/blame.ts";
import { refusalsIn } from "../engine/turn/loop.ts";
import { endTurnLabel } from "../engine/turn/playable-game.ts";
import type { StepResult } from "../engine/turn/session.ts";
import type { Entry } from "../log/entry.ts";
import { undoneNumbers } from "../log/history.ts";
import { runLoggedTurn } from "../log/logged-play.ts";
import type { Transaction } from "../store/transaction.ts";
import type { Draft } from "../tables/draft.ts";
import { checkName } from "../tables/lookup.ts";
import { refusalText } from "./roll.ts";
import { settleBeforeRolling } from "./ticks.ts";
import type { TurnLine } from "./turn-preview.ts";

export interface TurnReport {
  entries: Entry[];
  /** Why some rows did not act. */
  refusals: string[];
}

/** Preview lines that report orders on rows that cannot act, such as a total. */
export function strayOrderLines(draft: Draft, game: Game): TurnLine[] {
  return strayOrders(draft.table(game.actors)).flatMap((row) =>
    refusalsOf([() => checkName(row)]).map(({ message }) => ({
      kind: "roll" as const,
      who: row.label,
      text: message,
      refused: true,
    })),
  );
}

/** What one row's Result says of the steps that did not happen for it. */
function remarksOn(draft: Draft, results: readonly StepResult[]): string {
  const refused = refusalsIn(results).map(({ step, refusal }) => {
    const message = refusedStepText(draft, step, refusal);
    return step.failure ? message : refusalText({ ...refusal, message });
  });
  return [...refused, ...results.flatMap(({ waits }) => waits ?? [])].join("\n");
}

/** Rolls everything due and advances the turn, as one batch. `expected` stops a double click from ending two turns. */
export function endTurn(transaction: Transaction, game: Game, expected: number, request?: string): TurnReport {
  transaction.requireGm(endTurnLabel(transaction.draft, game).toLowerCase());
  settleBeforeRolling(transaction, game);
  const { draft } = transaction;
  const [turn, name] = [turnNumber(draft, game), game.turnName(draft)];
  if (turn !== expected) refuse(`${name} ${expected} is not the current turn any more: it is ${name} ${turn} now.`);

  transaction.book.showProgress(`Ending ${name.toLowerCase()} ${turn}…`);
  const played = runLoggedTurn(transaction, game, request);
  for (const [row, results] of groupBy(played, ({ step }) => step.actor)) {
    const remarks = remarksOn(draft, results);
    if (remarks && row?.table.owns("Result")) transaction.addRemark(row, remarks);
  }
  const refusals = refusalsIn(played).map(({ step, refusal }) =>
    [step.actor?.label, refusedStepText(draft, step, refusal)].filter(Boolean).join(": "),
  );
  return { entries: transaction.commit(), refusals };
}

/**
 * The menu's last End or Undo, if its run died before showing the confirmation. Choosing the item again must then
 * report that entry instead of repeating the command.
 */
export function unannouncedEntry(transaction: Transaction, kind: "turn" | "undo", game?: Game): Entry | undefined {
  const log = transaction.reader.log();
  const { unannounced } = log.head;
  const entries = unannounced === undefined ? [] : log.recent(log.head.last + 1 - unannounced);
  const entry = activeOrUndo(entries).find(({ number }) => number === unannounced);
  return entry?.kind === kind && (!game || entry.during?.actors === game.actors) ? entry : undefined;
}

function activeOrUndo(entries: readonly Entry[]): Entry[] {
  const undone = undoneNumbers(entries);
  return entries.filter(({ number }) => !undone.has(number));
}

export function markAnnounced({ reader }: Transaction): void {
  const log = reader.log();
  log.setHead({ ...log.head, unannounced: undefined });
}
