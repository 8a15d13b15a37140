import { groupBy, last, unique } from "../../common/lists.ts";
import { refuse } from "../../common/refusal.ts";
import { counted, listed, nameKey, sentences, tidy } from "../../common/text.ts";
import { type Game, layoutsIn } from "../../engine/game/game.ts";
import { draftOf, gameManifest, gameNamed, gamePerRoster, gamesIn } from "../../games/index.ts";
import { Reader } from "../../store/reader.ts";
import { registerTab } from "../../store/register-tab.ts";
import type { ColumnFormats, Sheet, Workbook } from "../../store/workbook.ts";
import { address } from "../../tables/address.ts";
import { type Cell, cellText, isEmpty, sameCell } from "../../tables/cell.ts";
import type { Grid } from "../../tables/columns.ts";
import { Draft } from "../../tables/draft.ts";
import { type ColumnOverrides, headerKey } from "../../tables/headers.ts";
import type { Column, Layout } from "../../tables/layout.ts";
import { manifestOf } from "../../tables/manifest.ts";
import type { Table } from "../../tables/table.ts";
import { appendRows } from "../append-rows.ts";
import { formatColumns, locateColumns, refreshFormats, rowsToFormat } from "../column-formats.ts";
import { repointDashboard } from "../dashboard.ts";
import { draftForSetUp } from "../draft.ts";
import { assignHeaders, reserveColumns, writeHeaders } from "../new-columns.ts";
import { conflictingGame, retireGame, retireTab } from "../retire.ts";
import { whileSettingUp } from "../run.ts";
import { setSkipped } from "../settings.ts";
import { findUnregisteredTab, freeTabName, isEmptyTab } from "../sheets.ts";
import { carryOver, ownColumnsOf, withoutCarried } from "./carry-over.ts";
import { checkAdoptable, readTracker } from "./examine.ts";
import { actorsLayout } from "./tracker.ts";
import type { Adoption } from "./types.ts";

function checkMatches(
  layout: Layout,
  tab: string,
  values: Cell[][],
  { headerRow, header, matches, skip, scores = [] }: Adoption,
): void {
  const indexes = [...Object.values(matches), ...scores];
  if (matches.Name === undefined) refuse("Choose the column that holds the names.");
  if (unique(indexes).length < indexes.length) refuse("One of your columns is matched twice: give each its own.");
  const now = values[headerRow] ?? [];
  const isUnchanged = now.length === header.length && now.every((cell, n) => sameCell(cell, header[n] ?? ""));
  const isKnown = Object.keys(matches).every((column) => layout.columns.some((each) => each.header === column));
  if (!isUnchanged || !isKnown || indexes.some((index) => index >= now.length))
    refuse(`The headers of ${tab} have changed: close this, and choose Use this tab as organizations again.`);
  const names = values.slice(headerRow + 1).filter((cells) => !isEmpty(cells[Number(matches.Name)]));
  if (names.length - skip.length > layout.maxRows)
    refuse(`${tab} has more than ${counted(layout.maxRows, "row")}: split it first.`);
  const duplicates = [...groupBy(scores, (index) => headerKey(cellText(now[index] ?? ""))).values()].find(
    (same) => same.length > 1,
  );
  if (duplicates)
    refuse(
      `${listed(duplicates.map((index) => address(tab, headerRow, index)))} have the same header: rename one of them.`,
    );
}

/**
 * Copies converted values to a new tab. A partial copy left by an interruption is resumed, unless it has been edited.
 */
function copyToNewTab(book: Workbook, from: Sheet, suffix: string, values: Cell[][], colour: string): Sheet {
  const name = `${from.name().slice(0, 70)} (${suffix})`;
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
    sheet.frame({ rows: values.length + 100, columns: columns + 1, colour, frozen: 1 });
    sheet.setWidths([170]);
    sheet.style({ row: 0, column: 0, rows: 1, columns }, { bold: true, colour: "#ffffff", background: colour });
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
  const table = tableOn(sheet, layout, headerRow, {});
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
  { skip, scores = [], header }: Adoption,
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

/** Makes a GM's own tab a roster, in place. It changes none of their cells, formulas or formats. */
export function adopt(book: Workbook, asked: Adoption): string {
  const defaultGame = gamePerRoster(gamesIn(book).map(({ name }) => name)).find(({ actors }) => actors === asked.table);
  const game =
    asked.game === undefined ? (defaultGame ?? refuse("That is not a kind of roster.")) : gameNamed(asked.game);
  return whileSettingUp(book, ({ add }) => {
    const chosen = book.sheetWithId(asked.sheet) ?? refuse("That tab has been deleted.");
    checkAdoptable(book, chosen);
    if (gamesIn(book).some(({ actors }) => actors !== game.actors && book.tab(actors)?.sheet.id === chosen.id))
      refuse(`${chosen.name()} plays by other rules already: open another tab.`);
    const replaced = conflictingGame(book, game);
    const layout = actorsLayout(game, gamesIn(book).includes(game) ? book.manifest() : undefined);
    const { values = [], conversions = [] } =
      readTracker(book, chosen, (name) => Boolean(asked.conversions?.includes(name))) ?? {};
    checkMatches(layout, chosen.name(), values, asked);
    book.showProgress(`Adding Guildsheet's columns to ${chosen.name()}…`);

    const before = draftForSetUp(new Reader(book));
    const oldSheet = book.tab(layout.name)?.sheet;
    const sheet =
      conversions.length > 0 ? copyToNewTab(book, chosen, String(last(conversions)), values, layout.colour) : chosen;
    const old = oldSheet && oldSheet.id !== sheet.id ? tableWithFormulas(book, before.table(layout.name)) : undefined;
    const source = old && !replaced ? old : undefined;
    const adoption = { ...asked, skip: withoutCarried(asked.skip, source) };
    const skipped = new Set(adoption.skip.map(nameKey));
    const name = (row: number): string => nameKey(cellText(values[row]?.[Number(asked.matches.Name)] ?? ""));
    const body = rowsToFormat(
      sheet,
      asked.headerRow,
      (row) => row < values.length && (!name(row) || skipped.has(name(row))),
    );
    const { header, overrides } = addOurColumns(layout, sheet, adoption, source ? ownColumnsOf(source) : [], body);
    const table = tableOn(sheet, layout, asked.headerRow, overrides);
    // Copy the old rows before switching tabs, so that an interruption leaves every row in play.
    const carried = source && carryOver(source, table, sheet);
    if (old) repointDashboard(book, old, table);
    if (source && oldSheet) retireTab(book, source, oldSheet, `Play goes on in ${sheet.name()}.`);
    if (replaced) retireGame(book, replaced, sheet);
    book.addToManifest(gameManifest(game), [sheet]);
    registerTab(book, layout, sheet, asked.headerRow, header, overrides);

    const others = layoutsIn(draftForSetUp(new Reader(book)), game).filter(({ roster }) => roster);
    add(game, { rows: Object.fromEntries(others.map((each) => [each.name, []])) });
    finishAdoption(
      book,
      game,
      adoption,
      body,
      (column) => !(column in asked.matches) || Boolean(table.ours(column)?.role),
    );
    sheet.select(asked.headerRow + 1, Number(asked.matches.Name));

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
