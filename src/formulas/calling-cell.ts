import { refuse } from "../common/refusal.ts";
import { FILE_READERS } from "../store/formula-inputs.ts";
import { ADDRESS_PROPERTY, type ScriptProperties } from "../store/properties.ts";
import type { Selection, Sheet } from "../store/workbook.ts";
import { cellAt } from "../tables/address.ts";
import { functionsIn } from "../tables/formula-syntax.ts";

export interface CallingCell {
  sheet: Sheet;
  row: number;
  column: number;
  formula: string;
}

/**
 * The cell whose formula is calling a function that reads the file. It refuses if there is none, since a web app's
 * visitor can call the function too. Call it before reading anything else, so that no refusal depends on the campaign.
 */
export function callingCell(active: Selection | undefined, properties: ScriptProperties, name: string): CallingCell {
  const notInCell = `${name} works only in a cell whose formula calls it.`;
  const { sheet, area } = active ?? refuse(notInCell);
  const { row, column } = area;
  // A visitor's active cell is believed to be A1 of the first tab, and any tab can be dragged there.
  const isA1 = row === 0 && column === 0;
  const notInA1 = `${name} cannot be used in cell A1, where a visitor to the players' pages could read it: move it to another cell.`;
  if (isA1 && properties.get(ADDRESS_PROPERTY) !== undefined) refuse(notInA1);

  const formula = sheet.formulas(cellAt(row, column))[0]?.[0] ?? "";
  const called = functionsIn(formula);
  // Any function but ours may be a named function, or the GM's own script, with the call inside it.
  const mayBeInside = !isA1 && FILE_READERS.has(name) && called.some((each) => !each.startsWith("ORG_"));
  if (!called.includes(name) && !mayBeInside) refuse(isA1 ? notInA1 : notInCell);
  return { sheet, row, column, formula };
}
