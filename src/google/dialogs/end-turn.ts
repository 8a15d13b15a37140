import { linkedPlayers, whoHasOrdered } from "../../commands/pages/for-gm.ts";
import { runCommand } from "../../commands/run-command.ts";
import { endTurn, strayOrderLines, unannouncedEntry } from "../../commands/turn.ts";
import type { TurnLine } from "../../commands/turn-preview.ts";
import { previewTurn, rollLines, routineLines } from "../../commands/turn-preview.ts";
import { last } from "../../common/lists.ts";
import { listed } from "../../common/text.ts";
import { turnNumber } from "../../engine/model/turn-number.ts";
import { endTurnLabel } from "../../engine/turn/playable-game.ts";
import { reconcileHandEdits } from "../../reconcile/hand-edits.ts";
import type { Links } from "../../store/links.ts";
import type { Transaction } from "../../store/transaction.ts";
import { refuseMissingTab } from "../../tables/draft.ts";
import { logErrors } from "../log-errors.ts";
import { ask } from "../ui.ts";
import type { GoogleWorkbook } from "../workbook.ts";
import { announce, announceInterrupted } from "./announce.ts";
import { bullets, LINES_IN_A_DIALOG, paragraphs } from "./text.ts";
/** A dialog loses the lock, so the question is asked between two transactions. */
export function confirmAndEndTurn(book: GoogleWorkbook, links: Links, actors: string): void {
  book.showProgress("Looking at the turn…");
  const players = logErrors(() => linkedPlayers(links));
  const preview = runCommand(book, (transaction) => {
    const game = transaction.reader.games.find((each) => each.actors === actors) ?? refuseMissingTab(actors);
    transaction.requireGm(endTurnLabel(transaction.draft, game).toLowerCase());
    const unannounced = unannouncedEntry(transaction, "turn", game);
    if (unannounced) return announceInterrupted(transaction, unannounced.story);
    reconcileHandEdits(transaction, game);
    const { draft, notices } = transaction;
    const lines = [...previewTurn(draft, game), ...strayOrderLines(draft, game)];
    const { awaited } = whoHasOrdered(draft, game, players);
    return { game, turn: turnNumber(draft, game), name: game.turnName(draft), lines, awaited, notices, transaction };
  });
  if (!preview) return;

  const { game, turn, name, lines, awaited } = preview;
  const listOf = (some: readonly TurnLine[]): string =>
    bullets(some.map(({ who, text }) => (who ? `${who}: ${text}` : text)));
  const [rolls, waiting, refused] = [
    rollLines(lines),
    lines.filter((line) => line.waits),
    lines.filter((line) => line.refused),
  ];
  const question = paragraphs(
    ...preview.notices,
    ...(players?.warnings ?? []),
    awaited.length > 0 && `These players have an order still to give: ${listed(awaited)}.`,
    rolls.length > 0 ? `These will roll:\n${listOf(rolls)}` : "No orders are waiting.",
    routineLines(lines).slice(0, LINES_IN_A_DIALOG).join("\n"),
    listOf(waiting),
    refused.length > 0 && `These cannot roll:\n${listOf(refused)}`,
  );
  if (!ask(`End ${name.toLowerCase()} ${turn}?`, question)) return;

  const end = (transaction: Transaction): void => {
    const { entries, refusals } = endTurn(transaction, game, turn);
    announce(transaction, [String(last(entries)?.story), ...refusals.slice(0, 2)]);
  };
  runCommand(book, end, { previewed: preview.transaction });
}
