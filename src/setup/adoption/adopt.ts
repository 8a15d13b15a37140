import { unique } from "../../common/lists.ts";
import { refuse } from "../../common/refusal.ts";
import { counted, listed, nameKey, sentences, tidy } from "../../common/text.ts";
import { type Game, layoutsIn } from "../../engine/game/game.ts";
import { draftOf, gameManifest } from "../../games/index.ts";
import { appendRows } from "../../store/append-rows.ts";
import { rowsToFormat } from "../../store/body-rows.ts";
import { withPercentages } from "../../store/percent-sheet.ts";
import { Reader } from "../../store/reader.ts";
import { registerTab } from "../../store/register-tab.ts";
import type { ColumnFormats, Sheet, Workbook } from "../../store/workbook.ts";
import { type Cell, cellText, isEmpty, sameCell } from "../../tables/cell.ts";
import type { Grid } from "../../tables/columns.ts";
import { Draft } from "../../tables/draft.ts";
import type { ColumnOverrides } from "../../tables/headers.ts";
import type { Column, Layout } from "../../tables/layout.ts";
import { manifestOf } from "../../tables/manifest.ts";
import type { Table } from "../../tables/table.ts";
import { formatColumns, locateColumns, refreshFormats } from "../column-formats.ts";
import { draftForSetUp } from "../draft.ts";
import { assignHeaders, reserveColumns, writeHeaders } from "../new-columns.ts";
import { conflictingGame, retireGame, retireTab } from "../retire.ts";
import { whileSettingUp } from "../run.ts";
import { setSkipped } from "../settings.ts";
import { findUnregisteredTab, freeTabName, isEmptyTab } from "../sheets.ts";
import { carryOver, checkNoneSkipped, ownColumnsOf, withoutCarried } from "./carry-over.ts";
import { examineTab } from "./examine.ts";
import { checkPlayable, type PlayedTable, playedTable, valuesOfCopy } from "./played-table.ts";
import type { Adoption } from "./types.ts";

/** The GM chose from the tab as it was when the dialog opened. */
function checkUnchanged(tab: string, { header, columns }: PlayedTable, asked: Adoption): void {
  const indexes = [...Object.values(asked.matches), ...asked.scores];
  if (unique(indexes).length < indexes.length) refuse("One of your columns is matched twice: give each its own.");
  const isSame =
    header.length === asked.header.length && header.every(({ value }, n) => sameCell(value, asked.header[n] ?? ""));
  if (!isSame || columns.filter(({ ours, isScore }) => ours || isScore).length < indexes.length)
    refuse(`The headers of ${tab} have changed: close this, and choose Use this tab as organizations again.`);
}

/**
 * Copies converted values to a new tab. A partial copy left by an interruption is resumed, unless it has been edited.
 */
function copyToNewTab(book: Workbook, from: Sheet, played: PlayedTable): Sheet {
  const [values, headerRow, { colour }] = [valuesOfCopy(played), played.titles.length, played.layout];
  const name = `${from.name().slice(0, 70)} (in play)`;
  const sheets = book.sheets();
  const isUnwritten = (cells: readonly Cell[] = []): boolean => cells.every(isEmpty);
  const isCopy = (present: Cell[][]): boolean =>
    values.every(
      (cells, row) =>
        isUnwritten(present[row]) || cells.every((cell, n) => isEmpty(cell) || sameCell(cell, present[row]?.[n] ?? "")),
    );
  const partialCopy = findUnregisteredTab(sheets, name, isCopy);
  const present = partialCopy?.values() ?? [];
  const sheet = partialCopy ?? book.addSheet(freeTabName(sheets, name));
  const columns = values[0]?.length ?? 1;
  if (isEmptyTab(present)) {
    sheet.frame({ rows: values.length + 100, columns: columns + 1, colour, frozen: headerRow + 1 });
    sheet.setWidths([170]);
    sheet.style({ row: headerRow, column: 0, rows: 1, columns }, { bold: true, colour: "#ffffff", background: colour });
  }
  for (const [row, cells] of values.entries()) if (isUnwritten(present[row])) sheet.write(row, 0, cells);
  return sheet;
}

/** Reads a GM's tab as a table, before it is registered. */
function tableOn(
  sheet: Sheet,
  layout: Layout,
  headerRow: number,
  columnOverrides: ColumnOverrides,
  values = sheet.values(),
): Table {
  const grid: Grid = { tab: sheet.name(), headerRow, isHeaderChosen: true, columnOverrides, values };
  return new Draft(
    {
      grid: (name) => (name === layout.name ? grid : undefined),
      has: () => false,
      manifest: () => manifestOf(),
      decimalMark: () => undefined,
    },
    [layout],
  ).table(layout.name);
}

/** Adds the missing columns at the right of a GM's tab. Returns the header row and the column overrides. */
function addOurColumns(
  layout: Layout,
  sheet: Sheet,
  { headerRow, header: confirmed, matches: chosen }: Adoption,
  others: readonly Column[],
  body: ColumnFormats["body"],
): ReturnType<typeof assignHeaders> {
  // With no first screen, since our columns must not be fitted in among the GM's.
  const table = tableOn(sheet, { ...layout, firstScreen: undefined }, headerRow, {});
  // Any of our columns beyond the confirmed headers were added by an interrupted run.
  const added = locateColumns(table, layout.columns).filter(({ index }) => index >= confirmed.length);
  const matches = { ...Object.fromEntries(added.map(({ column, index }) => [column.header, index])), ...chosen };
  const columns = [
    ...layout.columns.filter(({ header }) => matches[header] === undefined),
    ...others.filter(({ header }) => table.headed(header) === undefined),
  ].map((column) => ({ ...column, beside: undefined }));
  const { header, pending } = reserveColumns(
    sheet,
    table,
    columns.map((column) => ({ column, wasLost: false })),
  );
  if (pending.length > 0) sheet.formatColumns({ headerRow, colour: layout.colour, columns: pending, body });
  const headed = assignHeaders(layout, header, pending, matches);
  writeHeaders(sheet, headerRow, headed.header, pending);
  return headed;
}

/** Adds a row for each organization that the adopted members name and that does not exist yet. */
function addNamedRows(book: Workbook, draft: Draft, layout: Layout): void {
  const column = layout.columns.find(({ header }) => header === layout.qualifier);
  const [table] = column?.names ?? [];
  if (!column || !table) return;
  const named = draft.table(table);
  const names = draft.table(layout.name).rows.map((row) => row.text(column.header));
  const missing = new Map(
    names.filter((name) => name && named.named(name).length === 0).map((name) => [nameKey(name), name]),
  );
  appendRows(
    book,
    named,
    [...missing.values()].map((Name) => ({ Name })),
  );
}

/** Once the tab is the roster: stores its skipped rows and scores, and updates the dropdowns that list it. */
function finishAdoption(
  book: Workbook,
  game: Game,
  { skip, scores, header }: Adoption,
  body: ColumnFormats["body"],
  isOurs: (column: string) => boolean,
): void {
  const before = draftForSetUp(new Reader(book));
  setSkipped(book, before.table("Settings"), game.actors, skip);
  const listed = scores.length > 0 ? before.table("Scores") : undefined;
  const names = scores
    .map((index) => tidy(cellText(header[index] ?? "")))
    .filter((name) => listed?.named(name).length === 0);
  if (listed)
    appendRows(
      book,
      listed,
      names.map((Score) => ({ Score })),
    );

  const draft = draftForSetUp(new Reader(book));
  const roster = draft.table(game.actors);
  addNamedRows(book, draft, roster.layout);
  formatColumns(
    book,
    draft,
    roster,
    locateColumns(
      roster,
      roster.layout.columns.filter((column) => isOurs(column.header)),
    ),
    { body, isRefresh: true },
  );
  for (const { name } of layoutsIn(draft, game).filter((layout) => layout.name !== game.actors))
    refreshFormats(
      book,
      draft,
      draft.table(name),
      ({ dropdown, names: tables }) => dropdown && tables?.includes(game.actors),
    );
}

/** Makes a GM's own tab a roster: in place, or as a copy. It changes none of their cells, formulas or formats. */
export function adopt(book: Workbook, asked: Adoption): string {
  return whileSettingUp(book, ({ add }) => {
    const chosen = book.sheetWithId(asked.sheet) ?? refuse("That tab has been deleted.");
    const tracker = examineTab(book, chosen);
    const played = playedTable(tracker, asked);
    const { game, layout } = played;
    checkUnchanged(tracker.name, played, asked);
    checkPlayable(tracker, played);
    const replaced = conflictingGame(book, game);
    book.showProgress(`Adding Guildsheet's columns to ${chosen.name()}…`);

    const before = draftForSetUp(new Reader(book));
    const oldSheet = book.tab(layout.name)?.sheet;
    const sheet = played.isCopy ? copyToNewTab(book, chosen, played) : chosen;
    const values = played.isCopy ? valuesOfCopy(played) : tracker.values;
    const old = oldSheet && oldSheet.id !== sheet.id ? tableWithFormulas(book, before.table(layout.name)) : undefined;
    const source = old && !replaced ? old : undefined;
    if (source && !played.isCopy) checkNoneSkipped(source, tracker.name, played);
    const headerRow = played.titles.length;
    const adoption = { ...asked, headerRow, skip: withoutCarried(asked.skip, source) };
    const skipped = new Set(adoption.skip.map(nameKey));
    const name = (row: number): string => nameKey(cellText(values[row]?.[Number(asked.matches.Name)] ?? ""));
    const body = rowsToFormat(sheet, headerRow, (row) => row < values.length && (!name(row) || skipped.has(name(row))));
    const { header, overrides } = addOurColumns(layout, sheet, adoption, source ? ownColumnsOf(source) : [], body);
    const table = tableOn(sheet, layout, headerRow, overrides);
    // Copy the old rows before switching tabs, so that an interruption leaves every row in play.
    const carried = source && carryOver(source, table, game.setup.readsPercentages ? withPercentages(sheet) : sheet);
    if (source && oldSheet) retireTab(book, source, oldSheet, `Play goes on in ${sheet.name()}.`);
    if (replaced) retireGame(book, replaced, sheet);
    book.addToManifest(gameManifest(game), [sheet]);
    registerTab(book, layout, sheet, headerRow, header, overrides);

    const others = layoutsIn(draftForSetUp(new Reader(book)), game).filter(({ roster }) => roster);
    add(game, { rows: Object.fromEntries(others.map((each) => [each.name, []])) });
    finishAdoption(
      book,
      game,
      adoption,
      body,
      (column) => !(column in asked.matches) || Boolean(table.ours(column)?.role),
    );
    sheet.select(headerRow + 1, Number(asked.matches.Name));

    const count = draftForSetUp(new Reader(book)).table(layout.name).rows.length;
    const earlier = `the earlier tab, which is kept as ${oldSheet?.name()}`;
    return sentences(
      `${sheet.name()} now holds your ${counted(count, layout.noun)}`,
      carried &&
        (carried.added > 0 ? `That includes ${carried.added} from ${earlier}` : `Guildsheet no longer uses ${earlier}`),
      replaced && `The tabs of the ${replaced.name} rules are kept, marked (old)`,
      carried?.flattened[0] &&
        `Formulas there that read that tab came over as their values: ${listed(carried.flattened.slice(0, 10))}`,
      `To roll, choose ${game.setup.takesScores ? "a score" : "an action"} under Action, in the new columns on the right, and tick Roll`,
      sheet.hasFilter() && "Make the tab's filter again, so that sorting takes the new columns along",
    );
  });
}

/** `draftForSetUp` reads no formulas, and `carryOver` needs them. */
function tableWithFormulas(book: Workbook, table: Table): Table {
  return draftOf(new Reader(book)).table(table.name);
}
