import { last } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { nameKey } from "../common/text.ts";
import { type Game, rostersOf } from "../engine/game/game.ts";
import { followRename, pendingRenames } from "../engine/names/follow.ts";
import type { Rename } from "../engine/names/rename.ts";
import { rowsOf } from "../log/entry.ts";
import { withEarlyRename } from "../log/renames.ts";
import type { Transaction } from "../store/transaction.ts";
import { readsAsHeading } from "../tables/headings.ts";
import { idCell } from "../tables/id-cell.ts";
import { IN_PASSING, nameInLabel, qualifiedLast } from "../tables/identity.ts";
import { withLot } from "../tables/lots.ts";
import { entryShownIn } from "../tables/marks.ts";
import type { Row } from "../tables/table.ts";

/** Whether the person acting may write every cell that a rename changes. */
export function mayFollow({ draft, access }: Transaction, rename: Rename): boolean {
  return draft.supposing(() => followRename(draft, rename)).every((cell) => access.allows(...cell));
}

/** Logs a rename, so that the entries before it can still be undone and rerolled. */
export function noteRename(transaction: Transaction, game: Game, renamed: Rename, row?: Row): void {
  const log = transaction.reader.log();
  if (log.head.last === 0) {
    if (!row) log.updateHead({ earlyRenames: withEarlyRename(log.head, renamed) });
    return;
  }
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

function renamedRow({ draft }: Transaction, { of, id }: Rename): Row | undefined {
  return draft.table(of).withId(String(id));
}

/**
 * Writes the new names into the cells that hold the old ones, and only then into the ID cells: until a row's ID cell has
 * its new name, every reader applies the rename itself. Returns whether that was all of them.
 */
function storeWave(transaction: Transaction, game: Game, wave: readonly Rename[]): boolean {
  const allowed: Rename[] = [];
  let hasWrites = false;
  for (const rename of wave) {
    const row = renamedRow(transaction, rename);
    const isAllowed = row && transaction.access.allows(row, "ID") && mayFollow(transaction, rename);
    if (!isAllowed && rename.to.endsWith(IN_PASSING)) continue;
    const isNamedElsewhere = transaction.editUnlogged(() => followRename(transaction.draft, rename));
    hasWrites ||= isNamedElsewhere;
    if (!isAllowed) continue;
    allowed.push(rename);
    if (isNamedElsewhere || hasEntries(transaction, row)) noteRename(transaction, game, rename, row);
  }
  if (hasWrites) transaction.commit();
  const hasIds = transaction.editUnlogged(() => {
    for (const rename of allowed) {
      const row = renamedRow(transaction, rename);
      const earlier = row?.knownNames.filter((name) => !name.includes(IN_PASSING)) ?? [];
      row?.set("ID", idCell(row.id, [rename.to + row.label.slice(row.name.length), ...earlier]));
    }
  });
  if (hasIds) transaction.commit();
  return allowed.length === wave.length;
}

/** Stores the renames of a game's rows, as far as the person acting may write the cells. */
export function storeRenames(transaction: Transaction, game: Game): void {
  for (const table of qualifiedLast(transaction.draft, rostersOf(transaction.draft, game))) {
    const waves = pendingRenames(transaction.draft, transaction.draft.table(table.name));
    const unfinished = waves.find((wave) => !storeWave(transaction, game, wave));
    if (unfinished && unfinished !== last(waves))
      transaction.awaitsGm = "a row has taken another's name, and only the GM can change the tabs that name them";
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
