import { LIMITS } from "../../common/limits.ts";
import { unique } from "../../common/lists.ts";
import { attempt, oncePer, Refusal, unlessRefused } from "../../common/refusal.ts";
import type { Amount } from "../../dice/amount.ts";
import { constant, namesIn } from "../../dice/amount.ts";
import { cellText } from "../../tables/cell.ts";
import type { Field } from "../../tables/field.ts";
import { checkName, findRow } from "../../tables/lookup.ts";
import type { CellParser, Row } from "../../tables/table.ts";
import { TRIGGERED, TRIGGERS } from "../language/known-names.ts";
import { NameList, WITH_BARS } from "../language/name-list.ts";
import type { Ref, Term } from "../language/syntax.ts";
import { allSteps, refsChangedBy } from "../language/syntax.ts";
import { parseTests } from "../language/tests.ts";
import { countAndUnit, isUnitOfTime, turnsLike } from "../language/turn-words.ts";
import type { Use } from "../language/vocabulary.ts";
import { Vocabulary } from "../language/vocabulary.ts";
import { rowsListedIn } from "./lists.ts";
import { isTurnWord, meansEveryone, targetNames, triggerNames } from "./names.ts";
import type { Rule } from "./rule.ts";
import { ruleOfEffect } from "./rule.ts";
import type { Rules } from "./rules.ts";

export interface Trigger {
  name: string;
  /** Absent for everyone. */
  who?: ReadonlySet<Row>;
  /** Set if it fires every so many turns. Otherwise it fires when its test becomes true. */
  every?: number;
  test: Amount<Term>;
  /** The columns through which its test reads other rows, such as Owner. */
  links: string[];
  when: Field;
  /** Its When, to go in a sentence. */
  why: string;
  rule: Rule;
  /** The columns, such as Owner, through which every one of its changes reaches another row. */
  actsThrough: string[];
  /** What to say if it is refused for a row. */
  failure: string;
}

export interface Triggers {
  /** Those that fire every so many turns, and those that have a test. */
  timed: Trigger[];
  tested: Trigger[];
  /** Every column that can make one row's test depend on another row. */
  linkColumns: string[];
  /** One for each row of Triggers that could not be read. */
  faults: Refusal[];
}

/** The 4 in `Every 4 weeks`, or nothing if the cell holds a test. */
function readEvery(rules: Rules, when: Field): number | undefined {
  const [, count = 1, word] = /^(?:every|each) (?:(\d+) )?(.+?)\.?$/i.exec(when.text()) ?? [];
  if (word === undefined) return undefined;
  if (isTurnWord(rules, word) && Number(count) > 0) return Number(count);
  // A test may start with a column such as `Each way`.
  const mayBeTest = !isTurnWord(rules, word) && rules.roster.columns().some((column) => /^(every|each) /i.test(column));
  if (mayBeTest) return undefined;
  const { turnName } = rules;
  const turn = turnName.toLowerCase();
  const [spelled, unit] = countAndUnit(word);
  const isPeriod = Number(count) > 0 && (isUnitOfTime(unit) || isTurnWord(rules, unit));
  const advice = isPeriod ? turnsLike(turnName, Number(count) * spelled, unit) : `${turn}, or Every 4 ${turn}s`;
  return when.reject(`which is no number of ${turn}s: write Every ${advice}.`);
}

function allOf([test = constant(1), ...rest]: readonly Amount<Term>[]): Amount<Term> {
  return rest.length === 0 ? test : { kind: "if", test, yes: allOf(rest), no: constant(0) };
}

/** The cells that each step of an effect changes. */
function changesOf({ effects }: Rule): Ref[][] {
  return allSteps(effects.get("")?.steps ?? [])
    .map(refsChangedBy)
    .filter((refs) => refs.length > 0);
}

function readTrigger(rules: Rules, row: Row): Trigger {
  checkName(row);
  const when: Field = row.field("When");
  if (when.blank) when.refuse("is empty: type a test such as Heat at least 5, or Every week.");
  const every = readEvery(rules, when);
  const uses = new Set<Use>();
  const tests = every ? [] : parseTests(new Vocabulary(rules, when, uses, { values: [] }));
  if (uses.has("Target"))
    when.refuse("uses Target, which only an order has: test the row's own columns, or its Owner's.");
  const isEveryone = meansEveryone(targetNames(rules), row.field("Who").lines(LIMITS.listLength));
  const rule = ruleOfEffect(rules, row.name, row.field("Do"));
  const changes = changesOf(rule);
  const links = unique(changes.flat().flatMap(({ path }) => path.slice(0, 1)));
  const isPayment = changes[0]?.some(({ column }) => column === rules.tables.money);
  return {
    name: row.name,
    who: isEveryone ? undefined : new Set(rowsListedIn(rules, row, "Who")),
    every,
    test: allOf(tests),
    links: unique(tests.flatMap(namesIn).flatMap((term) => ("ref" in term ? term.ref.path.slice(0, 1) : []))),
    when,
    why: when.text().replace(/^Every/, "every"),
    rule,
    actsThrough: links.filter((link) => changes.every((refs) => refs.some(({ path }) => path[0] === link))),
    failure: `${row.name} could not ${isPayment ? "be paid" : "take effect"}`,
  };
}

export const triggersOf = oncePer((rules: Rules): Triggers => {
  const rows = attempt(() => (rules.hasRivals ? rules.draft.table(TRIGGERS).rows : []));
  const read = rows instanceof Refusal ? [rows] : rows.map((row) => attempt(() => readTrigger(rules, row)));
  const sound = read.filter((each): each is Trigger => !(each instanceof Refusal));
  const linkColumns = sound
    .flatMap(({ test }) => namesIn(test))
    .flatMap((term) => ("ref" in term ? [...term.ref.path, ...(term.kind === "says" ? [term.ref.column] : [])] : []));
  return {
    timed: sound.filter(({ every }) => every),
    tested: sound.filter(({ every }) => !every),
    linkColumns: unique(linkColumns),
    faults: read.filter((each): each is Refusal => each instanceof Refusal),
  };
});

export function appliesTo({ who }: Trigger, row: Row): boolean {
  return who?.has(row) ?? true;
}

/** The triggers that have a test and apply to this row. */
export function testsOn(rules: Rules, row: Row): Trigger[] {
  return row.table === rules.roster ? triggersOf(rules).tested.filter((trigger) => appliesTo(trigger, row)) : [];
}

/** The changed rows, and the rows whose tests read them, as an asset's test may read its Owner. */
export function rowsAffected(rules: Rules, changed: readonly Row[]): Row[] {
  const { linkColumns } = triggersOf(rules);
  const rows = new Set(changed);
  // Looping over a Set also visits the rows that are added meanwhile.
  for (const row of rows)
    for (const column of linkColumns) for (const other of rules.roster.where({ [column]: row.name })) rows.add(other);
  return [...rows];
}

const triggeredParser = oncePer(
  (rules: Rules): CellParser<NameList> =>
    ({ raw, blank }) =>
      NameList.parse(blank ? "" : cellText(raw), WITH_BARS, (name) => Boolean(findRow(triggerNames(rules), name))),
);

/** Whether a row's Triggered cell lists a trigger. A faulty cell does not, so that firing it reports the fault. */
export function isMarked(rules: Rules, row: Row, { name }: Trigger): boolean {
  if (!row.text(TRIGGERED)) return false;
  return unlessRefused(() => row.read(TRIGGERED, triggeredParser(rules)).has(name)) ?? false;
}

export function setMarked(rules: Rules, row: Row, { name }: Trigger, hasFired: boolean): void {
  const parser = triggeredParser(rules);
  const before = row.read(TRIGGERED, parser);
  const after = hasFired ? before.with(name) : before.without(name);
  if (after !== before) row.write(TRIGGERED, parser, after.forCell());
}
