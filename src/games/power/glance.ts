import { unlessRefused } from "../../common/refusal.ts";
import type { Glance } from "../../engine/game/view.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { hasRolled } from "./acted.ts";
import { compulsion, rowsOfCharacter } from "./allowance.ts";
import { usesCheck } from "./choices.ts";
import { isHelping } from "./help.ts";
import { MEMBERS } from "./names.ts";

/** A character's one check is not this row's to choose once any of their rows has used it, or another is going to. */
function isYetToAct(draft: Draft, member: Row): boolean {
  const willUseIt = (row: Row): boolean =>
    usesCheck(row.text("Action")) || Boolean(unlessRefused(() => compulsion(draft, row)));
  return (
    !isHelping(member) &&
    !rowsOfCharacter(member).some((row) => hasRolled(draft, row) || (row !== member && willUseIt(row)))
  );
}

export function glance(draft: Draft): Glance {
  const yetToAct = draft.table(MEMBERS).rows.filter((row) => unlessRefused(() => isYetToAct(draft, row)));
  return { yetToAct, clocks: [], expiring: [], nearEnd: [], enemies: [] };
}
