import { LIMITS } from "../../common/limits.ts";
import { findLast } from "../../common/lists.ts";
import { refuse } from "../../common/refusal.ts";
import { counted } from "../../common/text.ts";
import { gamePerRoster, gamesIn, layoutsOfFile } from "../../games/index.ts";
import { LOG } from "../../log/layout.ts";
import { areaOfValues, type Sheet, type Workbook } from "../../store/workbook.ts";
import { type Cell, isBlank } from "../../tables/cell.ts";
import { numberIn } from "../../tables/field.ts";
import { isRealFormula } from "../../tables/formula-text.ts";
import { findHeaderRow, headerCount, matchHeaders } from "../../tables/headers.ts";
import { type Layout, PLAYERS_VIEW, START } from "../../tables/layout.ts";
import { isPlaceholder } from "../new-columns.ts";
import { checkMaySetUp } from "../run.ts";
import { actorsLayout, likeliestLayout, proposeMatches, trackerRows } from "./tracker.ts";
import type { Tracker } from "./types.ts";

const SUMMING = /^=\s*(SUM|SUBTOTAL|AVERAGE)\((?:\d+[,;]\s*)?\$?([A-Z]+)\$?(\d+):\$?(?:\2\$?\d+|[A-Z]+\$?\3)\)$/i;
const SIDEWAYS = "rows";

/** A GM's cells, and which of them are sums or averages. */
export interface TrackerCells {
  values: Cell[][];
  summing: boolean[][];
}

function transposed<T>(grid: readonly T[][]): T[][] {
  return (grid[0] ?? []).map((_, column) => grid.map((cells) => cells[column] as T));
}

/** Transposes the table if its headers run down the side. */
function transposeIfSideways(layouts: readonly Layout[], { values, summing }: TrackerCells): TrackerCells | undefined {
  const flipped = transposed(values);
  const layout = likeliestLayout(layouts, flipped);
  const count = (grid: readonly Cell[][], of: Layout): number => headerCount(of, grid[findHeaderRow(of, grid)] ?? []);
  if (count(flipped, layout) <= Math.max(1, count(values, likeliestLayout(layouts, values)))) return undefined;

  const labelled = findHeaderRow(layout, flipped);
  const labels = flipped[labelled] ?? [];
  const named = matchHeaders(layout, labels).get("Name")?.[0];
  // The line of names usually has no label, and is just above the first labelled line. Titles above it are dropped.
  const firstLabel = labels.findIndex((label) => headerCount(layout, [label]) > 0);
  const top =
    named ?? findLast([...values.keys()].slice(0, firstLabel), (line) => !values[line]?.every(isBlank)) ?? firstLabel;
  const lines = [...labels.keys()].filter((line) => line >= Math.min(top, firstLabel) && !values[line]?.every(isBlank));
  const header = lines.map((line) => (line === top && line !== firstLabel ? "Name" : (labels[line] ?? "")));
  const kept = [...flipped.keys()].filter((n) => n !== labelled && lines.some((line) => !isBlank(flipped[n]?.[line])));
  return {
    values: [header, ...kept.map((n) => lines.map((line) => flipped[n]?.[line] ?? ""))],
    summing: [[], ...kept.map((n) => lines.map((line) => Boolean(summing[line]?.[n])))],
  };
}

/** Drops totals and titles. A copy holds only values, so its totals would never update. */
function withoutTotals(layouts: readonly Layout[], { values, summing }: TrackerCells): TrackerCells {
  const layout = likeliestLayout(layouts, values);
  const headerRow = findHeaderRow(layout, values);
  const name =
    matchHeaders(layout, values[headerRow] ?? []).get("Name")?.[0] ?? proposeMatches(layout, values, headerRow).Name;
  const isTotal = (row: number): boolean => {
    const [line] = trackerRows([values[row] ?? []], [summing[row] ?? []], { Name: name ?? -1 });
    return line?.guess !== undefined && Boolean(values[row]?.some((cell) => numberIn(cell) !== undefined));
  };
  const kept = [...values.keys()].filter((row) => row === headerRow || (row > headerRow && !isTotal(row)));
  return { values: kept.map((row) => values[row] ?? []), summing: [] };
}

/** Reads a tab, and applies in memory each conversion that it needs and that `confirm` accepts. */
export function readTracker(
  book: Workbook,
  sheet: Sheet,
  confirm: (name: string, question: string) => boolean,
): (TrackerCells & { conversions: string[] }) | undefined {
  const read = sheet.values();
  // Ignore the columns that an interrupted run started to add.
  const firstPlaceholder = read.map((cells) => cells.findIndex(isPlaceholder)).find((index) => index >= 0);
  const values = read.map((cells) => cells.slice(0, firstPlaceholder));
  if (values.length < 2)
    refuse(`${sheet.name()} has no table: open the tab with your organizations, under a row of headers.`);
  // Allow twice the limit: headings and gaps cannot be excluded until the columns are matched.
  if (values.length > 2 * LIMITS.rosterRows)
    refuse(`${sheet.name()} has more than ${counted(LIMITS.rosterRows, "row")}: split it first.`);
  const formulas = sheet.formulas(areaOfValues(values));
  const games = gamePerRoster(gamesIn(book).map(({ name }) => name));
  const layouts = games.map((game) => actorsLayout(game));
  const formulaWarning = formulas.flat().some(isRealFormula)
    ? " Its formulas are copied as their values, and totals are left out."
    : "";
  const warning = `${formulaWarning} This tab itself will not be changed.`;

  let cells: TrackerCells = { values, summing: formulas.map((line) => line.map((formula) => SUMMING.test(formula))) };
  const conversions: string[] = [];
  const upright = transposeIfSideways(layouts, cells);
  if (upright) {
    const question =
      "The organizations in this tab run across, one to a column, and Guildsheet needs one to a row. Copy them into rows in a new tab?";
    if (!confirm(SIDEWAYS, question + warning)) return undefined;
    cells = withoutTotals(layouts, upright);
    conversions.push(SIDEWAYS);
  }
  for (const { name, question, convert } of games.flatMap(({ setup }) => setup.conversion ?? [])) {
    const converted = convert(withoutTotals(layouts, cells).values);
    if (!converted || !confirm(name, question + warning)) continue;
    cells = { values: converted, summing: [] };
    conversions.push(name);
  }
  return { ...cells, conversions };
}

/** Refuses any of our own tabs except a game's main roster, which may be adopted again. */
export function checkAdoptable(book: Workbook, sheet: Sheet): void {
  const actors = gamesIn(book).map((game) => game.actors);
  const tables = [...layoutsOfFile(book).map(({ name }) => name), LOG.name, START, PLAYERS_VIEW].filter(
    (name) => !actors.includes(name),
  );
  const taken = tables.find((name) => book.tab(name)?.sheet.id === sheet.id);
  if (taken) refuse(`This is Guildsheet's ${taken} tab: open the tab with your own table first.`);
}

/** Reads a GM's tab for the dialog. It writes nothing. */
export function examineTab(book: Workbook, sheet: Sheet, confirm: (question: string) => boolean): Tracker | undefined {
  checkMaySetUp(book);
  checkAdoptable(book, sheet);
  const cells = readTracker(book, sheet, (_, question) => confirm(question));
  const games = gamesIn(book).map(({ name, actors }) => {
    const tab = book.tab(actors);
    return {
      name,
      tab: tab?.sheet.name() ?? "",
      isThisTab: tab?.sheet.id === sheet.id,
      columnOverrides: tab?.columnOverrides ?? {},
    };
  });
  return cells && { sheet: sheet.id, name: sheet.name(), ...cells, games, manifest: book.manifest() };
}
