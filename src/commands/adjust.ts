import type { Game } from "../engine/game/game.ts";
import { type CellOf, plainRoll } from "../engine/resolve/prepared-roll.ts";
import type { Entry } from "../log/entry.ts";
import { playLogged } from "../log/logged-play.ts";
import type { Transaction } from "../store/transaction.ts";
import type { Field } from "../tables/field.ts";
import { checkName } from "../tables/lookup.ts";
import type { Row } from "../tables/table.ts";

export interface Adjustment {
  column: Field;
  by: Field;
  reason: Field;
  request?: string;
}

/** A manual change by the GM, logged with its reason. */
export function adjust(
  transaction: Transaction,
  game: Game,
  row: Row,
  { column, by, reason, request }: Adjustment,
): Entry {
  transaction.requireGm("adjust a value");
  checkName(row);
  if (!by.number()) by.refuse("is empty or 0: type how much to add, or to take away with a minus.");
  if (reason.blank) reason.refuse("is empty: say why, for the Log.");
  const { draft } = transaction;
  const change = (): void => game.play.adjust(draft, row, column, by);
  // Dry run, to find which cells the change touches.
  const touches = draft.supposing(() => draft.track(change).edits.map((edit): CellOf => [edit.row, edit.column]));
  const prepared = plainRoll("Adjustment", touches, () => {
    change();
    return { outcome: "Adjusted", story: reason.text() };
  });
  return playLogged(transaction, game, row, prepared, { kind: "adjust", request });
}
