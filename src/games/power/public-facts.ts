import { unlessRefused } from "../../common/refusal.ts";
import type { GameView } from "../../engine/game/view.ts";
import { bandOf } from "./bands.ts";
import { leadersOf, organizationOf } from "./member.ts";
import { ORGANIZATIONS } from "./names.ts";
import { finalPowerOf, powerOf } from "./rank.ts";

export const publicFacts: GameView["publicFacts"] = (draft, row, shown): Record<string, string | number> => {
  if (row.table.name === ORGANIZATIONS) {
    // Final Power equals the leader's Power, so show it only if the leader's numbers are public.
    const isSafe = (): boolean => leadersOf(draft, row).every((leader) => shown(leader) === "numbers");
    return { "Final Power": unlessRefused(() => (isSafe() ? finalPowerOf(draft, row) : "")) ?? "" };
  }
  const organization = unlessRefused(() => organizationOf(draft, row));
  const power = unlessRefused(() => powerOf(draft, row));
  return {
    Organization: organization && shown(organization) ? organization.name : "",
    Power: power ?? "",
    Clout: power ? bandOf(power).clout : "",
    Class: power ? bandOf(power).class : "",
  };
};
