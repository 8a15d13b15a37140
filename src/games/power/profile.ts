import { unlessRefused } from "../../common/refusal.ts";
import { grouped } from "../../common/text.ts";
import type { Glance, Profile } from "../../engine/game/view.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { describeModifiers, hasRolled, standingCompulsion } from "./allowance.ts";
import { bandOf } from "./bands.ts";
import { leads, organizationOf, rating } from "./member.ts";
import { MEMBERS, ORGANIZATIONS } from "./names.ts";
import { finalPowerOf, powerOf } from "./rank.ts";
import { masterOf } from "./subordinates.ts";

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
  const modifiers = unlessRefused(() => standingCompulsion(draft, row));
  return {
    scores: [
      { label: "Power", text: power?.toString() },
      score("Final Power", () => finalPowerOf(draft, organizationOf(draft, row))),
      score("Skill", () => rating(row, "Skill rating")),
      score("Attribute", () => rating(row, "Attribute rating")),
    ],
    facts: [...(role ? [role] : []), ...(power ? [`Clout ${grouped(bandOf(power).clout)}`, bandOf(power).class] : [])],
    status: modifiers ? `Must roll this adventure: ${describeModifiers(modifiers)}` : "",
  };
}

export function glance(draft: Draft): Glance {
  const yetToAct = draft.table(MEMBERS).rows.filter((row) => unlessRefused(() => !hasRolled(draft, row)));
  return { yetToAct, clocks: [], expiring: [], nearEnd: [], enemies: [] };
}
