import { unlessRefused } from "../../common/refusal.ts";
import { checkChangeable } from "../../engine/turn/writable.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { LEAST_POWER, MOST_POWER, rankLimit, readPower } from "./bands.ts";
import { leadersOf, leads, organizationOf, partnersOf, rating } from "./member.ts";
import { CAREERS } from "./names.ts";
import { followersOf, masterOf, mastersOf } from "./subordinates.ts";

function careerPower(member: Row): number | undefined {
  const career = member.field("Career").oneOf(CAREERS);
  if (!career) return undefined;
  const attribute = career === "Established" ? 0 : rating(member, "Attribute rating");
  return Math.max(LEAST_POWER, attribute + (career === "Young" ? 0 : rating(member, "Skill rating")));
}

/** The row whose cell holds the Power that partners share: the first that has one. The others hold copies. */
export function powerOwner(draft: Draft, member: Row): Row {
  const partners = partnersOf(draft, member);
  return partners.find((row) => !row.field("Power").blank) ?? (partners[0] as Row);
}

/** The Power of a member who serves nobody. */
function ownPower(draft: Draft, member: Row): number {
  const owner = powerOwner(draft, member);
  const field: Field = owner.field("Power");
  const written = readPower(field);
  if (written !== undefined) return written;
  const starting = careerPower(owner) ?? field.refuse(`is empty: type the Power of ${owner.name}, or choose a Career.`);
  return Math.min(starting, capOf(draft, member));
}

/** A subordinate with neither a rank nor a Career gets the highest rank allowed. */
function rankUnder(draft: Draft, masterPower: number, subordinate: Row): number {
  const assigned = readPower(powerOwner(draft, subordinate).field("Power")) ?? careerPower(subordinate);
  return Math.min(assigned ?? MOST_POWER, rankLimit(masterPower));
}

export function powerOf(draft: Draft, member: Row): number {
  const [top = member, ...below] = [member, ...mastersOf(draft, member)].reverse();
  return below.reduce((power, subordinate) => rankUnder(draft, power, subordinate), ownPower(draft, top));
}

export function finalPowerOf(draft: Draft, organization: Row): number {
  const [leader] = leadersOf(draft, organization);
  if (leader) return powerOf(draft, leader);
  const field: Field = organization.field("Final Power");
  return (
    readPower(field) ?? field.refuse(`is empty: type the Final Power of ${organization.name}, or give it a Leader.`)
  );
}

/** The highest Power that this member can gain. */
export function capOf(draft: Draft, member: Row): number {
  if (leads(draft, member)) return Number.POSITIVE_INFINITY;
  const master = masterOf(draft, member);
  const finalPower = finalPowerOf(draft, organizationOf(draft, member));
  return master ? Math.min(finalPower, rankLimit(powerOf(draft, master))) : finalPower;
}

/** Copies the leader's Power into the organization's Final Power. */
export function syncFinalPower(draft: Draft, organization: Row): void {
  if (leadersOf(draft, organization).length > 0) organization.copy("Final Power", finalPowerOf(draft, organization));
}

/** The followers whose rank can be lowered. A faulty one must not stop their master's roll, and is capped when read. */
function rankedFollowers(draft: Draft, masters: readonly Row[]): Row[] {
  return followersOf(draft, masters).filter((row) =>
    unlessRefused(() => {
      checkChangeable([[row, "Power"]]);
      return readPower(row.field("Power"));
    }),
  );
}

/** Lowers the stored rank of anyone under these members who is now above their limit. */
export function clampRanks(draft: Draft, masters: readonly Row[]): void {
  for (const follower of rankedFollowers(draft, masters))
    unlessRefused(() => follower.shift("Power", Number(readPower(follower.field("Power"))), powerOf(draft, follower)));
}

/** Sets a member's Power, and updates their partners, their subordinates' ranks and, for a leader, the Final Power. */
export function setPower(draft: Draft, member: Row, power: number): void {
  const from = powerOf(draft, member);
  if (power === from) return;
  const owner = powerOwner(draft, member);
  owner.shift("Power", readPower(owner.field("Power")) ?? from, power);
  const partners = partnersOf(draft, member);
  for (const partner of partners) if (partner !== owner) partner.copy("Power", power);
  clampRanks(draft, partners);
  if (leads(draft, member)) syncFinalPower(draft, organizationOf(draft, member));
}

/** The cells that `setPower` can change. */
export function powerCells(draft: Draft, member: Row): [Row, string][] {
  const partners = partnersOf(draft, member);
  const cells = [...partners, ...rankedFollowers(draft, partners)].map((row): [Row, string] => [row, "Power"]);
  return leads(draft, member) ? [...cells, [organizationOf(draft, member), "Final Power"]] : cells;
}
