import { LIMITS } from "../../common/limits.ts";
import { oncePer, unlessRefused } from "../../common/refusal.ts";
import { type Amount, constant, evaluate, hasDice, named, namesIn } from "../../dice/amount.ts";
import { rolling } from "../../dice/arithmetic.ts";
import { parseDice } from "../../dice/notation.ts";
import { type Field, looseField } from "../../tables/field.ts";
import { headerKey } from "../../tables/headers.ts";
import { checkName } from "../../tables/lookup.ts";
import type { Row } from "../../tables/table.ts";
import { parseAmountIn } from "../language/effects.ts";
import { CLOCKS } from "../language/known-names.ts";
import type { Term } from "../language/syntax.ts";
import { Vocabulary } from "../language/vocabulary.ts";
import { Bindings, type Bound, rangeOf, worth } from "../resolve/bindings.ts";
import type { CellOf } from "../resolve/prepared-roll.ts";
import type { Rules } from "./rules.ts";

export const SCORE_HEADERS = ["Score", "Lowest", "Highest", "At lowest", "Status", "About"];
export const AT_LOWEST = ["Bars its actions", "Ends"] as const;
const DICE_IN_CELL = /(^|[^\p{L}])d[\d%f(]/iu;

/** A row of Scores. */
export interface Score {
  column: string;
  lowest?: Amount<Term>;
  highest?: Amount<Term>;
  atLowest?: (typeof AT_LOWEST)[number];
  /** The words to show while it is at its lowest, or "" if that is nothing special. */
  status: string;
  row: Row;
}

/** The rows of Scores, each read when first needed. */
export interface Scores {
  rows: readonly Row[];
  of(row: Row): Score;
  inColumn(column: string): Score | undefined;
}

/** By its very header, so that a new score called Wealth is not taken for the Treasury that it may stand for. */
export function scoreColumn({ roster }: Rules, row: Row): string | undefined {
  const column = roster.owns(row.name) && roster.isNumberColumn(row.name) ? row.name : roster.headed(row.name);
  return column ?? roster.layout.columns.find(({ header }) => headerKey(header) === headerKey(row.name))?.header;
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
    return hasDice(bound) ? field.refuse("has dice: give it a number, or a column such as Max HP.") : bound;
  });
  if (Number(fixed(lowest)) > Number(fixed(highest)))
    row.field("Highest").reject("which is below Lowest: change one of them.");
  const atLowest = row.field("At lowest").oneOf(AT_LOWEST);
  if (atLowest && !lowest) row.field("Lowest").refuse("is empty, but At lowest is filled in: type the lowest value.");
  const usual = atLowest && (atLowest === "Ends" ? `Ended: no ${row.name} left` : `No ${row.name} actions`);
  return { column, lowest, highest, atLowest, status: (lowest && (row.field("Status").text() || usual)) || "", row };
}

export function readScores(rules: Rules): Scores {
  const { rows } = rules.table("Scores");
  const of = oncePer((row: Row) => readScore(rules, row));
  const byColumn = new Map(rows.map((row) => [scoreColumn(rules, row), row]));
  return { rows, of, inColumn: (column) => (byColumn.has(column) ? of(byColumn.get(column) as Row) : undefined) };
}

/** The scores whose rows of Scores are sound. */
export function listedScores(rules: Rules): Score[] {
  const { rows, of } = rules.scores();
  return rows.flatMap((row) => unlessRefused(() => of(row)) ?? []);
}

/** A bound that is the same for every row. */
export function fixed(bound: Amount<Term> | undefined): number | undefined {
  if (bound?.kind === "number") return bound.value;
  return bound && namesIn(bound).length === 0
    ? evaluate(
        bound,
        rolling(() => 0),
      )
    : undefined;
}

/** A number with both bounds is a whole one, as on a character sheet. With fewer it may be gold, and have a fraction. */
function limitsOf(rules: Rules, row: Row, column: string): Pick<Score, "lowest" | "highest"> & { isWhole: boolean } {
  if (row.table.name === CLOCKS) {
    const size: Amount<Term> = named({ kind: "cell", ref: { path: [], column: "Size" } });
    if (column === "Progress") return { lowest: constant(0), highest: size, isWhole: true };
    return column === "Size"
      ? { lowest: constant(1), highest: constant(LIMITS.clockSize), isWhole: true }
      : { isWhole: false };
  }
  const score = rules.scores().inColumn(column);
  if (score) return { lowest: score.lowest, highest: score.highest, isWhole: Boolean(score.lowest && score.highest) };
  return requirement(rules, column) ? { lowest: constant(0), isWhole: true } : { isWhole: false };
}

function requirement({ tables }: Rules, column: string): string | undefined {
  return Object.entries(tables.required ?? {}).find(([header]) => header === column)?.[1];
}

/** A number from a row. A blank is 0, unless the game says that it must be filled in. */
export function readNumber(rules: Rules, row: Row, column: string): number {
  const field: Field = row.field(column);
  const { lowest, highest, isWhole } = limitsOf(rules, row, column);
  const [least, most] = [fixed(lowest), fixed(highest)];
  const value = isWhole ? field.whole(least, most) : field.number();
  if (value === undefined) {
    const cure =
      row.table.name === CLOCKS
        ? column === "Size" && "type how many steps fill the clock."
        : requirement(rules, column);
    return cure ? field.refuse(`is empty: ${cure}`) : 0;
  }
  if (value < Number(least)) field.reject(`but ${row.table.header(column)} is ${least} at the lowest: change it.`);
  if (value > Number(most)) field.reject(`but ${row.table.header(column)} is ${most} at the highest: change it.`);
  return value;
}

/** The dice in a cell such as `1d6+1`, if it holds any. */
export function diceIn(row: Row, column: string): Amount<never> | undefined {
  const field = row.field(column);
  return typeof field.raw === "string" && DICE_IN_CELL.test(field.raw)
    ? parseDice(field.text(), field.fail)
    : undefined;
}

/** A bound that reads a blank cell is no bound: a faction beside its assets has no Max HP. */
export function boundsOn(
  stage: Bindings,
  [row, column]: CellOf,
): { lowest?: Bound; highest?: Bound; isWhole: boolean } {
  const { lowest, highest, isWhole } = limitsOf(stage.rules, row, column);
  const bind = (bound: Amount<Term> | undefined): Bound | undefined => {
    if (!bound || fixed(bound) !== undefined) return bound as Bound | undefined;
    const cells = namesIn(bound).flatMap((term) => (term.kind === "cell" ? [stage.cellAt(term.ref, row)] : []));
    if (row.table.name !== CLOCKS && cells.some(([each, header]) => each.field(header).blank)) return undefined;
    for (const cell of cells) stage.numberSlot(cell);
    const ready = stage.bind(bound, row);
    rangeOf(ready, stage.values, row.field(column).fail);
    return ready;
  };
  return { lowest: bind(lowest), highest: bind(highest), isWhole };
}

/** A stage for reading a row's cells, with no order. */
export function stageFor(rules: Rules, row: Row): Bindings {
  return new Bindings(rules, row, { detail: "", field: (part) => looseField("", part, part) });
}

/** How far a row's score is above its lowest. Nothing for a blank cell, which never ends or bars a row. */
export function marginOf(rules: Rules, row: Row, { column, lowest }: Score): number | undefined {
  if (row.field(column).blank) return undefined;
  const value = readNumber(rules, row, column);
  const least = fixed(lowest);
  if (least !== undefined) return value - least;
  const stage = stageFor(rules, row);
  const bound = boundsOn(stage, [row, column]).lowest;
  return bound && value - worth(bound, stage.values);
}

/** Those of these slots that hold a listed score. */
export function scoresAmong(stage: Bindings, slots: readonly string[]): { slot: string; cell: CellOf; score: Score }[] {
  const { rules } = stage;
  return slots.flatMap((slot) => {
    const cell = stage.cells.get(slot) as CellOf;
    const score = cell[0].table === rules.roster ? rules.scores().inColumn(cell[1]) : undefined;
    return score ? [{ slot, cell, score }] : [];
  });
}
