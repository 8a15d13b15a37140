import { oncePer } from "../../common/refusal.ts";
import type { Amount } from "../../dice/amount.ts";
import { constant } from "../../dice/amount.ts";
import { isBlank } from "../../tables/cell.ts";
import { numberIn } from "../../tables/field.ts";
import type { CellParser, Row } from "../../tables/table.ts";
import { CLOCKS } from "../language/known-names.ts";
import { refsOfAmount } from "../language/refs.ts";
import { type Effect, type Term, THIS_CLOCK } from "../language/syntax.ts";
import { parseAmountIn } from "../language/tests.ts";
import { type Use, Vocabulary } from "../language/vocabulary.ts";
import { readNumber } from "./numbers.ts";
import type { Rule } from "./rule.ts";
import { ruleOfEffect } from "./rule.ts";
import type { Rules } from "./rules.ts";

/** A longer clock's bar is drawn to scale. */
const BAR_LENGTH = 12;

export function progressOf(rules: Rules, clock: Row): { progress: number; size: number } {
  return { size: readNumber(rules, clock, "Size"), progress: readNumber(rules, clock, "Progress") };
}

/** `●●●○○○`. Scaling never makes it look full or empty too early. */
export function bar(progress: number, size: number): string {
  const length = Math.min(Math.floor(size), BAR_LENGTH);
  const scaled = Math.max(1, Math.min(length - 1, Math.round((progress / size) * length)));
  const filled = progress >= size ? length : progress <= 0 ? 0 : scaled;
  return "●".repeat(filled) + "○".repeat(length - filled);
}

/** Blank while either number is faulty. */
export function barOf(clock: Row): string {
  const progress = isBlank(clock.value("Progress")) ? 0 : numberIn(clock.value("Progress"));
  const size = numberIn(clock.value("Size")) ?? 0;
  return progress === undefined || size < 1 ? "" : bar(progress, size);
}

/** Whether Done still names the turn in which a clock filled, though it has since fallen below its Size. */
export function hasRestarted(clock: Row): boolean {
  const [progress = 0, size = 0] = ["Progress", "Size"].map((column) =>
    isBlank(clock.value(column)) ? 0 : (numberIn(clock.value(column)) ?? Number.NaN),
  );
  return /\d$/.test(clock.text("Done")) && progress < size;
}

export function isDone(row: Row): boolean {
  return row.table.name === CLOCKS && row.text("Done") !== "" && !hasRestarted(row);
}

/** A clock's Each turn, as a rule that adds to its Progress. */
export interface Tick {
  rule: Rule;
  amount: Amount<Term>;
  /** It reads cells other than the clock's own. */
  readsCells: boolean;
}

const tickParser = oncePer(
  (rules: Rules): CellParser<Tick> =>
    (field) => {
      const uses = new Set<Use>();
      const words = new Vocabulary(rules, field, uses, { values: [], isInClock: true });
      const amount = typeof field.raw === "number" ? constant(Number(field.whole())) : parseAmountIn(words);
      const steps: Effect = [{ kind: "shift", cell: { path: [THIS_CLOCK], column: "Progress" }, amount }];
      const rule = { name: "Time passes", effects: new Map([["", { steps, field }]]), needs: [], uses, asksFor: {} };
      return { rule, amount, readsCells: refsOfAmount(amount).some(({ path }) => path[0] !== THIS_CLOCK) };
    },
);

export function tickOf(rules: Rules, clock: Row): Tick {
  return clock.read("Each turn", tickParser(rules));
}

const whenFullParser = oncePer(
  (rules: Rules): CellParser<Rule> =>
    (field) =>
      ruleOfEffect(rules, "", field, true),
);

export function whenFullOf(rules: Rules, clock: Row): Rule {
  return { ...clock.read("When full", whenFullParser(rules)), name: `${clock.name} is full` };
}
