import { TICK_COLUMNS } from "../engine/resolve/checkboxes.ts";
import { gamesIn, layoutsOfFile } from "../games/index.ts";
import type { Selection, Workbook } from "../store/workbook.ts";
import { cellAt } from "../tables/address.ts";
import { cellText } from "../tables/cell.ts";
import { headerCount, matchHeaders, OURS, SEARCHED_ROWS } from "../tables/headers.ts";
import { ACTED } from "../tables/layout.ts";
import { WARNING } from "../tables/marks.ts";
import { withRemark } from "../tables/result-cell.ts";

/** Shows a remark in the ticked row's Result and clears the box, unless that cell is protected or holds a formula. */
function answerInRow({ sheet, area }: Selection, column: number, remark: string): void {
  const result = cellAt(area.row, column);
  if (!sheet.canEdit(result) || sheet.formulas(result)[0]?.[0]) return;
  sheet.write(area.row, column, [withRemark(remark, sheet.values(result)[0]?.[0] ?? "")]);
  sheet.write(area.row, area.column, [false]);
}

/** Answers a tick in a copied or retired roster tab, which would otherwise be ignored silently. Returns the message. */
export function answerStrayTick(book: Workbook, edit: Selection & { value?: string }): string[] {
  const { sheet, area, value } = edit;
  if (value !== "TRUE" || area.row === 0) return [];
  const above = sheet.values({ ...cellAt(0, area.column), rows: Math.min(area.row, SEARCHED_ROWS) }).flat();
  const headerRow = above.findIndex((cell) =>
    TICK_COLUMNS.some((column) => [column, column + OURS].includes(cellText(cell))),
  );
  const header = headerRow < 0 ? [] : sheet.wholeRow(headerRow);
  const actors = gamesIn(book).map((game) => game.actors);
  const candidates = layoutsOfFile(book).filter(
    ({ name }) => actors.includes(name) && header.some((cell) => cellText(cell).startsWith(ACTED)),
  );
  const [layout] = candidates.sort((a, b) => headerCount(b, header) - headerCount(a, header));
  if (!layout) return [];
  const live = book.tab(layout.name)?.sheet.name();
  const advice = live
    ? `Play goes on in ${live}`
    : `To play on this one, the GM can choose Set up > Use this tab as organizations`;
  const reason = `Guildsheet does not play on ${sheet.name()}. ${advice}.`;
  const [result] = matchHeaders(layout, header).get("Result") ?? [];
  if (result !== undefined) answerInRow(edit, result, `${WARNING.notRolled}: ${reason}`);
  return [`Nothing was rolled: ${reason}`];
}
