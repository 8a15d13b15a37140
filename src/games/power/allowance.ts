import { total } from "../../common/lists.ts";
import { unlessRefused } from "../../common/refusal.ts";
import { nameKey, signed } from "../../common/text.ts";
import type { Modifier } from "../../engine/model/modifier.ts";
import { turnNumber } from "../../engine/model/turn-number.ts";
import { isSameText } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import { type Field, numberIn } from "../../tables/field.ts";
import { ACTED } from "../../tables/layout.ts";
import { actedIn, actedMark, readActedMark } from "../../tables/marks.ts";
import type { Row } from "../../tables/table.ts";
import { MOST } from "./limits.ts";
import { roleOf } from "./member.ts";
import { advancementModifiers } from "./modifiers.ts";
import { ADVENTURE } from "./names.ts";

/** The actions that satisfy a compulsory check. */
const SATISFYING_ACTIONS = ["advance", "take control"];

/** The checks made in this row this adventure, from its Acted cell: `Attack, Advance in adventure 2`. */
function checksMade(draft: Draft, member: Row): string[] {
  return actedIn(readActedMark(member.field(ACTED).text()), adventureNumber(draft))
    .split(", ")
    .filter(Boolean);
}

function adventureNumber(draft: Draft): number {
  return turnNumber(draft, { turnSetting: ADVENTURE });
}

export function spendCheck(draft: Draft, member: Row, action: string): void {
  member.set(ACTED, actedMark([...checksMade(draft, member), action].join(", "), ADVENTURE, adventureNumber(draft)));
}

export function hasRolled(draft: Draft, member: Row): boolean {
  return checksMade(draft, member).length > 0;
}

function satisfiesCompulsion(action: string): boolean {
  return SATISFYING_ACTIONS.includes(nameKey(action));
}

/** Whether the row's Modifier applies to advancement. One typed for an Attack does not make an Advance compulsory. */
export function modifierIsForAdvancing(member: Row): boolean {
  return member.field("Action").blank || satisfiesCompulsion(member.field("Action").text());
}

/**
 * The one-roll cells that this action must not use up when rolled from a formula or the sidebar, because they belong to
 * another check: all of them if the row is waiting to Help, or a negative Modifier on a pending Advance.
 */
export function reservedCells(member: Row, action: string): string[] {
  const waiting = member.text("Action");
  if (isSameText(waiting, action)) return [];
  if (isSameText(waiting, "Help")) return ["Fortune", "Modifier", "Die"];
  const isAdvancing = !waiting || satisfiesCompulsion(waiting);
  return isAdvancing && !satisfiesCompulsion(action) && Number(numberIn(member.value("Modifier"))) < 0
    ? ["Modifier"]
    : [];
}

/** The modifiers that make an advancement roll compulsory for this member, or undefined if none is due. */
export function compulsion(draft: Draft, member: Row, fromGm: Field | undefined): Modifier[] | undefined {
  if (roleOf(member) === "Subordinate" || checksMade(draft, member).some(satisfiesCompulsion)) return undefined;
  const modifiers = advancementModifiers(draft, member, fromGm);
  return total(modifiers.map(({ value }) => value)) < 0 ? modifiers : undefined;
}

/** `compulsion` for the row as it stands in the sheet. */
export function standingCompulsion(draft: Draft, member: Row): Modifier[] | undefined {
  return compulsion(draft, member, modifierIsForAdvancing(member) ? member.field("Modifier") : undefined);
}

export function describeModifiers(modifiers: Modifier[]): string {
  return modifiers.map(({ label, value }) => `${label} ${signed(value)}`).join(", ");
}

/** A character gets one check per adventure across all their organizations, unless penalties force more. */
export function checkAllowance(
  draft: Draft,
  member: Row,
  action: string,
  order?: { action: Field; modifier: Field },
): void {
  if (satisfiesCompulsion(action) && compulsion(draft, member, order?.modifier)) return;
  const rows = member.table.where({ Name: member.name });
  if (rows.length > MOST.organizations) {
    member.field("Name").reject(`who is in more than ${MOST.organizations} organizations: remove some rows.`);
  }

  const spent = rows.find((row) => checksMade(draft, row).length > 0);
  spent
    ?.field(ACTED)
    .refuse(`shows that ${member.name} has used this adventure's check: wait for the next adventure.`, "barred");

  for (const row of rows) {
    const modifiers = unlessRefused(() =>
      row === member
        ? compulsion(draft, row, reservedCells(row, action).includes("Modifier") ? row.field("Modifier") : undefined)
        : standingCompulsion(draft, row),
    );
    if (!modifiers) continue;
    const rest = `cannot be ${action}, since ${row.label} has a compulsory check (${describeModifiers(modifiers)})`;
    (order?.action ?? member.field("Action")).refuse(`${rest}: choose Advance or Take Control for that row.`);
  }
}
