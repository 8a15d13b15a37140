import { findLast, groupBy } from "../../common/lists.ts";
import { oncePer, refuse } from "../../common/refusal.ts";
import type { Amount } from "../../dice/amount.ts";
import { address } from "../../tables/address.ts";
import type { Field } from "../../tables/field.ts";
import { headerKey, isSameHeader } from "../../tables/headers.ts";
import { outcomeKey } from "../../tables/manifest.ts";
import type { NameKind } from "../../tables/names.ts";
import { resolveName } from "../../tables/names.ts";
import type { Row, Table } from "../../tables/table.ts";
import { RULE_HEADERS } from "../language/known-names.ts";
import { CHECK_VALUES, type Term, type ValueName } from "../language/syntax.ts";
import { parseTests } from "../language/tests.ts";
import { type Use, Vocabulary } from "../language/vocabulary.ts";
import type { CountsAs } from "./rule-tabs.ts";
import { COUNTS_AS } from "./rule-tabs.ts";
import type { Rules } from "./rules.ts";

export interface Outcome {
  name: string;
  countsAs: CountsAs;
  /** The outcome whose effect is used when an action leaves this one's blank. */
  ifBlank?: string;
}

export interface Outcomes {
  /** Without repeats, in the order of the tab. */
  all: Outcome[];
  /** The same, best first. */
  ranked: Outcome[];
  /** The first whose tests all hold is the outcome. */
  cases: { outcome: Outcome; tests: Amount<Term>[]; field: Field }[];
  /** What the tests read. */
  uses: ReadonlySet<Use>;
}

/** The values that a rule may read in this game. */
export function readableValues(rules: Rules, more: readonly ValueName[]): ValueName[] {
  return [...(rules.setting("Tier DCs").blank ? [] : ["Tier" as const]), "Amount", ...more];
}

export function outcomeName(row: Row): string {
  const name: Field = row.field("Outcome");
  if (!name.text()) name.refuse("is empty: name the outcome, or delete its row.");
  if (RULE_HEADERS.some((header) => isSameHeader(header, name.text())))
    name.reject("which is a column of Actions or Events already: call the outcome something else.");
  return row.name;
}

function readOutcome(first: Row, later: readonly Row[], names: readonly string[]): Outcome {
  const name = outcomeName(first);
  // An outcome's later rows may leave these cells blank, but must not contradict the first.
  const agreed = <T extends string>(column: string, options: readonly T[]): T | undefined => {
    const [said, ...others] = [first, ...later]
      .filter((row) => !row.field(column).blank)
      .map((row) => row.field(column));
    const value = said?.oneOf(options);
    others
      .find((field) => field.oneOf(options) !== value)
      ?.reject(`but ${said?.where} says ${value}: make them agree.`);
    return value;
  };
  const countsAs =
    agreed("Counts as", COUNTS_AS) ?? first.field("Counts as").refuse("is empty: choose Success, Partial or Failure.");
  return { name, countsAs, ifBlank: agreed("If blank", names) };
}

export function rowsByOutcome(table: Table): [Row, ...Row[]][] {
  return [...groupBy(table.rows, (row) => headerKey(row.name)).values()] as [Row, ...Row[]][];
}

function readOutcomes(rules: Rules): Outcomes {
  const table = rules.table("Outcomes");
  if (table.rows.length === 0) refuse(`${table.tab} is empty: give it outcomes, such as Success and Failure.`);
  const groups = rowsByOutcome(table);
  const names = groups.map(([first]) => first.name);
  const all = groups.map(([first, ...later]) => readOutcome(first, later, names));
  const uses = new Set<Use>();
  const cases = table.rows.map((row) => {
    const field = row.field("When");
    const words = new Vocabulary(rules, field, uses, {
      values: readableValues(rules, CHECK_VALUES),
      valuesFirst: true,
    });
    const outcome = all[groups.findIndex((rows) => rows.includes(row))] as Outcome;
    return { outcome, tests: parseTests(words), field };
  });
  const catchAll = cases.findIndex(({ tests }) => tests.length === 0);
  if (catchAll >= 0 && catchAll < cases.length - 1)
    cases[catchAll]?.field.refuse("is empty, so the rows under it could never happen: move this row to the bottom.");
  return { all, ranked: bestFirst(all), cases, uses };
}

export const outcomesOf = oncePer(readOutcomes);

/** The tab lists rarer outcomes first, so the first success is the best, and the first failure the worst. */
export function bestFirst<T extends Pick<Outcome, "countsAs">>(outcomes: readonly T[]): T[] {
  return COUNTS_AS.flatMap((countsAs) => {
    const alike = outcomes.filter((outcome) => outcome.countsAs === countsAs);
    return countsAs === "Failure" ? alike.reverse() : alike;
  });
}

/** The outcome whose effect an action with no roll uses. */
export function plainSuccess(rules: Rules): Outcome {
  const { all, cases } = outcomesOf(rules);
  const first = cases[0]?.field as Field;
  return (
    findLast(all, ({ countsAs }) => countsAs === "Success") ??
    first.refuse("starts a table in which nothing counts as Success, which an action with no roll needs: mark one.")
  );
}

/** Whether Actions has ever had a column for an outcome of this name. */
export function everHadColumn({ draft, tables }: Rules, header: string): boolean {
  return (
    draft.manifest.outcomes.includes(outcomeKey(header)) ||
    tables.outcomes.some(({ Outcome }) => isSameHeader(String(Outcome), header))
  );
}

/** The names of outcomes, each giving its first row. They match as headers do, since each heads a column of Actions. */
export const outcomeNames = oncePer((rules: Rules): NameKind<Row> => {
  const byKey = groupBy(rules.table("Outcomes").rows, (row) => headerKey(row.name));
  return {
    present: (text) => byKey.get(headerKey(text))?.slice(0, 1) ?? [],
    wasDeleted: (text) => everHadColumn(rules, text),
  };
});

/** A column of effects whose outcome has been renamed or deleted in Outcomes. */
export function orphanedColumn(rules: Rules, table: Table): string | undefined {
  const isGone = (column: string): boolean => resolveName(outcomeNames(rules), table.header(column)).status === "gone";
  return table.columns().find((column) => isGone(column) && table.rows.some((row) => row.text(column)));
}

/** The column of Actions or Events for an outcome, or nothing if a new outcome has none yet. */
export function effectColumn(rules: Rules, table: Table, name: string): string | undefined {
  const column = table.column(name);
  if (column || everHadColumn(rules, name)) return column ?? name;
  const orphan = orphanedColumn(rules, table);
  if (orphan === undefined) return undefined;
  const where = address(table.tab, table.headerRow, table.needIndex(orphan));
  return refuse(
    `${where} is the column of ${orphan}, which is no outcome now, and ${name} has none: rename or delete that column.`,
  );
}
