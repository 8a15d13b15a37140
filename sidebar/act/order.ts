import { useState } from "preact/hooks";
import { deepEqual } from "../../src/common/equal.ts";
import { unlessRefused } from "../../src/common/refusal.ts";
import type { Choice } from "../../src/engine/game/view.ts";
import type { Tier } from "../../src/engine/model/tiers.ts";
import { readTier } from "../../src/engine/model/tiers.ts";
import { orderColumns } from "../../src/engine/resolve/orders.ts";
import type { Cells } from "../../src/tables/cell.ts";
import { cellText, isSameText } from "../../src/tables/cell.ts";
import type { Row } from "../../src/tables/table.ts";

/** These fields are remembered per action, since one action's detail or cost makes no sense for another. */
const PER_ACTION_FIELDS = ["Detail", "Amount"];

/** The order being edited. An untouched field shows the value from the row's cell. */
export interface OrderForm {
  choice?: Choice;
  /** The action was chosen in the sidebar, not read from the sheet. */
  isChosenHere: boolean;
  shown(column: string): string;
  type(column: string, value: string | boolean): void;
  /**
   * The order to send: only the fields that the action uses. Untouched one-roll cells are read from the row by the
   * server.
   */
  cells?: Cells;
  /** The order that would be sent if this action were chosen. */
  cellsFor(choice: Choice): Cells;
  /** Resets the form after a roll, keeping the tier. */
  clear(): void;
}

export function targetAmong({ targets }: Choice, name: string): string {
  return targets?.find((each) => isSameText(each, name)) ?? "";
}

export function useOrderForm(row: Row, choices: readonly Choice[], tiers: readonly Tier[]): OrderForm {
  const written = orderColumns(row.table).map((column) => row.text(column));
  const [state, setState] = useState({ written, typed: {} as Record<string, string | boolean> });
  // An order typed in the sheet since then overrides what was typed here.
  const isOutdated = !deepEqual(state.written, written) && row.text("Action") !== "";
  const typed = isOutdated ? {} : state.typed;

  const waiting = choices.find(({ action, alias = action }) =>
    [action, alias].some((name) => isSameText(name, row.text("Action"))),
  );
  const choice = "Action" in typed ? choices.find(({ action }) => action === typed.Action) : waiting;
  const keyOf = (column: string, of = choice): string =>
    PER_ACTION_FIELDS.includes(column) ? `${of?.action}\n${column}` : column;
  const inRow = (column: string): string => (row.table.owns(column) ? row.text(column) : "");

  function shown(column: string, of = choice): string {
    const isRowsOrder = of !== undefined && of === waiting;
    if (keyOf(column, of) in typed) return cellText(typed[keyOf(column, of)] ?? "");
    if (column === "Tier")
      return String(unlessRefused(() => readTier(tiers, row.fieldIfOurs("Tier"))?.tier) ?? inRow(column));
    if (column === "Target") return inRow(column) || (isRowsOrder && of.targets ? inRow("Detail") : "");
    if (column === "Detail" && of?.targets && !inRow("Target")) return "";
    return isRowsOrder || !PER_ACTION_FIELDS.includes(column) ? inRow(column) : "";
  }

  function cellsFor(of: Choice): Cells {
    const isRowsOrder = of === waiting;
    const part = (column: string, isUsed: unknown): string => (isUsed || isRowsOrder ? shown(column, of) : "");
    return {
      Action: isRowsOrder ? row.text("Action") : of.action,
      Tier: of.tiered ? shown("Tier") : "",
      Target: targetAmong(of, shown("Target", of)),
      Detail: part("Detail", of.detail),
      Amount: part("Amount", of.amount),
      ...Object.fromEntries(Object.entries(typed).filter(([column]) => of.extras.includes(column))),
    };
  }

  return {
    choice,
    isChosenHere: "Action" in typed,
    shown: (column) => shown(column),
    type: (column, value) => setState({ written, typed: { ...typed, [keyOf(column)]: value } }),
    cells: choice && cellsFor(choice),
    cellsFor,
    clear: () => setState({ written, typed: { ...("Tier" in typed && { Tier: shown("Tier") }), Action: "" } }),
  };
}
