// What a player's page may change: their rows' orders, and their last rolls.

import { attempt, isRefusal, Refusal, refuse } from "../../common/refusal.ts";
import { listed, sentences } from "../../common/text.ts";
import { asksForSacrifice, clear } from "../../engine/resolve/checkboxes.ts";
import { orderColumns } from "../../engine/resolve/orders.ts";
import { orderFrom } from "../../engine/turn/given-orders.ts";
import { lastRollOf } from "../../knowledge/page/last-roll.ts";
import type { OrderForm } from "../../knowledge/page/order-form.ts";
import type { Prospects } from "../../knowledge/page/prospects.ts";
import { NO_SACRIFICE_MADE, NOT_ON_OFFER } from "../../knowledge/page/sentences.ts";
import { lastRoll } from "../../log/history.ts";
import { type EntryLinks, playLogged, playOrder } from "../../log/logged-play.ts";
import { prepareReroll } from "../../log/reroll.ts";
import type { Transaction } from "../../store/transaction.ts";
import { type Cells, isEmpty } from "../../tables/cell.ts";
import { showsNotRolled } from "../../tables/marks.ts";
import { withoutRemark } from "../../tables/result-cell.ts";
import type { PageChange } from "./contract.ts";

export const ORDER_FROM_A_PAGE = "Order from a page";

/** The cells of a row with no order. */
function noOrder({ actor, boostColumn }: OrderForm): Cells {
  const columns = [...orderColumns(actor.table), boostColumn, asksForSacrifice(actor) && "Sacrifice"];
  return Object.fromEntries(columns.filter(Boolean).map((column) => [column, ""]));
}

/**
 * Sets a row's order cells, or with no `cells` clears them. The change is a note in the Log, so that one that is
 * interrupted is finished, and half an order is never rolled.
 */
function writeOrder(
  { batch }: Transaction,
  form: OrderForm,
  cells: Cells | undefined,
  story: string,
  links: EntryLinks,
): void {
  const { actor, game } = form;
  const lost = form.termsLostBy(cells).map((column) => [column, ""] as const);
  // A ticked Sacrifice is for the roll before, and is not the order's to clear.
  const changes = [...Object.entries(cells ?? noOrder(form)), ...lost].filter(
    ([column, cell]) => !actor.holds(column, cell) && !(column === "Sacrifice" && actor.value(column) === true),
  );
  const cleared = form
    .termsSet()
    .filter((column) => lost.some(([each]) => each === column))
    .map((column) => `${column} ${actor.text(column)}`);
  const result = {
    action: ORDER_FROM_A_PAGE,
    outcome: cells ? "Given" : "Withdrawn",
    story: sentences(`${actor.label}: ${story}`, cleared.length > 0 && `That has cleared the GM's ${listed(cleared)}`),
  };
  batch.add(
    { kind: "note", game, about: [actor], ...links },
    () => result,
    () => {
      for (const [column, cell] of changes) {
        if (actor.formula(column))
          actor.field(column).refuse("holds a formula, which a player's page cannot change: clear it.");
        if (isEmpty(cell)) clear(actor, column);
        else actor.set(column, cell);
      }
      if (showsNotRolled(actor.value("Result"))) actor.set("Result", withoutRemark(actor.value("Result")));
    },
  );
}

export function withdrawOrder(transaction: Transaction, form: OrderForm, request?: string): string {
  if (!form.actor.text("Action"))
    refuse("There is no order to withdraw: it may have been rolled already.", "for a player");
  writeOrder(transaction, form, undefined, "no order", { request });
  return "The order is withdrawn.";
}

export function giveOrder(
  transaction: Transaction,
  prospects: Prospects,
  { order, atOnce: shown }: PageChange & { type: "order" },
  request: string,
): string {
  const { form } = prospects;
  const { actor, game } = form;
  const { cells, odds, isAtOnce } = prospects.foresee(order);
  if (isAtOnce && (!shown || (shown.success ?? null) !== (odds?.success ?? null)))
    refuse(
      "Things have changed since you were shown that order, so nothing was rolled: look at it again.",
      "for a player",
    );
  const isTyped = order.detail && !form.choiceOf(order.action)?.detail?.options;
  const links = { request, fromPage: { id: actor.id, detail: isTyped ? String(cells.Detail) : "" } };
  if (isAtOnce) {
    // Left in the row, another order would be a second action when the turn ends.
    if (actor.text("Action") && !form.isWaiting(cells)) withdrawOrder(transaction, form);
    // The player will see the roll, and can choose a sacrifice then.
    if (asksForSacrifice(actor)) writeOrder(transaction, form, { ...cells, Sacrifice: false }, "no sacrifice", {});
    const rolled = attempt(() => playOrder(transaction, game, actor, orderFrom(game, actor, cells), links));
    if (!(rolled instanceof Refusal)) return "Rolled.";
    // What has stopped it is hidden from the player, so it waits like any order that only the GM can judge.
    if (rolled.code !== "barred" && rolled.code !== "unmet") prospects.onFault(rolled);
  }
  writeOrder(transaction, form, cells, form.textOf(order), links);
  return "The order is given.";
}

export function sacrificeLastRoll(
  transaction: Transaction,
  form: OrderForm,
  { rolls, isWarned, request }: { rolls: number; isWarned?: boolean; request: string },
): string {
  const { audience, actor, game } = form;
  if (lastRollOf(form)?.sacrifice?.rolls !== rolls) refuse(NOT_ON_OFFER, "for a player");
  const done = attempt(() => {
    // A Die in the row is for its next order.
    const prepared = prepareReroll(audience.draft, game, actor, audience.entries, orderFrom(game, actor, { Die: "" }));
    if (prepared.warning && !isWarned) refuse(`This sacrifice could be the end of ${actor.name}.`, "confirm");
    playLogged(transaction, game, actor, prepared, {
      kind: "sacrifice",
      reverses: lastRoll(audience.entries, actor)?.number,
      request,
    });
  });
  if (isRefusal(done, "confirm")) throw done;
  return done instanceof Refusal ? refuse(NO_SACRIFICE_MADE, "for a player") : "Rolled again.";
}
