import { remember } from "../../common/lists.ts";
import { oncePer, unlessRefused } from "../../common/refusal.ts";
import type { Amount } from "../../dice/amount.ts";
import { Tokens } from "../../dice/tokens.ts";
import { type Field, looseField } from "../../tables/field.ts";
import { resolveName } from "../../tables/names.ts";
import type { Row } from "../../tables/table.ts";
import { numberColumnNamed, refuseColumn } from "../language/columns.ts";
import { parseEffect } from "../language/effects.ts";
import { PER_TURN } from "../language/known-names.ts";
import { CHECK_VALUES, type Effect, type Ref, type Term, type ValueName } from "../language/syntax.ts";
import { type Need, parseAmountIn, parseNeeds } from "../language/tests.ts";
import { type Use, usesOrder, Vocabulary } from "../language/vocabulary.ts";
import { conditionWords } from "./conditions.ts";
import { effectColumn, outcomeNames, outcomesOf, plainSuccess, readableValues } from "./outcomes.ts";
import type { Rules } from "./rules.ts";

/** An amount, with the cell to name if it is refused. */
export interface WrittenAmount {
  amount: Amount<Term>;
  field: Field;
}

export interface WrittenEffect {
  steps: Effect;
  field: Field;
}

/** An action, an event, a trigger or a clock's effect: an optional check, and the effect of each outcome. */
export interface Rule {
  name: string;
  /** Absent for a plain check, which has no row. */
  row?: Row;
  /** The cell to roll. It is Detail if the order names the column. */
  score?: Ref;
  /** Absent if it rolls nothing. It then has one effect, under the name "". */
  dice?: WrittenAmount;
  against?: WrittenAmount;
  effects: Map<string, WrittenEffect>;
  needs: Amount<Term>[];
  /** The same tests with their words and reasons, for a refusal. */
  writtenNeeds?: readonly Need[];
  uses: ReadonlySet<Use>;
  /** How often one row may take it in a turn. */
  perTurn?: number;
  /** What to ask the player for, such as `the cost`. */
  asksFor: { Detail?: string; Amount?: string };
}

function parseAmountCell(rules: Rules, field: Field, uses: Set<Use>, more: readonly ValueName[]): WrittenAmount {
  const words = new Vocabulary(rules, field, uses, { values: readableValues(rules, more), valuesFirst: true });
  return { amount: parseAmountIn(words), field };
}

const gameDice = oncePer((rules: Rules) => {
  const field: Field = rules.setting("Dice");
  if (field.blank) field.refuse("is empty: type the game's dice, such as d20 + Score.");
  const uses = new Set<Use>();
  return { ...parseAmountCell(rules, field, uses, ["Score"]), uses };
});

/** A check's dice: the action's own, or the game's. Adds what they and the outcomes read to `uses`. */
function diceFor(rules: Rules, own: Field | undefined, uses: Set<Use>): WrittenAmount {
  const isOwn = own && !own.blank;
  for (const use of [...outcomesOf(rules).uses, ...(isOwn ? [] : gameDice(rules).uses)]) uses.add(use);
  return isOwn ? parseAmountCell(rules, own, uses, ["Score"]) : gameDice(rules);
}

function readScoreRef(rules: Rules, field: Field, uses: Set<Use>): Ref | undefined {
  if (field.blank) return undefined;
  const column = numberColumnNamed(rules.roster, field.text());
  if (column) return { path: [], column };
  const tokens = unlessRefused(() => new Tokens(field.text(), field.fail));
  const words = new Vocabulary(rules, field, uses, { values: [] });
  if (rules.roster.owns("Detail") && rules.roster.column(field.text()) === "Detail") {
    uses.add("Detail");
    return { path: [], column: "Detail" };
  }
  if (/\s(?:[-+]|or)\s|\+|^(?:highest|lowest) of/i.test(field.text()) && !/\[/.test(field.text()))
    field.reject(
      "but Score is one column: put any more in a Bonus, or in the action's Dice, as in d20 + Score + Skill. To let the order choose, write Detail.",
    );
  const ref = tokens && words.numberRef(tokens, "a column, such as Might or Owner's Force");
  return ref && tokens.ended ? ref : refuseColumn(rules.roster, field.text(), field);
}

export function plainCheck(rules: Rules, column: string): Rule {
  const uses = new Set<Use>();
  const dice = diceFor(rules, undefined, uses);
  const name = `${rules.roster.header(column)} check`;
  return { name, score: { path: [], column }, dice, effects: new Map(), needs: [], uses, asksFor: {} };
}

/** A rule made of one cell's effect, with no check: a trigger's, a clock's, or the cost of a reroll. */
export function ruleOfEffect(rules: Rules, name: string, field: Field, isInClock?: true): Rule {
  const uses = new Set<Use>();
  const words = new Vocabulary(rules, field, uses, { values: [], isEffect: true, isInClock });
  const steps = parseEffect(words, { conditions: conditionWords(rules) });
  if (uses.has("Template"))
    field.refuse('uses Template, which only an order has: name the template, as in Create "Militia".');
  if (usesOrder(uses))
    field.refuse("uses Target or Detail, which only an order has: name a column, as in Owner's Treasury +1.");
  return { name, effects: new Map([["", { steps, field }]]), needs: [], uses, asksFor: {} };
}

function readEffects(rules: Rules, row: Row, uses: Set<Use>, isRolled: boolean): Rule["effects"] {
  const { all } = outcomesOf(rules);
  const values = readableValues(rules, isRolled ? CHECK_VALUES : []);

  const effects: Rule["effects"] = new Map();

  function effectOf(name: string, including: readonly string[]): WrittenEffect {
    const column = effectColumn(rules, row.table, name);
    const field: Field = column === undefined ? looseField("", name, `The ${name} of ${row.name}`) : row.field(column);
    if (including.includes(name)) field.refuse("ends up including itself: write its steps out instead.");
    const include = (other: string): WrittenEffect => effectOf(other, [...including, name]);
    return remember(effects, name, () => {
      const ifBlank = field.blank && all.find((outcome) => outcome.name === name)?.ifBlank;
      if (ifBlank) return include(ifBlank);
      const words = new Vocabulary(rules, field, uses, { values, isEffect: true });
      const included = (text: string): Effect | undefined => {
        const outcome = resolveName(outcomeNames(rules), text).thing;
        return outcome && include(outcome.name).steps;
      };
      return { steps: parseEffect(words, { conditions: conditionWords(rules), included }), field };
    });
  }

  if (!isRolled) return new Map([["", effectOf(plainSuccess(rules).name, [])]]);
  for (const { name } of all) effectOf(name, []);
  return effects;
}

/** From `Detail: the target; Amount: the cost`. */
function askedFor(row: Row, part: "Detail" | "Amount"): string | undefined {
  const text = unlessRefused(() => row.fieldIfOurs("Asks for").lines()) ?? "";
  const pattern = new RegExp(`(?:^|[;,\\n])\\s*${part}\\b\\s*:?\\s*(.*?)(?=$|[;\\n]|,\\s*(?:detail|amount)\\b)`, "i");
  const found = pattern.exec(text);
  return found ? found[1]?.trim() || `the ${part.toLowerCase()}` : undefined;
}

/** The GM of an editable game can add Dice or Against to Actions just by typing the header. */
function optionalField({ draft }: Rules, row: Row, header: "Dice" | "Against"): Field {
  const typed = draft.manifest.ownRules && row.table.name === "Actions" ? row.table.headed(header) : undefined;
  return typed === undefined ? row.fieldIfOurs(header) : row.field(typed);
}

/** The GM adds this column by typing its header, in any game. */
function readPerTurn({ turnName }: Rules, row: Row): number | undefined {
  const { table } = row;
  const column = table.name === "Actions" ? (table.headed(PER_TURN) ?? table.headed(`Per ${turnName}`)) : undefined;
  return column === undefined ? undefined : row.field(column).whole(1);
}

function parseRule(rules: Rules, row: Row): Rule {
  const uses = new Set<Use>();
  const score = readScoreRef(rules, row.field("Score"), uses);
  const dice =
    score || !optionalField(rules, row, "Dice").blank
      ? diceFor(rules, optionalField(rules, row, "Dice"), uses)
      : undefined;
  const opposed: Field = optionalField(rules, row, "Against");
  if (!dice && !opposed.blank) opposed.refuse("is filled in, but nothing is rolled against it: fill in Score or Dice.");
  const against = opposed.blank ? undefined : parseAmountCell(rules, opposed, uses, []);
  const inEffects = new Set<Use>();
  const effects = readEffects(rules, row, inEffects, dice !== undefined);
  for (const use of inEffects) uses.add(use);
  if (CHECK_VALUES.some((name) => inEffects.has(name))) uses.add("the check in an effect");
  if (inEffects.has("Matches")) uses.add("Matches in an effect");
  const rule = { name: row.name, row, score, dice, against, effects, uses };
  if (against && !readsDc(rule))
    opposed.refuse("is filled in, but no outcome reads DC or Margin: clear it, or use DC in a When.");
  const writtenNeeds = parseNeeds(
    new Vocabulary(rules, row.fieldIfOurs("Needs"), uses, { values: readableValues(rules, []) }),
  );
  const needs = writtenNeeds.map(({ test }) => test);
  return {
    ...rule,
    needs,
    writtenNeeds,
    perTurn: readPerTurn(rules, row),
    asksFor: { Detail: askedFor(row, "Detail"), Amount: askedFor(row, "Amount") },
  };
}

const parsers = oncePer((rules: Rules) => oncePer((row: Row) => parseRule(rules, row)));

/** A row of Actions or Events, parsed once however many organizations use it. */
export function readRule(rules: Rules, row: Row): Rule {
  return parsers(rules)(row);
}

/** The effect that pays for a sacrifice. */
export const rerollCost = oncePer((rules: Rules) => ruleOfEffect(rules, "Reroll cost", rules.setting("Reroll cost")));

export function readsDc({ uses }: Pick<Rule, "uses">): boolean {
  return uses.has("DC") || uses.has("Margin");
}
