import { rounded } from "../../common/text.ts";
import type { Amount } from "../../dice/amount.ts";
import {
  constant,
  evaluate,
  hasDice,
  mapPool,
  named,
  namesIn,
  numbersOfPool,
  onlyCompares,
  operation,
  sumOf,
} from "../../dice/amount.ts";
import { Bounding, Rolling, weighing } from "../../dice/arithmetic.ts";
import type { Budget } from "../../dice/budget.ts";
import type { DiceRecorder } from "../../dice/dice.ts";
import type { Distribution } from "../../dice/distribution.ts";
import type { Range } from "../../dice/range.ts";
import type { Fail } from "../../dice/tokens.ts";
import type { Row } from "../../tables/table.ts";
import { Rebase } from "../language/refs.ts";
import { ASSET, type Assets, type AssetsTerm, type Question, type Term, type ValueName } from "../language/syntax.ts";
import type { Modifier } from "../model/modifier.ts";
import { diceIn } from "../model/numbers.ts";
import { type Asset, livingAssets } from "./assets.ts";
import type { CellOf } from "./prepared-roll.ts";
import { answer, loadQuestion, slotsOfQuestion } from "./questions.ts";
import { References } from "./references.ts";
import type { Values } from "./slots.ts";
import { VALUE_SLOT } from "./slots.ts";

/** A name in an amount: one that the GM wrote, or a number that loading has put in, such as a bonus or the turn. */
export type Variable = Term | ({ kind: "modifier" } & Modifier);
export type Expression = Amount<Variable>;

/** By slot: the range of each value that depends on dice yet to be thrown. */
export type Ranges = readonly (Range | undefined)[];

export function isValue(amount: Expression, name: ValueName): boolean {
  return amount.kind === "name" && amount.name.kind === "value" && amount.name.name === name;
}

/**
 * The environment in which a rule's amounts are evaluated for one roll. The rule itself is shared by every row and turn.
 * Each amount must be loaded first, which reads its cells, so that every refusal comes before the dice.
 */
export class Bindings extends References {
  /** The same roll, with paths that start from another row. */
  of(subject: Row): Bindings {
    return subject === this.subject ? this : new Bindings(this.rules, this.actor, this.order, this.slots, subject);
  }

  /**
   * Reads an amount's cells, and returns the amount to evaluate. That is the same one, unless a cell holds dice or an
   * `if` is already decided. `bonusesTo` adds to a cell's number, as in an Against.
   */
  load(amount: Expression, bonusesTo?: (cell: CellOf) => Modifier[]): Expression {
    switch (amount.kind) {
      case "number":
        return amount;
      case "name":
        return this.loadName(amount, bonusesTo);
      case "operation": {
        const left = this.load(amount.left, bonusesTo);
        const right = this.load(amount.right, bonusesTo);
        return left === amount.left && right === amount.right ? amount : operation(amount.operator, left, right);
      }
      case "dice":
        if (numbersOfPool(amount).every(({ kind }) => kind === "number")) return amount;
        return { kind: "dice", ...mapPool(amount, (part) => this.load(part, bonusesTo)) };
      case "if": {
        const test = this.load(amount.test, bonusesTo);
        const decided = this.decided(test);
        if (decided !== undefined) return this.load(decided ? amount.yes : amount.no, bonusesTo);
        return { kind: "if", test, yes: this.load(amount.yes, bonusesTo), no: this.load(amount.no, bonusesTo) };
      }
    }
  }

  /**
   * A loaded test's result, if no die and no earlier step can change it. The other branch is then not loaded, so
   * `if Owner is not blank then Owner's Treasury -1` works for a row with no owner.
   */
  decided(test: Expression): boolean | undefined {
    const isOpen = hasDice(test) || this.dependsOnChanges(test);
    return isOpen ? undefined : this.numberOf(test) !== 0;
  }

  /** Without a recorder, the amount must have no dice. `whose` starts the dice's label in the Log. */
  numberOf(amount: Expression, values = this.slots.values, recorder?: DiceRecorder, whose?: string): number {
    if (amount.kind === "number") return amount.value;
    if (amount.kind === "name") return this.read(amount.name, values);
    return evaluate(amount, new Rolling((name) => this.read(name, values), recorder, whose));
  }

  /** Fails if some roll of the dice would make the amount impossible, as by dividing by 0. */
  rangeOf(amount: Expression, fail: Fail, values = this.slots.values, ranges: Ranges = []): Range {
    return evaluate(amount, new Bounding((name) => this.rangeOfName(name, values, ranges), fail));
  }

  /** Whether a loaded test holds however its dice fall. It fails as `rangeOf` does. */
  alwaysHolds(test: Expression, fail: Fail): boolean {
    return (onlyCompares(test) ? this.numberOf(test) : this.rangeOf(test, fail)[0]) !== 0;
  }

  chancesOf(amount: Expression, values: Values, budget: Budget): Distribution {
    return evaluate(
      amount,
      weighing((name) => this.read(name, values), budget),
    );
  }

  rangeOfName(name: Variable, values: Values, ranges: Ranges): Range {
    const isQuestion = name.kind !== "value" && name.kind !== "cell";
    if (ranges.length > 0)
      for (const slot of this.slotsOfName(name)) {
        const open = ranges[slot];
        if (open) return isQuestion ? [0, 1] : open;
      }
    const value = this.read(name, values);
    return [value, value];
  }

  slotsIn(amount: Expression): number[] {
    return namesIn(amount).flatMap((name) => this.slotsOfName(name));
  }

  /** For the Log, such as `Rats' Recon`. A question has none. */
  labelOf(name: Variable): string | undefined {
    if (name.kind === "modifier") return name.label;
    if (name.kind === "value") return name.name;
    return name.kind === "cell" ? this.label(this.slotOfRef(name.ref).row, this.slotOfRef(name.ref).column) : undefined;
  }

  assetsIn(assets: Assets): Asset[] {
    return livingAssets(this, assets, (test) => {
      const apart = new Bindings(this.rules, this.actor);
      return apart.numberOf(apart.load(test)) !== 0;
    });
  }

  private dependsOnChanges(test: Expression): boolean {
    return namesIn(test).some((name) => this.slotsOfName(name).some((slot) => this.slots.mayChange(slot)));
  }

  private loadName(amount: Expression & { kind: "name" }, bonusesTo?: (cell: CellOf) => Modifier[]): Expression {
    const { name } = amount;
    if (name.kind === "value" || name.kind === "modifier") return amount;
    if (name.kind === "turn") return named({ kind: "modifier", label: this.rules.turnName, value: this.rules.turn });
    if (name.kind === "assets") return this.loadSum(name);
    if (name.kind !== "cell") {
      loadQuestion(this, name);
      return amount;
    }
    const cell = this.cellAt(name.ref);
    this.slots.reads.push(cell);
    const dice = diceIn(cell[0], cell[1]);
    if (!dice) this.assign(name.ref, this.slots.number(cell[0], cell[1]));
    let sum: Expression = dice ?? amount;
    for (const modifier of bonusesTo?.(cell) ?? [])
      sum = operation<Variable>("+", sum, named({ kind: "modifier", ...modifier }));
    return sum;
  }

  private loadSum({ assets, amount }: AssetsTerm): Expression {
    const terms = this.assetsIn(assets).map(
      ({ row, test }): Expression => ({
        kind: "if",
        test,
        yes: new Rebase(ASSET, row).amount(amount),
        no: constant(0),
      }),
    );
    const sum = this.load(sumOf(terms));
    if (hasDice(sum) || this.dependsOnChanges(sum)) return sum;
    return named({ kind: "modifier", label: "assets", value: rounded(this.numberOf(sum)) });
  }

  private read(name: Variable, values: Values): number {
    if (name.kind === "value") return values[VALUE_SLOT[name.name]] as number;
    if (name.kind === "cell") return values[this.slotOfRef(name.ref).index] as number;
    return name.kind === "modifier" ? name.value : Number(answer(this, name as Question, values));
  }

  private slotsOfName(name: Variable): number[] {
    if (name.kind === "value") return [VALUE_SLOT[name.name]];
    if (name.kind === "cell") return [this.slotOfRef(name.ref).index];
    return name.kind === "modifier" ? [] : slotsOfQuestion(this, name as Question);
  }
}
