import { oncePer, unlessRefused } from "../../common/refusal.ts";
import { type Amount, constant, evaluate, hasDice, namesIn } from "../../dice/amount.ts";
import { Rolling } from "../../dice/arithmetic.ts";
import type { Field } from "../../tables/field.ts";
import { isSameHeader } from "../../tables/headers.ts";
import { checkName } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { readsAssets } from "../language/refs.ts";
import type { Term } from "../language/syntax.ts";
import { parseAmountIn } from "../language/tests.ts";
import { Vocabulary } from "../language/vocabulary.ts";
import { AT_LOWEST } from "./rule-tabs.ts";
import type { Rules } from "./rules.ts";

/** A row of Scores. */
export interface Score {
  column: string;
  lowest?: Amount<Term>;
  highest?: Amount<Term>;
  atLowest?: (typeof AT_LOWEST)[number];
  /** What a row shows while this score is at its lowest, or "". */
  status: string;
  row: Row;
}

/** The rows of Scores, each parsed when first needed. */
export interface Scores {
  rows: readonly Row[];
  of(row: Row): Score;
  inColumn(column: string): Score | undefined;
}

/**
 * Matches the exact header and no alias, so that a new score called Wealth gets its own column and not Treasury. Our
 * name for a column counts too, unless the column has been renamed along with its row here.
 */
export function scoreColumn({ roster }: Rules, row: Row): string | undefined {
  const ours = roster.layout.columns.find(({ header }) => isSameHeader(header, row.name))?.header;
  const isRenamed = ours !== undefined && row.table.named(roster.header(ours)).some((other) => other.name !== row.name);
  if (ours === undefined || isRenamed) return roster.headed(row.name);
  return roster.isNumberColumn(ours) ? ours : (roster.headed(row.name) ?? ours);
}

function readScore(rules: Rules, row: Row): Score {
  const name: Field = row.field("Score");
  if (!name.text()) name.refuse("is empty: name the score, or delete its row.");
  checkName(row);
  const { roster } = rules;
  const column =
    scoreColumn(rules, row) ?? name.reject(`but ${roster.tab} has no such column: add one, or run set-up again.`);
  if (!roster.isNumberColumn(column))
    name.reject("which is one of Guildsheet's own columns: call the score something else.");
  const [lowest, highest] = ["Lowest", "Highest"].map((header) => {
    const field = row.field(header);
    if (field.blank) return undefined;
    const bound =
      typeof field.raw === "number"
        ? constant(field.raw)
        : parseAmountIn(new Vocabulary(rules, field, new Set(), { values: [] }));
    if (readsAssets(bound)) field.refuse("has assets: give it a number, or a column such as Max HP.");
    return hasDice(bound) ? field.refuse("has dice: give it a number, or a column such as Max HP.") : bound;
  });
  if (Number(constantValueOf(lowest)) > Number(constantValueOf(highest)))
    row.field("Highest").reject("which is below Lowest: change one of them.");
  const atLowest = row.field("At lowest").oneOf(AT_LOWEST);
  if (atLowest && !lowest) row.field("Lowest").refuse("is empty, but At lowest is filled in: type the lowest value.");
  const usual = atLowest && (atLowest === "Ends" ? `Ended: no ${row.name} left` : `No ${row.name} actions`);
  return { column, lowest, highest, atLowest, status: (lowest && (row.field("Status").text() || usual)) || "", row };
}

/** The scores, skipping faulty rows. */
export function listedScores(rules: Rules): Score[] {
  const { rows, of } = scoresOf(rules);
  return rows.flatMap((row) => unlessRefused(() => of(row)) ?? []);
}

/** A bound's value, unless it depends on the row. */
export function constantValueOf(bound: Amount<Term> | undefined): number | undefined {
  if (bound?.kind === "number") return bound.value;
  return bound && namesIn(bound).length === 0 ? evaluate(bound, new Rolling(() => 0)) : undefined;
}

export const scoresOf = oncePer((rules: Rules): Scores => {
  const { rows } = rules.table("Scores");
  const of = oncePer((row: Row) => readScore(rules, row));
  const byColumn = new Map(rows.map((row) => [scoreColumn(rules, row), row]));
  return { rows, of, inColumn: (column) => (byColumn.has(column) ? of(byColumn.get(column) as Row) : undefined) };
});

/** The scores that have a status or a penalty at their lowest. Other rows of Scores are not read, so cannot refuse. */
export const vitalScores = oncePer((rules: Rules): Score[] => {
  const { rows, of } = scoresOf(rules);
  return rows
    .filter((row) => !row.field("At lowest").blank || !row.field("Status").blank)
    .map(of)
    .filter(({ status }) => status);
});

export function scoreHeaders(rules: Rules): string[] {
  return listedScores(rules).map(({ column }) => rules.roster.header(column));
}
