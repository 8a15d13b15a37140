import { total } from "../../common/lists.ts";
import { unlessRefused } from "../../common/refusal.ts";
import type { Modifier } from "../../engine/model/modifier.ts";
import { isSameText } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { adventureNumber, hasAdvanced, satisfiesCompulsion } from "./acted.ts";
import { MOST_RATING } from "./bands.ts";
import { leadersOf, leads, organizationOf, roleOf } from "./member.ts";
import { POWER_ACTIONS } from "./names.ts";
import { modifiersOf, type NextCheck, storedCheck } from "./next-check.ts";
import { SITUATIONS } from "./situations.ts";

/** The parts of a member's next check that the GM has just changed. Nothing else can lighten a compulsory one. */
export type ChangedByGm = Partial<Record<"situation" | "modifier" | "penalty" | "role", boolean>>;

/** A penalty of 3 may be typed as 3 or as -3. */
export function pendingPenalty(row: Row): number {
  return Math.abs(row.field("Penalty").whole() ?? 0);
}

export function readModifier(field: Field | undefined): number | undefined {
  return field?.whole(-MOST_RATING, MOST_RATING);
}

export function gmModifier(field: Field | undefined): Modifier[] {
  const value = readModifier(field);
  return value ? [{ label: "modifier", value }] : [];
}

export function sumOf(modifiers: Modifier[]): number {
  return total(modifiers.map(({ value }) => value));
}

/** Whether the row's one-roll cells are for an Advance or Take Control, since it names no other action. */
export function isForAdvancing(member: Row): boolean {
  return !POWER_ACTIONS.some((action) => !satisfiesCompulsion(action) && isSameText(action, member.text("Action")));
}

/** A faulty cell counts as blank here, so that it cannot hide a compulsory check. The roll that reads it reports it. */
export function typedForAdvancing(member: Row): number | undefined {
  return isForAdvancing(member) ? unlessRefused(() => readModifier(member.field("Modifier"))) : undefined;
}

function situationOf(organization: Row): Modifier | undefined {
  const situation = SITUATIONS.find(({ column }) => organization.field(column).ticked());
  return situation && { label: situation.column, value: situation.value };
}

function worse(a: Modifier | undefined, b: Modifier | undefined): Modifier | undefined {
  return (b?.value ?? 0) < (a?.value ?? 0) ? b : a;
}

/** The stored check, brought up to date with the cells that it comes from. Rolls use this, stored yet or not. */
export function nextCheckOf(draft: Draft, member: Row, changed: ChangedByGm = {}): NextCheck {
  const stored = storedCheck(member);
  const adventure = adventureNumber(draft);
  const isSubordinate = roleOf(member) === "Subordinate";
  // Undoing the end of an adventure can leave a check that fell due in the next one.
  const wasDue = Number(stored.dueIn) <= adventure && !(changed.role && isSubordinate);
  const ticked = situationOf(organizationOf(draft, member));
  const keepsSituation = wasDue && !(changed.situation && stored.dueIn === adventure);
  const situation = keepsSituation ? worse(stored.situation, ticked) : ticked;
  const penalty = Math.max(pendingPenalty(member), wasDue && !changed.penalty ? stored.penalty : 0);

  // A subordinate's Modifier waits in its cell for their Help.
  const typed = isSubordinate && !wasDue ? undefined : typedForAdvancing(member);
  const isSettled = stored.modifier !== 0 || (wasDue && Number(typed) > 0);
  const modifier = typed === undefined || (isSettled && !changed.modifier) ? stored.modifier : typed;

  const check = { situation, modifier, penalty };
  const mayFallDue = wasDue || !(isSubordinate || hasAdvanced(draft, member));
  if (mayFallDue && sumOf(modifiersOf(check)) < 0) return { ...check, dueIn: wasDue ? stored.dueIn : adventure };
  // With no check at stake, a Modifier above 0 stays in its cell, for whatever is rolled next.
  return modifier > 0 && !wasDue && !stored.modifier ? { ...check, modifier: 0 } : check;
}

/** The rows whose pending penalties this member's next advancement roll uses up. */
export function penalized(draft: Draft, member: Row): Row[] {
  const organization = organizationOf(draft, member);
  const takesOrganizationPenalty = leads(draft, member) || leadersOf(draft, organization).length === 0;
  return [member, ...(takesOrganizationPenalty ? [organization] : [])].filter((row) => pendingPenalty(row) > 0);
}

/** The modifiers on an advancement roll, other than help. `forThisRoll` is the Modifier of its order. */
export function advancementModifiers(draft: Draft, member: Row, forThisRoll: Field | undefined): Modifier[] {
  const check = nextCheckOf(draft, member);
  const organization = penalized(draft, member).find((row) => row !== member);
  return [
    ...modifiersOf(check),
    // The check's own modifier may not have been cleared from its cell yet, and must not count twice.
    ...gmModifier(forThisRoll).filter(({ value }) => value !== check.modifier),
    ...(organization ? [{ label: "organization's penalty", value: -pendingPenalty(organization) }] : []),
  ];
}
