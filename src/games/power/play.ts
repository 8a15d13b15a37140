import { unlessRefused } from "../../common/refusal.ts";
import { grouped, signed } from "../../common/text.ts";
import type { Glance, Profile } from "../../engine/game/game.ts";
import { orderIn } from "../../engine/resolve/orders.ts";
import type { Draft } from "../../tables/draft.ts";
import { type Field, numberIn } from "../../tables/field.ts";
import type { Row } from "../../tables/row.ts";
import { hasRolled, reasons, standingCompulsion } from "./allowance.ts";
import { bandOf, LEAST_POWER, MOST_POWER, MOST_RATING, readPower } from "./bands.ts";
import { leadersOf, leads, organizationOf, rating } from "./member.ts";
import { CAREERS, MEMBERS, ORGANIZATIONS, POWER_ACTIONS } from "./names.ts";
import { gmModifier, pendingPenalty } from "./pressure.ts";
import { capOf, finalPowerOf, powerCells, powerOf, setPower } from "./rank.ts";
import { readDicing } from "./roll.ts";
import { masterOf } from "./service.ts";
import { SITUATIONS } from "./situations.ts";

// All that the game calls while it is played. The build loads this file, and what only it imports, on demand.
export { endOfAdventure } from "./adventure.ts";
export { reservedCells } from "./allowance.ts";
export { choices, planOrder } from "./choices.ts";
export { refreshCopies } from "./copies.ts";
export { forms } from "./forms.ts";
export { layouts, settings } from "./layouts.ts";
export { advanceOdds, outlook } from "./outlook.ts";
export { publicFacts } from "./public-facts.ts";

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
    () => readDicing(orderIn(row)),
    () => row.field("Amount").whole(0, MOST_POWER),
    () => row.field("Career").oneOf(CAREERS),
  ];
}

export function profile(draft: Draft, row: Row): Profile {
  const score = (label: string, read: () => number): Profile["scores"][number] => ({
    label,
    text: unlessRefused(read)?.toString(),
  });
  if (row.table.name === ORGANIZATIONS) {
    return { scores: [score("Final Power", () => finalPowerOf(draft, row))], facts: [], status: "" };
  }
  const power = unlessRefused(() => powerOf(draft, row));
  const role = unlessRefused(() => {
    const master = masterOf(draft, row);
    return master ? `Serves ${master.name}` : leads(draft, row) ? "Leader" : "Member";
  });
  const pressure = unlessRefused(() => standingCompulsion(draft, row));
  return {
    scores: [
      { label: "Power", text: power?.toString() },
      score("Final Power", () => finalPowerOf(draft, organizationOf(draft, row))),
      score("Skill", () => rating(row, "Skill rating")),
      score("Attribute", () => rating(row, "Attribute rating")),
    ],
    facts: [...(role ? [role] : []), ...(power ? [`Clout ${grouped(bandOf(power).clout)}`, bandOf(power).class] : [])],
    status: pressure ? `Must roll this adventure: ${reasons(pressure)}` : "",
  };
}

export function adjustable(roster: { name: string }): string[] {
  return roster.name === MEMBERS
    ? ["Power", "Penalty", "Skill rating", "Attribute rating"]
    : ["Final Power", "Penalty", "Attribute rating", "Nudges"];
}

export function adjust(draft: Draft, row: Row, name: Field, by: Field): void {
  const column = name.oneOf(adjustable(row.table)) ?? name.refuse("is empty: choose what to adjust.");
  const moved = (from: number, least: number): number => {
    const to = from + (by.whole(-1000, 1000) ?? 0);
    const most = column.endsWith("rating") ? MOST_RATING : MOST_POWER;
    if (to > most) by.reject(`which takes ${column} to ${to}: keep it at ${most} or less.`);
    return to < least ? by.reject(`which takes ${column} to ${to}: keep it at ${least} or more.`) : to;
  };
  const member = column === "Power" ? row : column === "Final Power" ? leadersOf(draft, row)[0] : undefined;
  if (member) {
    setPower(draft, member, moved(powerOf(draft, member), LEAST_POWER));
    checkRank(draft, member);
  } else if (column === "Penalty") {
    // 3 and -3 are the same penalty, so a change goes with the sign that the cell has: -3 and -2 make -5.
    const from = row.field(column).whole() ?? 0;
    const to = from + (by.whole(-1000, 1000) ?? 0);
    if (from * to < 0)
      by.reject(`which is more than the whole penalty of ${Math.abs(from)}: type ${signed(-from)} to clear it.`);
    row.set(column, to || "");
  } else {
    const from = row.field(column).whole() ?? 0;
    row.shift(column, from, moved(from, column === "Final Power" ? LEAST_POWER : 0));
  }
}

/** A cell that the rules fill in, or that they have read already, does not do what typing in it seems to. */
export function explainEdit(draft: Draft, row: Row, column: string): string | undefined {
  const [leader] = column === "Final Power" ? leadersOf(draft, row) : [];
  if (leader && numberIn(row.value(column)) !== finalPowerOf(draft, row))
    return `The Final Power of ${row.name} follows its leader's Power: change that, in ${leader.field("Power").where}.`;
  const power = column === "Career" && row.text(column) && row.field("Power");
  return power && !power.blank
    ? `A Career only gives a starting Power: clear ${power.where} to start from it.`
    : undefined;
}

export function glance(draft: Draft): Glance {
  const yetToAct = draft.table(MEMBERS).rows.filter((row) => unlessRefused(() => !hasRolled(draft, row)));
  return { yetToAct, clocks: [], expiring: [], nearEnd: [], enemies: [] };
}
