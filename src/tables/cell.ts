import { nameKey, oncePerText, quote, tidy } from "../common/text.ts";

/** A cell's value, in a form that survives JSON. */
export type Cell = string | number | boolean | { date: string };

export function cellText(cell: Cell): string {
  if (typeof cell === "object") return cell.date.slice(0, 10);
  return typeof cell === "boolean" ? String(cell).toUpperCase() : String(cell);
}

/** A cell's value as a message quotes it. */
export function shown(cell: Cell): string {
  if (cell === "") return "blank";
  return typeof cell === "string" ? quote(cell) : cellText(cell);
}

export function sameCell(a: Cell, b: Cell): boolean {
  return typeof a === "object" && typeof b === "object" ? a.date === b.date : a === b;
}

/** A lone dash counts as blank, since people type one to mean "none". */
export function isBlank(cell: Cell | undefined): boolean {
  if (typeof cell !== "string") return cell === undefined;
  if (cell === "") return true;
  const first = cell.charAt(0);
  // Most texts start with an ASCII digit or letter, and are spared the regular expressions.
  return !(first >= "0" && first <= "z") && /^[-‐-―−]{0,3}$/.test(tidy(cell));
}

/** Blank, or an unticked checkbox. */
export function isEmpty(cell: Cell | undefined): boolean {
  return cell === false || isBlank(cell);
}

/** Converts a value that Sheets passed to the script. */
export function toCell(value: unknown): Cell {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? "#NUM!" : { date: value.toISOString() };
  return (value ?? "") as Cell;
}

/** A row's cells, by header. */
export type Cells = Readonly<Record<string, Cell>>;

const looseKeyOf = oncePerText((text) => (isBlank(text) ? "" : nameKey(text).replace(/[ -]/g, "")));

/** Like `nameKey`, but it also ignores spaces and hyphens. */
export function looseKey(cell: Cell): string {
  return looseKeyOf(cellText(cell));
}

export function isSameText(a: Cell, b: Cell): boolean {
  return looseKey(a) === looseKey(b);
}
