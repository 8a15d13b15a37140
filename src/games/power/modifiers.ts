import type { Modifier } from "../../engine/model/modifier.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { MOST_RATING } from "./bands.ts";
import { leadersOf, leads, organizationOf } from "./member.ts";
import { SITUATIONS } from "./situations.ts";

/** A penalty of 3 may be typed as 3 or as -3. */
export function pendingPenalty(row: Row): number {
  return Math.abs(row.field("Penalty").whole() ?? 0);
}

export function gmModifier(field: Field | undefined): Modifier[] {
  const value = field?.whole(-MOST_RATING, MOST_RATING);
  return value ? [{ label: "modifier", value }] : [];
}

/** The rows whose pending penalties this member's next advancement roll uses up. */
export function penalized(draft: Draft, member: Row): Row[] {
  const organization = organizationOf(draft, member);
  const takesOrganizationPenalty = leads(draft, member) || leadersOf(draft, organization).length === 0;
  return [member, ...(takesOrganizationPenalty ? [organization] : [])].filter((row) => pendingPenalty(row) > 0);
}

/** The modifiers on an advancement roll, other than help. A negative total makes the check compulsory. */
export function advancementModifiers(draft: Draft, member: Row, fromGm: Field | undefined): Modifier[] {
  const organization = organizationOf(draft, member);
  const situation = SITUATIONS.find(({ column }) => organization.field(column).ticked());
  return [
    ...(situation ? [{ label: situation.column, value: situation.value }] : []),
    ...gmModifier(fromGm),
    ...penalized(draft, member).map((row) => ({
      label: row === member ? "penalty" : "organization's penalty",
      value: -pendingPenalty(row),
    })),
  ];
}
