import { suggestion } from "../../common/nearest.ts";
import { oncePer, type Refusal, refusalsOf } from "../../common/refusal.ts";
import { quote } from "../../common/text.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import { ALSO_SHOWN, comesWithUpgrade } from "../../tables/settings.ts";
import type { Table } from "../../tables/table.ts";
import { PLAN } from "../language/known-names.ts";
import { NameList, WITH_COMMAS } from "../language/name-list.ts";

const NEVER_SHOWN = [PLAN, "Result", "Visibility", "Each turn", "When full"];

/** Plans, enemies, rules, waiting orders, and the cells that quote them. */
function isAlwaysHidden(table: Table, column: string): boolean {
  const ours = table.ours(column);
  if (!ours) return false;
  return ours.role === "order" || Boolean(ours.bookkeeping ?? ours.minor) || NEVER_SHOWN.includes(column);
}

function isHeader(rosters: readonly Table[], text: string): boolean {
  return rosters.some((table) => table.headed(text));
}

/** The column of that name in each roster that has one. */
function columnsNamed(rosters: readonly Table[], name: string, field: Field): { table: Table; column: string }[] {
  const found = rosters.flatMap((table) => {
    const column = isHeader(rosters, name) ? table.headed(name) : table.column(name);
    return column !== undefined && table.indexOf(column) !== undefined ? { table, column } : [];
  });
  if (found.length === 0) {
    const headers = rosters.flatMap((table) => table.columns().map((column) => table.header(column)));
    field.refuse(`lists ${quote(name)}, which is no column: ${suggestion(name, headers, "take it out")}`);
  }
  for (const { table, column } of found) {
    if (isAlwaysHidden(table, column))
      field.refuse(`lists ${table.header(column)}, which players are never shown: take it out.`);
    table.needIndex(column);
  }
  return found;
}

/** By roster, the columns that Also shown lists. A faulty one is not shown, and stops nothing else from being told. */
export const alsoShown = oncePer((draft: Draft): { columns: Map<Table, string[]>; faults: Refusal[] } => {
  const rosters = draft.rosters();
  const columns = new Map(rosters.map((table): [Table, string[]] => [table, []]));
  const faults: Refusal[] = [];
  const read = (): void => {
    if (comesWithUpgrade(draft.table("Settings"), ALSO_SHOWN)) return;
    const field = draft.setting(ALSO_SHOWN);
    const show = (name: string): void => {
      for (const { table, column } of columnsNamed(rosters, name, field)) columns.get(table)?.push(column);
    };
    const { names } = NameList.parse(field.lines(), WITH_COMMAS, (text) => isHeader(rosters, text));
    faults.push(...refusalsOf(names.map((name) => () => show(name))));
  };
  faults.push(...refusalsOf([read]));
  return { columns, faults };
});
