// What a player is told of the orders on offer: their odds, or why they cannot be given.

import { attempt, Refusal, refuse } from "../../common/refusal.ts";
import { Budget } from "../../dice/budget.ts";
import { NOT_KNOWN } from "../../engine/game/players.ts";
import { playersRollAtOnce } from "../../engine/model/players-roll.ts";
import type { Odds } from "../../engine/resolve/prepared-roll.ts";
import { rowBlamed } from "../../engine/turn/blame.ts";
import { orderFrom } from "../../engine/turn/given-orders.ts";
import type { Cells } from "../../tables/cell.ts";
import { checkName } from "../../tables/lookup.ts";
import { chanceIn } from "./chance.ts";
import { cellsKnownTo } from "./known-cells.ts";
import type { KnownChoice, OrderForm } from "./order-form.ts";
import type { Offer, PlayerOrder, Prospect } from "./types.ts";

export const NEEDS_MENDING = "The GM has to mend something in the campaign first, and has been told.";
const NOT_ALLOWED = "The rules do not allow that now.";

const TYPED_PARTS = ["Detail", "Amount"];
/** Stands in for a player's own words in the odds, which are searched for hidden names. */
const SOME_DETAIL = "…";
/** The odds budget for one row's list, which keeps it fast with any number of house rules. */
const LIST_STEPS = 2_000_000;
/** The rest get their odds when they are chosen. */
const MOST_TARGETS_WITH_ODDS = 30;

/** A prospect, and whether it is refused only for what has yet to be filled in. */
type Trial = Prospect & { isIncomplete?: boolean };

export class Prospects {
  /** For the GM alone: the faulty cells that have stopped an order. */
  readonly faults: string[] = [];

  constructor(readonly form: OrderForm) {}

  /** The order's cells and what can be foreseen of it. Refuses, in the player's words, one that is known to be impossible. */
  foresee(given: PlayerOrder, budget?: Budget, standIns: Cells = {}): { cells: Cells; odds?: Odds; isAtOnce: boolean } {
    const { form } = this;
    const { audience, game, actor } = form;
    const foreseen = attempt(() => {
      const cells = form.cellsFor(given);
      const lost = form.termsLostBy(cells);
      const order = orderFrom(game, actor, {
        ...cells,
        ...standIns,
        ...Object.fromEntries(lost.map((column) => [column, ""])),
      });
      checkName(actor);
      const rollsAtOnce = playersRollAtOnce(audience.draft);
      const { odds, mustWait } = game.players.foresee(audience.draft, actor, order, cellsKnownTo(audience), budget);
      const hasHiddenTerms = odds?.success !== undefined && form.termsSet().some((column) => !lost.includes(column));
      return { cells, odds: hasHiddenTerms ? undefined : odds, isAtOnce: rollsAtOnce && !mustWait };
    });
    return foreseen instanceof Refusal ? this.refuseForPlayer(foreseen) : foreseen;
  }

  of(order: PlayerOrder): Prospect {
    const { isIncomplete: _, ...prospect } = this.trial(order);
    return prospect;
  }

  offers(usualTier: number | undefined): Offer[] {
    const budget = new Budget(LIST_STEPS);
    return this.form.choices().map((choice) => this.offerOf(choice, usualTier, budget));
  }

  private trial(order: PlayerOrder, budget?: Budget): Trial {
    const choice = this.form.choices().find(({ action }) => action === order.action);
    const standIns: Cells = choice?.detail && !choice.detail.options ? { Detail: SOME_DETAIL } : {};
    const foresight = attempt(() => this.foresee(order, budget, standIns));
    if (foresight instanceof Refusal)
      return { refusal: foresight.message, isIncomplete: foresight.blamed !== undefined };
    return { odds: foresight.odds && this.vetted(foresight.odds), isAtOnce: foresight.isAtOnce || undefined };
  }

  private offerOf(choice: KnownChoice, usualTier: number | undefined, budget: Budget): Offer {
    const { audience, game, actor, boostColumn } = this.form;
    const { action, description, tiered, detail, amount, extras } = choice;
    const tiers: (number | undefined)[] = tiered
      ? game.view.tiers(audience.draft).map(({ tier }) => tier)
      : [undefined];
    const labels = choice.targets ? [...choice.targets.keys()] : [undefined];
    // An amount is only tried, so that a Need such as `Treasury at least Amount` does not hide the chance.
    const trials = tiers.map((tier) =>
      labels
        .slice(0, MOST_TARGETS_WITH_ODDS)
        .map((target) =>
          this.trial({ action, tier, target, amount: amount && !amount.isDifficulty ? 0 : undefined }, budget),
        ),
    );
    const isBarred = (n: number): boolean =>
      trials.every((byTarget) => byTarget[n]?.refusal !== undefined && !byTarget[n].isIncomplete);
    const isKept = (_: unknown, n: number): boolean => !isBarred(n);
    const targets = labels.filter(isKept);
    const usual = trials[tiers.indexOf(tiered ? usualTier : undefined)]?.[0];
    const needsMore = choice.targets || amount || detail?.options;
    return {
      action,
      description,
      barred: targets.length > 0 ? undefined : (trials[0]?.[0]?.refusal ?? "You know of nobody to aim this at."),
      isTiered: tiered,
      targets: choice.targets && (targets as string[]),
      detail,
      amount,
      boost: boostColumn && extras.includes(boostColumn) ? actor.table.ours(boostColumn)?.prompt : undefined,
      maySacrifice: this.form.maySacrifice(choice),
      chances: trials.map((byTarget) => byTarget.filter(isKept).map(chanceIn)),
      prospect: needsMore || !usual || usual.refusal ? undefined : usual,
    };
  }

  /** Leaves out the arithmetic, whose labels are the GM's reasons for bonuses, and the GM's triggers. */
  private vetted({ success, withReroll, outcomes, stakes, areStakesHidden, notes }: Odds): Odds {
    const isKnown = (text: string): boolean => !this.form.audience.sight.hiddenNameIn(text);
    return {
      success,
      withReroll,
      outcomes: outcomes.map(({ name, countsAs, chance, effects }) => ({
        name: isKnown(name) ? name : (countsAs ?? "Done"),
        countsAs,
        chance,
        effects: effects.map((effect) => (isKnown(effect) ? effect : NOT_KNOWN)),
      })),
      stakes: stakes && { ...stakes, dangers: stakes.dangers.filter(({ name }) => isKnown(name)) },
      areStakesHidden,
      notes,
    };
  }

  /** The refusal keeps its `blamed` only if a part of the order is at fault. */
  private refuseForPlayer(refusal: Refusal): never {
    const { draft, sight } = this.form.audience;
    const { message, code, blamed } = refusal;
    // It may quote their own words, so it is not searched for hidden names.
    if (blamed && !blamed.place && TYPED_PARTS.includes(blamed.label)) throw refusal;
    const isAboutAction = blamed?.label === "Action" && !blamed.place;
    if (code !== "barred" && code !== "unmet" && !isAboutAction) {
      this.faults.push(message);
      refuse(NEEDS_MENDING, "barred");
    }
    const subject = rowBlamed(draft, refusal)?.name ?? (isAboutAction ? "The action" : "What it needs");
    const text = blamed ? `${subject} ${blamed.problem}` : message;
    return refuse(sight.hiddenNameIn(text) ? NOT_ALLOWED : text, "barred");
  }
}
