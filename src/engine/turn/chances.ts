// The chance of a check against each of many targets, for `with the best chance`. Exact odds are too slow to work out
// for every pair of rows, so they are worked out once for all the actors and targets that are alike.

import { remember, total } from "../../common/lists.ts";
import { attempt, Refusal, unlessRefused } from "../../common/refusal.ts";
import { namesIn } from "../../dice/amount.ts";
import { tidyChance } from "../../dice/distribution.ts";
import type { Checkpoint } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { OWNER, PLAN } from "../language/known-names.ts";
import { isOfTarget, refsIn } from "../language/refs.ts";
import type { Term } from "../language/syntax.ts";
import { outcomesOf } from "../model/outcomes.ts";
import type { Rule } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { Bindings } from "../resolve/bindings.ts";
import type { PreparedCheck } from "../resolve/check.ts";
import { holdersAgainst, holdersForScore, modifiersOf, scoreCell } from "../resolve/check-terms.ts";
import { loadCheck } from "../resolve/load-rule.ts";
import type { ParsedOrder } from "../resolve/parsed-order.ts";

/** Below any real chance, for a target whose check cannot be prepared. Aiming at it then says why. */
const UNKNOWN = -1;

function isOnlyOfTarget(term: Term): boolean {
  return term.kind !== "assets" && refsIn(term).length > 0 && refsIn(term).every(isOfTarget);
}

/** What each term comes to, with the bonuses and conditions that a cell brings along. */
function valuesOf(bindings: Bindings, terms: readonly Term[]): unknown[] {
  return terms.map((term) => {
    if (term.kind !== "cell") return bindings.numberOf(bindings.load({ kind: "name", name: term }));
    const cell = scoreCell(bindings, term.ref);
    const [against] = holdersAgainst(bindings, cell);
    // A borrowed score brings what applies to all its row's checks.
    const subjects = against ? [against[1], [""]] : [];
    return [cell[0].value(cell[1]), ...subjects.map((each) => modifiersOf(bindings, [[cell[0], each]]))];
  });
}

export class ChanceByTarget {
  /** What the check reads of its target, and what of its actor. One that compares the two is in both. */
  private readonly ofTarget: Term[];
  private readonly ofActor: Term[];
  /** By target: equal for two targets if any actor has the same chance against both. */
  private readonly likenesses = new Map<Row, string>();
  /** By row: the targets whose likeness was read from it. */
  private readonly readers = new Map<Row, Set<Row>>();
  /** By the actor's likeness, and then the target's. */
  private readonly byLikeness = new Map<string, Map<string, number>>();
  private readonly byCheck = new Map<string, number | undefined>();
  private checkedAt: Checkpoint;

  constructor(
    private readonly rules: Rules,
    private readonly rule: Rule,
  ) {
    const { score, dice, against } = rule;
    const amounts = [dice?.amount, against?.amount, ...outcomesOf(rules).cases.flatMap(({ tests }) => tests)];
    const terms = amounts.flatMap((amount) => (amount ? namesIn(amount) : []));
    if (score) terms.push({ kind: "cell", ref: score });
    this.ofTarget = terms.filter((term) => refsIn(term).some(isOfTarget));
    this.ofActor = terms.filter((term) => term.kind !== "value" && !isOnlyOfTarget(term));
    this.checkedAt = rules.draft.checkpoint();
  }

  /** Returns a function that gives the actor's chance of success against a target. */
  for(actor: Row, order: ParsedOrder): (target: Row) => number {
    this.forgetChanged();
    const own = this.likenessOfActor(actor, order);
    const byLikeness = own === undefined ? new Map() : remember(this.byLikeness, own, () => new Map<string, number>());
    return (target) => {
      const likeness = remember(this.likenesses, target, () => this.likenessOf(actor, { ...order, target }));
      return remember(byLikeness, likeness, () => this.chanceOf(actor, { ...order, target }));
    };
  }

  private forgetChanged(): void {
    const { draft } = this.rules;
    for (const { row, column } of draft.editsSince(this.checkedAt)) {
      // A bonus may count a row's assets, and a new one was no part of that.
      if (column === row.table.column(OWNER)) this.likenesses.clear();
      for (const target of this.readers.get(row) ?? []) this.likenesses.delete(target);
    }
    this.checkedAt = draft.checkpoint();
  }

  private likenessOf(actor: Row, order: ParsedOrder & { target: Row }): string {
    const bindings = new Bindings(this.rules, actor, order);
    const { target } = order;
    const values = this.ofTarget.every(isOnlyOfTarget) && attempt(() => valuesOf(bindings, this.ofTarget));
    for (const row of [target, ...bindings.slots.rows]) remember(this.readers, row, () => new Set()).add(target);
    return !values || values instanceof Refusal ? `${target.table.name} ${target.index}` : JSON.stringify(values);
  }

  /** Nothing if the chances of this actor cannot be shared, since the check reads its assets, or it and its target together. */
  private likenessOfActor(actor: Row, order: ParsedOrder): string | undefined {
    const { rules, rule } = this;
    const { tier, dc, detail, amount, modifier } = order;
    const isMixed = !this.ofTarget.every(isOnlyOfTarget) || (rule.score && isOfTarget(rule.score));
    if (isMixed || this.ofActor.some(({ kind }) => kind === "assets")) return undefined;
    const bindings = new Bindings(rules, actor, order);
    return unlessRefused(() => {
      const cell = rule.score && scoreCell(bindings, rule.score);
      const score = [cell?.[0].value(cell[1]), modifiersOf(bindings, holdersForScore(bindings, rule, cell))];
      const typed = [tier, dc, detail, amount, modifier, order.field("Die").raw];
      return JSON.stringify([score, typed, valuesOf(bindings, this.ofActor)]);
    });
  }

  private chanceOf(actor: Row, order: ParsedOrder): number {
    const check = attempt(() => loadCheck(new Bindings(this.rules, actor, order), this.rule, order) as PreparedCheck);
    if (check instanceof Refusal) return UNKNOWN;
    const chance = remember(this.byCheck, check.signature(), () => {
      const successes = check.results()?.filter(({ outcome }) => outcome.countsAs === "Success");
      return successes && tidyChance(total(successes.map((result) => result.chance)));
    });
    return (
      chance ??
      actor
        .field(PLAN)
        .refuse(
          `has "with the best chance", but ${this.rule.name} has too many dice to work that out: choose by a column.`,
        )
    );
  }
}
