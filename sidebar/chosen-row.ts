import { useRef, useState } from "preact/hooks";
import { findLast } from "../src/common/lists.ts";
import { type RowRef, refOf, rowAt } from "../src/log/entry.ts";
import type { Row } from "../src/tables/table.ts";
import { useCampaign } from "./campaign.ts";

/**
 * The row that the views show: the one last selected in the sheet or picked here. It is tracked through sorts, renames
 * and rifts. `key` changes only when another row is chosen.
 */
export function useChosenRow(rows: readonly Row[]): { row?: Row; key: number; pick(row: Row): void } {
  const { draft, entries, selection } = useCampaign();
  const chosen = useRef<{ ref?: RowRef; key: number; selection?: unknown }>({ key: 0 }).current;
  const [, redraw] = useState(0);

  function current(): Row | undefined {
    const { ref } = chosen;
    // A first roll can give a row its ID and a new label at once, and then only the Log connects the two.
    const logged = (): RowRef | undefined =>
      findLast(entries, ({ who }) => who[0]?.table === ref?.table && who[0]?.name === ref?.name)?.who[0];
    const find = (each: RowRef | undefined): Row | undefined =>
      each && (rowAt(draft, each) ?? rowAt(draft, { ...each, id: "" }));
    return find(ref) ?? find(ref && logged());
  }

  function choose(row: Row | undefined): void {
    if (row !== current()) chosen.key++;
    chosen.ref = row && refOf(row);
  }

  const isNewSelection = selection !== chosen.selection;
  chosen.selection = selection;
  const selected =
    isNewSelection && rows.find(({ table, index }) => table.name === selection?.table && index === selection.row);
  choose(selected || (current() ?? rows[0]));

  return {
    row: current(),
    key: chosen.key,
    pick(row) {
      choose(row);
      redraw(chosen.key);
    },
  };
}
