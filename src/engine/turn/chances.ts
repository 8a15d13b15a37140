// The chance of a check against each of many targets, for `with the best chance`. Exact odds are too slow to work out
// for every pair of rows, so they are worked out once for all the actors and targets that are alike.

import { remember, total } from "../../common/lists.ts";
import { attempt, Refusal, unlessRefused } from "../../common/refusal.ts";
import { hasDice, namesIn } from "../../dice/amount.ts";
import { tidyChance } from "../../dice/distribution.ts";
import type { Checkpoint } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { OWNER, PLAN } from "../language/known-names.ts";
import { isOfTarget, refsIn } from "../language/refs.ts";
import { ASSET, type Ref, type Term } from "../language/syntax.ts";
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

/** A term of the check, or one side of a comparison of two texts, since those often belong to different rows. */
type Input = Term | { kind: "text"; ref: Ref };

function inputsOf(term: Term): Input[] {
  if (term.kind === "value") return [];
  return term.kind === "same" ? refsIn(term).map((ref) => ({ kind: "text", ref })) : [term];
}

/** An asset's own cells belong to whichever side owns it. */
function refsOf(input: Input): Ref[] {
  return input.kind === "text" ? [input.ref] : refsIn(input).filter(({ path }) => path[0] !== ASSET);
}

/** What each input comes to, with the bonuses and conditions that a cell brings along. `side` is whose they are. */
function valuesOf(bindings: Bindings, inputs: readonly Input[], side: Row): unknown[] {
  return inputs.map((input) => {
    if (input.kind === "text") return bindings.loadText(input.ref).text;
    if (input.kind !== "cell") {
      const loaded = bindings.load({ kind: "name", name: input });
      return hasDice(loaded) ? side.label : bindings.numberOf(loaded);
    }
    const cell = scoreCell(bindings, input.ref);
    const [against] = holdersAgainst(bindings, cell);
    // A borrowed score brings what applies to all its row's checks.
    const subjects = against ? [against[1], [""]] : [];
    return [cell[0].value(cell[1]), ...subjects.map((each) => modifiersOf(bindings, [[cell[0], each]]))];
  });
}

export class ChanceByTarget {
  private readonly ofTarget: Input[];
  private readonly ofActor: Input[];
  /** Some input reads both, as `Target is in Enemies` does, so no two rows are alike. */
  private readonly isMixed: boolean;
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
    const inputs = terms.flatMap(inputsOf);
    this.ofTarget = inputs.filter((input) => refsOf(input).some(isOfTarget));
    this.ofActor = inputs.filter((input) => !this.ofTarget.includes(input));
    this.isMixed = !this.ofTarget.flatMap(refsOf).every(isOfTarget);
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
    const values = !this.isMixed && attempt(() => valuesOf(bindings, this.ofTarget, target));
    for (const row of [target, ...bindings.slots.rows]) remember(this.readers, row, () => new Set()).add(target);
    return !values || values instanceof Refusal ? `${target.table.name} ${target.index}` : JSON.stringify(values);
  }

  /** Nothing if the chances of this actor cannot be shared, since the check reads it and its target together. */
  private likenessOfActor(actor: Row, order: ParsedOrder): string | undefined {
    const { rules, rule } = this;
    const { tier, dc, detail, amount, modifier } = order;
    if (this.isMixed || (rule.score && isOfTarget(rule.score))) return undefined;
    const bindings = new Bindings(rules, actor, order);
    return unlessRefused(() => {
      const cell = rule.score && scoreCell(bindings, rule.score);
      const score = [cell?.[0].value(cell[1]), modifiersOf(bindings, holdersForScore(bindings, rule, cell))];
      const typed = [tier, dc, detail, amount, modifier, order.field("Die").raw];
      return JSON.stringify([score, typed, valuesOf(bindings, this.ofActor, actor)]);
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
