// Sheets stores 60% as 0.6. A game that rolls d100 plays the number that the cell shows.

import { rounded, tidy } from "../common/text.ts";
import type { Cell } from "./cell.ts";

const PERCENT_TEXT = /^([+-]?\d+(?:[.,]\d{1,2})?) ?[%％]$/;

/** A % that is quoted or escaped is only a label, and does not scale the number. */
export function isPercentFormat(format: string): boolean {
  return format.replace(/"[^"]*"|[\\_*]./g, "").includes("%");
}

/** 60 for a cell that shows 60%, whether as a formatted number or as text such as `60 %`. Other cells are unchanged. */
export function asShown(cell: Cell, hasPercentFormat: boolean): Cell {
  if (typeof cell === "number") return hasPercentFormat ? rounded(cell * 100, 9) : cell;
  const [, digits] = (typeof cell === "string" && PERCENT_TEXT.exec(tidy(cell))) || [];
  return digits ? Number(digits.replace(",", ".")) : cell;
}

/** Whether `shown` is how a percentage is played. For values that come without their formats, as a formula's do. */
export function isShownAs(cell: Cell, shown: Cell): boolean {
  return typeof shown === "number" && asShown(cell, true) === shown;
}

/** A percentage's formula, scaled like its value so that amounts can be added to it: `=B2+5/100` is `=100*(B2)+5`. */
export function formulaAsShown(formula: string): string {
  const [added = ""] = /(?<=[\w)%])(?:[+-]\d{1,15}(?:\/10+)?\/100)+$/.exec(formula) ?? [];
  return `=100*(${formula.slice(1, formula.length - added.length)})${added.replace(/\/100(?=[+-]|$)/g, "")}`;
}

/** The reverse of `formulaAsShown`. */
export function formulaAsStored(formula: string): string {
  const [, base, added = ""] = /^=100\*\((.*)\)((?:[+-][\d/]+)*)$/s.exec(formula) ?? [];
  return base === undefined ? `=(${formula.slice(1)})/100` : `=${base}${added.replace(/[+-][\d/]+/g, "$&/100")}`;
}
