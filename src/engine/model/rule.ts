import { remember } from "../../common/lists.ts";
import { oncePer, unlessRefused } from "../../common/refusal.ts";
import type { Amount } from "../../dice/amount.ts";
import { Tokens } from "../../dice/tokens.ts";
import { type Field, looseField } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { parseAmountIn, parseEffect, parseTests } from "../language/effects.ts";
import { CHECK_VALUES, type Effect, type Ref, type Term, type ValueName } from "../language/syntax.ts";
import { numberColumnNamed, refuseColumn, type Use, Vocabulary } from "../language/vocabulary.ts";
import { effectColumn, plainSuccess, valuesIn } from "./outcomes.ts";
import type { Rules } from "./rules.ts";

/** An amount from a cell, with that cell to blame. */
export interface Written {
  amount: Amount<Term>;
  field: Field;
}

/** An action, an event or the like: perhaps a check, and what each of its outcomes does. */
export interface Rule {
  name: string;
  /** Absent for a plain check, which has no row. */
  row?: Row;
  score?: Ref;
  /** Absent if it rolls nothing. Then it has one effect, under the name "". */
  dice?: Written;
  against?: Written;
  effects: Map<string, { steps: Effect; field: Field }>;
  needs: Amount<Term>[];
  uses: ReadonlySet<Use>;
}

function writtenIn(rules: Rules, field: Field, uses: Set<Use>, more: readonly ValueName[]): Written {
  const words = new Vocabulary(rules, field, uses, { values: valuesIn(rules, more), valuesFirst: true });
  return { amount: parseAmountIn(words), field };
}

const gameDice = oncePer((rules: Rules) => {
  const field: Field = rules.setting("Dice");
  if (field.blank) field.refuse("is empty: type the game's dice, such as d20 + Score.");
  const uses = new Set<Use>();
  return { ...writtenIn(rules, field, uses, ["Score"]), uses };
});

/** A check's dice, with all that they and the game's outcomes read added to `uses`. */
function diceFor(rules: Rules, own: Field | undefined, uses: Set<Use>): Written {
  const isOwn = own && !own.blank;
  for (const use of [...rules.outcomes().uses, ...(isOwn ? [] : gameDice(rules).uses)]) uses.add(use);
  return isOwn ? writtenIn(rules, own, uses, ["Score"]) : gameDice(rules);
}

function readScoreRef(rules: Rules, field: Field, uses: Set<Use>): Ref | undefined {
  if (field.blank) return undefined;
  const column = numberColumnNamed(rules, field.text());
  if (column) return { path: [], column };
  const tokens = unlessRefused(() => new Tokens(field.text(), field.fail));
  const words = new Vocabulary(rules, field, uses, { values: [] });
  const ref = tokens && words.numberRef(tokens, "a column, such as Might or Owner's Force");
  return ref && tokens.ended ? ref : refuseColumn(rules, field.text(), field);
}

export function plainCheck(rules: Rules, column: string): Rule {
  const uses = new Set<Use>();
  const dice = diceFor(rules, undefined, uses);
  const name = `${rules.roster.header(column)} check`;
  return { name, score: { path: [], column }, dice, effects: new Map(), needs: [], uses };
}

/** One cell's effect, with no check: a trigger's, a clock's, or the cost of a reroll. */
export function ruleOfEffect(rules: Rules, name: string, field: Field): Rule {
  const uses = new Set<Use>();
  const steps = parseEffect(new Vocabulary(rules, field, uses, { values: [] }));
  if (uses.has("Detail") || uses.has("Target"))
    field.refuse("uses Target or Detail, which only an order has: name a column, as in Owner's Treasury +1.");
  return { name, effects: new Map([["", { steps, field }]]), needs: [], uses };
}

function readEffects(rules: Rules, row: Row, uses: Set<Use>, isRolled: boolean): Rule["effects"] {
  const { all } = rules.outcomes();
  const values = valuesIn(rules, isRolled ? CHECK_VALUES : []);
  const names = all.map(({ name }) => name).sort((a, b) => b.length - a.length);
  const effects: Rule["effects"] = new Map();

  function effectOf(name: string, including: readonly string[]): { steps: Effect; field: Field } {
    const column = effectColumn(rules, row.table, name);
    const field: Field = column === undefined ? looseField("", name, `The ${name} of ${row.name}`) : row.field(column);
    if (including.includes(name)) field.refuse("ends up including itself: write its steps out instead.");
    const include = (other: string): ReturnType<typeof effectOf> => effectOf(other, [...including, name]);
    return remember(effects, name, () => {
      const ifBlank = field.blank && all.find((outcome) => outcome.name === name)?.ifBlank;
      if (ifBlank) return include(ifBlank);
      const words = new Vocabulary(rules, field, uses, { values });
      return { steps: parseEffect(words, { names, effectOf: (other) => include(other).steps }), field };
    });
  }

  if (!isRolled) return new Map([["", effectOf(plainSuccess(rules).name, [])]]);
  for (const { name } of all) effectOf(name, []);
  return effects;
}

function parseRule(rules: Rules, row: Row): Rule {
  const uses = new Set<Use>();
  const score = readScoreRef(rules, row.field("Score"), uses);
  const dice = score || !row.own("Dice").blank ? diceFor(rules, row.own("Dice"), uses) : undefined;
  const opposed: Field = row.own("Against");
  if (!dice && !opposed.blank) opposed.refuse("is filled in, but nothing is rolled against it: fill in Score or Dice.");
  const against = opposed.blank ? undefined : writtenIn(rules, opposed, uses, []);
  const inEffects = new Set<Use>();
  const effects = readEffects(rules, row, inEffects, dice !== undefined);
  for (const use of inEffects) uses.add(use);
  if (CHECK_VALUES.some((name) => inEffects.has(name))) uses.add("the check in an effect");
  if (inEffects.has("Matches")) uses.add("Matches in an effect");
  const rule = { name: row.name, row, score, dice, against, effects, uses };
  if (against && !readsDc(rule))
    opposed.refuse("is filled in, but no outcome reads DC or Margin: clear it, or use DC in a When.");
  return { ...rule, needs: parseTests(new Vocabulary(rules, row.own("Needs"), uses, { values: valuesIn(rules, []) })) };
}

const parsers = oncePer((rules: Rules) => oncePer((row: Row) => parseRule(rules, row)));

/** A row of Actions or Events, parsed once however many organizations use it. */
export function readRule(rules: Rules, row: Row): Rule {
  return parsers(rules)(row);
}

export function readsDc({ uses }: Pick<Rule, "uses">): boolean {
  return uses.has("DC") || uses.has("Margin");
}

/** From `Detail: the target; Amount: the cost`. */
export function asksFor(rule: Rule, part: "Detail" | "Amount"): string | undefined {
  const text = unlessRefused(() => rule.row?.own("Asks for").lines()) ?? "";
  const found = new RegExp(
    `(?:^|[;,\\n])\\s*${part}\\b\\s*:?\\s*(.*?)(?=$|[;\\n]|,\\s*(?:detail|amount)\\b)`,
    "i",
  ).exec(text);
  return found ? found[1]?.trim() || `the ${part.toLowerCase()}` : undefined;
}
