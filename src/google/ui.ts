import { GRANT_BOTH, lacksScope } from "../commands/scopes.ts";
import { Refusal } from "../common/refusal.ts";
import { repairProtection } from "../setup/rights.ts";
import type { Links } from "../store/links.ts";
import { issueSecret } from "../store/secret.ts";
import { pageWith } from "./html.ts";
import { linksOfPastedScript } from "./links.ts";
import { GoogleProperties } from "./properties.ts";
import { GoogleWorkbook } from "./workbook.ts";

/** The sidebar's page, which the build puts in the script so that the whole add-on is one file. */
declare function sidebarPage_(): string;

const NAME = "Guildsheet";
const TOAST_SECONDS = 10;

/** False in a web app, where `getUi` throws. Do not ask in `onEdit`, which phones fire too. */
export function hasUi(): boolean {
  try {
    SpreadsheetApp.getUi();
    return true;
  } catch {
    return false;
  }
}

export function toast(lines: readonly (string | false | undefined)[]): void {
  const text = lines.filter(Boolean).join(" ");
  if (text) SpreadsheetApp.getActive().toast(text, NAME, TOAST_SECONDS);
}

export function tell(title: string, text: string): void {
  const ui = SpreadsheetApp.getUi();
  ui.alert(title, text, ui.ButtonSet.OK);
}

/** Never call this while holding the lock: showing a dialog releases it. */
export function ask(title: string, question: string): boolean {
  const ui = SpreadsheetApp.getUi();
  return ui.alert(title, question, ui.ButtonSet.YES_NO) === ui.Button.YES;
}

export function errorText(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  console.error(error);
  const cause = error instanceof Error ? error.message : String(error);
  if (lacksScope(cause)) return GRANT_BOTH;
  return `Guildsheet was interrupted: try again. Anything half done is finished first, and nothing is rolled twice. (${cause})`;
}

/** Runs a menu item, showing any error as an alert instead of an exception. */
export function menuCommand(work: (book: GoogleWorkbook, links: Links) => void): void {
  try {
    const [book, links] = [new GoogleWorkbook(), linksOfPastedScript()];
    toast([repairProtection(book)]);
    work(book, links);
  } catch (error) {
    tell(NAME, errorText(error));
  }
}

/** The sidebar's page, with the secret. Only a menu item may show it. */
export function sidebarPageWith(data: Readonly<Record<string, string>> = {}): GoogleAppsScript.HTML.HtmlOutput {
  const secret = issueSecret(new GoogleProperties(), () => Utilities.getUuid());
  return pageWith(sidebarPage_(), { ...data, secret });
}

export function showSidebar(): void {
  SpreadsheetApp.getUi().showSidebar(sidebarPageWith().setTitle(NAME));
}
