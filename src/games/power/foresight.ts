// What a character's player can work out. They know their own ratings and what their next check takes, but not another's
// attribute, an organization's Penalty, or whether anyone will help.

import { refuse, unlessRefused } from "../../common/refusal.ts";
import { type Foresight, type KnownCells, NOT_KNOWN } from "../../engine/game/players.ts";
import type { Order } from "../../engine/resolve/orders.ts";
import type { Odds } from "../../engine/resolve/prepared-roll.ts";
import type { Cells } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import { needRow } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { hasRolled, satisfiesCompulsion } from "./acted.ts";
import { checkNotSubordinate } from "./advancement.ts";
import { compulsion, rowsOfCharacter } from "./allowance.ts";
import { targetNames } from "./attack.ts";
import { LEAST_POWER, MOST_POWER, MOST_RATING } from "./bands.ts";
import { prepareOrder, usesCheck } from "./choices.ts";
import { isHelping } from "./help.ts";
import { leadersOf, leads, organizationOf, rating, roleOf, sharePower } from "./member.ts";
import { penalized } from "./modifiers.ts";
import { MEMBERS, ORGANIZATIONS } from "./names.ts";
import { sourcesOfPower } from "./public-facts.ts";
import { powerOf } from "./rank.ts";
import { masterOf, subordinatesOf } from "./subordinates.ts";

/** The row whose Power an attack is rolled against. */
function defenderOf(draft: Draft, row: Row): Row {
  return row.table.name === MEMBERS ? row : (leadersOf(draft, row)[0] ?? row);
}

/** For a member, or for an organization its Final Power. */
function knowsPower(draft: Draft, row: Row, known: KnownCells): boolean {
  if (!known.isOpen(row)) return false;
  const holder = defenderOf(draft, row);
  if (holder.table.name !== MEMBERS) return true;
  // A partner's cell is a copy of the Power that they share.
  const isWritten = holder.text("Power") !== "" && !masterOf(draft, holder);
  return known.isOpen(holder) && (isWritten || sourcesOfPower(draft, holder).every(known.isOpen));
}

function knowsCap(draft: Draft, member: Row, known: KnownCells): boolean {
  return leads(draft, member) || knowsPower(draft, organizationOf(draft, member), known);
}

export function targets(draft: Draft, member: Row, _: string, known: KnownCells): Row[] {
  const isOwnPower = (row: Row): boolean => {
    const defender = defenderOf(draft, row);
    return defender.table === member.table && known.isOpen(defender) && sharePower(member, defender);
  };
  const rows = [...draft.table(MEMBERS).rows, ...draft.table(ORGANIZATIONS).rows];
  return rows.filter((row) => !unlessRefused(() => isOwnPower(row)));
}

/** The rules' own refusals would quote modifiers and organizations that may be hidden. */
function checkKnownBars(draft: Draft, member: Row, field: Field): void {
  const action = field.text();
  const rows = rowsOfCharacter(member);
  const due = rows.filter((row) => unlessRefused(() => compulsion(draft, row)));
  if (satisfiesCompulsion(action) && due.includes(member) && roleOf(member) !== "Subordinate") return;
  if (action === "Advance" && due.includes(member)) return;
  if (usesCheck(action) ? due.length > 0 : action === "Rift" && due.includes(member))
    refuse(`${member.name} has a compulsory check, which comes first: Advance or Take Control.`, "barred");
  if (usesCheck(action) && rows.some((row) => hasRolled(draft, row)))
    refuse(`${member.name} has used this adventure's check.`, "barred");
  const ordered = rows.find((row) => row !== member && usesCheck(row.text("Action")));
  if (usesCheck(action) && ordered)
    refuse(`${member.name} has an order for this adventure's check already: withdraw that first.`, "barred");
  if (action === "Help" && roleOf(member) !== "Subordinate") refuse("Only a subordinate can Help.", "barred");
  if (satisfiesCompulsion(action) || action === "Nudge") checkNotSubordinate(member, action, field);
}

function withoutRoll(...effects: string[]): Odds {
  return { outcomes: [{ name: "Done", chance: 1, effects }], stakes: { expected: [], loss: 0, dangers: [] } };
}

/** If a hidden organization has the name, that is for the GM to find. */
function foreseeRift(draft: Draft, member: Row, order: Order, known: KnownCells): Odds {
  const most = (knowsPower(draft, member, known) ? powerOf(draft, member) : MOST_POWER) - LEAST_POWER;
  if (most < 1) refuse(`${member.name} has no Power to give up.`, "barred");
  if (order("Detail").blank) order("Detail").refuse("is empty: name the splinter group.");
  if (draft.table(ORGANIZATIONS).named(order("Detail").text()).some(known.isOpen))
    refuse("An organization has that name already: give the splinter a new one.", "barred");
  const amount: Field = order("Amount");
  const cost = amount.whole(1, most) ?? amount.refuse("is empty: type how many nudges the change would take.");
  return withoutRoll(`Power -${cost}`, `${member.name} leads the splinter group`);
}

function foreseeAdvancement(draft: Draft, member: Row, order: Order, known: KnownCells): Odds | undefined {
  const organization = organizationOf(draft, member);
  const isAgainstFinalPower = order("Action").text() === "Nudge";
  if (!knowsPower(draft, member, known) || (isAgainstFinalPower && !knowsPower(draft, organization, known)))
    return undefined;
  const odds = draft.supposing(() => {
    for (const row of subordinatesOf(draft, member).filter(isHelping)) row.set("Action", "");
    return prepareOrder(draft, member, order).odds();
  });
  if (penalized(draft, member).includes(organization)) return undefined;
  const notes = ["Any help from a subordinate comes on top of this."];
  if (knowsCap(draft, member, known)) return { ...odds, notes };
  const outcomes = odds.outcomes.map((each) =>
    each.countsAs === "Success" ? { ...each, effects: [NOT_KNOWN] } : each,
  );
  return { ...odds, outcomes, notes, stakes: undefined, areStakesHidden: true };
}

function foreseeAttack(draft: Draft, member: Row, order: Order, known: KnownCells): Foresight {
  const target = needRow(targetNames(draft), order("Detail").labelled("Target"));
  // Whether it rolled at once would tell the player whether the target can be attacked.
  if (!knowsPower(draft, target, known)) return { mustWait: true };
  if (!knowsPower(draft, member, known)) return {};
  const odds = prepareOrder(draft, member, order).odds();
  if (known.has(defenderOf(draft, target), "Attribute rating") && knowsCap(draft, member, known)) return { odds };
  // The target's attribute decides how good a success is.
  const success = { name: "Success", countsAs: "Success" as const, chance: Number(odds.success) };
  const failures = odds.outcomes.filter(({ countsAs }) => countsAs === "Failure");
  const outcomes = [{ ...success, effects: ["Target's Power falls by 1 or 3"] }, ...failures];
  return { odds: { success: odds.success, outcomes, areStakesHidden: true } };
}

export function foresee(draft: Draft, member: Row, order: Order, known: KnownCells): Foresight {
  checkKnownBars(draft, member, order("Action"));
  switch (order("Action").text()) {
    case "Rift":
      return { mustWait: true, odds: foreseeRift(draft, member, order, known) };
    case "Help":
      return { mustWait: true, odds: withoutRoll(`${member.name} rolls to help with their master's next check`) };
    case "Use Power": {
      const amount: Field = order("Amount");
      if (amount.whole(0, MOST_RATING) === undefined) amount.refuse("is empty: type the difficulty that the GM sets.");
      return {
        mustWait: true,
        odds: knowsPower(draft, member, known) ? prepareOrder(draft, member, order).odds() : undefined,
      };
    }
    case "Attack":
      return foreseeAttack(draft, member, order, known);
    case "Take Control":
      if (!knowsPower(draft, member, known) || !knowsCap(draft, member, known)) return { mustWait: true };
      return { odds: foreseeAdvancement(draft, member, order, known) };
    default:
      return { odds: foreseeAdvancement(draft, member, order, known) };
  }
}

export function ownFacts(draft: Draft, row: Row): Cells {
  if (row.table.name !== MEMBERS) return {};
  const ratings = (["Skill rating", "Attribute rating"] as const).map((column) => [
    column,
    unlessRefused(() => rating(row, column)) ?? "",
  ]);
  return {
    ...Object.fromEntries(ratings),
    Status: unlessRefused(() => compulsion(draft, row)) ? "Must roll this adventure" : "",
  };
}
