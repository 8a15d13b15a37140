// The step `Set Location to "Thule"`, and what else follows when the cell is an Owner.

import { isEmpty, isSameText } from "../../tables/cell.ts";
import { numberIn } from "../../tables/field.ts";
import { VISIBILITIES } from "../../tables/layout.ts";
import { findRow } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { contentsOf, isWords } from "../language/column-contents.ts";
import { OWNER } from "../language/known-names.ts";
import { isDetail, type VerbStep } from "../language/syntax.ts";
import { organizationNames } from "../model/names.ts";
import { rowsOwnedBy } from "../model/owners.ts";
import type { Rules } from "../model/rules.ts";
import type { Bindings } from "./bindings.ts";
import { asksForSacrifice } from "./checkboxes.ts";
import type { Move } from "./move.ts";
import { oneRollColumns, orderColumns } from "./orders.ts";
import type { CellOf } from "./prepared-roll.ts";
import type { Slot } from "./slots.ts";

type SetText = Extract<VerbStep, { kind: "setText" }>;

export function isOwnerCell({ hasRivals }: Rules, { row, column }: Slot): boolean {
  return hasRivals && column === row.table.column(OWNER);
}

/** A name is stored as its row spells it, and a Visibility as its list does. */
function spelled(rules: Rules, slot: Slot, text: string): string {
  if (isOwnerCell(rules, slot)) return findRow(organizationNames(rules), text)?.name ?? text;
  return (slot.column === "Visibility" && VISIBILITIES.find((each) => isSameText(each, text))) || text;
}

/** A Detail such as 1312 could make its column count as numbers, and so stop the rule for everyone. */
function checkIsWords({ rules, order }: Bindings, column: string): void {
  const { detail } = order;
  if (detail && !isWords(detail) && (numberIn(detail) !== undefined || contentsOf(rules, column) !== "words"))
    order.field("Detail").reject(`but ${rules.roster.header(column)} holds words: add one to it.`);
}

export function setTextMove({ cell, to }: SetText): Move {
  const source = (bindings: Bindings): Slot | undefined =>
    typeof to === "string" ? undefined : bindings.slotOfRef(to);
  return {
    amounts: [],
    load(bindings) {
      const [row, column] = bindings.cellAt(cell);
      if (row.formula(column))
        row.field(column).refuse("holds a formula, which a roll cannot set: type its value in its place.");
      if (typeof to !== "string") {
        const from = bindings.loadText(to);
        if (from.kind !== "order") bindings.slots.reads.push([from.row, from.column]);
        else if (isDetail(to)) checkIsWords(bindings, column);
      }
      return [bindings.slots.words(row, column)];
    },
    source,
    apply(values, _, [slot], bindings) {
      const text = typeof to === "string" ? to : bindings.textOf(to, values);
      values[(slot as Slot).index] = spelled(bindings.rules, slot as Slot, text);
    },
    words(_, [slot], bindings, { values, ranges }) {
      const { row, column, index } = slot as Slot;
      const from = source(bindings);
      const isNewRow = bindings.slots.newRows.some(({ name }) => name === from);
      const isOpen = from && ranges[from.index] && `the same as ${bindings.label(from.row, from.column)}`;
      return `${bindings.label(row, column)} becomes ${(isNewRow && from?.row.name) || isOpen || values[index] || "blank"}`;
    },
  };
}

/** `Set Goal to Owner's Goal` was parsed as numbers if the column was all blank, and the cells now say otherwise. */
export function asTextIfWords(bindings: Bindings, step: Extract<VerbStep, { kind: "set" }>): VerbStep {
  const { cell, amount } = step;
  if (cell === "Detail" || amount.kind !== "name" || amount.name.kind !== "cell") return step;
  const [target, source] = [bindings.cellAt(cell), bindings.cellAt(amount.name.ref)];
  const holdsWords = ([row, column]: CellOf): boolean =>
    bindings.slots.kindOf(row, column) === "words" || isWords(row.text(column));
  const isText = (holdsWords(source) || holdsWords(target)) && !target[0].table.owns(target[1]);
  return isText && contentsOf(bindings.rules, target[1]) !== "numbers"
    ? { kind: "setText", cell, to: amount.name.ref }
    : step;
}

function orderCellsOf(row: Row): CellOf[] {
  const { table } = row;
  const columns = [...orderColumns(table), ...oneRollColumns(table), "Repeat", "Roll"];
  if (asksForSacrifice(row)) columns.push("Sacrifice");
  const cells = columns.filter((column) => table.owns(column) && !isEmpty(row.value(column)) && !row.formula(column));
  return cells.map((column) => [row, column]);
}

/** The cells of the waiting orders that a row's old owner gave it and its assets, which go when it is captured. */
export function ordersLostWith(rules: Rules, captured: Row): CellOf[] {
  const rows = new Set([captured]);
  for (const row of rows) for (const asset of rowsOwnedBy(rules, row)) rows.add(asset);
  return [...rows].flatMap(orderCellsOf);
}
