import { possessive, tidy } from "../../common/text.ts";
import { looseField } from "../../tables/field.ts";
import { needRow } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { numberColumnNamed, refuseColumn } from "../language/columns.ts";
import { type Hop, type Question, type Ref, TEMPLATE, THIS_CLOCK } from "../language/syntax.ts";
import { targetNames, templateNames } from "../model/names.ts";
import type { Rules } from "../model/rules.ts";
import type { Order } from "./orders.ts";
import type { CellOf } from "./prepared-roll.ts";
import type { Slot, Values } from "./slots.ts";
import { Slots } from "./slots.ts";

/** The parts of an order that a rule can read. */
export interface OrderValues {
  tier?: number;
  detail: string;
  amount?: number;
  target?: Row;
  /** For a clock's own rules. */
  clock?: Row;
  /** Where a part came from, to name it in a refusal. */
  field: Order;
}

/** For a rule that nobody ordered, such as a trigger. */
export const NO_ORDER: OrderValues = { detail: "", field: (part) => looseField("", part, part) };

/** Follows a rule's references, such as `Target's Owner's Treasury`, to rows and cells for one actor and one order. */
export class References {
  /** What has been loaded, and into which slot. A roll has few references, so two arrays are quicker than a map. */
  private readonly keys: (Ref | Question)[] = [];
  private readonly loaded: Slot[] = [];

  constructor(
    readonly rules: Rules,
    readonly actor: Row,
    readonly order: OrderValues = NO_ORDER,
    readonly slots: Slots = new Slots(rules, order.tier, order.amount),
    /** The row that paths start from. It differs from the actor when, say, a trigger is tested on the target. */
    readonly subject: Row = actor,
  ) {}

  /** A path that starts at `NEW` or `ASSET` must have been given its row by now. */
  rowAt(path: readonly Hop[]): Row {
    let row = this.subject;
    for (const hop of path) {
      if (typeof hop !== "string") row = this.startAt(hop);
      else row = this.rowInOrder(row, hop) ?? needRow(targetNames(this.rules), row.field(this.columnOf(row, hop)));
      if (!this.slots.rows.includes(row)) this.slots.rows.push(row);
    }
    return row;
  }

  cellAt({ path, column }: Ref): CellOf {
    const row = this.rowAt(path);
    return [row, this.columnOf(row, column)];
  }

  /** The actor's number column that the order's Detail names. */
  cellInDetail(): CellOf {
    const { roster } = this.rules;
    const { detail, field } = this.order;
    return [this.actor, numberColumnNamed(roster, detail) ?? refuseColumn(roster, detail, field("Detail"))];
  }

  /** What a cell is called in the odds and the Log: `Might`, or `Rats' Recon`. */
  label(row: Row, column: string): string {
    const header = row.table.header(column);
    return row === this.actor ? header : `${possessive(row.name)} ${header}`;
  }

  /** The slot that a reference was loaded into. */
  slotOfRef(key: Ref): Slot {
    return this.loaded[this.keys.lastIndexOf(key)] as Slot;
  }

  /** Loads a cell as text, for a story or a question. */
  loadText(ref: Ref): Slot {
    const [row, column] = this.cellAt(ref);
    const given = row === this.actor && row.table.owns(column) ? this.orderText(column) : undefined;
    const slot = given === undefined ? this.slots.text(row, column) : this.slots.fromOrder(row, column, given);
    this.assign(ref, slot);
    return slot;
  }

  /** The text of a loaded cell, after any steps that have changed it. A blank number that is still 0 stays blank. */
  textOf(ref: Ref, values: Values): string {
    const { index, text } = this.slotOfRef(ref);
    return !text && !values[index] ? "" : tidy(String(values[index]));
  }

  /** A question is a key if it reads the conditions of a row that its reference names. */
  assign(key: Ref | Question, slot: Slot): void {
    this.keys.push(key);
    this.loaded.push(slot);
  }

  conditionsSlotOf(question: Question): Slot | undefined {
    return this.loaded[this.keys.lastIndexOf(question)];
  }

  private startAt(hop: Exclude<Hop, string>): Row {
    const { clock, detail, field } = this.order;
    if ("row" in hop) return hop.row;
    if (hop === TEMPLATE) return needRow(templateNames(this.rules), field("Detail").holding(detail));
    if (hop === THIS_CLOCK && clock) return clock;
    throw new Error(`A path starts at ${hop.word}, which has no row`);
  }

  /** An order from the sidebar or a page is not in the actor's cells. */
  private rowInOrder(row: Row, column: string): Row | undefined {
    const { target, detail, field } = this.order;
    if (row !== this.actor || !row.table.owns(column)) return undefined;
    if (column === "Detail" && detail) return needRow(targetNames(this.rules), field("Detail").holding(detail));
    return column === "Target" ? target : undefined;
  }

  private orderText(column: string): string | undefined {
    const { detail, target, tier, amount } = this.order;
    if (column === "Target") return target?.name ?? "";
    if (column === "Tier" || column === "Amount") return String((column === "Tier" ? tier : amount) ?? "");
    return column === "Detail" ? detail : undefined;
  }

  /** A rule's columns were resolved against Organizations, but a path may lead to a clock. */
  private columnOf(row: Row, column: string): string {
    const { table } = row;
    const isOrganization = table === this.rules.roster;
    const found = !isOrganization && column === "Name" ? table.layout.key : table.column(column);
    if (found) return isOrganization ? column : found;
    const blamed = row === this.order.target ? this.order.field("Target") : row.field(table.layout.key);
    return blamed.refuse(
      `names ${row.name}, and no ${table.layout.noun} has a ${column} column: aim this at something that has.`,
    );
  }
}
