import { groupBy } from "../common/lists.ts";
import { CLOCKS } from "../engine/language/known-names.ts";
import { cellKey, type Entry, isAmong, type RowRef, rowKey, rowsOf, standingKey } from "../log/entry.ts";
import { activeEntries } from "../log/history.ts";
import { sameCell } from "../tables/cell.ts";
import { merged } from "../tables/draft.ts";
import { tellingIn } from "./older-entries.ts";

/** A reroll as if it had been the only roll. `cancelled` are the first roll and all that it set off. */
function inPlaceOf(reroll: Entry, cancelled: readonly Entry[] | undefined): Entry {
  // Without the first roll the net changes are unknown, so none are told.
  if (!cancelled) return { ...reroll, changes: [] };
  const all = [...cancelled, reroll];
  const byCell = groupBy(
    all.flatMap(({ changes }) => changes),
    cellKey,
  );
  return {
    ...reroll,
    format: Math.min(...all.map(({ format = 1 }) => format)),
    action: cancelled[0]?.action ?? reroll.action,
    hidden: all.flatMap(({ hidden = [] }) => hidden),
    changes: [...byCell.values()].map(merged).filter(({ by, before, after }) => by !== 0 && !sameCell(before, after)),
  };
}

/** Whether what happens to a row could give away who did an unseen deed. Only the target and its owners cannot. */
export function isOnUnseenSide(entry: Entry, ref: RowRef): boolean {
  const isOrOwns = (side: RowRef | undefined): boolean =>
    side !== undefined &&
    (rowKey(side) === rowKey(ref) ||
      Boolean(entry.owners?.some(([key, owners]) => key === standingKey(side) && owners.includes(standingKey(ref)))));
  if (ref.table === CLOCKS && entry.kind === "clock") return false;
  return isOrOwns(entry.who[0]) || (isAmong(rowsOf(entry), ref) && !isOrOwns(entry.target));
}

/** What an unseen deed sets off on its actor's side would give the actor away, so that is unseen too. */
function withCauseUnseen(entry: Entry, cause: Entry | undefined): Entry {
  const [actor] = entry.who;
  const isUnseen = cause?.telling?.unseen && actor && isOnUnseenSide(cause, actor);
  return isUnseen ? { ...entry, telling: { ...tellingIn(entry), unseen: true } } : entry;
}

/** What stands: the entries that are not undone, with each reroll in place of the roll that it cancelled. */
export function netEntries(entries: readonly Entry[]): Entry[] {
  const active = activeEntries(entries);
  const rerolled = new Set(active.filter(({ kind }) => kind === "sacrifice").map(({ reverses }) => reverses));
  const byRoot = groupBy(active, ({ number, cause }) => cause ?? number);
  return active
    .filter(({ number, cause }) => !rerolled.has(cause ?? number))
    .map((entry) => {
      if (entry.kind === "sacrifice") return inPlaceOf(entry, byRoot.get(Number(entry.reverses)));
      return entry.cause === undefined ? entry : withCauseUnseen(entry, byRoot.get(entry.cause)?.[0]);
    });
}
