import { turnNumber } from "../../engine/model/turn-number.ts";
import { isSameText } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import { ACTED } from "../../tables/layout.ts";
import { actedIn, actedMark, readActedMark } from "../../tables/marks.ts";
import type { Row } from "../../tables/table.ts";
import { ADVENTURE } from "./names.ts";

export function adventureNumber(draft: Draft): number {
  return turnNumber(draft, { turnSetting: ADVENTURE });
}

/** The checks made in this row this adventure, from its Acted cell: `Attack, Advance in adventure 2`. */
function checksMade(draft: Draft, member: Row): string[] {
  return actedIn(readActedMark(member.field(ACTED).text()), adventureNumber(draft))
    .split(", ")
    .filter(Boolean);
}

export function spendCheck(draft: Draft, member: Row, action: string): void {
  member.set(ACTED, actedMark([...checksMade(draft, member), action].join(", "), ADVENTURE, adventureNumber(draft)));
}

export function hasRolled(draft: Draft, member: Row): boolean {
  return checksMade(draft, member).length > 0;
}

export function satisfiesCompulsion(action: string): boolean {
  return isSameText(action, "Advance") || isSameText(action, "Take Control");
}

export function hasAdvanced(draft: Draft, member: Row): boolean {
  return checksMade(draft, member).some(satisfiesCompulsion);
}
