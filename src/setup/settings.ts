import { findLast, once, unique } from "../common/lists.ts";
import { type Game, rostersOf } from "../engine/game/game.ts";
import type { Entry } from "../log/entry.ts";
import { withoutHead } from "../log/head.ts";
import { isRecord } from "../log/record.ts";
import type { Reader } from "../store/reader.ts";
import type { Tab, Workbook } from "../store/workbook.ts";
import type { Cells } from "../tables/cell.ts";
import { type Cell, isBlank, shown } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { LOST } from "../tables/field.ts";
import { manifestKey } from "../tables/manifest.ts";
import { entryShownIn } from "../tables/marks.ts";
import { FORMAT_VERSION, SETTINGS, settingRow, skipRowsLabel } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";
import { appendRows } from "./sheets.ts";

const SKIP_ROWS_ABOUT = "Headings and totals, one to a line. Nothing is written to them.";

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
  writeSetting(book, settings, settingRow(label, unique(names).join("\n"), SKIP_ROWS_ABOUT));
  book.addToManifest({ skipRows: [manifestKey(table)] }, [(book.tab(table) as Tab).sheet]);
}

function loggedTurn(entries: readonly Entry[], game: Game): number | undefined {
  const latest = findLast(entries, ({ during }) => during?.actors === game.actors);
  const moved = latest?.changes.find(({ table }) => table === "Settings")?.after;
  return typeof moved === "number" ? moved : latest?.during?.turn;
}

/**
 * Adds the settings that a game lacks. One that was deleted comes back as the Log last saw it. `isNew` says which the
 * file has never had. Returns what the GM should know.
 */
export function addSettings(reader: Reader, draft: Draft, game: Game, isNew: (label: string) => boolean): string[] {
  const { book } = reader;
  const settings = draft.table("Settings");
  const skips = rostersOf(draft, game).filter((name) => draft.manifest.skipRows.includes(manifestKey(name)));
  const wanted = [
    ...game.setup.settings(draft.manifest),
    ...skips.map((name) => settingRow(skipRowsLabel(name), LOST, SKIP_ROWS_ABOUT)),
    ...SETTINGS.rows,
  ];
  const log = once(() => reader.log());

  return wanted.flatMap((row) => {
    const label = String(row.Setting);
    const [present] = settings.named(label);
    const isLost = present?.value("Value") === LOST && row.Value !== LOST;
    if (present && !isLost && !(label === game.turnSetting && isBlank(present.value("Value")))) return [];
    const logged = (entries: readonly Entry[]): Cell | undefined =>
      label === game.turnSetting
        ? loggedTurn(entries, game)
        : findLast(entries, ({ settings: then }) => then?.some(([each]) => each === label))?.settings?.find(
            ([each]) => each === label,
          )?.[1];
    const isRestored = label !== FORMAT_VERSION && (label === game.turnSetting || !isNew(label));
    const value = isRestored ? log().search(logged) : undefined;
    writeSetting(book, settings, { ...row, Value: value ?? row.Value ?? "" });
    if (!isRestored || (isNew(label) && value === undefined)) return [];
    if (value === undefined && row.Value === LOST)
      return [`${label} says ${LOST} in Settings: type those headings and totals again, or clear it.`];
    return [
      `${label} is back in Settings as ${shown(value ?? row.Value ?? "")}${value === undefined ? ", its usual value" : ""}.`,
    ];
  });
}

/** If the Log was deleted, the numbering goes on from what the Result cells remember. */
export function addHead(reader: Reader, draft: Draft): void {
  const log = reader.log();
  if (log.hasHead) return;
  const shown = draft.rosters().flatMap(({ lines }) => lines.map((row) => entryShownIn(row.value("Result"))));
  log.setHead({ ...log.head, last: shown.reduce((a, b) => Math.max(a, b), log.head.last) });
}

/** The Record column is known by its contents, whatever has become of its header. */
export function findRecordColumn(reader: Reader): void {
  const grid = reader.grid("Log");
  const index = grid?.values.map((cells) => cells.findIndex(isRecord)).find((at) => at >= 0);
  const header = grid?.values[grid.headerRow];
  if (!grid || !header || index === undefined || withoutHead(header).includes("Record")) return;
  header[index] = "Record";
  reader.tab("Log").sheet.write(grid.headerRow, index, ["Record"]);
}
