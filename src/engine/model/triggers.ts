import { LIMITS } from "../../common/limits.ts";
import { unique } from "../../common/lists.ts";
import { attempt, oncePer, Refusal, unlessRefused } from "../../common/refusal.ts";
import { namesIn } from "../../dice/amount.ts";
import { cellText } from "../../tables/cell.ts";
import type { Field } from "../../tables/field.ts";
import { checkName, findRow } from "../../tables/lookup.ts";
import type { CellParser, Row } from "../../tables/table.ts";
import { TRIGGERED, TRIGGERS } from "../language/known-names.ts";
import { NameList, WITH_BARS } from "../language/name-list.ts";
import { refsChangedBy, refsIn } from "../language/refs.ts";
import { allSteps, namedRowIn, type Ref } from "../language/syntax.ts";
import { countAndUnit, isUnitOfTime, turnsLike } from "../language/turn-words.ts";
import { rowsListedIn } from "./lists.ts";
import { isTurnWord, meansEveryone, targetNames, triggerNames } from "./names.ts";
import { ownerOf } from "./owners.ts";
import { type RowTest, readRowTest, readWho } from "./row-tests.ts";
import type { Rule } from "./rule.ts";
import { ruleOfEffect } from "./rule.ts";
import type { Rules } from "./rules.ts";

export interface Trigger {
  name: string;
  /** Its Who, as names or as a test. It has neither if it is for everyone. */
  named?: ReadonlySet<Row>;
  who?: RowTest;
  /** Set if it fires every so many turns. Otherwise it fires when its tests become true. */
  every?: number;
  /** It fires as such a turn begins, and not as it ends. */
  isAtStart?: boolean;
  when?: RowTest;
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
  /** The rows that some test reads by name. */
  namedRows: Row[];
  testsAssets: boolean;
  /** One for each row of Triggers that could not be read. */
  faults: Refusal[];
}

const AT_START = /^(?:at )?(?:the )?start of (?=every |each )/i;
const AT_START_OF_ONE = /^(?:at )?(?:the )?(?:start|beginning) of (?:the |a |every |each )?(\p{L}+)$/iu;

/** The 4 in `Every 4 weeks`, or nothing if the cell holds a test. */
function readEvery(rules: Rules, when: Field): number | undefined {
  const [, count = 1, word] = /^(?:every|each) (?:(\d+) )?(.+?)\.?$/i.exec(when.text().replace(AT_START, "")) ?? [];
  const [, started = ""] = AT_START_OF_ONE.exec(when.text()) ?? [];
  if (word === undefined && isTurnWord(rules, started))
    when.reject(`which Guildsheet cannot read: write Start of every ${started}.`);
  if (word === undefined) return undefined;
  const [, test] = / (?:if|when|while) (.+)$/i.exec(word) ?? [];
  if (test) when.reject(`which Guildsheet cannot read: end it before the test, and put ${test} in Who.`);
  if (isTurnWord(rules, word) && Number(count) > 0) return Number(count);
  // A test may start with a column such as `Each way`.
  const mayBeTest = !isTurnWord(rules, word) && rules.roster.columns().some((column) => /^(every|each) /i.test(column));
  if (mayBeTest) return undefined;
  const { turnName } = rules;
  const turn = turnName.toLowerCase();
  const [spelled, unit] = countAndUnit(word);
  const isPeriod = Number(count) > 0 && (isUnitOfTime(unit) || isTurnWord(rules, unit));
  const advice = isPeriod ? turnsLike(turnName, Number(count) * spelled, unit) : `${turn}, or Every 4 ${turn}s`;
  return when.reject(
    `which is no number of ${turn}s: write ${AT_START.test(when.text()) ? "Start of every" : "Every"} ${advice}.`,
  );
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
  const test = every ? undefined : readRowTest(rules, when);
  const who = readWho(rules, row.field("Who"), () =>
    meansEveryone(targetNames(rules), row.field("Who").lines(LIMITS.listLength))
      ? undefined
      : new Set(rowsListedIn(rules, row, "Who")),
  );
  const rule = ruleOfEffect(rules, row.name, row.field("Do"));
  const changes = changesOf(rule);
  const links = unique(changes.flat().flatMap(({ path: [first] }) => (typeof first === "string" ? first : [])));
  const isPayment = changes[0]?.some(({ column }) => column === rules.tables.money);
  return {
    name: row.name,
    named: who.named,
    who: who.test,
    every,
    isAtStart: AT_START.test(when.text()),
    when: test,
    why: when.text().replace(/^(Every|Start of)/, (words) => words.toLowerCase()),
    rule,
    actsThrough: links.filter((link) => changes.every((refs) => refs.some(({ path }) => path[0] === link))),
    failure: `${row.name} could not ${isPayment ? "be paid" : "take effect"}`,
  };
}

export const triggersOf = oncePer((rules: Rules): Triggers => {
  const rows = attempt(() => (rules.hasRivals ? rules.draft.table(TRIGGERS).rows : []));
  const read = rows instanceof Refusal ? [rows] : rows.map((row) => attempt(() => readTrigger(rules, row)));
  const sound = read.filter((each): each is Trigger => !(each instanceof Refusal));
  const tested = sound.filter(({ every }) => !every);
  const terms = tested.flatMap(testsOf).flatMap(({ test }) => namesIn(test));
  const refs = terms.flatMap(refsIn);
  const hops = [
    ...refs.flatMap(({ path }) => path),
    ...terms.flatMap((term) => (term.kind === "says" ? term.ref.column : [])),
  ];
  return {
    timed: sound.filter(({ every }) => every),
    tested,
    linkColumns: unique(hops.filter((hop) => typeof hop === "string")),
    namedRows: unique(refs.flatMap(({ path }) => namedRowIn(path) ?? [])),
    testsAssets: terms.some(({ kind }) => kind === "assets"),
    faults: read.filter((each): each is Refusal => each instanceof Refusal),
  };
});

/** All that must hold of a row for a trigger to fire. */
export function testsOf({ who, when }: Trigger): RowTest[] {
  return [who, when].filter((test) => test !== undefined);
}

/** By the names in its Who. A test there is among `testsOf`. */
export function appliesTo({ named }: Trigger, row: Row): boolean {
  return named?.has(row) ?? true;
}

/** The triggers that have a test and apply to this row. */
export function testsOn(rules: Rules, row: Row): Trigger[] {
  return row.table === rules.roster ? triggersOf(rules).tested.filter((trigger) => appliesTo(trigger, row)) : [];
}

/** The changed rows, and the rows whose tests read them, as an asset's test may read its Owner. */
export function rowsAffected(rules: Rules, changed: readonly Row[]): Row[] {
  const { linkColumns, namedRows, testsAssets } = triggersOf(rules);
  const rows = new Set(changed);
  for (const row of testsAssets ? changed : []) {
    const owner = unlessRefused(() => ownerOf(rules, row));
    if (owner) rows.add(owner);
  }
  // Looping over a Set also visits the rows that are added meanwhile.
  for (const row of rows) {
    if (namedRows.includes(row)) for (const other of rules.roster.rows) rows.add(other);
    for (const column of linkColumns) for (const other of rules.roster.where({ [column]: row.name })) rows.add(other);
  }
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
