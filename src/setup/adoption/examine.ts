import { LIMITS } from "../../common/limits.ts";
import { refuse } from "../../common/refusal.ts";
import { counted } from "../../common/text.ts";
import { gamesIn, layoutsOfFile } from "../../games/index.ts";
import { LOG } from "../../log/layout.ts";
import { areaOfValues, type Sheet, type Workbook } from "../../store/workbook.ts";
import { isRealFormula } from "../../tables/formula-text.ts";
import { PLAYERS_VIEW, START } from "../../tables/layout.ts";
import { decimalMarkOf } from "../../tables/numbers.ts";
import { isPercentFormat } from "../../tables/percentages.ts";
import { isPlaceholder } from "../new-columns.ts";
import type { Tracker } from "./types.ts";

const SUMMING = /^=\s*(SUM|SUBTOTAL|AVERAGE)\((?:\d+[,;]\s*)?\$?([A-Z]+)\$?(\d+):\$?(?:\2\$?\d+|[A-Z]+\$?\3)\)$/i;

function columnsWhere(grid: readonly string[][], test: (text: string) => boolean): number[][] {
  return grid.map((texts) => texts.flatMap((text, column) => (test(text) ? column : [])));
}

/** Refuses any of our own tabs except a game's main roster, which may be adopted again. */
function checkAdoptable(book: Workbook, sheet: Sheet): void {
  const actors = gamesIn(book).map((game) => game.actors);
  const tables = [...layoutsOfFile(book).map(({ name }) => name), LOG.name, START, PLAYERS_VIEW].filter(
    (name) => !actors.includes(name),
  );
  const taken = tables.find((name) => book.tab(name)?.sheet.id === sheet.id);
  if (taken) refuse(`This is Guildsheet's ${taken} tab: open the tab with your own table first.`);
}

/** Reads a GM's tab, both for the dialog and when it is confirmed. It writes nothing. */
export function examineTab(book: Workbook, sheet: Sheet): Tracker {
  checkAdoptable(book, sheet);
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
  return {
    sheet: sheet.id,
    name: sheet.name(),
    values,
    sums: columnsWhere(formulas, (formula) => SUMMING.test(formula)),
    percentages: columnsWhere(sheet.numberFormats(areaOfValues(values)), isPercentFormat),
    hasFormulas: formulas.some((line) => line.some(isRealFormula)),
    decimalMark: decimalMarkOf(book.locale()),
    games: gamesIn(book).map(({ name, actors }) => {
      const { sheet: own, headerRow = 0, columnOverrides = {} } = book.tab(actors) ?? {};
      return { name, tab: own?.name() ?? "", isThisTab: own?.id === sheet.id, headerRow, columnOverrides };
    }),
    manifest: book.manifest(),
  };
}
