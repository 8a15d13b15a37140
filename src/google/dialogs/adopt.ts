import { refuse } from "../../common/refusal.ts";
import { examineTab } from "../../setup/adoption/examine.ts";
import type { Tracker } from "../../setup/adoption/types.ts";
import { checkMaySetUp } from "../../setup/run.ts";
import type { GoogleWorkbook } from "../workbook.ts";

/** Defined by the build. */
declare function sidebarPage_(): string;

/** Shows the sidebar's page as a dialog. The page renders the adoption form when `data-tracker` is set. */
function showTrackerDialog(tracker: Tracker): void {
  const html = sidebarPage_().replace(
    'data-tracker=""',
    () => `data-tracker="${encodeURIComponent(JSON.stringify(tracker))}"`,
  );
  SpreadsheetApp.getUi().showModalDialog(
    HtmlService.createHtmlOutput(html).setWidth(680).setHeight(620),
    "Use this tab",
  );
}

export function offerToAdopt(book: GoogleWorkbook): void {
  const sheet = book.selection()?.sheet ?? refuse("Select a cell in your own table first.");
  checkMaySetUp(book);
  showTrackerDialog(examineTab(book, sheet));
}
