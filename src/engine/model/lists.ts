import { LIMITS } from "../../common/limits.ts";
import { oncePer } from "../../common/refusal.ts";
import { nameKey, quote } from "../../common/text.ts";
import { findRow, isGone, noSuchRow } from "../../tables/lookup.ts";
import { resolveName } from "../../tables/names.ts";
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

/** The rows that a cell lists, without any that have been deleted. Refuses a name that no row has had. */
export function rowsListedIn(rules: Rules, row: Row, column: string): Row[] {
  const kind = targetNames(rules);
  const list = row.read(column, rowListParser(rules));
  const found = list.names.map((name) => findRow(kind, name));
  if (!found.includes(undefined)) return found as Row[];
  // A deleted row's name may hold a separator, which the cached list has split at.
  const isName = (name: string): boolean => resolveName(kind, name).status !== "unknown";
  return NameList.parse(list.text, WITH_COMMAS, isName)
    .names.filter((name) => !isGone(kind, name))
    .map((name) => {
      const advice = (): string => noSuchRow(organizationNames(rules), name, "take it out, or check the spelling");
      return findRow(kind, name) ?? row.field(column).refuse(`lists ${quote(name)}, ${advice()}`);
    });
}
