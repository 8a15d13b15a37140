import { unlessRefused } from "../common/refusal.ts";
import { nameKey } from "../common/text.ts";
import { type Game, rostersOf } from "../engine/game/game.ts";
import { followRename, inRenamingOrder, pendingRenames } from "../engine/names/follow.ts";
import type { Rename } from "../engine/names/rename.ts";
import { rowsOf } from "../log/entry.ts";
import type { Transaction } from "../store/transaction.ts";
import { readsAsHeading } from "../tables/headings.ts";
import { idCell } from "../tables/id-cell.ts";
import { IN_PASSING, nameInLabel } from "../tables/identity.ts";
import { withLot } from "../tables/lots.ts";
import { entryShownIn } from "../tables/marks.ts";
import type { Row } from "../tables/table.ts";

/** Whether the person acting may write every cell that a rename changes. */
export function mayFollow({ draft, access }: Transaction, rename: Rename): boolean {
  return draft.supposing(() => followRename(draft, rename)).every((cell) => access.allows(...cell));
}

/** Logs a rename, so that the entries before it can still be undone and rerolled. An empty Log has no use for it. */
export function noteRename(transaction: Transaction, game: Game, renamed: Rename, row?: Row): void {
  if (transaction.reader.log().head.last === 0) return;
  const from = renamed.from.replace(IN_PASSING, "");
  const story = renamed.to.endsWith(IN_PASSING)
    ? `${from} is swapping names.`
    : `${from} is now called ${row?.label ?? renamed.to}.`;
  unlessRefused(() => transaction.note("Rename", "Renamed", story, { game, about: row && [row], renamed }));
}

function hasEntries({ reader }: Transaction, row: Row): boolean {
  const isLogged = (): boolean =>
    reader
      .log()
      .recent()
      .some((entry) => rowsOf(entry).some(({ id }) => id === row.id));
  return entryShownIn(row.value("Result")) > 0 || isLogged();
}

/** Writes a row's new name into the cells that name it and, if that was all of them, into its ID cell. */
function storeRename(transaction: Transaction, game: Game, rename: Rename): "stored" | "begun" | "waiting" {
  const { draft, access } = transaction;
  const row = draft.table(rename.of).withId(String(rename.id)) as Row;
  const isAllowed = access.allows(row, "ID") && mayFollow(transaction, rename);
  if (!isAllowed && rename.to.endsWith(IN_PASSING)) return "waiting";
  const isNamedElsewhere = transaction.editUnlogged(() => followRename(draft, rename));
  if (!isAllowed) return isNamedElsewhere ? "begun" : "waiting";

  const earlier = row.knownNames.filter((name) => !name.includes(IN_PASSING));
  const label = rename.to + row.label.slice(row.name.length);
  transaction.editUnlogged(() => row.set("ID", idCell(row.id, [label, ...earlier])));
  if (isNamedElsewhere || hasEntries(transaction, row)) noteRename(transaction, game, rename, row);
  return "stored";
}

/**
 * Stores the renames of a game's rows. A player may be unable to write some of the cells, and every reader then applies
 * the rename itself until the GM's next command.
 */
export function storeRenames(transaction: Transaction, game: Game): void {
  for (const table of inRenamingOrder(transaction.draft, rostersOf(transaction.draft, game))) {
    const waves = pendingRenames(transaction.draft, transaction.draft.table(table.name));
    for (const [n, wave] of waves.entries()) {
      const states = wave.map((rename) => storeRename(transaction, game, rename));
      if (states.some((state) => state !== "waiting")) transaction.commit();
      if (n === waves.length - 1 || states.every((state) => state === "stored")) continue;
      transaction.awaitsGm = "a row has taken another's name, which the GM's tabs still have to be told";
      break;
    }
  }
}

/** Saves the old name from an edit event, for a row that no command has seen yet and so has no names in its ID cell. */
export function rememberOldName(transaction: Transaction, row: Row, oldName: string): boolean {
  const { qualifier } = row.table.layout;
  const label = qualifier && row.text(qualifier) ? `${oldName} (${row.text(qualifier)})` : oldName;
  const isUnrecorded =
    row.table.indexOf("ID") !== undefined && row.knownNames.length === 0 && row.table.named(label).length === 0;
  if (!isUnrecorded || readsAsHeading(oldName) || row.text("ID") !== row.id) return false;
  const id = row.id || withLot(transaction.batch.newId(), row, label);
  return transaction.editUnlogged(() => row.set("ID", idCell(id, [label])));
}

/**
 * Marks the rows that have just been given another row's name. Rows that swap names look like rows whose names alone
 * were sorted, but sorting fires no event. `oldName` is what a single typed cell held.
 */
export function markNamesTaken(transaction: Transaction, typed: readonly Row[], oldName?: string): boolean {
  const taken = new Set(typed[0]?.table.rows.map((row) => nameKey(row.knownNames[0] ?? "")));
  return transaction.editUnlogged(() => {
    for (const row of typed.filter(({ id, name }) => id && name)) {
      const [known = row.label, ...earlier] = row.knownNames;
      const wasInPlace = oldName === undefined || nameKey(oldName) === nameKey(nameInLabel(row, known));
      if (wasInPlace && nameKey(known) !== nameKey(row.label) && taken.has(nameKey(row.label)))
        row.set("ID", idCell(row.id, [known, row.label + IN_PASSING, ...earlier]));
    }
  });
}
