import type { TabColours } from "../store/workbook.ts";
import { columnLetters } from "../tables/address.ts";
import type { Colouring, Tone } from "../tables/layout.ts";

type Range = GoogleAppsScript.Spreadsheet.Range;
type Rule = GoogleAppsScript.Spreadsheet.ConditionalFormatRule;
type Builder = GoogleAppsScript.Spreadsheet.ConditionalFormatRuleBuilder;
/** Google's reference replaces getBackground with this method, which the published types lack. */
interface BooleanCondition {
  getBackgroundObject(): GoogleAppsScript.Spreadsheet.Color | null;
}

/** A rule is known as ours by its background, so none of these is in Sheets' own palette. */
const TONES: Record<Tone | "ended", readonly [background: string, text: string]> = {
  good: ["#e6f4ea", "#0d652d"],
  mixed: ["#e8f0fe", "#174ea6"],
  bad: ["#fce8e6", "#a50e0e"],
  wary: ["#fef7e0", "#7a4f01"],
  ended: ["#e9ebee", "#686d73"],
};

function condition(colouring: Colouring): Builder {
  const builder = SpreadsheetApp.newConditionalFormatRule();
  if ("atMost" in colouring) return builder.whenNumberLessThanOrEqualTo(colouring.atMost);
  if ("contains" in colouring) return builder.whenTextContains(colouring.contains);
  return builder.whenTextStartsWith(colouring.startsWith);
}

/**
 * Uses operators alone, because the separator of a function's arguments depends on the locale. Text starts with "Ended"
 * if it sorts from there to just before "Endee".
 */
function endedCondition({ index, prefix, texts }: NonNullable<TabColours["ended"]>, firstRow: number): Builder {
  const cell = `$${columnLetters(index)}${firstRow + 1}`;
  const is = (operator: string, text: string): string => `(${cell}${operator}"${text.replace(/"/g, '""')}")`;
  const next = prefix.slice(0, -1) + String.fromCharCode(prefix.charCodeAt(prefix.length - 1) + 1);
  const tests = [`${is(">=", prefix)}*${is("<", next)}`, ...texts.map((text) => is("=", text))];
  return SpreadsheetApp.newConditionalFormatRule().whenFormulaSatisfied(`=${tests.join("+")}>0`);
}

function rule(when: Builder, tone: keyof typeof TONES, ranges: Range[]): Rule {
  const [background, text] = TONES[tone];
  return when.setBackground(background).setFontColor(text).setRanges(ranges).build();
}

/** Nothing for a rule of the GM's own. */
function toneOf(existing: Rule): string | undefined {
  const colour = (existing.getBooleanCondition() as BooleanCondition | null)?.getBackgroundObject();
  const hex = colour?.getColorType() === SpreadsheetApp.ColorType.RGB ? colour.asRgbColor().asHexString() : "";
  return Object.entries(TONES).find(([, [background]]) => background === hex)?.[0];
}

/** The first rule that matches a cell wins, so the GM's own go first, and then the one for ended rows. */
export function setColours(sheet: GoogleAppsScript.Spreadsheet.Sheet, colours: TabColours): void {
  const { columns, ended, isNewTab } = colours;
  const body = colours.body.filter(({ rows }) => rows > 0);
  const rangesAt = (index: number, width: number): Range[] =>
    body.map(({ row, rows }) => sheet.getRange(row + 1, index + 1, rows, width));
  // A rule stretches over columns that are inserted after its own, so only where it starts is compared.
  const startsInColumns = (range: Range): boolean => columns.some(({ index }) => index === range.getColumn() - 1);
  const isReplaced = (existing: Rule): boolean => {
    const tone = toneOf(existing);
    return tone === "ended" || (tone !== undefined && existing.getRanges().every(startsInColumns));
  };

  const rules = isNewTab ? [] : sheet.getConditionalFormatRules().filter((existing) => !isReplaced(existing));
  const [first] = body;
  if (first && ended) rules.push(rule(endedCondition(ended, first.row), "ended", rangesAt(0, ended.width)));
  for (const { index, colours: own } of first ? columns : []) {
    const ranges = own.length > 0 ? rangesAt(index, 1) : [];
    rules.push(...own.map((colouring) => rule(condition(colouring), colouring.tone, ranges)));
  }
  sheet.setConditionalFormatRules(rules);
}
