// A rule as a player knows it: without the tests and steps that read or change a cell that is hidden from them. The
// ordinary odds of that rule are then exact, and give nothing away.

import { attempt, Refusal, unlessRefused } from "../../common/refusal.ts";
import { type Amount, namesIn } from "../../dice/amount.ts";
import { Row } from "../../tables/table.ts";
import { type KnownCells, NOT_KNOWN } from "../game/players.ts";
import { numberColumnNamed } from "../language/columns.ts";
import { CONDITIONS } from "../language/known-names.ts";
import { amountsOfStep, refsChangedBy, refsIn, refsOfAmount, refsReadBy } from "../language/refs.ts";
import type { Effect, EffectStep, Hop, Ref, Term } from "../language/syntax.ts";
import { allSteps, isDetail, NEW, namedRowIn, pathTo, TEMPLATE } from "../language/syntax.ts";
import { bonusesFor } from "../model/bonuses.ts";
import { isTargetName } from "../model/names.ts";
import { numberColumnOf } from "../model/numbers.ts";
import { outcomesOf } from "../model/outcomes.ts";
import type { Rule } from "../model/rule.ts";
import { isSecretTemplate } from "../model/templates.ts";
import { holdersAgainst, holdersForScore } from "../resolve/check-terms.ts";
import type { CellOf } from "../resolve/prepared-roll.ts";
import { References } from "../resolve/references.ts";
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
    const rolled = score && isDetail(score) ? this.refInDetail() : score;
    return (
      (!rolled || this.knowsCell(rolled)) &&
      amounts.every((amount) => this.knowsAmount(amount)) &&
      this.knowsBonuses(rolled)
    );
  }

  /** A bonus's size shows in the odds, so it must not come from a hidden cell, nor go by a test of one. */
  private knowsBonuses(score: Ref | undefined): boolean {
    const { references, rule, known } = this;
    const { rules, actor, order, slots } = references;
    const cellAt = (ref: Ref): CellOf | undefined => unlessRefused(() => references.cellAt(ref));
    const opposing = (rule.against ? namesIn(rule.against.amount) : []).flatMap((term) => {
      const cell = term.kind === "cell" && cellAt(term.ref);
      return cell ? holdersAgainst(references, cell) : [];
    });
    return [...holdersForScore(references, rule, score && cellAt(score)), ...opposing].every(([row, subjects]) => {
      const own = new KnownRule(rule, new References(rules, actor, order, slots, row), known);
      return bonusesFor(rules, row, subjects).every(
        ({ amount, who }) => own.knowsAmount(amount) && own.knowsAmount(who?.test),
      );
    });
  }

  /** With no Detail yet, it stands for Result, which is never shown, so that nothing is known of it. */
  private refInDetail(): Ref {
    const { rules, order } = this.references;
    return { path: [], column: numberColumnNamed(rules.roster, order.detail) ?? "Result" };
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
    // A row may own one that is kept from its player, so not even whether it has assets is known.
    if (step.kind === "each") return undefined;
    if (step.kind === "create") return this.knowsTemplate(step.template) ? [step] : [SOMETHING_MORE];
    const readsHidden = !amountsOfStep(step).every((amount) => this.knowsAmount(amount));
    if (step.kind === "if" || step.kind === "either") {
      const options = step.options.map((option) => this.steps(option));
      if (options.includes(undefined)) return undefined;
      if (!readsHidden) return [{ ...step, options } as EffectStep];
      // A Learn decides whether there is a reroll, so it counts as a change.
      const kept = allSteps(options.flatMap((option) => option ?? []));
      return kept.every((each) => each.kind === "story" && each.verb !== "Learn") ? [SOMETHING_MORE] : undefined;
    }
    const cells = "cell" in step && step.cell === "Detail" ? [this.refInDetail()] : refsChangedBy(step);
    // Most hostile actions add to the target's Enemies, so a hidden list is not worth a line.
    if (!cells.some((ref) => this.knowsCell(ref))) return step.kind === "list" ? [] : [SOMETHING_MORE];
    const copied = step.kind === "list" || step.kind === "setText" ? refsReadBy(step) : [];
    const knowsText = copied.every((ref) => isDetail(ref) || this.knowsCell(ref));
    return !readsHidden && knowsText && cells.every((ref) => this.knowsWithLimits(ref)) ? [step] : undefined;
  }

  private knowsAmount(amount: Amount<Term> | undefined): boolean {
    return !amount || namesIn(amount).every((term) => this.knowsTerm(term));
  }

  private knowsTerm(term: Term): boolean {
    if (term.kind === "assets") return false;
    if (term.kind === "detail") return this.knowsDetail;
    if (term.kind === "value") return term.name !== "Amount" || this.references.order.amount !== undefined;
    if (!refsIn(term).every((ref) => this.knowsCell(ref))) return false;
    return (
      term.kind !== "says" || !this.namesRow(term.ref) || this.knowsCell({ path: pathTo(term.ref), column: CONDITIONS })
    );
  }

  private knowsTemplate(template: Row | typeof TEMPLATE): boolean {
    const { references } = this;
    const row = template instanceof Row ? template : unlessRefused(() => references.rowAt([TEMPLATE]));
    return row !== undefined && !isSecretTemplate(row);
  }

  private namesRow(ref: Ref): boolean {
    // A new row's cell is read only once the row is there.
    if (ref.path[0] === NEW) return true;
    const { references } = this;
    const slot = attempt(() => references.loadText(ref));
    return !(slot instanceof Refusal) && isTargetName(references.rules, slot.text ?? "");
  }

  private knowsWithLimits(ref: Ref): boolean {
    const cell = this.knowsCell(ref) && attempt(() => this.cellLike(ref));
    if (!cell || cell instanceof Refusal) return Boolean(cell);
    const [{ table }, column] = cell;
    const { lowest, highest } = table.isNumberColumn(column)
      ? numberColumnOf(this.references.rules, table, column)
      : {};
    return [lowest, highest]
      .flatMap(refsOfAmount)
      .every(({ path, column: read }) =>
        this.knowsCell({ path: namedRowIn(path) ? path : [...ref.path, ...path], column: read }),
      );
  }

  /** A new row is the actor's own, so its player will know of it what they know of the actor. */
  private cellLike(ref: Ref): CellOf {
    return this.references.cellAt(ref.path[0] === NEW ? { path: [], column: ref.column } : ref);
  }

  /** Every cell on the path must be known too. If a known one names no row, the player can foresee that refusal. */
  private knowsCell({ path, column }: Ref): boolean {
    const { actor } = this.references;
    if (path[0] === TEMPLATE) return path.length === 1 && this.knowsDetail;
    if (path[0] === NEW) return path.length === 1 && (column === "Name" || this.known.has(actor, column));
    const hops = [...path, column];
    for (const [n, hop] of hops.entries()) {
      if (typeof hop !== "string") continue;
      const cell = attempt(() => this.references.cellAt({ path: hops.slice(0, n), column: hop }));
      if (cell instanceof Refusal) return n === 0 || this.isOpenAt(hops.slice(0, n));
      if (!this.isGiven(...cell) && !this.known.has(...cell)) return false;
    }
    return true;
  }

  private isOpenAt(path: Hop[]): boolean {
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
