// When a column is missing and another stands in its place, only the GM knows whether its header was just retyped.

import { unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { gamesIn } from "../games/index.ts";
import { LOG } from "../log/layout.ts";
import { followHeaderRename } from "../reconcile/header-renames.ts";
import { Reader } from "../store/reader.ts";
import { recover } from "../store/recovery.ts";
import { registerTab } from "../store/register-tab.ts";
import { Transaction } from "../store/transaction.ts";
import type { Workbook } from "../store/workbook.ts";
import { holdingLock } from "../store/write-path.ts";
import { findMissing } from "./add-missing.ts";
import { draftForSetUp } from "./draft.ts";
import type { Question } from "./missing.ts";
import type { Lookalike } from "./missing-columns.ts";
import { reserveColumns } from "./new-columns.ts";
import { putBackColumns } from "./put-back.ts";
import type { Report } from "./report.ts";

/** One question for each missing column that another may be. It writes nothing. */
export function lookalikeQuestions(book: Workbook, game: Game): Question[] {
  if (!gamesIn(book).includes(game)) return [];
  const reader = new Reader(book);
  const required = unlessRefused(() => game.setup.requirements?.(draftForSetUp(reader)));
  const [, additions = []] = unlessRefused(() => findMissing(reader, game, required ?? {})) ?? [];
  return additions.filter((each): each is Question => each.kind === "question");
}

function isStillAsked(book: Workbook, game: Game, { layout, column }: Question, { index, header }: Lookalike): boolean {
  return lookalikeQuestions(book, game).some(
    (each) =>
      each.layout === layout &&
      each.column.header === column.header &&
      each.lookalikes.some((other) => other.index === index && other.header === header),
  );
}

/** Pins one of our columns under its new header. Any other, and one with no header at all, gets its old one back. */
function pin(book: Workbook, { layout, column, heading }: Question, { index, header }: Lookalike): void {
  const reader = new Reader(book);
  const table = draftForSetUp(reader).table(layout.name);
  const { headerRow, grid } = table;
  const { sheet } = reader.tab(layout.name);
  const canPin = table.owns(column.header) && layout !== LOG;
  const overrides = { ...grid.columnOverrides, [column.header]: index };
  if (canPin) registerTab(book, layout, sheet, headerRow, grid.values[headerRow] ?? [], overrides);
  if (!canPin || !header) sheet.write(headerRow, index, [heading ?? column.header]);
}

function treatAsSame(book: Workbook, game: Game, question: Question, lookalike: Lookalike): Report[] {
  const { layout, column, heading = column.header } = question;
  // The tab may have changed while the question was open.
  if (!isStillAsked(book, game, question, lookalike)) return [];
  // The rules' text follows the new header of a score or an outcome.
  unlessRefused(() => {
    const transaction = new Transaction(book);
    recover(transaction);
    const table = transaction.draft.optional(layout.name);
    if (table && lookalike.header) followHeaderRename(transaction, table, lookalike.index, heading);
  });
  if (isStillAsked(book, game, question, lookalike)) pin(book, question, lookalike);
  // The column may have been deleted all the same, and this one typed in its place.
  return putBackColumns(new Reader(book), layout.name, (index) => (index === lookalike.index ? "typed" : undefined));
}

/** Makes room for the missing column, which tells set-up to restore it. */
function treatAsDeleted(book: Workbook, question: Question): void {
  const reader = new Reader(book);
  const { layout, inventory } = question;
  reserveColumns(reader.tab(layout.name).sheet, draftForSetUp(reader).table(layout.name), [question], inventory);
  book.forgetTabs();
}

/** The GM's answer: the column that the missing one is, or none if it was deleted. */
export interface Answer {
  question: Question;
  same?: Lookalike;
}

export function applyAnswers(book: Workbook, game: Game, answers: readonly Answer[]): Report[] {
  if (answers.length === 0) return [];
  return holdingLock(book, () => {
    const reports = answers.flatMap(({ question, same }) => (same ? treatAsSame(book, game, question, same) : []));
    // Making room moves columns, so it comes last.
    for (const { question, same } of answers) if (!same) treatAsDeleted(book, question);
    return reports;
  });
}
