// Each function here with JSDoc becomes a top-level function of the script, which a visitor to the web app can call
// as the owner unless its name ends in `_`.

import type { Reply } from "../commands/contract.ts";
import { handleEdit } from "../commands/edit.ts";
import { showFailedEdit } from "../commands/failed-edit.ts";
import { pageWarnings } from "../commands/pages/for-gm.ts";
import { suspendLinksOfReplacedRows } from "../commands/pages/replaced-rows.ts";
import { writePlayersView } from "../commands/players-view.ts";
import { handleRequest } from "../commands/requests.ts";
import { rollSelection } from "../commands/selected.ts";
import { deepEqual } from "../common/equal.ts";
import { once } from "../common/lists.ts";
import { Refusal, refuse } from "../common/refusal.ts";
import { gameNamed } from "../games/index.ts";
import { loadExample } from "../setup/example.ts";
import { addRivals, makeGameEditable } from "../setup/features.ts";
import { repairProtection, repairProtectionIfShared, watchSharing } from "../setup/rights.ts";
import { completeFormulas } from "../store/complete-formulas.ts";
import { Reader } from "../store/reader.ts";
import { carriesSecret } from "../store/secret.ts";
import { transact } from "../store/write-path.ts";
import { offerToAdopt } from "./dialogs/adopt.ts";
import { showAudit } from "./dialogs/audit.ts";
import { confirmAndEndTurn } from "./dialogs/end-turn.ts";
import { showInstallationCheck } from "./dialogs/installation.ts";
import { showLinksDialog } from "./dialogs/player-pages.ts";
import { confirmAndSetUp, tellAfterSetUp } from "./dialogs/set-up.ts";
import { confirmAndUndo } from "./dialogs/undo.ts";
import { linksOfPastedScript, readLinks } from "./links.ts";
import { logErrors } from "./log-errors.ts";
import { addMenu } from "./menu.ts";
import { GoogleProperties } from "./properties.ts";
import { errorText, hasUi, menuCommand, showSidebar, toast } from "./ui.ts";
import { GoogleWorkbook, TIME_LIMITS } from "./workbook.ts";

/** Adds the Guildsheet menu when the file is opened. */
export function onOpen(): void {
  if (!hasUi()) return;
  const book = once(() => new GoogleWorkbook(TIME_LIMITS.trigger));
  try {
    addMenu(book());
  } catch (error) {
    console.error(error);
    addMenu(undefined);
  }
  logErrors(() => {
    watchSharing(book());
    toast([repairProtection(book())]);
  });
  logErrors(() => completeFormulas(book()));
  logErrors(() => {
    const warnings = pageWarnings(linksOfPastedScript());
    if (warnings.length > 0 && new Reader(book()).isGm()) toast(warnings);
  });
}

/** Rolls ticked boxes and ORG_ACTION formulas. Sheets runs it for every edit, without asking players for anything. */
export function onEdit(event: GoogleAppsScript.Events.SheetsOnEdit | undefined): void {
  // There is no event when someone presses Run in the script editor. A visitor can send only JSON, which has no methods.
  if (typeof event?.range?.getSheet !== "function") return;
  const book = once(() => new GoogleWorkbook(TIME_LIMITS.trigger));
  const edit = once(() => ({ ...book().selectionOf(event.range), value: event.value, oldValue: event.oldValue }));
  const properties = new GoogleProperties();
  try {
    const suspended = suspendLinksOfReplacedRows(book(), readLinks(properties), edit());
    const { messages, isHandled, isReshaped } = handleEdit(book(), edit());
    if (isReshaped) addMenu(book());
    const lines = [...suspended, ...messages, isHandled && repairProtectionIfShared(book())];
    logErrors(() => toast(lines));
    if (isHandled) linksOfPastedScript(properties);
  } catch (error) {
    const refusal = error instanceof Refusal ? error : new Refusal(errorText(error));
    toast([logErrors(() => showFailedEdit(book(), edit(), refusal)) ?? refusal.message]);
  }
}

/** Answers the sidebar and dialogs, which have the secret. */
export function sidebarRequest(request: unknown): Reply {
  const properties = new GoogleProperties();
  if (!carriesSecret(properties, request))
    return {
      refusal: "Guildsheet does not recognize this window: close it, and open it again from the Guildsheet menu.",
    };
  const book = new GoogleWorkbook();
  const before = book.manifest();
  const reply = handleRequest(book, linksOfPastedScript(properties), request);
  if (!deepEqual(book.manifest(), before)) addMenu(book);
  // Only plain JSON can be returned to the sidebar, so strip `undefined`.
  return JSON.parse(JSON.stringify(reply));
}

/** Menu: Open sidebar. */
export function openSidebar_(): void {
  menuCommand(showSidebar);
}

/** Menu: Roll selected. */
export function rollSelected_(): void {
  menuCommand((book) =>
    toast(rollSelection(book, book.selection() ?? refuse("Select a row or an ORG_ACTION cell first."))),
  );
}

/** Menu: Undo last roll. */
export function undoLastRoll_(): void {
  menuCommand(confirmAndUndo);
}

/** Menu: Update players' view. */
export function updatePlayersView_(): void {
  menuCommand((book) => toast([transact(book, writePlayersView)]));
}

/** Menu: Audit the log. */
export function auditTheLog_(): void {
  menuCommand(showAudit);
}

/** Menu: Use this tab as organizations. */
export function adoptThisTab_(): void {
  menuCommand(offerToAdopt);
}

/** Menu: Edit the game. */
export function editTheGame_(): void {
  menuCommand((book) => tellAfterSetUp(book, makeGameEditable(book)));
}

/** Menu: Add rivals and clocks. */
export function addRivalsAndClocks_(): void {
  menuCommand((book) => tellAfterSetUp(book, addRivals(book)));
}

/** Menu: Give players their own pages. */
export function showPlayerPages_(): void {
  menuCommand(showLinksDialog);
}

/** Menu: Check installation. */
export function checkInstallation_(): void {
  menuCommand(showInstallationCheck);
}

// These are called by the functions that entry-points.ts lists.

export function setUpGame_(name: string): void {
  menuCommand((book) => confirmAndSetUp(book, gameNamed(name)));
}

export function loadExample_(name: string): void {
  menuCommand((book) => {
    loadExample(book, gameNamed(name));
    tellAfterSetUp(book, { message: "The example is ready. Tick a Roll box, or choose Guildsheet > Open sidebar." });
  });
}

export function endTurn_(actors: string): void {
  menuCommand((book, links) => confirmAndEndTurn(book, links, actors));
}
