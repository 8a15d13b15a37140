import { chunks } from "../../common/lists.ts";
import { attempt, Refusal, unlessRefused } from "../../common/refusal.ts";
import { counted } from "../../common/text.ts";
import { orderIn } from "../../engine/resolve/orders.ts";
import { type PreparedRoll, plainRoll } from "../../engine/resolve/prepared-roll.ts";
import type { Step } from "../../engine/turn/step.ts";
import { refusedStep } from "../../engine/turn/step.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { prepareAdvance } from "./advancement.ts";
import { describeModifiers, modifierIsForAdvancing, standingCompulsion } from "./allowance.ts";
import { prepareOrder } from "./choices.ts";
import { isHelping } from "./help.ts";
import { MEMBERS, ORGANIZATIONS } from "./names.ts";
import { SITUATIONS } from "./situations.ts";
import { masterOf } from "./subordinates.ts";

/** Limits the size of each Log entry, which must fit in one cell. */
const ROWS_CLEARED_IN_AN_ENTRY = 10;

function* checksOf(draft: Draft, actor: Row): Iterable<Step> {
  const compulsionReason = (): string | Refusal | undefined =>
    attempt(() => {
      const modifiers = standingCompulsion(draft, actor);
      return modifiers && `compulsory: ${describeModifiers(modifiers)}`;
    });

  // Help is rolled with the master's roll. A helper with no master still gets a step, so that the refusal is reported.
  const waits = isHelping(actor) && unlessRefused(() => masterOf(draft, actor));
  const isOrdered = !unlessRefused(() => actor.field("Action").blank) && !waits;
  const isAdvancing = unlessRefused(() => actor.field("Action").oneOf(["Advance"]));
  if (isOrdered) {
    const why = compulsionReason();
    const prepare = (): PreparedRoll => prepareOrder(draft, actor, orderIn(actor));
    yield { kind: "roll", actor, why: typeof why === "string" ? why : "chosen", order: orderIn(actor), prepare };
  }

  if (isAdvancing) return;

  // Check again after the order, which may have satisfied the compulsory check, or been refused.
  const why = compulsionReason();
  if (typeof why === "string") {
    // A Modifier that counted towards the compulsion counts in the roll too.
    const order = modifierIsForAdvancing(actor) ? orderIn(actor) : undefined;
    yield { kind: "roll", actor, why, order, prepare: () => prepareAdvance(draft, actor, order) };
  } else if (why instanceof Refusal && !isOrdered && actor.text("Organization")) {
    yield refusedStep("roll", actor, "may be compulsory", why);
  }
}

function clearSituations(cells: [Row, string][]): PreparedRoll {
  return plainRoll("Clear situations", cells, () => {
    for (const [row, column] of cells) row.set(column, false);
    return { outcome: "Done", story: `${counted(cells.length, "situation")} cleared.` };
  });
}

export function* endOfAdventure(draft: Draft): Iterable<Step> {
  for (const actor of draft.table(MEMBERS).rows) yield* checksOf(draft, actor);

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
