import { unlessRefused } from "../../common/refusal.ts";
import { nameKey } from "../../common/text.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import { cite, needRow, rowNames } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { MOST_RATING } from "./bands.ts";
import { MOST } from "./limits.ts";
import { MEMBERS, ORGANIZATIONS, ROLES } from "./names.ts";

export function rating(row: Row, column: "Skill rating" | "Attribute rating"): number {
  const field: Field = row.field(column);
  return field.whole(0, MOST_RATING) ?? field.refuse(`is empty: type the ${column.toLowerCase()} of ${row.name}.`);
}

export function organizationOf(draft: Draft, member: Row): Row {
  return needRow(rowNames([draft.table(ORGANIZATIONS)], "organization"), member.field("Organization"));
}

/** The members of one organization that have this text in this column. */
export function membersWhere(draft: Draft, organization: string, column: string, text: string): readonly Row[] {
  return draft.table(MEMBERS).where({ Organization: organization, [column]: text });
}

function organizationName(member: Row): string {
  return member.field("Organization").text();
}

export function roleOf(member: Row): (typeof ROLES)[number] {
  const role = member.field("Role").oneOf(ROLES);
  const serves: Field = member.field("Serves");
  const master = serves.text();
  if (role && role !== "Subordinate" && master) {
    serves.reject(`but ${member.field("Role").where} says ${role}: choose Subordinate there, or clear Serves.`);
  }
  return role ?? (master ? "Subordinate" : "Member");
}

/** Everyone who shares this member's Power, the member included, in sheet order. */
export function partnersOf(draft: Draft, member: Row): readonly Row[] {
  const field: Field = member.field("Partnership");
  if (field.blank) return [member];
  if (roleOf(member) === "Subordinate")
    field.reject("but a subordinate has no Power to share: clear it, or change the Role.");
  const named = membersWhere(draft, organizationName(member), "Partnership", field.text());
  if (named.length > MOST.partners) field.reject(`which has more than ${MOST.partners} partners: split it up.`);
  const partners = named.filter((row) => unlessRefused(() => roleOf(row)) !== "Subordinate");
  return partners.length > 0 ? partners : [member];
}

/** An organization's leaders: none, one member, or a partnership. */
export function leadersOf(draft: Draft, organization: Row): readonly Row[] {
  const named = membersWhere(draft, organization.name, "Role", "Leader");
  const [first] = named;
  if (!first) return [];
  const leaders = partnersOf(draft, first);
  const rival = named.find((row) => !leaders.includes(row));
  if (rival) {
    // A faulty cell in the rival's row may be all that keeps them from being a partner, so report that first.
    partnersOf(draft, rival);
    const rest = `and ${cite([rival], "Role")} both lead ${organization.name}`;
    first.field("Role").refuse(`${rest}: make one a Member, or give both the same Partnership.`);
  }
  return leaders;
}

export function sharePower(a: Row, b: Row): boolean {
  const key = (row: Row): string => `${nameKey(organizationName(row))}\n${nameKey(row.field("Partnership").text())}`;
  return a === b || (!a.field("Partnership").blank && key(a) === key(b));
}

export function leads(draft: Draft, member: Row): boolean {
  return leadersOf(draft, organizationOf(draft, member)).includes(member);
}
