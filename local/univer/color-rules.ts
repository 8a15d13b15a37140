import type { FWorksheet } from "@univerjs/sheets/facade";
import type { IConditionFormattingRule } from "@univerjs/sheets-conditional-formatting";
import { columnLetters, type Shift, shiftRuleAreas } from "../book/area.ts";
import type { ColorRule, StoredRule } from "../book/book.ts";
import { shiftRuleFormula } from "../book/rule-formula.ts";
import type { Engine } from "./engine.ts";
import { findSheet, toArea, toRange } from "./places.ts";

function condition(sheet: FWorksheet, { when, areas: [first] }: ColorRule) {
  const builder = sheet.newConditionalFormattingRule();
  if ("startsWith" in when) return builder.whenTextStartsWith(when.startsWith);
  if ("contains" in when) return builder.whenTextContains(when.contains);
  if ("formula" in when) return builder.whenFormulaSatisfied(when.formula);
  if ("equalTo" in when) return builder.whenTextEqualTo(when.equalTo);
  if (when.atMost < 0 || !first) return builder.whenNumberLessThanOrEqualTo(when.atMost);
  // Univer would count a blank as 0, which Sheets does not.
  const cell = `${columnLetters(first.column)}${first.row}`;
  return builder.whenFormulaSatisfied(`=AND(ISNUMBER(${cell}),${cell}<=${when.atMost})`);
}

function colorRule(sheet: FWorksheet, rule: StoredRule): IConditionFormattingRule {
  if ("native" in rule) return rule.native as IConditionFormattingRule;
  const { background, color, areas } = rule;
  const builder = condition(sheet, rule);
  if (background) builder.setBackground(background);
  if (color) builder.setFontColor(color);
  return builder.setRanges(areas.map(toRange)).build();
}

export function setColorRules(sheet: FWorksheet, rules: StoredRule[]): void {
  for (const { cfId } of [...sheet.getConditionalFormattingRules()]) sheet.deleteConditionalFormattingRule(cfId);
  // Univer puts each new rule first.
  for (const rule of rules.toReversed()) sheet.addConditionalFormattingRule(colorRule(sheet, rule));
}

/** Univer moves colour rules with their cells only in a page, so the table moves them for a script. */
export function shiftColorRules({ workbook }: Engine, shift: Shift): void {
  const sheet = findSheet(workbook, shift.sheet);
  for (const old of [...sheet.getConditionalFormattingRules()]) {
    const before = old.ranges.map((range) => toArea(sheet.getSheetId(), range));
    const after = shiftRuleAreas(before, shift);
    if (JSON.stringify(after) === JSON.stringify(before)) continue;
    const [[from], [to]] = [before, after];
    if (!from || !to) {
      sheet.deleteConditionalFormattingRule(old.cfId);
      continue;
    }
    const rule = { ...old.rule };
    if ("subType" in rule && rule.subType === "formula") rule.value = shiftRuleFormula(rule.value, shift, from, to);
    sheet.setConditionalFormattingRule(old.cfId, { ...old, rule, ranges: after.map(toRange) });
  }
}
