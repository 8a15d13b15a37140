import { last, total, unique } from "../../src/common/lists.ts";
import { attempt, Refusal, unlessRefused } from "../../src/common/refusal.ts";
import { Budget } from "../../src/dice/budget.ts";
import type { Choice } from "../../src/engine/game/view.ts";
import { trialOrder } from "../../src/engine/game/view.ts";
import type { Odds } from "../../src/engine/resolve/prepared-roll.ts";
import { orderFrom } from "../../src/engine/turn/given-orders.ts";
import type { Cells } from "../../src/tables/cell.ts";
import type { Draft } from "../../src/tables/draft.ts";
import { checkName } from "../../src/tables/lookup.ts";
import type { Row } from "../../src/tables/table.ts";
import { gameFor } from "../campaign.ts";

/** The odds budget for the whole list, which keeps it fast with any number of house rules. */
const LIST_STEPS = 2_000_000;
/** Odds are computed up front for this many targets, and for the rest when they are selected. */
const MOST_TARGETS_WITH_ODDS = 40;

export function oddsFor(draft: Draft, row: Row, order: Cells, budget?: Budget): Odds | Refusal {
  return attempt(() => {
    checkName(row);
    const game = gameFor(draft, row);
    return game.play.prepare(draft, row, orderFrom(game, row, order)).odds(budget);
  });
}

/** Why the sheet's state rules an action out. Undefined if the refusal is only about an incomplete order. */
function barredReason(row: Row, odds: Odds | Refusal): string | undefined {
  if (!(odds instanceof Refusal)) return undefined;
  const { blamed, message } = odds;
  if (blamed?.label === "Action") return message;
  const isOrder = blamed && (!blamed.place || blamed.where === unlessRefused(() => row.fieldIfOurs("DC").where));
  return isOrder ? undefined : message;
}

/** The odds of an order against each target, up to the limit. */
export function oddsByTarget(
  draft: Draft,
  row: Row,
  { targets = [] }: Choice,
  order: Cells,
  budget = new Budget(LIST_STEPS),
): Map<string, Odds | Refusal> {
  return new Map(
    targets
      .slice(0, MOST_TARGETS_WITH_ODDS)
      .map((Target) => [Target, oddsFor(draft, row, { ...order, Target }, budget)]),
  );
}

export interface Offer {
  choice: Choice;
  odds?: Odds;
  /** The odds are against the easiest target, since none has been chosen. */
  isBest?: boolean;
  barred?: string;
}

/** `orders` has each choice's order as the form would send it, so that the list and the roll agree. */
export function offersFor(draft: Draft, row: Row, choices: readonly Choice[], orders: readonly Cells[]): Offer[] {
  const budget = new Budget(LIST_STEPS);
  return choices.map((choice, n) => {
    // A typed die does not change the odds, and a missing Amount must not hide them.
    const { Die: _, Amount, ...typed } = orders[n] ?? {};
    const order = { ...trialOrder(choice, ""), ...typed, ...(Amount ? { Amount } : {}) };
    const needsTarget = !typed.Target && Boolean(choice.targets?.length);
    const tried = needsTarget
      ? [...oddsByTarget(draft, row, choice, order, budget).values()]
      : [oddsFor(draft, row, order, budget)];
    const valid = tried.filter((odds): odds is Odds => !(odds instanceof Refusal));
    const [best] = valid.sort((a, b) => (b.success ?? 0) - (a.success ?? 0));
    const isEveryTarget = !needsTarget || tried.length === choice.targets?.length;
    if (!best) return { choice, barred: isEveryTarget ? barredReason(row, tried[0] as Refusal) : undefined };
    if ((choice.amount?.isDifficulty && !Amount) || !isEveryTarget) return { choice };
    return { choice, odds: best, isBest: best.success !== last(valid)?.success };
  });
}

/** The expected gain in the selected columns. Changes to the target count negatively. */
function gain({ odds }: Offer, counts: (column: string) => boolean): number {
  const changes = (odds?.stakes?.expected ?? []).filter(({ column }) => counts(column));
  return total(changes.map(({ change, theirs }) => (theirs ? -change : change)));
}

/** `money` is the header of the column that "Most gain" compares first. */
export const SORTS: Record<string, (a: Offer, b: Offer, money?: string) => number> = {
  "As listed": () => 0,
  "Best chance": (a, b) => (b.odds?.success ?? 0) - (a.odds?.success ?? 0),
  "Most gain": (a, b, money) => {
    const lead = (counts: (column: string) => boolean): number => gain(b, counts) - gain(a, counts);
    return lead((column) => column === money) || lead((column) => column !== money);
  },
  "Least risk": (a, b) => (a.odds?.stakes?.loss ?? 1) - (b.odds?.stakes?.loss ?? 1),
};

export function sorted(offers: readonly Offer[], sort: string, money: string | undefined): Offer[] {
  const rank = ({ choice, barred }: Offer): number =>
    choice.minor ? 2 : Number(barred !== undefined && sort !== "As listed");
  return [...offers].sort((a, b) => rank(a) - rank(b) || (SORTS[sort]?.(a, b, money) ?? 0));
}

const MANY = 3;

/** A reason that rules out many actions, to be shown once above the list. */
export function commonBarredReason(offers: readonly Offer[]): string | undefined {
  const isCommon = (reason: string): boolean => offers.filter(({ barred }) => barred === reason).length >= MANY;
  return unique(offers.flatMap(({ barred }) => barred ?? [])).find(isCommon);
}
