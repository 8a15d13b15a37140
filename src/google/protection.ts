import type { Sheet } from "../store/workbook.ts";

type GoogleSheet = GoogleAppsScript.Spreadsheet.Sheet;

// Identifying editors would need the e-mail scope, so the protection's description records how its editor list was set.
const FOR_GM = "Guildsheet: for the GM";
const FOR_GM_AND_OWNER = "Guildsheet: for the GM and the file's owner";
/** The editor list was changed, so it no longer follows the file's sharing: anyone on it was added deliberately. */
const CHOSEN = "Guildsheet: for the GM, and whoever they add here";
const CLAIMED = "Guildsheet: kept by an editor who did not set it up";

export function protectionOf(sheet: GoogleSheet): ReturnType<Sheet["protection"]> {
  const [protection] = sheet.getProtections(SpreadsheetApp.ProtectionType.SHEET);
  if (!protection) return "none";
  if (protection.isWarningOnly()) return "warning";
  // The calls below throw for a user who cannot edit.
  if (!protection.canEdit()) return "chosen";
  if (protection.canDomainEdit()) return "open";
  const description = protection.getDescription();
  if (description === CHOSEN) return "chosen";
  const editors = protection.getEditors().length;
  if (description === CLAIMED && editors > 1) return "open";
  if (editors < SpreadsheetApp.getActive().getEditors().length) return "chosen";
  return editors > (description === FOR_GM_AND_OWNER ? 2 : 1) ? "open" : "unshared";
}

export function protect(sheet: GoogleSheet, kind: "gm" | "warning"): void {
  const protection = sheet.protect().setWarningOnly(kind === "warning");
  if (kind === "warning") {
    protection.setDescription("Guildsheet: entries are only added");
    return;
  }
  const earlier = protection.getDescription();
  const editors = protection.getEditors();
  let description = FOR_GM;
  try {
    // The owner and the current user cannot be removed. Passing user objects, not addresses, needs no e-mail scope.
    protection.removeEditors(editors as unknown as string[]);
    if (protection.canDomainEdit()) protection.setDomainEdit(false);
    const left = editors.length > 1 ? protection.getEditors().length : 1;
    // If the owner ran set-up, a second remaining editor is a player, so keep warning the owner.
    if (left > 1 && [FOR_GM, CLAIMED].includes(earlier)) description = CLAIMED;
    else if (left < editors.length) description = CHOSEN;
    else if (left > 1) description = FOR_GM_AND_OWNER;
  } catch (error) {
    // This throws for a GM who has access through a group. Let set-up continue; the tab is then reported as open.
    if (earlier) throw error;
  }
  protection.setDescription(description);
}
