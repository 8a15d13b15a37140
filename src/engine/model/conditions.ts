import { LIMITS } from "../../common/limits.ts";
import { chunks } from "../../common/lists.ts";
import { attempt, orRefuse, Refusal, refuse } from "../../common/refusal.ts";
import { grouped, nameKey, quote, signed, tidy } from "../../common/text.ts";
import type { Fail } from "../../dice/tokens.ts";
import type { Row } from "../../tables/table.ts";
import { CONDITIONS } from "../language/known-names.ts";
import type { ConditionModifier } from "../language/syntax.ts";
import { isSameText } from "../resolve/orders.ts";
import { type CellOf, type PreparedRoll, plainRoll } from "../resolve/prepared-roll.ts";
import type { ActionResult } from "../resolve/result.ts";
import type { Step } from "../turn/step.ts";
import { subjectNamed } from "./bonuses.ts";
import type { Modifier } from "./modifier.ts";
import type { Rules } from "./rules.ts";

const NAME_LENGTH = 40;
/** One Log entry must fit in a cell. */
const ROWS_EXPIRING_IN_AN_ENTRY = 5;
const CONDITION = /^([^()]+?)(?: ?\((.*)\))?(?: until (?:the end of )?(?:([\p{L}\p{M} ]+?) ?)?(\d+))?$/iu;
const EXAMPLE = "Sabotaged (Might -2) until week 5";

/** As it stands in a row's Conditions cell: `Sabotaged (Might -2) until week 5`. */
export interface Condition {
  name: string;
  modifiers: ConditionModifier[];
  /** The last turn in which it holds. */
  until?: number;
}

export function checkConditionName(name: string, fail: Fail): void {
  if (!name || name.length > NAME_LENGTH || /[;,()]|\b(until|for \d+)\b|[+-] ?\d/i.test(name))
    fail(`has the condition ${quote(name)}: give it a short, plain name, as in ${EXAMPLE}.`);
}

/** From `Might -2, Raid +1`. */
export function conditionModifiers(rules: Rules, text: string, fail: Fail): ConditionModifier[] {
  return text.split(/[,;]/).map((part) => {
    const [, subject = "", sign, digits] = /^(.*?) ?([+-]) ?(\d{1,2})$/.exec(tidy(part).replace(/[−–—]/g, "-")) ?? [];
    if (!digits) fail(`has ${quote(tidy(part))} where it needs a score or action and a number, as in ${EXAMPLE}.`);
    subjectNamed(rules, subject, fail);
    return { subject: subject || "all", value: Number(`${sign}${digits}`) };
  });
}

/** Commas and semicolons part conditions, except inside brackets. */
function piecesOf(text: string): string[] {
  return (text.match(/(?:[^;,\n(]|\((?:[^()]|\([^()]*\))*\)|\()+/g) ?? []).map(tidy).filter(Boolean);
}

function parseConditions(rules: Rules, text: string, fail: Fail): Condition[] {
  const pieces = piecesOf(text);
  if (pieces.length > LIMITS.conditions) fail(`would hold more than ${LIMITS.conditions} conditions: take some out.`);
  return pieces.map((piece) => {
    const [, name = "", modifiers, word, until] = CONDITION.exec(piece) ?? [];
    if (!name || (word && !rules.turnWords.includes(word.toLowerCase())))
      fail(`has ${quote(piece)}, which is no condition: write it as in ${EXAMPLE}.`);
    checkConditionName(name, fail);
    return {
      name,
      modifiers: modifiers ? conditionModifiers(rules, modifiers, fail) : [],
      until: until ? Number(until) : undefined,
    };
  });
}

export function conditionText(rules: Rules, { name, modifiers, until }: Condition): string {
  const effects = modifiers.map(({ subject, value }) => `${subject} ${signed(value)}`).join(", ");
  return `${name}${effects && ` (${effects})`}${until === undefined ? "" : ` until ${rules.turnName.toLowerCase()} ${until}`}`;
}

function isRunning(rules: Rules, { until }: Condition): boolean {
  return until === undefined || until >= rules.turn;
}

/** Every condition in a row's cell, even one that has run out. */
export function conditionsOf(rules: Rules, row: Row): Condition[] {
  const field = row.own(CONDITIONS);
  return field.blank ? [] : parseConditions(rules, field.lines(LIMITS.listLength), field.fail);
}

/** The rest work on a text that `conditionsOf` has passed, part way through an effect. */
function rewritten(rules: Rules, text: string, change: (conditions: Condition[]) => Condition[]): string {
  const before = parseConditions(rules, text, refuse);
  const after = change(before);
  return JSON.stringify(after) === JSON.stringify(before)
    ? text
    : after.map((each) => conditionText(rules, each)).join("; ");
}

export function hasCondition(rules: Rules, text: string, name: string): boolean {
  return parseConditions(rules, text, refuse).some((each) => isSameText(each.name, name) && isRunning(rules, each));
}

export function withoutCondition(rules: Rules, text: string, name: string): string {
  return rewritten(rules, text, (conditions) => conditions.filter((each) => !isSameText(each.name, name)));
}

/** Gaining it again renews it, and never cuts it short. */
export function withCondition(rules: Rules, text: string, gained: Condition): string {
  return rewritten(rules, text, (conditions) => {
    const held = conditions.find((each) => isSameText(each.name, gained.name));
    if (!held) return [...conditions, gained];
    const until =
      held.until === undefined || gained.until === undefined ? undefined : Math.max(held.until, gained.until);
    return conditions.map((each) => (each === held ? { ...gained, until } : each));
  });
}

/** Refuses a text that an effect could leave in a cell, if the cell could then not be read. */
export function checkRoomFor(rules: Rules, [row, column]: CellOf, text: string): void {
  const field = row.field(column);
  if (text.length > LIMITS.listLength)
    field.refuse(`would hold more than ${grouped(LIMITS.listLength)} characters: shorten it.`);
  if (column === CONDITIONS) parseConditions(rules, text, field.fail);
}

/** Each under its condition's name. `subjects` are as for bonuses. */
export function conditionModifiersFor(rules: Rules, row: Row, subjects: readonly string[]): Modifier[] {
  const keys = subjects.map(nameKey);
  return conditionsOf(rules, row)
    .filter((condition) => isRunning(rules, condition))
    .flatMap(({ name, modifiers }) =>
      modifiers
        .filter(({ subject }) => keys.includes(nameKey(subjectNamed(rules, subject, refuse))))
        .map(({ value }) => ({ label: name, value })),
    );
}

export function endsThisTurn(rules: Rules, { until }: Condition): boolean {
  return until !== undefined && until <= rules.turn;
}

export function* expiringConditions(rules: Rules): Iterable<Step> {
  const why = "conditions run out";
  const due: Row[] = [];
  for (const row of rules.roster.rows.filter((each) => each.text(CONDITIONS) && !each.formula(CONDITIONS))) {
    const conditions = attempt(() => conditionsOf(rules, row));
    if (conditions instanceof Refusal)
      yield { kind: "turn", actor: row, why, prepare: () => orRefuse<PreparedRoll>(conditions) };
    else if (conditions.some((each) => endsThisTurn(rules, each))) due.push(row);
  }
  for (const rows of chunks(due, ROWS_EXPIRING_IN_AN_ENTRY)) {
    const expire = (): Omit<ActionResult, "action"> => {
      const left = (conditions: Condition[]): Condition[] => conditions.filter((each) => !endsThisTurn(rules, each));
      for (const row of rows)
        row.set(CONDITIONS, rewritten(rules, row.field(CONDITIONS).lines(LIMITS.listLength), left));
      return { outcome: "Done", story: "" };
    };
    yield {
      kind: "turn",
      why,
      prepare: () =>
        plainRoll(
          "Conditions run out",
          rows.map((row) => [row, CONDITIONS]),
          expire,
        ),
    };
  }
}
