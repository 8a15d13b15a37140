import { chunks } from "../../common/lists.ts";
import { attempt, Refusal, refusalsOf, unlessRefused } from "../../common/refusal.ts";
import { counted } from "../../common/text.ts";
import { type Order, orderIn } from "../../engine/resolve/orders.ts";
import { type PreparedRoll, plainRoll } from "../../engine/resolve/prepared-roll.ts";
import type { Step } from "../../engine/turn/step.ts";
import { refusedStep } from "../../engine/turn/step.ts";
import { isSameText } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import { checkName } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { satisfiesCompulsion } from "./acted.ts";
import { prepareAdvance } from "./advancement.ts";
import { compulsion } from "./allowance.ts";
import { prepareOrder } from "./choices.ts";
import { isHelping } from "./help.ts";
import { isForAdvancing, readModifier } from "./modifiers.ts";
import { MEMBERS, NEXT_CHECK, ORGANIZATIONS } from "./names.ts";
import { describeModifiers } from "./next-check.ts";
import { SITUATIONS } from "./situations.ts";
import { masterOf } from "./subordinates.ts";

/** Limits the size of each Log entry, which must fit in one cell. */
const ROWS_CLEARED_IN_AN_ENTRY = 10;

function whyCompulsory(draft: Draft, actor: Row): string | undefined {
  const modifiers = compulsion(draft, actor);
  return modifiers && `compulsory: ${describeModifiers(modifiers)}`;
}

function orderStep(draft: Draft, actor: Row): Step {
  const isCheck = satisfiesCompulsion(actor.text("Action"));
  const why = (isCheck && unlessRefused(() => whyCompulsory(draft, actor))) || "chosen";
  return { kind: "roll", actor, why, order: orderIn(actor), prepare: () => prepareOrder(draft, actor, orderIn(actor)) };
}

/** The compulsory check, if the row's own order has not been it. Nothing in the order cells can stop it. */
function* compulsorySteps(draft: Draft, actor: Row, isOrdered: boolean): Iterable<Step> {
  const why = attempt(() => {
    const reason = whyCompulsory(draft, actor);
    // A faulty Modifier may have been meant to make the check compulsory.
    if (!reason && isForAdvancing(actor)) readModifier(actor.field("Modifier"));
    return reason;
  });
  if (why instanceof Refusal && !isOrdered && (actor.text("Organization") || actor.text(NEXT_CHECK)))
    yield refusedStep("roll", actor, "may be compulsory", why);
  if (typeof why !== "string") return;

  const step = (order?: Order): Step => ({
    kind: "roll",
    actor,
    why,
    order,
    prepare: () => prepareAdvance(draft, actor, order),
  });
  if (!isForAdvancing(actor)) return yield step();
  if (!isSameText(actor.text("Action"), "Advance")) yield step(orderIn(actor));
  // If it is still due, it was refused. Roll it without the row's Die, Fortune and Modifier, if they were the cause.
  if (unlessRefused(() => compulsion(draft, actor) && step().prepare())) yield step();
}

function* checksOf(draft: Draft, actor: Row): Iterable<Step> {
  // Help is rolled with the master's roll. A helper with no master still gets a step, so that the refusal is reported.
  const waits = isHelping(actor) && unlessRefused(() => masterOf(draft, actor));
  const isOrdered = !unlessRefused(() => actor.field("Action").blank) && !waits;
  const isRift = isSameText(actor.text("Action"), "Rift");
  if (isOrdered && !isRift) yield orderStep(draft, actor);
  yield* compulsorySteps(draft, actor, isOrdered);
  if (isRift) yield orderStep(draft, actor);
}

function clearSituations(cells: [Row, string][]): PreparedRoll {
  return plainRoll("Clear situations", cells, () => {
    for (const [row, column] of cells) row.set(column, false);
    return { outcome: "Done", story: `${counted(cells.length, "situation")} cleared.` };
  });
}

export function* endOfAdventure(draft: Draft): Iterable<Step> {
  const members = draft.table(MEMBERS);
  for (const actor of members.rows) yield* checksOf(draft, actor);
  for (const row of members.allRows.filter((each) => each.id && !each.name && each.text(NEXT_CHECK)))
    for (const refusal of refusalsOf([() => checkName(row)]))
      yield refusedStep("roll", row, "may be compulsory", refusal);

  const ticked = draft
    .table(ORGANIZATIONS)
    .rows.map((row) =>
      SITUATIONS.filter(({ column }) => unlessRefused(() => row.field(column).ticked())).map(
        ({ column }): [Row, string] => [row, column],
      ),
    );
  for (const rows of chunks(
    ticked.filter((cells) => cells.length > 0),
    ROWS_CLEARED_IN_AN_ENTRY,
  )) {
    yield { kind: "turn", why: "the adventure is over", prepare: () => clearSituations(rows.flat()) };
  }
}
