import { LIMITS } from "../../common/limits.ts";
import { oncePer } from "../../common/refusal.ts";
import { nameKey, quote } from "../../common/text.ts";
import { findRow, noSuchRow } from "../../tables/lookup.ts";
import type { CellParser, Row } from "../../tables/table.ts";
import { NameList, WITH_COMMAS } from "../language/name-list.ts";
import { isTargetName, organizationNames, targetNames } from "./names.ts";
import type { Rules } from "./rules.ts";

/** A table's list of rows is replaced whenever one is renamed, so it is a safe key. */
const hasNameWithSeparator = oncePer((rows: readonly Row[]) =>
  rows.some(({ name }) => WITH_COMMAS.separator.test(nameKey(name))),
);

export function parseRowList(rules: Rules, text: string): NameList {
  const needsNames = [rules.roster, rules.clocks].some((table) => table && hasNameWithSeparator(table.rows));
  return NameList.parse(text, WITH_COMMAS, needsNames ? (name) => isTargetName(rules, name) : undefined);
}

/** For a cell that lists rows, such as Enemies. */
export const rowListParser = oncePer(
  (rules: Rules): CellParser<NameList> =>
    (field) =>
      parseRowList(rules, field.lines(LIMITS.listLength)),
);

/** The rows that a cell lists. Refuses a name that gives none. */
export function rowsListedIn(rules: Rules, row: Row, column: string): Row[] {
  return row.read(column, rowListParser(rules)).names.map((name) => {
    const advice = (): string => noSuchRow(organizationNames(rules), name, "take it out, or check the spelling");
    return findRow(targetNames(rules), name) ?? row.field(column).refuse(`lists ${quote(name)}, ${advice()}`);
  });
}
