import { suggestion } from "../../common/nearest.ts";
import { oncePer } from "../../common/refusal.ts";
import { quote } from "../../common/text.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import { ALSO_SHOWN, comesWithUpgrade } from "../../tables/settings.ts";
import type { Table } from "../../tables/table.ts";
import { PLAN } from "../language/known-names.ts";
import { NameList, WITH_COMMAS } from "../language/name-list.ts";

/** Plans, enemies, waiting orders, and the cells that quote them. */
function isAlwaysHidden(table: Table, column: string): boolean {
  const ours = table.ours(column);
  if (!ours) return false;
  return (
    ours.role === "order" || Boolean(ours.bookkeeping ?? ours.minor) || [PLAN, "Result", "Visibility"].includes(column)
  );
}

/** By roster, the columns that the Also shown setting lists. */
export const alsoShown = oncePer((draft: Draft): Map<Table, string[]> => {
  const rosters = draft.rosters();
  const shown = new Map(rosters.map((table): [Table, string[]] => [table, []]));
  if (comesWithUpgrade(draft.table("Settings"), ALSO_SHOWN)) return shown;
  const field: Field = draft.setting(ALSO_SHOWN);
  const isHeader = (text: string): boolean => rosters.some((table) => table.headed(text));
  for (const name of NameList.parse(field.lines(), WITH_COMMAS, isHeader).names) {
    const found = rosters.flatMap((table) => {
      const column = isHeader(name) ? table.headed(name) : table.column(name);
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
      shown.get(table)?.push(column);
    }
  }
  return shown;
});
