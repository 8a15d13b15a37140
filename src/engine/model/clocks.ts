import { oncePer } from "../../common/refusal.ts";
import type { Amount } from "../../dice/amount.ts";
import { constant, namesIn } from "../../dice/amount.ts";
import { isBlank } from "../../tables/cell.ts";
import { numberIn } from "../../tables/field.ts";
import type { CellParser, Row } from "../../tables/table.ts";
import { CLOCKS } from "../language/known-names.ts";
import type { Effect, Term } from "../language/syntax.ts";
import { parseAmountIn } from "../language/tests.ts";
import { Vocabulary } from "../language/vocabulary.ts";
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

export function isDone(row: Row): boolean {
  return row.table.name === CLOCKS && row.text("Done") !== "";
}

/** A clock's Each turn, as a rule that adds to its Progress. */
export interface Tick {
  /** For a clock with an owner, who is the actor, and for one without. */
  owned: Rule;
  unowned: Rule;
  amount: Amount<Term>;
  readsCells: boolean;
}

const tickParser = oncePer(
  (rules: Rules): CellParser<Tick> =>
    (field) => {
      const words = new Vocabulary(rules, field, new Set(), { values: [] });
      const amount = typeof field.raw === "number" ? constant(Number(field.whole())) : parseAmountIn(words);
      const adding = (path: string[]): Rule => {
        const steps: Effect = [{ kind: "shift", cell: { path, column: "Progress" }, amount }];
        return {
          name: "Time passes",
          effects: new Map([["", { steps, field }]]),
          needs: [],
          uses: words.uses,
          asksFor: {},
        };
      };
      return { owned: adding(["Target"]), unowned: adding([]), amount, readsCells: namesIn(amount).length > 0 };
    },
);

export function tickOf(rules: Rules, clock: Row): Tick {
  return clock.read("Each turn", tickParser(rules));
}

const whenFullParser = oncePer(
  (rules: Rules): CellParser<Rule> =>
    (field) =>
      ruleOfEffect(rules, "", field),
);

export function whenFullOf(rules: Rules, clock: Row): Rule {
  return { ...clock.read("When full", whenFullParser(rules)), name: `${clock.name} is full` };
}
