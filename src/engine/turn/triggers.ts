import { LIMITS } from "../../common/limits.ts";
import { unique } from "../../common/lists.ts";
import { attempt, oncePer, orRefuse, Refusal, unlessRefused } from "../../common/refusal.ts";
import { nameKey } from "../../common/text.ts";
import { type Amount, constant, hasDice, named, namesIn, operation } from "../../dice/amount.ts";
import { type Budget, unlessTooLarge } from "../../dice/budget.ts";
import type { Field } from "../../tables/field.ts";
import { checkName } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { parseTests } from "../language/effects.ts";
import { CLOCKS, TRIGGERED, TRIGGERS } from "../language/known-names.ts";
import { rowsListedIn } from "../language/name-list.ts";
import type { Term } from "../language/syntax.ts";
import { type Use, Vocabulary } from "../language/vocabulary.ts";
import { rowsNamed } from "../model/owners.ts";
import { type Rule, ruleOfEffect } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { stageFor } from "../model/scores.ts";
import { type Bindings, type Bound, fromSlot, rangeOf, slotsIn, worth } from "../resolve/bindings.ts";
import { slotsChangedBy } from "../resolve/moves.ts";
import { isSameText } from "../resolve/orders.ts";
import { prepareRule } from "../resolve/prepare.ts";
import type { CellOf, PreparedRoll } from "../resolve/prepared-roll.ts";
import type { Branch } from "../resolve/stakes.ts";
import { isInPlay } from "../resolve/status.ts";
import { type World, weighEffect } from "../resolve/weigh.ts";
import type { Step } from "./step.ts";

export interface Trigger {
  name: string;
  /** Absent for everyone. */
  who?: ReadonlySet<Row>;
  /** It fires every so many turns, or else when all of its tests come to hold. */
  every?: number;
  tests: Amount<Term>[];
  when: Field;
  rule: Rule;
}

function readTrigger(rules: Rules, row: Row): Trigger {
  checkName(row);
  const when: Field = row.field("When");
  if (when.blank) when.refuse("is empty: type a test such as Heat at least 5, or Every week.");
  const [, count, word] = /^(?:every|each) (?:(\d+) )?(.+?)\.?$/i.exec(when.text()) ?? [];
  const isEvery = word !== undefined && rules.turnWords.includes(word.toLowerCase());
  if (
    word &&
    (!isEvery || Number(count) === 0) &&
    !rules.roster.columns().some((column) => /^(every|each) /i.test(column))
  )
    when.reject("which is no number of turns: write Every week, or Every 4 weeks.");
  const uses = new Set<Use>();
  const tests = isEvery ? [] : parseTests(new Vocabulary(rules, when, uses, { values: [] }));
  if (uses.has("Target"))
    when.refuse("uses Target, which only an order has: test the row's own columns, or its Owner's.");
  const who = row.field("Who");
  const isEveryone =
    ["", "all", "everyone"].includes(nameKey(who.lines(LIMITS.listLength))) &&
    rowsNamed(rules, who.text()).length === 0;
  return {
    name: row.name,
    who: isEveryone ? undefined : new Set(rowsListedIn(rules, who)),
    every: isEvery ? Number(count ?? 1) : undefined,
    tests,
    when,
    rule: ruleOfEffect(rules, row.name, row.field("Do")),
  };
}

/** The sound triggers, and why the others are not. */
const readTriggers = oncePer((rules: Rules): { sound: Trigger[]; faults: Refusal[] } => {
  const rows = attempt(() => (rules.draft.manifest.rivals ? rules.draft.table(TRIGGERS).rows : []));
  const read = rows instanceof Refusal ? [rows] : rows.map((row) => attempt(() => readTrigger(rules, row)));
  return {
    sound: read.filter((each): each is Trigger => !(each instanceof Refusal)),
    faults: read.filter((each): each is Refusal => each instanceof Refusal),
  };
});

export function triggerFaults(rules: Rules): Refusal[] {
  return readTriggers(rules).faults;
}

/** The triggers that wait for a test of this row. */
export function testsOn(rules: Rules, row: Row): Trigger[] {
  return row.table === rules.roster
    ? readTriggers(rules).sound.filter(({ every, who }) => !every && (who?.has(row) ?? true))
    : [];
}

/** A trigger's tests as one amount, tied to a row's cells. */
function boundTest(stage: Bindings, { tests, when }: Trigger, row: Row): Bound {
  const all = tests.reduceRight<Amount<Term>>((yes, test) => ({ kind: "if", test, yes, no: constant(0) }), constant(1));
  const bound = stage.bind(all, row);
  if (hasDice(bound)) when.refuse("reads a column that holds dice, but it is checked without a roll: take it out.");
  rangeOf(bound, stage.values, when.fail);
  return bound;
}

export function isMet(rules: Rules, trigger: Trigger, row: Row): boolean {
  // A test of a row's Owner is not about the rows that have none.
  const firsts = trigger.tests.flatMap(namesIn).flatMap((term) => ("ref" in term ? term.ref.path.slice(0, 1) : []));
  if (firsts.some((column) => row.field(column).blank)) return false;
  const stage = stageFor(rules, row);
  return worth(boundTest(stage, trigger, row), stage.values) !== 0;
}

function markedIn(row: Row): string[] {
  return row.text(TRIGGERED).split(" | ").filter(Boolean);
}

export function isMarked(_: Rules, row: Row, { name }: Trigger): boolean {
  return markedIn(row).some((each) => isSameText(each, name));
}

export function setMarked(rules: Rules, row: Row, trigger: Trigger, isSo: boolean): void {
  const others = markedIn(row).filter((each) => !isSameText(each, trigger.name));
  if (isMarked(rules, row, trigger) !== isSo)
    row.set(TRIGGERED, (isSo ? [...others, trigger.name] : others).join(" | "));
}

/** Forgets the triggers whose tests typing has made false, so that they can fire again. */
export function refreshTriggered(rules: Rules, row: Row): void {
  if (!row.text(TRIGGERED)) return;
  for (const trigger of testsOn(rules, row))
    if (isMarked(rules, row, trigger) && !isMet(rules, trigger, row)) setMarked(rules, row, trigger, false);
}

export function firing(rules: Rules, trigger: Trigger, actor: Row): Step {
  const plan = (): PreparedRoll => {
    const planned = prepareRule(rules, trigger.rule, actor, stageFor(rules, actor).order);
    if (trigger.every) return planned;
    return {
      ...planned,

      touches: [...planned.touches, [actor, TRIGGERED]],
      always: () => setMarked(rules, actor, trigger, true),
    };
  };
  return {
    kind: "trigger",
    actor,
    why: trigger.when.text().replace(/^Every/, "every"),
    unlessIdle: true,
    prepare: plan,
  };
}

export function faultyTrigger(refusal: Refusal, actor?: Row): Step {
  return { kind: "trigger", actor, why: "a trigger", prepare: () => orRefuse<PreparedRoll>(refusal) };
}

/** The triggers that are due every so many turns, and then those whose tests typing has made true. */
export function* endOfTurnTriggers(rules: Rules): Iterable<Step> {
  const { sound, faults } = readTriggers(rules);
  yield* faults.map((refusal) => faultyTrigger(refusal));
  for (const trigger of [...sound.filter(({ every }) => every), ...sound.filter(({ every }) => !every)]) {
    if (trigger.every && rules.turn % trigger.every !== 0) continue;
    for (const row of rules.roster.rows) {
      if (trigger.who?.has(row) === false || !isInPlay(rules, row)) continue;
      const isDue = trigger.every ? true : !isMarked(rules, row, trigger) && attempt(() => isMet(rules, trigger, row));
      if (isDue) yield isDue instanceof Refusal ? faultyTrigger(isDue, row) : firing(rules, trigger, row);
    }
  }
}

/** The triggers and clocks that one outcome of a roll could set off directly. */
export function triggersSetOff(stage: Bindings, { effect, worlds }: Branch, budget: Budget): string[] {
  const { rules, actor } = stage;
  const changed = unique(slotsChangedBy(effect).map((slot) => (stage.cells.get(slot) as CellOf)[0]));
  const couldHold = (bind: () => Bound): boolean =>
    Boolean(
      unlessRefused(() => {
        const test = bind();
        // Binding may have read more cells than the worlds were made with.
        const start = worlds.map(({ values, chance }) => ({ values: { ...stage.values, ...values }, chance }));
        const after = (): World[] => weighEffect(effect, start, slotsIn(test), budget);
        return (
          !worth(test, stage.values) &&
          (unlessTooLarge(() => after().some(({ values }) => worth(test, values))) ?? true)
        );
      }),
    );
  const number = (row: Row, column: string): Bound => named(fromSlot(stage.numberSlot([row, column])));
  return rowsAffected(rules, changed).flatMap((row) => {
    if (row.table.name === CLOCKS)
      return couldHold(() => operation(">=", number(row, "Progress"), number(row, "Size")))
        ? [`${row.name} fills`]
        : [];
    const due = testsOn(rules, row).filter((trigger) => couldHold(() => boundTest(stage, trigger, row)));
    return due.map(({ name }) => (row === actor ? name : `${name} for ${row.name}`));
  });
}

/** These rows, and those whose tests read them, as an asset's may read its Owner. */
export function rowsAffected(rules: Rules, changed: readonly Row[]): Row[] {
  const terms = readTriggers(rules).sound.flatMap(({ tests }) => tests.flatMap(namesIn));
  const columns = unique(
    terms.flatMap((term) =>
      "ref" in term ? [...term.ref.path, ...(term.kind === "says" ? [term.ref.column] : [])] : [],
    ),
  );
  const rows = new Set(changed);
  // A set visits what is added to it on the way.
  for (const row of rows)
    for (const column of columns) for (const other of rules.roster.where({ [column]: row.name })) rows.add(other);
  return [...rows];
}
