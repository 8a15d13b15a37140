import { signed } from "../common/text.ts";

/**
 * A signed amount for a formula. Decimals become fractions (`+15/10`), since the decimal mark depends on the locale.
 */
function term(amount: number): string {
  const [whole, fraction] = String(Math.abs(amount)).split(".");
  if (!fraction) return signed(amount);
  return `${amount < 0 ? "-" : "+"}${Number(`${whole}${fraction}`)}/1${"0".repeat(fraction.length)}`;
}

/** Appends an amount to a numeric formula. If it cancels the last term, that term is removed, so that undo is exact. */
export function formulaPlus(formula: string, amount: number): string {
  if (amount === 0) return formula;
  const rest = formula.slice(0, -term(-amount).length);
  const cancels = formula.endsWith(term(-amount)) && /[\w)%"]$/.test(rest) && !/\de$/i.test(rest);
  return cancels ? rest : formula + term(amount);
}

/** Normalizes a formula for comparison, masking cell references, which shift when rows are sorted or inserted. */
function normalized(formula: string): string {
  return formula
    .replace(/(?:'[^']{0,200}'!|\b\w{1,100}!)?\$?\b[A-Z]{1,3}\$?\d+\b/gi, "@")
    .replace(/\s/g, "")
    .replace(/;/g, ",")
    .toUpperCase();
}

export function sameFormula(a: string, b: string): boolean {
  return normalized(a) === normalized(b);
}

/** Whether a formula is an earlier one with numbers added to its end. */
export function extendsFormula(formula: string, earlier: string): boolean {
  return (
    normalized(formula).startsWith(normalized(earlier)) &&
    /^([+-][\d/]+)+$/.test(normalized(formula).slice(normalized(earlier).length))
  );
}

/** Whether a formula has any reference or function, unlike plain arithmetic such as `=2+3`. */
export function readsCells(formula: string | undefined): boolean {
  return /\p{L}/u.test(formula ?? "");
}

/** Whether a formula has a reference without a tab name, and so would change meaning if moved to another tab. */
export function readsOwnTab(formula: string): boolean {
  const rest = formula.replace(/"[^"]*"|(?:'[^']{0,200}'|\b\w{1,100})![$\w:]+/g, "");
  return /\b[A-Z]{1,3}\$?\d+\b(?!\()|[A-Z\d]:\$?[A-Z\d]/i.test(rest);
}

/** False for a typed number such as `+ 2`, which Sheets turns into a formula. */
export function isRealFormula(formula: string | undefined): formula is string {
  return Boolean(formula) && !/^=\s*[+-]?\s*\d+$/.test(formula ?? "");
}
