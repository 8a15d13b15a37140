import { remember } from "../../common/lists.ts";
import { nearestNames } from "../../common/nearest.ts";
import { unlessRefused } from "../../common/refusal.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import type { RowNames } from "../../tables/lookup.ts";
import { cite, needRow, rowNames } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { MOST } from "./limits.ts";
import { leadersOf, membersWhere, organizationOf, roleOf } from "./member.ts";
import { MEMBERS } from "./names.ts";

/** The names of one organization's members. */
function memberNames(draft: Draft, organization: string): RowNames {
  const members = draft.table(MEMBERS);
  const inOrganization = (): readonly Row[] => members.where({ Organization: organization });
  return {
    noun: `member of ${organization}`,
    present: (text) => membersWhere(draft, organization, "Name", text),
    former: (text) =>
      rowNames([members], "member")
        .former?.(text)
        .filter((row) => inOrganization().includes(row)) ?? [],
    suggestions: (text) => nearestNames(text, inOrganization()),
  };
}

function directMaster(draft: Draft, member: Row): Row | undefined {
  if (roleOf(member) !== "Subordinate") return undefined;
  const field: Field = member.field("Serves");
  const organization = organizationOf(draft, member);
  const { name } = organization;
  if (field.blank)
    return leadersOf(draft, organization)[0] ?? field.refuse(`is empty: name who ${member.name} serves.`);
  const names = memberNames(draft, name);
  // The master may be missing only because their own Organization is faulty, so report that first.
  if (names.present(field.text()).length === 0)
    for (const namesake of member.table.where({ Name: field.text() })) organizationOf(draft, namesake);
  return needRow(names, field);
}

/** The member whom a subordinate serves, then the one whom that member serves, and so on. */
export function mastersOf(draft: Draft, member: Row): Row[] {
  const chain = [member];
  for (let next = directMaster(draft, member); next; next = directMaster(draft, next)) {
    const field = member.field("Serves");
    if (next === member && chain.length === 1) field.reject("but nobody can serve themselves: name someone else.");
    if (chain.includes(next))
      field.refuse(`leads to members who serve each other, in ${cite(chain, "Serves")}: clear one.`);
    if (chain.length > MOST.masters) field.refuse(`starts a chain of more than ${MOST.masters} masters: shorten it.`);
    chain.push(next);
  }
  return chain.slice(1);
}

export function masterOf(draft: Draft, member: Row): Row | undefined {
  return mastersOf(draft, member)[0];
}

const leaderSubordinatesCache = new WeakMap<readonly Row[], Map<number, Row[]>>();

/**
 * Subordinates whose Serves is blank. Blanks are not indexed, so the filtered list is cached until its source changes.
 */
function servingTheLeader(draft: Draft, organization: Row): Row[] {
  const rows = membersWhere(draft, organization.name, "Role", "Subordinate");
  const byLength = remember(leaderSubordinatesCache, rows, () => new Map<number, Row[]>());
  return remember(byLength, rows.length, () => rows.filter((row) => !row.text("Serves")));
}

function checkSubordinateCount(master: Row, count: number): void {
  if (count <= MOST.subordinates) return;
  master.field("Name").reject(`who has more than ${MOST.subordinates} subordinates in all: make some of them Members.`);
}

/** This member's direct subordinates. Invalid rows are skipped here, and refused when they act themselves. */
export function subordinatesOf(draft: Draft, master: Row): Row[] {
  const organization = organizationOf(draft, master);
  const named = membersWhere(draft, organization.name, "Serves", master.name);
  const servingLeader = servingTheLeader(draft, organization);
  const unnamed =
    servingLeader.length > 0 && unlessRefused(() => leadersOf(draft, organization)[0]) === master ? servingLeader : [];
  checkSubordinateCount(master, named.length + unnamed.length);
  return [...named, ...unnamed]
    .filter((row) => unlessRefused(() => directMaster(draft, row)) === master)
    .sort((a, b) => a.index - b.index);
}

/** All direct and indirect subordinates of these members, each listed after their master. */
export function followersOf(draft: Draft, masters: readonly Row[]): Row[] {
  const found = new Set(masters);
  for (const row of found) {
    for (const subordinate of subordinatesOf(draft, row)) found.add(subordinate);
    checkSubordinateCount(masters[0] as Row, found.size - masters.length);
  }
  return [...found].slice(masters.length);
}
