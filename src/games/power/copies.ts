import { unlessRefused } from "../../common/refusal.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { bandOf, readPower } from "./bands.ts";
import { partnersOf } from "./member.ts";
import { MEMBERS, ORGANIZATIONS } from "./names.ts";
import { powerOf, powerOwner, syncFinalPower } from "./rank.ts";

/** Copies a Power just typed for one partner to all of them. */
function shareTypedPower(draft: Draft, member: Row): void {
  const power = readPower(member.field("Power"));
  if (power !== undefined) for (const partner of partnersOf(draft, member)) partner.copy("Power", power);
}

function refreshMember(draft: Draft, member: Row): void {
  const power = unlessRefused(() => powerOf(draft, member));
  if (power !== undefined) {
    const owner = powerOwner(draft, member);
    const startsNow = member.field("Power").blank && !owner.field("Career").blank;
    if (startsNow || owner !== member) member.copy("Power", power);
  }
  member.copy("Clout", power === undefined ? "" : bandOf(power).clout);
  member.copy("Class", power === undefined ? "" : bandOf(power).class);
}

export function refreshCopies(draft: Draft, typed?: (row: Row, column: string) => boolean): void {
  const members = draft.table(MEMBERS).rows;
  const shared = new Set<Row>();
  for (const member of members.filter((row) => typed?.(row, "Power"))) {
    unlessRefused(() => {
      const [first = member] = partnersOf(draft, member);
      if (!shared.has(first) && !member.field("Power").blank) {
        shared.add(first);
        shareTypedPower(draft, member);
      }
    });
  }
  for (const member of members) unlessRefused(() => refreshMember(draft, member));
  for (const organization of draft.table(ORGANIZATIONS).rows) unlessRefused(() => syncFinalPower(draft, organization));
}
