import { refuse } from "../../common/refusal.ts";
import { bugReport, installationVerdicts } from "../../setup/installation.ts";
import { LINK_EDITORS, othersAreGm, restrictToGm } from "../../setup/rights.ts";
import { Reader } from "../../store/reader.ts";
import { ask, tell, toast } from "../ui.ts";
import type { GoogleWorkbook } from "../workbook.ts";

import { bullets, paragraphs } from "./text.ts";

/** Defined by the build. */
declare const VERSION: string;

const CHECKS_BY_HAND = [
  "Ask a player to choose an action and tick Roll from their own account. The box should clear and Result fill in, and Sheets should not let them type in Settings.",
  "Do the same in the Sheets app on a phone.",
  "Tell your players to sign in to Google. Sheets runs no script for someone who is signed out, so their tick waits for the next roll.",
];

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
