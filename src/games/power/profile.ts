import { unlessRefused } from "../../common/refusal.ts";
import { grouped } from "../../common/text.ts";
import type { Profile } from "../../engine/game/view.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { compulsion } from "./allowance.ts";
import { bandOf } from "./bands.ts";
import { isHelping } from "./help.ts";
import { leads, organizationOf, rating } from "./member.ts";
import { ORGANIZATIONS } from "./names.ts";
import { describeModifiers } from "./next-check.ts";
import { finalPowerOf, powerOf } from "./rank.ts";
import { masterOf } from "./subordinates.ts";

function statusOf(draft: Draft, member: Row): string {
  const modifiers = compulsion(draft, member);
  if (modifiers) return `Must roll this adventure: ${describeModifiers(modifiers)}`;
  const master = isHelping(member) && masterOf(draft, member);
  return master ? `Waiting to help ${master.name}` : "";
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
  return {
    scores: [
      { label: "Power", text: power?.toString() },
      score("Final Power", () => finalPowerOf(draft, organizationOf(draft, row))),
      score("Skill", () => rating(row, "Skill rating")),
      score("Attribute", () => rating(row, "Attribute rating")),
    ],
    facts: [...(role ? [role] : []), ...(power ? [`Clout ${grouped(bandOf(power).clout)}`, bandOf(power).class] : [])],
    status: unlessRefused(() => statusOf(draft, row)) ?? "",
  };
}
