import { orderIn } from "../../engine/resolve/orders.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import { numberIn } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { MOST_POWER, readPower } from "./bands.ts";
import { leadersOf, rating } from "./member.ts";
import { gmModifier, pendingPenalty } from "./modifiers.ts";
import { CAREERS, ORGANIZATIONS, POWER_ACTIONS } from "./names.ts";
import { storedCheck } from "./next-check.ts";
import { capOf, finalPowerOf, powerCells, powerOf } from "./rank.ts";
import { readDiceOptions } from "./roll.ts";
import { SITUATIONS } from "./situations.ts";
import { masterOf } from "./subordinates.ts";

function checkRank(draft: Draft, member: Row): void {
  const field: Field = member.field("Power");
  const master = masterOf(draft, member);
  const rank = powerOf(draft, member);
  if (master && (readPower(field) ?? rank) > rank)
    field.reject(`but under ${master.name} it counts as ${rank}: lower it.`);
}

export function rowChecks(draft: Draft, row: Row): (() => unknown)[] {
  if (row.table.name === ORGANIZATIONS) {
    return [
      () => leadersOf(draft, row).length > 0 || readPower(row.field("Final Power")),
      () => row.field("Nudges").whole(0),
      () => row.field("Attribute rating").blank || rating(row, "Attribute rating"),
      () => pendingPenalty(row),
      ...SITUATIONS.map(
        ({ column }) =>
          () =>
            row.field(column).ticked(),
      ),
    ];
  }
  return [
    () => capOf(draft, row),
    () => checkRank(draft, row),
    () => powerCells(draft, row),
    () => rating(row, "Skill rating"),
    () => rating(row, "Attribute rating"),
    () => pendingPenalty(row),
    () => row.field("Action").oneOf(POWER_ACTIONS),
    () => gmModifier(row.field("Modifier")),
    () => storedCheck(row),
    () => readDiceOptions(orderIn(row)),
    () => row.field("Amount").whole(0, MOST_POWER),
    () => row.field("Career").oneOf(CAREERS),
  ];
}

/** Explains an edit that will have no effect: a Final Power that follows its leader, or a Career once Power is set. */
export function explainEdit(draft: Draft, row: Row, column: string): string | undefined {
  const [leader] = column === "Final Power" ? leadersOf(draft, row) : [];
  if (leader && numberIn(row.value(column)) !== finalPowerOf(draft, row))
    return `The Final Power of ${row.name} follows its leader's Power: change that, in ${leader.field("Power").where}.`;
  const power = column === "Career" && row.text(column) && row.field("Power");
  return power && !power.blank
    ? `A Career only gives a starting Power: clear ${power.where} to start from it.`
    : undefined;
}
