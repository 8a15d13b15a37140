// When a column is missing and another stands in its place, only the GM knows whether its header was just retyped.

import { unlessRefused } from "../common/refusal.ts";
import { tidy } from "../common/text.ts";
import type { Game } from "../engine/game/game.ts";
import { gamesIn } from "../games/index.ts";
import { LOG } from "../log/layout.ts";
import { Reader } from "../store/reader.ts";
import { registerTab } from "../store/register-tab.ts";
import type { Workbook } from "../store/workbook.ts";
import { holdingLock } from "../store/write-path.ts";
import { cellText } from "../tables/cell.ts";
import { findMissing } from "./add-missing.ts";
import { draftForSetUp } from "./draft.ts";
import type { Question } from "./missing.ts";
import type { Lookalike } from "./missing-columns.ts";
import { reserveColumns } from "./new-columns.ts";

/** One question for each missing column that another may be. It writes nothing. */
export function lookalikeQuestions(book: Workbook, game: Game): Question[] {
  if (!gamesIn(book).includes(game)) return [];
  const reader = new Reader(book);
  const required = unlessRefused(() => game.setup.requirements?.(draftForSetUp(reader)));
  const [, additions = []] = unlessRefused(() => findMissing(reader, game, required ?? {})) ?? [];
  return additions.filter((each): each is Question => each.kind === "question");
}

function treatAsSame(book: Workbook, { layout, column: missing, formerHeader }: Question, lookalike: Lookalike): void {
  const column = missing.header;
  const reader = new Reader(book);
  const table = draftForSetUp(reader).table(layout.name);
  const { headerRow, grid } = table;
  const header = grid.values[headerRow] ?? [];
  const { index } = lookalike;
  // The tab may have changed while the question was open.
  if (tidy(cellText(header[index] ?? "")) !== lookalike.header || table.indexOf(column) !== undefined) return;
  const { sheet } = reader.tab(layout.name);
  const canPin = table.owns(column) && layout !== LOG;
  if (canPin) registerTab(book, layout, sheet, headerRow, header, { ...grid.columnOverrides, [column]: index });
  if (!canPin || !lookalike.header) sheet.write(headerRow, index, [formerHeader ?? column]);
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

export function applyAnswers(book: Workbook, answers: readonly Answer[]): void {
  if (answers.length === 0) return;
  holdingLock(book, () => {
    // Making room moves columns, so it comes last.
    for (const { question, same } of answers) if (same) treatAsSame(book, question, same);
    for (const { question, same } of answers) if (!same) treatAsDeleted(book, question);
  });
}
