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
import { NEEDS_MENDING, NO_TARGET, NOT_ALLOWED, NOTHING_TO_CHOOSE } from "./sentences.ts";
import type { Chance, Offer, PlayerOrder, Prospect } from "./types.ts";

const TYPED_PARTS = ["Detail", "Amount"];
/** Stands in for a player's own words in the odds, which are searched for hidden names. */
const SOME_DETAIL = "…";
/** The odds budget for one row's list, which keeps it fast with any number of house rules. */
const LIST_STEPS = 2_000_000;
/** The rest get their odds when they are chosen. */
const MOST_TARGETS_WITH_ODDS = 30;

interface Foreseen {
  cells: Cells;
  odds?: Odds;
  isAtOnce: boolean;
}

/** One action, tier and target in the list. */
interface Trial {
  chance: Chance;
  /** Why no Detail or Amount could make it possible. */
  barred?: string;
  prospect?: Prospect;
}

export class Prospects {
  constructor(
    readonly form: OrderForm,
    /** Hears, for the GM alone, of a faulty cell that has stopped the player. */
    readonly onFault: (refusal: Refusal) => void,
  ) {}

  /** The order's cells and what can be foreseen of it. Refuses, in the player's words, one that is known to be impossible. */
  foresee(order: PlayerOrder, standIns?: Cells): Foreseen {
    const foreseen = this.foreseeSoFar(order, standIns);
    const missing = this.form.missingPrompt(order);
    return missing ? refuse(`Fill in ${missing} first.`, "for a player") : foreseen;
  }

  of(order: PlayerOrder): Prospect {
    const foreseen = attempt(() => this.foresee(order, this.standInsFor(order)));
    return foreseen instanceof Refusal ? { refusal: foreseen.message } : this.prospectOf(foreseen);
  }

  offers(usualTier: number | undefined): Offer[] {
    const budget = new Budget(LIST_STEPS);
    return this.form.choices().map((choice) => this.offerOf(choice, usualTier, budget));
  }

  /** The order may lack its Detail or Amount. */
  private foreseeSoFar(given: PlayerOrder, standIns?: Cells, budget?: Budget): Foreseen {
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

  private standInsFor(order: PlayerOrder): Cells {
    const { detail } = this.form.choiceOf(order.action) ?? {};
    return detail && !detail.options ? { Detail: SOME_DETAIL } : {};
  }

  private prospectOf({ odds, isAtOnce }: Foreseen): Prospect {
    return { odds: odds && this.vetted(odds), isAtOnce: isAtOnce || undefined };
  }

  private trial(order: PlayerOrder, budget: Budget): Trial {
    const foreseen = attempt(() => this.foreseeSoFar(order, this.standInsFor(order), budget));
    if (foreseen instanceof Refusal) return { chance: null, barred: foreseen.blamed ? undefined : foreseen.message };
    const prospect = this.prospectOf(foreseen);
    if (!this.form.missingPrompt(order)) return { chance: chanceIn(prospect), prospect };
    return { chance: prospect.odds ? chanceIn(prospect) : null };
  }

  private offerOf(choice: KnownChoice, usualTier: number | undefined, budget: Budget): Offer {
    const { audience, game, actor, boostColumn } = this.form;
    const { action, description, tiered, detail, amount, extras } = choice;
    const tiers: (number | undefined)[] = tiered
      ? game.view.tiers(audience.draft).map(({ tier }) => tier)
      : [undefined];
    const labels = choice.targets ? [...choice.targets.keys()] : [undefined];
    const trials = tiers.map((tier) =>
      labels.slice(0, MOST_TARGETS_WITH_ODDS).map((target) => this.trial({ action, tier, target }, budget)),
    );
    const isKept = (_: unknown, n: number): boolean => trials.some((byTarget) => !byTarget[n]?.barred);
    const targets = labels.filter(isKept);
    const lack = targets.length === 0 ? NO_TARGET : detail?.options?.length === 0 ? NOTHING_TO_CHOOSE : undefined;
    const usual = trials[tiers.indexOf(tiered ? usualTier : undefined)]?.[0];
    return {
      action,
      description,
      barred: lack && (trials[0]?.[0]?.barred ?? lack),
      isTiered: tiered,
      targets: choice.targets && (targets as string[]),
      detail,
      amount,
      boost: boostColumn && extras.includes(boostColumn) ? actor.table.ours(boostColumn)?.prompt : undefined,
      maySacrifice: this.form.maySacrifice(choice),
      chances: trials.map((byTarget) => byTarget.filter(isKept).map(({ chance }) => chance)),
      prospect: choice.targets ? undefined : usual?.prospect,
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
      stakes: stakes && {
        ...stakes,
        dangers: stakes.dangers.filter(({ name }) => isKnown(name)),
        changes: stakes.changes?.filter(({ name }) => isKnown(name)),
      },
      areStakesHidden,
      notes,
    };
  }

  /** The refusal keeps its `blamed` only if a part of the order is at fault. */
  private refuseForPlayer(refusal: Refusal): never {
    const { draft, sight } = this.form.audience;
    const { message, code, blamed } = refusal;
    // It may quote their own words, so it is not searched for hidden names.
    if (code === "for a player" || (blamed && !blamed.place && TYPED_PARTS.includes(blamed.label)))
      refuse(message, "for a player", blamed);
    const isAboutAction = blamed?.label === "Action" && !blamed.place;
    if (code !== "barred" && code !== "unmet" && !isAboutAction) {
      this.onFault(refusal);
      refuse(NEEDS_MENDING, "for a player");
    }
    const subject = rowBlamed(draft, refusal)?.name ?? (isAboutAction ? "The action" : "What it needs");
    const text = blamed ? `${subject} ${blamed.problem}` : message;
    return refuse(sight.hiddenNameIn(text) ? NOT_ALLOWED : text, "for a player");
  }
}
