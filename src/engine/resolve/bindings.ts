import { LIMITS } from "../../common/limits.ts";
import { nameKey, possessive, tidy } from "../../common/text.ts";
import { type Amount, constant, evaluate, hasDice, named, namesIn, operation } from "../../dice/amount.ts";
import { bounding, rolling } from "../../dice/arithmetic.ts";
import type { DiceRecorder } from "../../dice/dice.ts";
import type { Range } from "../../dice/range.ts";
import type { Fail } from "../../dice/tokens.ts";
import { type Field, numberIn } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { CONDITIONS } from "../language/known-names.ts";
import { namesInList } from "../language/name-list.ts";
import { CHECK_VALUES, type Ref, type Term, type ValueName } from "../language/syntax.ts";
import { conditionsOf, hasCondition } from "../model/conditions.ts";
import type { Modifier } from "../model/modifier.ts";
import { isRowName, rowNamedIn, rowsNamed } from "../model/owners.ts";
import type { Rules } from "../model/rules.ts";
import { diceIn, readNumber } from "../model/scores.ts";
import { isSameText } from "./orders.ts";
import type { CellOf } from "./prepared-roll.ts";

/** The cells that a rule reads or changes, each in a slot of its own, and the values of its check under their names. */
export type Values = Readonly<Record<string, number | string>>;

/** A name in an amount, tied to the slots that it reads. */
export interface Variable {
  slots: readonly string[];
  read(values: Values): number;
  /** For the Log, such as `Rats' Recon`. */
  label?: string;
  /** It is 1 or 0, and not simply the number in its slot. */
  isQuestion?: true;
}

export type Bound = Amount<Variable>;

/** The parts of an order that a rule can read, each with the field to blame. */
export interface Particulars {
  tier?: number;
  detail: string;
  amount?: number;
  target?: Row;
  field(part: string): Field;
}

export function fromSlot(slot: string, label?: string): Variable {
  return { slots: [slot], read: (values) => values[slot] as number, label };
}

export function slotsIn(amount: Bound): string[] {
  return namesIn(amount).flatMap(({ slots }) => slots);
}

/** For an amount that has no dice, unless there is a recorder to throw them. */
export function worth(amount: Bound, values: Values, recorder?: DiceRecorder, whose?: string): number {
  if (amount.kind === "number") return amount.value;
  return evaluate(
    amount,
    rolling((name) => name.read(values), recorder, whose),
  );
}

/** Fails on whatever some fall of the dice would make impossible. `ranges` are the slots that are not settled yet. */
export function rangeOf(
  amount: Bound,
  values: Values,
  fail: Fail,
  ranges: ReadonlyMap<string, Range> = new Map(),
): Range {
  return evaluate(
    amount,
    bounding((name) => rangeOfName(name, values, ranges), fail),
  );
}

export function rangeOfName(name: Variable, values: Values, ranges: ReadonlyMap<string, Range>): Range {
  const open = name.slots.map((slot) => ranges.get(slot)).find(Boolean);
  if (open) return name.isQuestion ? [0, 1] : open;
  return [name.read(values), name.read(values)];
}

/**
 * Ties a rule's names to the cells of one actor and one order. Each cell is read here, so that every refusal comes
 * before the dice, and two names for one cell share a slot.
 */
export class Bindings {
  readonly values: Record<string, number | string> = {};
  readonly cells = new Map<string, CellOf>();
  /** The cells that decide something, as against those that are only changed. */
  readonly reads: CellOf[] = [];
  readonly rows = new Set<Row>();

  constructor(
    readonly rules: Rules,
    readonly actor: Row,
    readonly order: Particulars,
  ) {}

  /** `from` is the row that stands for the actor, as when a trigger is asked about the target. */
  rowAt(path: readonly string[], from = this.actor): Row {
    return path.reduce((row, column) => {
      const isAim = column === "Target" && row === this.actor && row.table.owns(column);
      const next = (isAim && this.order.target) || rowNamedIn(this.rules, row.field(this.columnOf(row, column)));
      this.rows.add(next);
      return next;
    }, from);
  }

  cellAt({ path, column }: Ref, from = this.actor): CellOf {
    const row = this.rowAt(path, from);
    return [row, this.columnOf(row, column)];
  }

  numberSlot([row, column]: CellOf): string {
    return this.slot([row, column], () => readNumber(this.rules, row, column));
  }

  textSlot([row, column]: CellOf): string {
    return this.slot([row, column], () => row.field(column).lines(LIMITS.listLength));
  }

  /** What a cell is called in the odds and the Log. */
  label([row, column]: CellOf): string {
    const header = row.table.header(column);
    return row === this.actor ? header : `${possessive(row.name)} ${header}`;
  }

  /** `more` adds to a cell's number, as bonuses do in an Against. */
  bind(amount: Amount<Term>, from = this.actor, more?: (cell: CellOf) => Modifier[]): Bound {
    const bindName = (term: Term): Bound => {
      if (term.kind === "value") return this.value(term.name);
      if (term.kind !== "cell") return named({ ...this.question(term, from), isQuestion: true });
      const cell = this.cellAt(term.ref, from);
      this.reads.push(cell);
      const own = diceIn(...cell) ?? named(fromSlot(this.numberSlot(cell), this.label(cell)));
      const labelled = ({ label, value }: Modifier): Bound => named({ slots: [], read: () => value, label });
      return (more?.(cell) ?? []).reduce((sum, modifier) => operation("+", sum, labelled(modifier)), own);
    };
    return evaluate<Bound, Term>(amount, {
      number: constant,
      name: bindName,
      dice: (pool) => ({ kind: "dice", ...pool }),
      operation,
      choose: (test, yes, no) => {
        const answer = this.answerTo(test);
        return answer === undefined ? { kind: "if", test, yes: yes(), no: no() } : answer ? yes() : no();
      },
    });
  }

  /**
   * What a test comes to, if no die and no earlier step can change that. The branch that it rules out is then not read,
   * so `if Owner is not blank then Owner's Treasury -1` suits a row with no owner.
   */
  answerTo(test: Bound): boolean | undefined {
    const isOpen = (slot: string): boolean => this.cells.has(slot) || CHECK_VALUES.some((name) => name === slot);
    return hasDice(test) || slotsIn(test).some(isOpen) ? undefined : worth(test, this.values) !== 0;
  }

  /** A cell as text, for a story or a question. It follows a step that changes the cell. */
  text(ref: Ref, from = this.actor): { slots: string[]; text(values: Values): string } {
    const [row, column] = this.cellAt(ref, from);
    const fromOrder = row === this.actor && row.table.owns(column) && this.orderText(column);
    if (fromOrder !== false) return { slots: [], text: () => fromOrder };
    const slot = slotOf([row, column]);
    const start = row.field(column).lines(LIMITS.listLength);
    // A blank number that no step has moved is still blank.
    return { slots: [slot], text: (values) => (!start && !values[slot] ? "" : tidy(String(values[slot] ?? start))) };
  }

  private orderText(column: string): string | false {
    const { detail, target, tier, amount } = this.order;
    const texts = new Map([
      ["Detail", detail],
      ["Target", target?.name],
      ["Tier", tier],
      ["Amount", amount],
    ] as [string, unknown][]);
    return texts.has(column) && String(texts.get(column) ?? "");
  }

  private value(name: ValueName): Bound {
    if (name !== "Tier" && name !== "Amount") return named(fromSlot(name, name));
    const value = Number(name === "Tier" ? this.order.tier : this.order.amount);
    return named({ slots: [], read: () => value, label: name });
  }

  private question(term: Exclude<Term, { kind: "value" | "cell" }>, from: Row): Variable {
    const { rules } = this;
    if (term.kind === "detail") {
      const meaning = (name: string): string => nameKey(rules.roster.column(name) ?? name);
      const isListed = term.options.some((option) => meaning(option) === meaning(this.order.detail));
      return { slots: [], read: () => Number(isListed) };
    }
    const textOf = (ref: Ref): ReturnType<Bindings["text"]> => {
      const found = this.text(ref, from);
      if (found.slots.length > 0) this.reads.push(this.cellAt(ref, from));
      return found;
    };
    const own = textOf(term.ref);
    if (term.kind === "blank") return { slots: own.slots, read: (values) => Number(own.text(values) === "") };
    if (term.kind === "says") {
      const isSaid = isSameText(own.text(this.values), term.text);
      const [row] = rowsNamed(rules, own.text(this.values));
      if (isSaid || !row?.table.owns(CONDITIONS)) return { slots: [], read: () => Number(isSaid) };
      this.rows.add(row);
      this.reads.push([row, CONDITIONS]);
      conditionsOf(rules, row);
      const slot = this.textSlot([row, CONDITIONS]);
      return { slots: [slot], read: (values) => Number(hasCondition(rules, String(values[slot]), term.text)) };
    }
    const other = textOf(term.kind === "among" ? term.list : term.other);
    const isSo = (mine: string, theirs: string): boolean => {
      if (term.kind === "among")
        return namesInList(theirs, isRowName(rules)).some((name) => nameKey(name) === nameKey(mine));
      const [a, b] = [mine, theirs].map((text) => (text ? numberIn(text) : 0));
      return a !== undefined && b !== undefined ? a === b : nameKey(mine) === nameKey(theirs);
    };
    return {
      slots: [...own.slots, ...other.slots],
      read: (values) => Number(isSo(own.text(values), other.text(values))),
    };
  }

  /** A rule is read against Organizations, and the row that it comes to may be a clock. */
  private columnOf(row: Row, column: string): string {
    if (row.table === this.rules.roster) {
      if (row.table.column(column)) return column;
    } else {
      const own = column === "Name" ? row.table.layout.key : row.table.column(column);
      if (own) return own;
    }
    const blamed = row === this.order.target ? this.order.field("Target") : row.field(row.table.layout.key);
    const kind = row.table.layout.noun;
    return blamed.refuse(`names ${row.name}, and no ${kind} has a ${column} column: aim this at something that has.`);
  }

  private slot(cell: CellOf, read: () => number | string): string {
    const slot = slotOf(cell);
    if (!this.cells.has(slot)) {
      this.values[slot] = read();
      this.cells.set(slot, cell);
    }
    return slot;
  }
}

function slotOf([row, column]: CellOf): string {
  return `${row.table.name}\n${row.index}\n${column}`;
}
