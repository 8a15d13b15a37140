// A roll never works on the draft's cells directly. It copies the ones that it needs into an array of values, one slot
// for each, so that the same steps can be run on a copy for the odds, or for real and then stored.

import { LIMITS } from "../../common/limits.ts";
import type { Row } from "../../tables/table.ts";
import type { Conditions } from "../language/conditions.ts";
import { NameList } from "../language/name-list.ts";
import type { ValueName } from "../language/syntax.ts";
import { CHECK_VALUES, ORDER_VALUES } from "../language/syntax.ts";
import { conditionsParser } from "../model/conditions.ts";
import { rowListParser } from "../model/lists.ts";
import { readNumber } from "../model/numbers.ts";
import type { Rules } from "../model/rules.ts";
import type { Template } from "../model/templates.ts";
import type { CellOf } from "./prepared-roll.ts";

export type Value = number | string | Conditions | NameList;
export type Values = Value[];

/** The first slots hold the values of the check, and then those of the order. */
export const VALUE_SLOT = Object.fromEntries(
  [...CHECK_VALUES, ...ORDER_VALUES].map((name, index) => [name, index]),
) as Record<ValueName, number>;
const NO_VALUES: Values = Object.keys(VALUE_SLOT).map(() => 0);

const USES: Partial<Record<Slot["kind"], string>> = {
  number: "a number",
  words: "a text",
  names: "a list of names",
  conditions: "a list of conditions",
};

/** A bound on a number, which may depend on other slots, as HP does on Max HP. */
export interface Limit {
  reads: readonly number[];
  at(values: Values): number;
}

export interface Limits {
  lowest?: Limit;
  highest?: Limit;
  isWhole: boolean;
}

export interface Slot {
  index: number;
  row: Row;
  column: string;
  /** A step may set `words`. `text` is only quoted or compared, and `order` is a part of the order. */
  kind: "number" | "conditions" | "names" | "words" | "text" | "order";
  /** The cell's text before the roll, if a story or a question reads it. */
  text?: string;
  /** Set for a number that a step changes. */
  limits?: Limits;
  /** Steps are loaded in order, so until this is set, the slot still has its first value when a step reads it. */
  mayChange: boolean;
}

/** A row that a Create step would make. Later steps work on a stand-in, which is in no table. */
export interface NewRow {
  template: Template;
  standIn: Row;
  /** Holds "" until the row is made. */
  name: Slot;
}

/** Whether a row is an organization or clock, as against a template or a stand-in. */
export function isInRoster({ table, index }: Row): boolean {
  return table.layout.roster === true && index >= 0;
}

export function isSameValue(a: Value | undefined, b: Value | undefined): boolean {
  return a === b || (typeof a === "object" && String(a) === String(b));
}

/** The cells of one roll. Each is read as it is added, so that a faulty one refuses before any die is thrown. */
export class Slots {
  /** As they are before the roll. */
  readonly values: Values;
  /** The cells that decide something, as against those that are only changed. */
  readonly reads: CellOf[] = [];
  /** The rows that were reached through a name in a cell or in the order. */
  readonly rows: Row[] = [];
  /** The rows that the roll may make. */
  readonly newRows: NewRow[] = [];
  private readonly all: Slot[] = [];

  constructor(
    private readonly rules: Rules,
    tier = 0,
    amount = 0,
  ) {
    this.values = NO_VALUES.slice();
    this.values[VALUE_SLOT.Tier] = tier;
    this.values[VALUE_SLOT.Amount] = amount;
  }

  number(row: Row, column: string): Slot {
    const slot = this.findOrAdd(row, column);
    return slot.kind === "number" ? slot : this.fill(slot, "number", readNumber(this.rules, row, column));
  }

  conditions(row: Row, column: string): Slot {
    return this.fill(this.findOrAdd(row, column), "conditions", row.read(column, conditionsParser(this.rules)));
  }

  names(row: Row, column: string): Slot {
    return this.fill(this.findOrAdd(row, column), "names", row.read(column, rowListParser(this.rules)));
  }

  text(row: Row, column: string): Slot {
    const slot = this.findOrAdd(row, column);
    slot.text ??= row.field(column).lines(LIMITS.listLength);
    if (slot.kind === "text") this.values[slot.index] = slot.text;
    return slot;
  }

  /** For a text that a step sets. */
  words(row: Row, column: string): Slot {
    const slot = this.text(row, column);
    return this.fill(slot, "words", this.values[slot.index] as Value);
  }

  /** Whether any step sets a text or makes a row. */
  get hasWords(): boolean {
    return this.all.some(({ kind }) => kind === "words");
  }

  /** The kind of slot that a cell has been loaded into, if any. */
  kindOf(row: Row, column: string): Slot["kind"] | undefined {
    return this.all.find((slot) => slot.row === row && slot.column === column)?.kind;
  }

  /** For a part of the order, which need not be what the row's cell of that name holds. */
  fromOrder(row: Row, column: string, text: string): Slot {
    return { index: this.values.push(text) - 1, row, column, kind: "order", text, mayChange: false };
  }

  /** Whether the dice, or a step that has been loaded, could change a slot. */
  mayChange(index: number): boolean {
    return index < CHECK_VALUES.length || this.all.some((slot) => slot.index === index && slot.mayChange);
  }

  /** Sets the draft's cell to a slot's new value. `row` is the real one, if the slot's is a stand-in. */
  store(slot: Slot, after: Value, row: Row = slot.row): void {
    const { column } = slot;
    const before = this.values[slot.index];
    if (isSameValue(before, after)) return;
    if (typeof after === "number") row.shift(column, before as number, after);
    else if (typeof after === "string") row.set(column, after);
    else if (after instanceof NameList) row.write(column, rowListParser(this.rules), after.forCell());
    else row.write(column, conditionsParser(this.rules), after);
  }

  /** Two references to one cell share a slot. A roll has few cells, so a search beats a map. */
  private findOrAdd(row: Row, column: string): Slot {
    for (const slot of this.all) if (slot.row === row && slot.column === column) return slot;
    const slot: Slot = {
      index: this.values.push("") - 1,
      row,
      column,
      kind: "text",
      text: undefined,
      limits: undefined,
      mayChange: false,
    };
    this.all.push(slot);
    return slot;
  }

  private fill(slot: Slot, kind: Slot["kind"], value: Value): Slot {
    if (slot.kind !== "text" && slot.kind !== kind) {
      const uses = [slot.kind, kind]
        .map((each) => USES[each])
        .sort()
        .reverse()
        .join(" and as ");
      slot.row.field(slot.column).refuse(`is used both as ${uses}: give each a column of its own.`);
    }
    slot.kind = kind;
    this.values[slot.index] = value;
    return slot;
  }
}
