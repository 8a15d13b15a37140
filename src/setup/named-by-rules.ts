import { nameKey } from "../common/text.ts";
import { PLAN } from "../engine/language/known-names.ts";
import { cellText } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import type { Table } from "../tables/table.ts";

/** Columns that hold labels or help, in which a word refers to nothing. */
const NOT_RULES = [
  "Action",
  "Event",
  "Trigger",
  "Outcome",
  "Setting",
  "Who",
  "Reason",
  "Status",
  "About",
  "Description",
  "Asks for",
];
/** The columns of a roster that hold rules, or a waiting plain check. */
const ROSTER_RULES = ["Action", PLAN, "When full", "Each turn"];

/** Lower-case words with a space before and after each, and without any story in quotes. */
function wordsIn(text: string): string {
  return ` ${nameKey(text)
    .replace(/["“][^"”]*["”]/g, " ")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "  ")
    .trim()} `;
}

function ruleTexts(table: Table): string[] {
  const isRule = (column: string): boolean =>
    table.layout.roster ? ROSTER_RULES.includes(column) : !NOT_RULES.includes(column);
  return table
    .columns()
    .filter(isRule)
    .flatMap((column) => table.allRows.map((row) => wordsIn(cellText(row.value(column)))));
}

/**
 * Whether any rule uses one of these names for a column that a roster lacks. A rule that names a missing column may not
 * parse, so this searches the text.
 */
export function isNamedByRules(draft: Draft, roster: Table, names: readonly string[]): boolean {
  const texts = draft.layouts.flatMap(({ name }) => draft.optional(name) ?? []).flatMap(ruleTexts);
  const present = roster.columns().map((column) => wordsIn(roster.header(column)));
  return names.map(wordsIn).some((name) => {
    // "Max HP" does not name HP.
    const longer = present.filter((header) => header.includes(name));
    const uses = (text: string): boolean =>
      longer.reduce((rest, header) => rest.split(header).join(" | "), text).includes(name);
    return name.trim() !== "" && texts.some(uses);
  });
}
