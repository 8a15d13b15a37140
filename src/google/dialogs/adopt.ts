import { refuse } from "../../common/refusal.ts";
import { examineTab } from "../../setup/adoption/examine.ts";
import type { Tracker } from "../../setup/adoption/types.ts";
import { checkMaySetUp } from "../../setup/run.ts";
import { sidebarPageWith } from "../ui.ts";
import type { GoogleWorkbook } from "../workbook.ts";

/** Shows the sidebar's page as a dialog. The page renders the adoption form when `data-tracker` is set. */
function showTrackerDialog(tracker: Tracker): void {
  const page = sidebarPageWith({ tracker: JSON.stringify(tracker) });
  SpreadsheetApp.getUi().showModalDialog(page.setWidth(680).setHeight(620), "Use this tab");
}

export function offerToAdopt(book: GoogleWorkbook): void {
  const sheet = book.selection()?.sheet ?? refuse("Select a cell in your own table first.");
  checkMaySetUp(book);
  showTrackerDialog(examineTab(book, sheet));
}
