import { LIMITS } from "../../common/limits.ts";
import { unique } from "../../common/lists.ts";
import { nearestNames, suggestion } from "../../common/nearest.ts";
import { nameKey, quote, tidy } from "../../common/text.ts";
import type { Field } from "../../tables/field.ts";
import type { Column } from "../../tables/layout.ts";
import type { Row } from "../../tables/table.ts";
import { isRowName, rowsNamed } from "../model/owners.ts";
import type { Rules } from "../model/rules.ts";

/** The names in a cell such as Enemies. A name may hold commas, so the longest that is a row's comes first. */
export function namesInList(text: string, isName: (text: string) => boolean): string[] {
  return text.split(/[;\n]/).flatMap((line) => {
    const pieces = line.split(",");
    const names: string[] = [];
    while (pieces.length > 0) {
      const joined = (count: number): string => tidy(pieces.slice(0, count).join(","));
      const count = [4, 3, 2].find((each) => each <= pieces.length && isName(joined(each))) ?? 1;
      names.push(joined(count));
      pieces.splice(0, count);
    }
    return names.filter(Boolean);
  });
}

export function listText(names: readonly string[]): string {
  return names.join(names.some((name) => name.includes(",")) ? "; " : ", ");
}

export const renamedInList: NonNullable<Column["renamed"]> = (text, from, to, isName) => {
  const isOld = (name: string): boolean => nameKey(name) === nameKey(from);
  const names = namesInList(text, (name) => isOld(name) || isName(name));
  return names.some(isOld) ? listText(unique(names.map((name) => (isOld(name) ? to : name)))) : text;
};

/** The rows that a cell lists. */
export function rowsListedIn(rules: Rules, field: Field): Row[] {
  return namesInList(field.lines(LIMITS.listLength), isRowName(rules)).map((name) => {
    const advice = (): string =>
      suggestion(name, nearestNames(name, rules.roster.rows), "take it out, or check the spelling");
    return (
      rowsNamed(rules, name)[0] ?? field.refuse(`lists ${quote(name)}, but no organization has that name: ${advice()}`)
    );
  });
}
