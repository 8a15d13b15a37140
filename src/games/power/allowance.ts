import { unlessRefused } from "../../common/refusal.ts";
import type { Modifier } from "../../engine/model/modifier.ts";
import { isSameText } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import { ACTED } from "../../tables/layout.ts";
import type { Row } from "../../tables/table.ts";
import { hasAdvanced, hasRolled, satisfiesCompulsion } from "./acted.ts";
import { MOST } from "./limits.ts";
import { roleOf } from "./member.ts";
import { advancementModifiers, nextCheckOf, sumOf, typedForAdvancing } from "./modifiers.ts";
import { describeModifiers } from "./next-check.ts";

/**
 * The one-roll cells that this action must not use up when rolled from a formula or the sidebar, because they belong to
 * another check: all of them if the row is waiting to Help, or a Modifier below 0 that has yet to move to Next check.
 */
export function reservedCells(member: Row, action: string): string[] {
  const waiting = member.text("Action");
  if (isSameText(waiting, action)) return [];
  if (isSameText(waiting, "Help")) return ["Fortune", "Modifier", "Die"];
  const mayTakeIt = satisfiesCompulsion(action) || isSameText(action, "Help");
  return !mayTakeIt && Number(typedForAdvancing(member)) < 0 ? ["Modifier"] : [];
}

/**
 * The modifiers of this member's compulsory check, or undefined if none is due. `forThisRoll` defaults to a Modifier
 * that waits in the row. It can make a check compulsory, but cannot lift one that has fallen due.
 */
export function compulsion(draft: Draft, member: Row, forThisRoll?: Field): Modifier[] | undefined {
  const isDue = nextCheckOf(draft, member).dueIn !== undefined;
  if (!isDue && (roleOf(member) === "Subordinate" || hasAdvanced(draft, member))) return undefined;
  const waiting = typedForAdvancing(member) ? member.field("Modifier") : undefined;
  const modifiers = advancementModifiers(draft, member, forThisRoll ?? waiting);
  return isDue || sumOf(modifiers) < 0 ? modifiers : undefined;
}

/** The words are the same for every action, so that the sidebar's list shows them once. */
export function refuseUntilRolled(action: Field, member: Row, modifiers: Modifier[]): never {
  const check = `${member.label} has a compulsory check (${describeModifiers(modifiers)})`;
  return action.refuse(`has to wait, since ${check}: choose Advance or Take Control for that row.`);
}

/** A character's rows, one for each organization. */
export function rowsOfCharacter(member: Row): readonly Row[] {
  return member.table.where({ Name: member.name });
}

/** A character gets one check per adventure across all their organizations, unless penalties force more. */
export function checkAllowance(
  draft: Draft,
  member: Row,
  action: string,
  order?: { action: Field; modifier: Field },
): void {
  if (satisfiesCompulsion(action) && (compulsion(draft, member) || compulsion(draft, member, order?.modifier))) return;
  const rows = rowsOfCharacter(member);
  if (rows.length > MOST.organizations) {
    member.field("Name").reject(`who is in more than ${MOST.organizations} organizations: remove some rows.`);
  }

  const spent = rows.find((row) => hasRolled(draft, row));
  spent
    ?.field(ACTED)
    .refuse(`shows that ${member.name} has used this adventure's check: wait for the next adventure.`, "barred");

  for (const row of rows) {
    // A fault in the character's other rows must not stop this one, but one in its own could hide a check.
    const modifiers = row === member ? compulsion(draft, row) : unlessRefused(() => compulsion(draft, row));
    if (modifiers) refuseUntilRolled(order?.action ?? member.field("Action"), row, modifiers);
  }
}
