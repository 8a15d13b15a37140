import { unlessRefused } from "../../common/refusal.ts";
import type { GameView } from "../../engine/game/view.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { bandOf, readPower } from "./bands.ts";
import { leadersOf, organizationOf, partnersOf } from "./member.ts";
import { ORGANIZATIONS } from "./names.ts";
import { finalPowerOf, powerOf } from "./rank.ts";
import { mastersOf } from "./subordinates.ts";

/** The rows from whose numbers a member's Power is worked out. One that starts from a Career is capped by the leader's. */
export function sourcesOfPower(draft: Draft, member: Row): Row[] {
  const rows = [member, ...mastersOf(draft, member)].flatMap((row) => partnersOf(draft, row));
  if (rows.every((row) => row.text("Power"))) return rows;
  const organization = organizationOf(draft, member);
  return [...rows, organization, ...leadersOf(draft, organization)];
}

export const publicFacts: GameView["publicFacts"] = (draft, row, shown): Record<string, string | number> => {
  const areShown = (rows: readonly Row[]): boolean => rows.every((each) => shown(each) === "numbers");
  if (row.table.name === ORGANIZATIONS) {
    // Final Power equals the leader's Power, so show it only if the leader's numbers are public.
    const finalPower = unlessRefused(() => (areShown(leadersOf(draft, row)) ? finalPowerOf(draft, row) : ""));
    return { "Final Power": finalPower ?? "" };
  }
  const organization = unlessRefused(() => organizationOf(draft, row));
  const power = unlessRefused(() =>
    areShown(sourcesOfPower(draft, row)) ? powerOf(draft, row) : readPower(row.field("Power")),
  );
  return {
    Organization: organization && shown(organization) ? organization.name : "",
    Power: power ?? "",
    Clout: power ? bandOf(power).clout : "",
    Class: power ? bandOf(power).class : "",
  };
};
