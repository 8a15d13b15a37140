import { nameKey } from "../common/text.ts";

export type DecimalMark = "." | ",";

export function decimalMarkOf(locale: string): DecimalMark {
  const [language, region] = locale.split("_");
  return (1.5).toLocaleString(region ? `${language}-${region}` : language).includes(",") ? "," : ".";
}

const GOLD = /^[$€£] ?| ?(?:gp|g|gold|gold pieces?|[$€£])\.?$/g;
const GROUPED = /^([1-9]\d{0,2}(?:([., '])\d{3})(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

/**
 * Parses a number as people type it. `1.280` and `1,280` are thousands, but ambiguous if the separator is the file's
 * decimal mark.
 */
export function parseNumber(
  text: string,
  decimalMark: () => DecimalMark | undefined,
): number | "ambiguous" | undefined {
  // Reject superscripts and the like, which Unicode normalization would turn into extra digits.
  if (/\p{No}/u.test(text)) return undefined;
  const [, sign, rest = ""] = /^'?([+-]?) ?(.*)$/.exec(nameKey(text)) ?? [];
  const digits = rest.replace(GOLD, "");
  const withSign = (value: string): number => (sign === "-" ? 0 - Number(value) : Number(value));

  const [, whole, separator, fraction] = GROUPED.exec(digits) ?? [];
  if (whole) {
    if (/^\d+[.,]\d{3}$/.test(digits) && separator === decimalMark()) return "ambiguous";
    return withSign(`${whole.replace(/\D/g, "")}.${fraction ?? 0}`);
  }
  const [, mark] = /^[1-9]\d{3,}([.,])\d{3}$/.exec(digits) ?? [];
  if (mark && mark !== decimalMark()) return "ambiguous";
  return /^(\d+([.,]\d*)?|[.,]\d+)$/.test(digits) ? withSign(digits.replace(",", ".")) : undefined;
}
