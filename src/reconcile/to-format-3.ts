import { unique } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { listedFew, nameKey } from "../common/text.ts";
import { formerTurnWords } from "../engine/model/names.ts";
import { followRename } from "../engine/names/follow.ts";
import { TURN } from "../engine/names/rename.ts";
import { tableGameIn } from "../games/index.ts";
import type { Transaction } from "../store/transaction.ts";
import { cellAt } from "../tables/address.ts";
import { cite } from "../tables/lookup.ts";
import { rememberLoggedNames } from "./logged-names.ts";
import { storeInCells } from "./rule-renames.ts";

/** With the names in it, the head would make the header row very tall if it wrapped. */
export function addNamesToHead({ reader }: Transaction): void {
  const log = reader.log();
  log.sheet.style(cellAt(reader.tab("Log").headerRow, log.headColumn), { wrap: false });
  rememberLoggedNames(log, log.all());
  log.saveHead();
}

/** Format 2 took week and month for one turn, whatever the turn was called. */
export function useTurnName(transaction: Transaction): void {
  const game = tableGameIn(transaction.reader);
  const to = game && unlessRefused(() => game.turnName(transaction.draft));
  if (!game || !to) return;
  for (const from of unique(formerTurnWords(game.tables).map(nameKey)).filter(
    (word) => word !== nameKey(to) && word !== "turn",
  )) {
    const { draft } = transaction;
    const rename = { of: TURN, from, to };
    const cells = draft.supposing(() => followRename(draft, rename)).map(([row, column]) => cite([row], column));
    if (cells.length === 0) continue;
    storeInCells(transaction, game, rename);
    transaction.notices.push(
      `In ${listedFew(cells, 3)}, "${from}" meant one turn, and now reads "${to.toLowerCase()}".`,
    );
  }
}
