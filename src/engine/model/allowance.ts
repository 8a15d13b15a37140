import { oncePer } from "../../common/refusal.ts";
import { counted } from "../../common/text.ts";
import type { Field } from "../../tables/field.ts";
import { ACTED } from "../../tables/layout.ts";
import type { Acted } from "../../tables/marks.ts";
import { actedIn, actedMark, readActedMark } from "../../tables/marks.ts";
import type { Row } from "../../tables/table.ts";
import type { GameTables } from "./game-tables.ts";
import type { Rules } from "./rules.ts";

/** The label of the setting, such as `Actions per week`. */
export function allowanceSetting({ settings }: GameTables): string {
  return `Actions per ${settings["Turn name"].toLowerCase()}`;
}

/** Nothing if no limit is set. */
export const allowanceOf = oncePer((rules: Rules) => rules.draft.setting(allowanceSetting(rules.tables)).whole(0));

const parseActed = (field: Field): Acted => readActedMark(field.text());

/** The count is kept in the row's Acted cell, so that no roll has to search the Log. */
export function actionsThisTurn(rules: Rules, actor: Row): number {
  return Number(actedIn(actor.read(ACTED, parseActed), rules.turn)) || 0;
}

export function checkAllowance(rules: Rules, actor: Row): void {
  const taken = actionsThisTurn(rules, actor);
  const limit = allowanceOf(rules);
  if (limit === undefined || taken < limit) return;
  const turn = rules.turnName.toLowerCase();
  actor
    .field(ACTED)
    .refuse(`shows ${counted(taken, "action")} this ${turn}, which is the limit: wait for next ${turn}.`, "barred");
}

export function countAction(rules: Rules, actor: Row): void {
  actor.set(ACTED, actedMark(actionsThisTurn(rules, actor) + 1, rules.turnName, rules.turn));
}
