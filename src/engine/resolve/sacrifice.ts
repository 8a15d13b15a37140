import { refuse } from "../../common/refusal.ts";
import { DiceRecorder } from "../../dice/dice.ts";
import { looseField } from "../../tables/field.ts";
import { WARNING } from "../../tables/marks.ts";
import type { Row } from "../../tables/table.ts";
import { actionNamed, isActionName } from "../model/actions.ts";
import { readNumber } from "../model/numbers.ts";
import { rerollCost } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { readTier } from "../model/tiers.ts";
import type { Order } from "./orders.ts";
import { prepareRule } from "./prepare.ts";
import type { PreparedRoll } from "./prepared-roll.ts";
import { reworded } from "./prepared-roll.ts";
import { NO_ORDER } from "./references.ts";
import type { FirstRoll } from "./result.ts";
import { checkNotEnded, endingOf } from "./status.ts";

/** Refuses a cost that the row cannot pay. Returns a warning if paying could end the row. */
function checkCost(rules: Rules, actor: Row): string | undefined {
  const cost = prepareRule(rules, rerollCost(rules), actor);
  const { stakes } = cost.odds();
  const [first] = cost.touches;
  if (first && stakes?.expected.length && stakes.expected.every(({ change }) => change === 0))
    first[0]
      .field(first[1])
      .refuse(`has nothing left to pay for a reroll (${rules.setting("Reroll cost").text()}): the roll stands.`);
  return rules.draft.supposing(() => {
    const worst = new DiceRecorder((sides) => sides);
    cost.roll(worst);
    const ending = endingOf(rules, actor);
    if (!ending) return undefined;
    const { column } = ending.score;
    const fall = `${ending.row.table.header(column)} to ${readNumber(rules, ending.row, column)}`;
    return `${WARNING.sacrifice} ${worst.throws.length > 0 ? "can take" : "takes"} ${fall}, which ends ${actor.name} after the reroll.`;
  });
}

/** Pays the Reroll cost, and rolls the check again on the first roll's terms. */
export function prepareSacrifice(rules: Rules, actor: Row, first: FirstRoll, order: Order): PreparedRoll {
  const { action, terms, target, number } = first;
  const rule = isActionName(rules, action) ? actionNamed(rules, looseField(action, "Action", "Action")) : undefined;
  if (!terms || !rule?.dice)
    refuse(`Entry ${number} rolled ${action}, which is no longer a check in Actions: put its row back first.`);
  checkNotEnded(rules, actor);
  if (rule.uses.has("Target") && !target) refuse(`Entry ${number} has no target that is still there, so it stands.`);
  const warning = checkCost(rules, actor);
  const tier = terms.tier ?? readTier(rules.tiers(), NO_ORDER.field("Tier"))?.tier;
  const prepared = prepareRule(rules, rule, actor, {
    ...terms,
    tier,
    target,
    cost: rerollCost(rules),
    field: order,
    borrowsScore: first.telling?.borrowsScore,
  });
  const remarks = `${rules.tables.sacrifice?.paid ?? "A price is paid"} for entry ${number}`;
  return reworded({ ...prepared, warning }, (result) => ({ ...result, remarks }));
}
