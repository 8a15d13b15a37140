// Menu commands that use a dialog. A dialog loses the lock, so each asks its question between two transactions.

import { audit } from "../commands/audit.ts";
import { endTurn, markAnnounced, strayOrderLines, unannouncedEntry } from "../commands/turn.ts";
import type { TurnLine } from "../commands/turn-preview.ts";
import { previewTurn, routineLines } from "../commands/turn-preview.ts";
import { entriesToUndo, selectedEntry, undo, undoQuestion, undoSubject } from "../commands/undo.ts";
import { groupBy, last } from "../common/lists.ts";
import { refuse } from "../common/refusal.ts";
import { counted } from "../common/text.ts";
import type { Game } from "../engine/game/game.ts";
import { turnNumber } from "../engine/model/turn-number.ts";
import { endTurnLabel } from "../engine/turn/playable-game.ts";
import { reconcileHandEdits } from "../reconcile/hand-edits.ts";
import { examineTab } from "../setup/adoption/examine.ts";
import { bugReport, installationVerdicts } from "../setup/installation.ts";
import type { Report } from "../setup/report.ts";
import { conflictingGame } from "../setup/retire.ts";
import { LINK_EDITORS, othersAreGm, restrictToGm } from "../setup/rights.ts";
import { checkMaySetUp } from "../setup/run.ts";
import { setUp } from "../setup/set-up.ts";
import { Reader } from "../store/reader.ts";
import type { Transaction } from "../store/transaction.ts";
import { transact } from "../store/write-path.ts";
import { refuseMissingTab } from "../tables/draft.ts";
import { addMenu } from "./menu.ts";
import { ask, showTrackerDialog, tell, toast } from "./ui.ts";
import type { GoogleWorkbook } from "./workbook.ts";

/** Defined by the build. */
declare const VERSION: string;

const LINES_IN_A_DIALOG = 15;
const CHECKS_BY_HAND = [
  "Ask a player to choose an action and tick Roll from their own account. The box should clear and Result fill in, and Sheets should not let them type in Settings.",
  "Do the same in the Sheets app on a phone.",
  "Tell your players to sign in to Google. Sheets runs no script for someone who is signed out, so their tick waits for the next roll.",
];

function bullets(lines: readonly string[]): string {
  const more = lines.length - LINES_IN_A_DIALOG;
  return [...lines.slice(0, LINES_IN_A_DIALOG), ...(more > 0 ? [`and ${more} more`] : [])]
    .map((line) => `• ${line}`)
    .join("\n");
}

function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** Toast first, then clear the pending flag, so that a crash repeats the message. */
function announce(transaction: Transaction, lines: readonly string[]): void {
  toast([...lines, ...transaction.notices]);
  markAnnounced(transaction);
}

function announceInterrupted(transaction: Transaction, what: string): undefined {
  announce(transaction, [`Your last try was interrupted, but it went through: ${what} Nothing more has been done.`]);
  return undefined;
}

export function confirmAndEndTurn(book: GoogleWorkbook, actors: string): void {
  book.showProgress("Looking at the turn…");
  const preview = transact(book, (transaction) => {
    const game = transaction.reader.games.find((each) => each.actors === actors) ?? refuseMissingTab(actors);
    transaction.requireGm(endTurnLabel(transaction.draft, game).toLowerCase());
    const unannounced = unannouncedEntry(transaction, "turn", game);
    if (unannounced) return announceInterrupted(transaction, unannounced.story);
    reconcileHandEdits(transaction, game);
    const { draft, notices } = transaction;
    const lines = [...previewTurn(draft, game), ...strayOrderLines(draft, game)];
    return { game, turn: turnNumber(draft, game), name: game.turnName(draft), lines, notices, transaction };
  });
  if (!preview) return;

  const { game, turn, name, lines } = preview;
  const listOf = (some: readonly TurnLine[]): string =>
    bullets(some.map(({ who, text }) => (who ? `${who}: ${text}` : text)));
  const [rolls, refused] = [
    lines.filter((line) => !line.refused && line.kind === "roll"),
    lines.filter((line) => line.refused),
  ];
  const question = paragraphs(
    ...preview.notices,
    rolls.length > 0 ? `These will roll:\n${listOf(rolls)}` : "No orders are waiting.",
    routineLines(lines).slice(0, LINES_IN_A_DIALOG).join("\n"),
    refused.length > 0 && `These cannot roll:\n${listOf(refused)}`,
  );
  if (!ask(`End ${name.toLowerCase()} ${turn}?`, question)) return;

  const end = (transaction: Transaction): void => {
    const { entries, refusals } = endTurn(transaction, game, turn);
    announce(transaction, [String(last(entries)?.story), ...refusals.slice(0, 2)]);
  };
  transact(book, end, preview.transaction);
}

export function confirmAndUndo(book: GoogleWorkbook): void {
  const selection = book.selection();
  const preview = transact(book, (transaction) => {
    transaction.requireGm("undo");
    const unannounced = unannouncedEntry(transaction, "undo");
    if (unannounced) return announceInterrupted(transaction, unannounced.story);
    const { number } = selectedEntry(transaction, selection);
    const entries = entriesToUndo(transaction, number);
    return {
      number,
      subject: undoSubject(entries),
      question: paragraphs(...transaction.notices, undoQuestion(entries)),
      transaction,
    };
  });
  if (!preview || !ask("Undo last roll", preview.question)) return;

  const performUndo = (transaction: Transaction): void => {
    undo(transaction, preview.number);
    announce(transaction, [`Undid ${preview.subject}.`]);
  };
  transact(book, performUndo, preview.transaction);
}

export function showAudit(book: GoogleWorkbook): void {
  book.showProgress("Reading the whole Log…");
  const { entries, findings } = transact(book, audit);
  const sections = [...groupBy(findings, ({ kind }) => kind)].map(
    ([kind, some]) => `${kind}:\n${bullets(some.map(({ text }) => text))}`,
  );
  const clean = "Nothing is missing or edited, no dice were typed, and no logged value was changed by hand.";
  tell(
    "Audit the log",
    paragraphs(`Checked ${counted(entries, "entry", "entries")}.`, ...(sections.length > 0 ? sections : [clean])),
  );
}

export function confirmAndSetUp(book: GoogleWorkbook, game: Game): void {
  const other = conflictingGame(book, game);
  if (other) {
    checkMaySetUp(book);
    const kept = "Their tabs are kept, marked (old), and the Log keeps their entries.";
    if (
      !ask(
        `Play the ${game.name} rules?`,
        `A file holds one game on Organizations, so the ${other.name} rules will be put aside. ${kept}`,
      )
    )
      return;
  }
  tellAfterSetUp(book, setUp(book, game, true));
}

/** A toast is easy to miss, so lost values are also reported in a dialog. */
export function tellAfterSetUp(book: GoogleWorkbook, { message, hasLostValues }: Report): void {
  addMenu(book);
  toast([message]);
  if (hasLostValues) tell("Set up", message);
}

export function offerToAdopt(book: GoogleWorkbook): void {
  const sheet = book.selection()?.sheet ?? refuse("Select a cell in your own table first.");
  const tracker = examineTab(book, sheet, (question) => ask("Use this tab as organizations", question));
  if (tracker) showTrackerDialog(tracker);
}

export function showInstallationCheck(book: GoogleWorkbook): void {
  if (!new Reader(book).isGm())
    refuse("Only the GM can check the installation: ask whoever may edit the Settings tab.");
  const selection = book.selection();
  const verdicts = installationVerdicts(book);
  selection?.sheet.select(selection.area.row, selection.area.column);
  const report = paragraphs(
    verdicts.map(({ ok, text }) => `${ok ? "OK" : "PROBLEM"}: ${text}`).join("\n"),
    LINK_EDITORS,
    `Three checks take a person:\n${bullets(CHECKS_BY_HAND)}`,
    `To report a bug, copy this. It holds nothing of your campaign.\n${bugReport(book, VERSION, verdicts)}`,
  );
  if (!othersAreGm(book)) tell("Check installation", report);
  else if (ask("Check installation", paragraphs(report, "Keep Settings and the rules tabs for yourself now?")))
    toast([restrictToGm(book)]);
}
