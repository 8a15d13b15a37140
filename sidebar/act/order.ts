import { useState } from "preact/hooks";
import { deepEqual } from "../../src/common/equal.ts";
import { unlessRefused } from "../../src/common/refusal.ts";
import type { Choice } from "../../src/engine/game/view.ts";
import type { Tier } from "../../src/engine/model/tiers.ts";
import { readTier } from "../../src/engine/model/tiers.ts";
import { orderColumns } from "../../src/engine/resolve/orders.ts";
import type { Entry } from "../../src/log/entry.ts";
import type { Cells } from "../../src/tables/cell.ts";
import { cellText, isSameText } from "../../src/tables/cell.ts";
import type { Row } from "../../src/tables/table.ts";
import { useCampaign } from "../campaign.ts";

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

type Typed = Record<string, string | boolean>;

/** What was typed, under the names that its action and target have had since. */
function afterRenames(typed: Typed, entries: readonly Entry[]): Typed {
  return entries.reduce((cells, { renamed }) => {
    if (!renamed) return cells;
    const follow = (name: string): string => (isSameText(name, renamed.from) ? renamed.to : name);
    const isAction = renamed.of === "Actions";
    const column = isAction ? "Action" : renamed.id && "Target";
    return Object.fromEntries(
      Object.entries(cells).map(([key, value]) => [
        isAction ? key.replace(/^.*(?=\n)/, follow) : key,
        key === column ? follow(String(value)) : value,
      ]),
    );
  }, typed);
}

export function useOrderForm(row: Row, choices: readonly Choice[], tiers: readonly Tier[]): OrderForm {
  const { entries, last = 0 } = useCampaign();
  const written = orderColumns(row.table).map((column) => row.text(column));
  const [state, setState] = useState({ written, last, typed: {} as Typed });
  // An order typed in the sheet since then overrides what was typed here.
  const isOutdated = !deepEqual(state.written, written) && row.text("Action") !== "";
  const typed = isOutdated
    ? {}
    : afterRenames(
        state.typed,
        entries.filter(({ number }) => number > state.last),
      );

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
    type: (column, value) => setState({ written, last, typed: { ...typed, [keyOf(column)]: value } }),
    cells: choice && cellsFor(choice),
    cellsFor,
    clear: () => setState({ written, last, typed: { ...("Tier" in typed && { Tier: shown("Tier") }), Action: "" } }),
  };
}
