import type { Game } from "../../engine/game/game.ts";
import { type Answer, applyAnswers, lookalikeQuestions } from "../../setup/lookalikes.ts";
import { joinReports, type Report } from "../../setup/report.ts";
import { conflictingGame } from "../../setup/retire.ts";
import { checkMaySetUp } from "../../setup/run.ts";
import { setUp } from "../../setup/set-up.ts";
import { columnLetters } from "../../tables/address.ts";
import { addMenu } from "../menu.ts";
import { ask, tell, toast } from "../ui.ts";
import type { GoogleWorkbook } from "../workbook.ts";

/** Asks which column each missing one is, if any. Closing the dialog leaves the rest unanswered. */
function askAboutLookalikes(book: GoogleWorkbook, game: Game): Answer[] {
  const ui = SpreadsheetApp.getUi();
  const answers: Answer[] = [];
  for (const question of lookalikeQuestions(book, game)) {
    const { layout, tab, column, heading = column.header } = question;
    const answer: Answer = { question };
    for (const lookalike of question.lookalikes) {
      const isTaken = answers.some((each) => each.question.layout === layout && each.same?.index === lookalike.index);
      if (isTaken || answer.same) continue;
      const name = lookalike.header || `column ${columnLetters(lookalike.index)}`;
      const button = ui.alert(
        `Is ${name} ${heading}?`,
        `${tab} has no ${heading} column, and ${name} is where it was. Is ${name} ${heading}? Yes plays it as ${heading}, with the values that it has. No leaves it alone, and brings ${heading} back beside it.`,
        ui.ButtonSet.YES_NO,
      );
      if (button === ui.Button.YES) answer.same = lookalike;
      else if (button !== ui.Button.NO) return answers;
    }
    answers.push(answer);
  }
  return answers;
}

export function confirmAndSetUp(book: GoogleWorkbook, game: Game): void {
  checkMaySetUp(book);
  const other = conflictingGame(book, game);
  if (other) {
    const kept = "Their tabs are kept, marked (old), and the Log keeps their entries.";
    if (
      !ask(
        `Play the ${game.name} rules?`,
        `A file holds one game on Organizations, so the ${other.name} rules will be put aside. ${kept}`,
      )
    )
      return;
  }
  const reports = applyAnswers(book, game, askAboutLookalikes(book, game));
  tellAfterSetUp(book, joinReports(setUp(book, game, true), ...reports));
}

/** A toast is easy to miss, so lost values are also reported in a dialog. */
export function tellAfterSetUp(book: GoogleWorkbook, { message, hasLostValues }: Report): void {
  addMenu(book);
  toast([message]);
  if (hasLostValues) tell("Set up", message);
}
