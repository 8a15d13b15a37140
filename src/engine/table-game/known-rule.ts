// A rule as a player knows it: without the tests and steps that read or change a cell that is hidden from them. The
// ordinary odds of that rule are then exact, and give nothing away.

import { attempt, Refusal } from "../../common/refusal.ts";
import { type Amount, namesIn } from "../../dice/amount.ts";
import type { Row } from "../../tables/table.ts";
import { type KnownCells, NOT_KNOWN } from "../game/players.ts";
import { numberColumnNamed } from "../language/columns.ts";
import { CONDITIONS } from "../language/known-names.ts";
import type { Effect, EffectStep, Ref, Term } from "../language/syntax.ts";
import { allSteps, isDetail, pathTo, refsChangedBy, refsIn } from "../language/syntax.ts";
import { amountsOfStep } from "../model/columns-read.ts";
import { isTargetName } from "../model/names.ts";
import { numberColumnOf } from "../model/numbers.ts";
import { outcomesOf } from "../model/outcomes.ts";
import type { Rule } from "../model/rule.ts";
import type { References } from "../resolve/references.ts";
import { detailOptions } from "./choices.ts";

const GIVEN_IN_ORDER = ["Target", "Tier", "Amount"];

function story(text: string): EffectStep {
  return { kind: "story", parts: [text] };
}

const SOMETHING_MORE = story("More that is not known");

/** The GM may have written the secret itself in a Learn. Its verb stays, since that rules out a reroll. */
const SOME_LEARNING: EffectStep = { kind: "story", verb: "Learn", parts: ["something new"] };

export class KnownRule {
  /** Only a Detail that has been chosen from a list goes into the odds. */
  private readonly knowsDetail: boolean;

  constructor(
    private readonly rule: Rule,
    private readonly references: References,
    private readonly known: KnownCells,
  ) {
    this.knowsDetail = references.order.detail !== "" && detailOptions(references.rules, rule) !== undefined;
  }

  needs(): Amount<Term>[] {
    return this.rule.needs.filter((need) => this.knowsAmount(need));
  }

  knowsCheck(): boolean {
    const { score, dice, against } = this.rule;
    if (!dice) return true;
    const tests = outcomesOf(this.references.rules).cases.flatMap((each) => each.tests);
    const amounts = [dice.amount, against?.amount, ...tests];
    return (!score || this.knowsCell(score)) && amounts.every((amount) => this.knowsAmount(amount));
  }

  /** `isWhole` is false if what some outcome does to a known cell depends on a hidden one. */
  effects(): { effects: Rule["effects"]; isWhole: boolean } {
    const known = [...this.rule.effects].map(([name, { steps, field }]) => ({ name, field, steps: this.steps(steps) }));
    return {
      effects: new Map(known.map(({ name, field, steps = [story(NOT_KNOWN)] }) => [name, { field, steps }])),
      isWhole: known.every(({ steps }) => steps),
    };
  }

  private steps(effect: Effect): Effect | undefined {
    const steps = effect.map((step) => this.step(step));
    return steps.includes(undefined) ? undefined : [...new Set(steps.flatMap((each) => each ?? []))];
  }

  private step(step: EffectStep): Effect | undefined {
    if (step.kind === "story") {
      if (step.verb === "Learn") return [SOME_LEARNING];
      const isKnown = (part: Term): boolean => refsIn(part).every((ref) => isDetail(ref) || this.knowsCell(ref));
      return [{ ...step, parts: step.parts.map((part) => (typeof part === "string" || isKnown(part) ? part : "…")) }];
    }
    const readsHidden = !amountsOfStep(step).every((amount) => this.knowsAmount(amount));
    if (step.kind === "if" || step.kind === "either") {
      const options = step.options.map((option) => this.steps(option));
      if (options.includes(undefined)) return undefined;
      if (!readsHidden) return [{ ...step, options } as EffectStep];
      // A Learn decides whether there is a reroll, so it counts as a change.
      const kept = allSteps(options.flatMap((option) => option ?? []));
      return kept.every((each) => each.kind === "story" && each.verb !== "Learn") ? [SOMETHING_MORE] : undefined;
    }
    const { rules, order } = this.references;
    const isOnDetail = "cell" in step && step.cell === "Detail";
    const cells = isOnDetail
      ? [{ path: [], column: numberColumnNamed(rules.roster, order.detail) ?? "" }]
      : refsChangedBy(step);
    // Most hostile actions add to the target's Enemies, so a hidden list is not worth a line.
    if (!cells.some((ref) => this.knowsCell(ref))) return step.kind === "list" ? [] : [SOMETHING_MORE];
    const isNamed = step.kind !== "list" || this.knowsCell({ path: step.row, column: "Name" });
    return !readsHidden && isNamed && cells.every((ref) => this.knowsWithLimits(ref)) ? [step] : undefined;
  }

  private knowsAmount(amount: Amount<Term> | undefined): boolean {
    return !amount || namesIn(amount).every((term) => this.knowsTerm(term));
  }

  private knowsTerm(term: Term): boolean {
    if (term.kind === "detail") return this.knowsDetail;
    if (term.kind === "value") return term.name !== "Amount" || this.references.order.amount !== undefined;
    if (!refsIn(term).every((ref) => this.knowsCell(ref))) return false;
    return (
      term.kind !== "says" || !this.namesRow(term.ref) || this.knowsCell({ path: pathTo(term.ref), column: CONDITIONS })
    );
  }

  private namesRow(ref: Ref): boolean {
    const { references } = this;
    const slot = attempt(() => references.loadText(ref));
    return !(slot instanceof Refusal) && isTargetName(references.rules, slot.text ?? "");
  }

  private knowsWithLimits(ref: Ref): boolean {
    const cell = this.knowsCell(ref) && attempt(() => this.references.cellAt(ref));
    if (!cell || cell instanceof Refusal) return Boolean(cell);
    const [{ table }, column] = cell;
    const { lowest, highest } = table.isNumberColumn(column)
      ? numberColumnOf(this.references.rules, table, column)
      : {};
    const bounds = [lowest, highest].flatMap((bound) => (bound ? namesIn(bound) : [])).flatMap(refsIn);
    return bounds.every(({ path, column: read }) => this.knowsCell({ path: [...ref.path, ...path], column: read }));
  }

  /** Every cell on the path must be known too. If a known one names no row, the player can foresee that refusal. */
  private knowsCell({ path, column }: Ref): boolean {
    const hops = [...path, column];
    for (const [n, hop] of hops.entries()) {
      const cell = attempt(() => this.references.cellAt({ path: hops.slice(0, n), column: hop }));
      if (cell instanceof Refusal) return n === 0 || this.isOpenAt(hops.slice(0, n));
      if (!this.isGiven(...cell) && !this.known.has(...cell)) return false;
    }
    return true;
  }

  private isOpenAt(path: string[]): boolean {
    const row = attempt(() => this.references.rowAt(path));
    return row instanceof Refusal || this.known.isOpen(row);
  }

  private isGiven(row: Row, column: string): boolean {
    const isPartOfOrder = GIVEN_IN_ORDER.includes(column) || (column === "Detail" && this.knowsDetail);
    return (
      (isPartOfOrder && row === this.references.actor && row.table.owns(column)) || column === row.table.layout.key
    );
  }
}
