import { deepEqual } from "../common/equal.ts";
import { findLast } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { nameKey } from "../common/text.ts";
import { type Game, storedName } from "../engine/game/game.ts";
import { TEMPLATES } from "../engine/language/known-names.ts";
import { followRename } from "../engine/names/follow.ts";
import { COLUMN, type Rename, TURN } from "../engine/names/rename.ts";
import { isTableGame } from "../engine/table-game/table-game.ts";
import type { Transaction } from "../store/transaction.ts";
import {
  corrected,
  headsColumns,
  renameColumns,
  unplayedAfter,
  withdrawnRenames,
  writeHeader,
} from "./column-renames.ts";
import { mayFollow, noteRename } from "./renames.ts";
import {
  findRuleRenames,
  type RuleNames,
  readRuleNames,
  rowsAsSeen,
  ruleNamesText,
  type TypedName,
} from "./rule-names.ts";

/** Gives a new name to the cells that hold the old one. */
export function storeInCells(transaction: Transaction, game: Game, rename: Rename): void {
  transaction.editUnlogged(() => followRename(transaction.draft, rename));
  noteRename(transaction, game, rename);
  transaction.commit();
  if (rename.of === COLUMN) renameInTemplates(transaction, rename);
}

/** A template's cells are copied by header, so Templates has to keep the roster's. */
function renameInTemplates(transaction: Transaction, { from, to }: Rename): void {
  const templates = transaction.draft.optional(TEMPLATES);
  const column = templates?.headed(from);
  if (!templates || column === undefined || (templates.headed(to) ?? column) !== column) return;
  writeHeader(transaction, templates, templates.needIndex(column), to);
  transaction.reader.reread(TEMPLATES);
  transaction.commit();
}

function turnRenames(known: RuleNames, turn: string | undefined, typed?: TypedName): Rename[] {
  const isTyped = typed?.row.table.name === "Settings" && nameKey(typed.row.name) === "turn name";
  const from = known.turn ?? (isTyped && /^[\p{L}\p{M} ]+$/u.test(typed.oldName) ? typed.oldName : undefined);
  return from && turn && nameKey(from) !== nameKey(turn) ? [{ of: TURN, from, to: turn }] : [];
}

function lastPlayed({ reader }: Transaction): number {
  return findLast(reader.log().recent(), ({ kind }) => kind !== "note")?.number ?? 0;
}

/**
 * Follows the renames of actions, triggers, scores, outcomes and the turn. It reads only tabs that a roll reads, and
 * writes nothing unless it finds one.
 */
export function reconcileRuleNames(transaction: Transaction, game: Game, typed?: TypedName): void {
  if (!isTableGame(game)) return;
  const log = transaction.reader.log();
  const known = readRuleNames(log.head.ruleNames, storedName(game));
  const turn = unlessRefused(() => game.turnName(transaction.draft));
  const { renames, held } = findRuleRenames(transaction.draft, known, typed);
  let unplayed = known.unplayed.after === lastPlayed(transaction) ? known.unplayed.renames : [];
  const withdrawn = withdrawnRenames(transaction.draft, unplayed);
  const pending = [
    ...known.pending,
    ...withdrawn,
    ...renames.map((each) => corrected(transaction.draft, unplayed, each)),
    ...turnRenames(known, turn, typed),
  ];

  const mayStore = (rename: Rename): boolean => !headsColumns(rename) && mayFollow(transaction, rename);
  if (pending.length > 0 && !transaction.access.isGm(transaction.draft) && !pending.every(mayStore)) {
    transaction.awaitsGm = `${pending[0]?.from} has been renamed, and only the GM can change the tabs that name it`;
    return;
  }
  const remember = (left: Rename[]): void => {
    const after = unplayed.length > 0 ? lastPlayed(transaction) : 0;
    const now = { game: storedName(game), turn: turn ?? known.turn, rows: rowsAsSeen(transaction.draft), held };
    log.updateHead({ ruleNames: ruleNamesText({ ...now, pending: left, unplayed: { after, renames: unplayed } }) });
  };
  for (const [n, rename] of pending.entries()) {
    // Saved first, so that the next command finishes a rename that is interrupted.
    remember(pending.slice(n));
    log.saveHead();
    if (!headsColumns(rename)) storeInCells(transaction, game, rename);
    else {
      const isWithdrawal = withdrawn.some((each) => deepEqual(each, rename));
      renameColumns(transaction, rename, { unplayed, isWithdrawal }, (inCells) =>
        storeInCells(transaction, game, inCells),
      );
      unplayed = unplayedAfter(transaction, unplayed, rename, isWithdrawal);
    }
  }
  remember([]);
  transaction.rememberNamesIn("Actions");
  if (pending.length > 0) log.saveHead();
}
