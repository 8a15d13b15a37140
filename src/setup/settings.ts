import { unique } from "../common/lists.ts";
import type { Game } from "../engine/game/game.ts";
import { seedFrom } from "../engine/model/turn-settings.ts";
import { loggedSetting } from "../restore/logged.ts";
import { appendRows } from "../store/append-rows.ts";
import type { Reader } from "../store/reader.ts";
import type { Tab, Workbook } from "../store/workbook.ts";
import type { Cells } from "../tables/cell.ts";
import { isBlank, shown } from "../tables/cell.ts";
import { LOST } from "../tables/field.ts";
import { manifestKey } from "../tables/manifest.ts";
import { comesWithUpgrade, FORMAT_VERSION, settingRow, skipRowsLabel, TURN_SEED } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";
import type { Report } from "./report.ts";

export function skipRowsSetting(table: string, value: string): Cells {
  return settingRow(skipRowsLabel(table), value, "Headings and totals, one to a line. Nothing is written to them.");
}

/** Sets a setting, adding its row if it has none. */
function writeSetting(book: Workbook, settings: Table, row: Cells): void {
  const [present] = settings.named(String(row.Setting));
  if (!present) appendRows(book, settings, [row]);
  else if (present.value("Value") !== row.Value)
    book.tab("Settings")?.sheet.write(present.index, settings.needIndex("Value"), [row.Value ?? ""]);
}

export function setSkipped(book: Workbook, settings: Table, table: string, names: readonly string[]): void {
  const label = skipRowsLabel(table);
  if (names.length === 0 && settings.named(label).length === 0) return;
  writeSetting(book, settings, skipRowsSetting(table, unique(names).join("\n")));
  book.addToManifest({ skipRows: [manifestKey(table)] }, [(book.tab(table) as Tab).sheet]);
}

/** Whether a setting is absent or marked as lost, or is the turn and is blank. `row` holds its default. */
export function needsValue(settings: Table, game: Game, row: Cells): boolean {
  const [present] = settings.named(String(row.Setting));
  if (!present) return true;
  const value = present.value("Value");
  return (value === LOST && row.Value !== LOST) || (row.Setting === game.turnSetting && isBlank(value));
}

/** Writes settings. One that was lost gets its last logged value, or its default if the Log has none. */
export function addSettings(
  reader: Reader,
  settings: Table,
  game: Game,
  additions: readonly { row: Cells; wasLost: boolean }[],
): Report[] {
  return additions.flatMap(({ row, wasLost }): Report[] => {
    if (!needsValue(settings, game, row)) return [];
    const label = String(row.Setting);
    if (wasLost && comesWithUpgrade(settings, label)) return [];
    const isTurn = label === game.turnSetting;
    // The turn is looked up even for a new game: the Log may have been kept from an earlier one.
    const mayBeLogged = label !== FORMAT_VERSION && (isTurn || wasLost);
    const logged = mayBeLogged ? loggedSetting(reader.log(), [game], label) : undefined;
    const value = logged ?? (label === TURN_SEED ? seedFrom(reader.book.uuid()) : row.Value) ?? "";
    writeSetting(reader.book, settings, { ...row, Value: value });

    if (!mayBeLogged || (!wasLost && logged === undefined)) return [];
    const message =
      logged === undefined && value === LOST
        ? `${label} says ${LOST} in Settings: type those headings and totals again, or clear it.`
        : `${label} is back in Settings as ${shown(value)}${logged === undefined ? ", its usual value" : ""}.`;
    return [{ message, hasLostValues: value === LOST }];
  });
}
