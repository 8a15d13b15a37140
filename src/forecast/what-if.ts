import type { Refusal } from "../common/refusal.ts";
import { sentences } from "../common/text.ts";
import { PLAN } from "../engine/language/known-names.ts";
import { clear } from "../engine/resolve/checkboxes.ts";
import { oneRollColumns, orderColumns } from "../engine/resolve/orders.ts";
import { isBlamedOn } from "../engine/turn/blame.ts";
import { withTargetPlaced } from "../engine/turn/given-orders.ts";
import type { Cells } from "../tables/cell.ts";
import type { Row } from "../tables/table.ts";

/** Another plan or order for the row with this label. It is tried in the forecast's own copy of the campaign. */
export type WhatIf = { label: string } & ({ plan: string } | { order: Cells; repeats: boolean });

function cellsOf(row: Row, whatIf: WhatIf): Cells {
  return "plan" in whatIf
    ? { [PLAN]: whatIf.plan }
    : { ...withTargetPlaced(row, whatIf.order), Repeat: whatIf.repeats };
}

/** Types it in the row. The waiting order goes, with the DC and dice that were meant for it. */
export function give(row: Row, whatIf: WhatIf): void {
  const { table } = row;
  const old = row.text("Action") ? [...orderColumns(table), ...oneRollColumns(table), "Repeat", "Sacrifice"] : [];
  for (const column of old) if (table.owns(column) && row.text(column)) clear(row, column);
  for (const [column, value] of Object.entries(cellsOf(row, whatIf))) if (table.owns(column)) row.set(column, value);
}

/** Whether it has to be given again in each turn, as in a game that has no Repeat column. */
export function isGivenEachTurn(row: Row, whatIf: WhatIf): boolean {
  return "order" in whatIf && whatIf.repeats && !row.table.owns("Repeat");
}

/** A refusal that blames a cell of the What if, reworded, since the sheet's own cell does not hold that. */
export function problemWith(row: Row, whatIf: WhatIf, refusal: Refusal): string | undefined {
  const tried = "plan" in whatIf ? [PLAN] : orderColumns(row.table);
  const column = tried.find((each) => isBlamedOn(refusal, row, each));
  return column && `The ${column} that you are trying ${refusal.blamed?.problem}`;
}

/** `The Rat Kings: Raid on Sons of Ash, every week.` */
export function whatIfText(whatIf: WhatIf, turnWord: string): string {
  if ("plan" in whatIf) return sentences(`${whatIf.label}: ${whatIf.plan.trim() || "no plan"}`);
  const { Action, Target, Detail, Tier, Amount } = whatIf.order;
  const parts = [Action, Target && `on ${Target}`, Detail && `with ${Detail}`, Amount && `for ${Amount}`];
  const deed = [...parts, Tier && `at tier ${Tier}`].filter(Boolean).join(" ");
  return `${whatIf.label}: ${deed}, ${whatIf.repeats ? "every" : "this"} ${turnWord}.`;
}
