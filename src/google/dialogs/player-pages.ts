import { manageLinks } from "../../commands/pages/manage.ts";
import type { Links } from "../../store/links.ts";
import { transact } from "../../store/write-path.ts";
import { sidebarPageWith } from "../ui.ts";
import type { GoogleWorkbook } from "../workbook.ts";

/** Shows the sidebar's page as a dialog. The page renders the links when `data-pages` is set. */
export function showLinksDialog(book: GoogleWorkbook, links: Links): void {
  const { pages } = transact(book, (transaction) => manageLinks(transaction, links, { type: "pages" }));
  const page = sidebarPageWith({ pages: JSON.stringify(pages) });
  SpreadsheetApp.getUi().showModalDialog(page.setWidth(640).setHeight(600), "Give players their own pages");
}
