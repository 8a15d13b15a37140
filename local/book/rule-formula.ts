import { columnLetters, columnNumber, type Shift, shiftArea } from "./area.ts";
import type { Area } from "./book.ts";

/** Quoted text and references to other sheets are matched only to be skipped. */
const REFERENCE = /"[^"]*"|(?:'[^']*'|\w+)![$\w:]+|(?<![\w$])(\$?)([A-Z]{1,3})(\$?)(\d+)(?![\w(])/g;

/**
 * A colour rule's formula after rows or columns have shifted. It is written for the rule's first cell, which went `from`
 * one place `to` another: relative references keep their distance from that, and absolute ones follow their cells.
 */
export function shiftRuleFormula(formula: string, shift: Shift, from: Area, to: Area): string {
  return formula.replace(
    REFERENCE,
    (text, columnMark: string, letters: string | undefined, rowMark: string, digits: string) => {
      if (!letters) return text;
      const { sheet, axis } = shift;
      const cell = { sheet, row: Number(digits), column: columnNumber(letters), rows: 1, columns: 1 };
      const isAbsolute = axis === "row" ? rowMark : columnMark;
      const moved = isAbsolute ? shiftArea(cell, shift) : { ...cell, [axis]: cell[axis] + to[axis] - from[axis] };
      return moved && moved[axis] > 0 ? `${columnMark}${columnLetters(moved.column)}${rowMark}${moved.row}` : "#REF!";
    },
  );
}
