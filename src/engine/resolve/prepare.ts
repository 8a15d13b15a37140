import type { DiceRecorder } from "../../dice/dice.ts";
import type { Row } from "../../tables/table.ts";
import type { Rule } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { checkAfterRoll } from "./check-text.ts";
import type { LoadedRule } from "./load-rule.ts";
import { checkEffects, DONE, effectOf, loadRule } from "./load-rule.ts";
import { hasVerb, mayLearn, slotsChangedBy } from "./loaded-steps.ts";
import { oddsOfRule } from "./odds.ts";
import type { ParsedOrder } from "./parsed-order.ts";
import type { CellOf, PreparedRoll } from "./prepared-roll.ts";
import { NO_ORDER } from "./references.ts";
import type { Describe } from "./result.ts";
import { runEffect } from "./run.ts";
import { isOwnerCell, ordersLostWith } from "./set-text.ts";
import type { Slot } from "./slots.ts";
import { isInRoster, VALUE_SLOT } from "./slots.ts";
import { storyOf, tellingOf, withoutSecretTemplate } from "./story.ts";

function rollRule(loaded: LoadedRule, recorder: DiceRecorder): Describe {
  const { bindings, rule, parsed, check } = loaded;
  const rolled = check?.roll(recorder);
  const outcome = rolled?.outcome ?? DONE;
  const { steps } = effectOf(loaded, outcome);
  const after = runEffect(bindings, steps, rolled?.values ?? bindings.slots.values, recorder);
  return () => {
    const { tier, detail, amount } = parsed;
    const dc = check?.terms.dc === undefined ? undefined : (rolled?.values[VALUE_SLOT.DC] as number);
    const telling = { ...tellingOf(bindings, rule, after), mayLearn: mayLearn(steps) || undefined };
    if (check?.terms.readsOthers) telling.borrowsScore = true;
    return {
      action: rule.name,
      outcome: outcome.name || "Done",
      countsAs: rolled && outcome.countsAs,
      story: storyOf(bindings, rule, after, telling),
      telling: withoutSecretTemplate(bindings, rule, telling),
      events: after.stories.filter(({ step }) => step.verb === "Roll on Events").length || undefined,
      check: check && rolled && checkAfterRoll(check, rolled),
      terms: check && !telling.mayLearn ? { tier, dc, detail, amount, score: check.terms.score } : undefined,
    };
  };
}

/** A new row's cells do not exist yet, so the rights to them are judged by the free row that it would take. */
function cellsTouchedBy({ bindings: { rules, slots }, effects }: LoadedRule): CellOf[] {
  const changed: Slot[] = [];
  for (const { steps } of effects) slotsChangedBy(steps, changed);
  const cells: CellOf[] = [];
  for (const slot of changed) {
    const { row, column } = slot;
    cells.push([isInRoster(row) ? row : row.table.freeRow(), column]);
    if (slot.kind === "words" && isOwnerCell(rules, slot)) cells.push(...ordersLostWith(rules, row));
  }
  for (const { standIn } of slots.newRows) {
    const { table } = standIn;
    const filled = table.columns().filter((column) => column === "ID" || standIn.value(column) !== "");
    const free = table.freeRow();
    cells.push(...filled.map((column): CellOf => [free, column]));
  }
  return cells;
}

/** Prepares one check and its effects, whether for an action, an event, a reroll, a trigger or a clock. */
export function prepareRule(rules: Rules, rule: Rule, actor: Row, parsed: ParsedOrder = NO_ORDER): PreparedRoll {
  const loaded = loadRule(rules, rule, actor, parsed);
  checkEffects(loaded);
  const { reads, rows } = loaded.bindings.slots;
  return {
    action: rule.name,
    touches: cellsTouchedBy(loaded),
    reads: reads.filter(([row]) => isInRoster(row)),
    target: parsed.target,
    about: rows.filter(isInRoster),
    mayRollEvents: loaded.effects.some(({ steps }) => hasVerb(steps, "Roll on Events")),
    odds: (budget) => oddsOfRule(loaded, budget),
    roll: (recorder) => rollRule(loaded, recorder),
  };
}
