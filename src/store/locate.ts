import { groupBy, once } from "../common/lists.ts";
import { nameKey } from "../common/text.ts";
import { sameCell } from "../tables/cell.ts";
import { idIn } from "../tables/id-cell.ts";
import type { Row, Table } from "../tables/table.ts";
import type { Write } from "./writes.ts";

/** Returns a function that finds the row for a group of writes, even if it has moved since they were computed. */
export function locator(table: Table): (writes: readonly Write[]) => Row | undefined {
  const byLabel = once(() => groupBy(table.allRows, (row) => nameKey(row.label)));

  return (writes) => {
    const { id, name } = writes[0] as Write;
    const withSameId = table.carrying(id);
    if (withSameId.length > 0) return withSameId.find((row) => row.label === name) ?? table.withId(id);

    const idWrite = id ? writes.find((write) => write.column === "ID" && idIn(write.after) === id) : writes[0];
    if (!idWrite) return undefined;
    if (idWrite.kind === "change") return table.freeRow();

    // The row has no ID yet. Find it by name or, if it was just renamed too, by its cells' values.
    const isUnclaimed = (row: Row): boolean => !id || row.holds("ID", idWrite.before);
    const isAsItWas = (row: Row): boolean =>
      writes.every((write) => write.kind === "result" || sameCell(row.value(write.column), write.before));
    const named = (byLabel().get(nameKey(idWrite.name)) ?? []).filter(isUnclaimed);
    const candidates = named.length > 0 || !id ? named : table.rows.filter(isAsItWas);
    return candidates.length === 1 && name ? candidates[0] : candidates.find((row) => row.index === idWrite.at);
  };
}
