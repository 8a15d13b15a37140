import type { DiceRecorder } from "../../dice/dice.ts";
import type { Row } from "../../tables/table.ts";
import type { Rule } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { checkAfterRoll } from "./check-text.ts";
import { mayLearn, slotsChangedBy } from "./load-effect.ts";
import type { LoadedRule } from "./load-rule.ts";
import { checkEffects, DONE, effectOf, loadRule } from "./load-rule.ts";
import { oddsOfRule } from "./odds.ts";
import type { ParsedOrder } from "./parsed-order.ts";
import type { PreparedRoll } from "./prepared-roll.ts";
import { NO_ORDER } from "./references.ts";
import type { Describe } from "./result.ts";
import { runEffect } from "./run.ts";
import type { Slot } from "./slots.ts";
import { VALUE_SLOT } from "./slots.ts";
import { storyOf, tellingOf } from "./story.ts";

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
    return {
      action: rule.name,
      outcome: outcome.name || "Done",
      countsAs: rolled && outcome.countsAs,
      story: storyOf(bindings, rule, after, telling),
      telling,
      check: check && rolled && checkAfterRoll(check, rolled),
      terms: check && !telling.mayLearn ? { tier, dc, detail, amount, score: check.terms.score } : undefined,
    };
  };
}

/** Prepares one check and its effects, whether for an action, an event, a reroll, a trigger or a clock. */
export function prepareRule(rules: Rules, rule: Rule, actor: Row, parsed: ParsedOrder = NO_ORDER): PreparedRoll {
  const loaded = loadRule(rules, rule, actor, parsed);
  checkEffects(loaded);
  const changed: Slot[] = [];
  for (const { steps } of loaded.effects) slotsChangedBy(steps, changed);
  // Copied, since working out the odds loads more cells.
  const { reads, rows } = loaded.bindings.slots;
  return {
    action: rule.name,
    touches: changed.map(({ row, column }) => [row, column]),
    reads: reads.slice(),
    target: parsed.target,
    about: rows.slice(),
    odds: (budget) => oddsOfRule(loaded, budget),
    roll: (recorder) => rollRule(loaded, recorder),
  };
}
