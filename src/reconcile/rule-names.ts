// Rows of rules have no IDs. So that a rename is noticed after a paste or a dropped event too, the Log's head keeps each
// row's name with a checksum of its other cells.

import * as v from "valibot";
import { checksum } from "../common/hash.ts";
import { groupBy, once } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { nameKey } from "../common/text.ts";
import { TEMPLATES, TRIGGERS } from "../engine/language/known-names.ts";
import { outcomeName } from "../engine/model/outcomes.ts";
import { inWaves } from "../engine/names/follow.ts";
import type { Rename } from "../engine/names/rename.ts";
import { renameSchema } from "../log/entry.ts";
import { parseJson } from "../log/schema.ts";
import { isEmpty } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { meaningOf } from "../tables/headers.ts";
import { hasSoundName } from "../tables/ids.ts";
import type { Row, Table } from "../tables/table.ts";

export const NAMED_RULES = ["Actions", TRIGGERS, "Scores", "Outcomes", TEMPLATES];
/** What the head's cell has room for, beside the rows' past names. */
const MOST_CHARACTERS = 10_000;

const schema = once(() =>
  v.object({
    game: v.string(),
    turn: v.optional(v.string()),
    /** By table: each row's name and checksum. */
    rows: v.record(v.string(), v.array(v.tuple([v.string(), v.string()]))),
    /** Rows whose new `name` cannot be used, as when it has been cleared to be typed again. */
    held: v.array(v.object({ of: v.string(), from: v.string(), name: v.string(), rest: v.string() })),
    /** Renames that have been decided, and may not have reached every cell. */
    pending: v.array(renameSchema()),
    /** The renames of scores and outcomes since the entry numbered `after`, while that is the last one played. */
    unplayed: v.object({ after: v.number(), renames: v.array(renameSchema()) }),
  }),
);

export type RuleNames = v.InferOutput<ReturnType<typeof schema>>;

/** A name that has just been typed over another. */
export interface TypedName {
  row: Row;
  oldName: string;
}

export function readRuleNames(stored: string | undefined, game: string): RuleNames {
  const names = parseJson(schema(), stored ?? "");
  return names?.game === game ? names : { game, rows: {}, held: [], pending: [], unplayed: { after: 0, renames: [] } };
}

/** Tables that do not fit are left out, the longest first. Their renames are then followed only when typed. */
export function ruleNamesText({ game, turn, rows, held, pending, unplayed }: RuleNames): string {
  const tables = Object.entries(rows).sort(([, a], [, b]) => JSON.stringify(a).length - JSON.stringify(b).length);
  const text = (): string => JSON.stringify({ game, turn, rows: Object.fromEntries(tables), held, pending, unplayed });
  while (tables.length > 0 && text().length > MOST_CHARACTERS) tables.pop();
  return text();
}

/** The tabs of rules that can be read. */
export function namedRulesIn(draft: Draft): Table[] {
  return NAMED_RULES.flatMap((name) => unlessRefused(() => draft.table(name).rows && draft.table(name)) ?? []);
}

/** Leaves out Who, which a row's rename changes. It is "" for a row that has only a name, which identifies nothing. */
function restOf(row: Row): string {
  const columns = row.table.columns().filter((column) => column !== row.table.layout.key && column !== "Who");
  const cells = columns.map((column) => row.value(column)).filter((cell) => !isEmpty(cell));
  return cells.length > 0 ? checksum(JSON.stringify(cells)) : "";
}

export function rowsAsSeen(draft: Draft): RuleNames["rows"] {
  return Object.fromEntries(
    namedRulesIn(draft).map(({ name, rows }) => [name, rows.map((row) => [row.name, restOf(row)])]),
  );
}

function hasUsableName(draft: Draft, row: Row): boolean {
  // An outcome may have several rows.
  if (row.table.name === "Outcomes") return unlessRefused(() => outcomeName(row)) !== undefined;
  const roster = row.table.name === "Scores" ? draft.rosters()[0] : undefined;
  const ours = roster && meaningOf(roster.layout, row.name);
  const isReserved = ours?.rank === 2 && !roster?.isNumberColumn(ours.column);
  return hasSoundName(row) && !isReserved;
}

/** The name that each changed row of a table had before. */
function formerNames(table: Table, known: RuleNames, typed: TypedName | undefined): Map<Row, string> {
  const byRest = groupBy(table.rows, restOf);
  const onlyRowWith = (rest: string): Row | undefined =>
    rest && byRest.get(rest)?.length === 1 ? byRest.get(rest)?.[0] : undefined;
  const seen = known.rows[table.name] ?? [];
  const seenNames = new Set(seen.map(([name]) => nameKey(name)));
  const former = new Map<Row, string>();

  for (const [name, rest] of seen) {
    const row = name && table.named(name).length === 0 ? onlyRowWith(rest) : undefined;
    if (row && !seenNames.has(nameKey(row.name))) former.set(row, name);
  }
  if (typed?.row.table === table && !former.has(typed.row)) former.set(typed.row, typed.oldName);
  for (const { from, name, rest } of known.held.filter(({ of }) => of === table.name)) {
    const hadName = (row: Row): boolean => (former.get(row) ?? row.name) === name;
    const row = onlyRowWith(rest) ?? byRest.get(rest)?.find(hadName);
    if (row) former.set(row, from);
  }
  return new Map([...former].filter(([row, from]) => from !== row.name));
}

/** The renames since the rules were last seen, in the order to store them, and those that have to wait. */
export function findRuleRenames(
  draft: Draft,
  known: RuleNames,
  typed?: TypedName,
): { renames: Rename[]; held: RuleNames["held"] } {
  const held: RuleNames["held"] = [];
  const renames = namedRulesIn(draft).flatMap((table) => {
    const of = table.name;
    const former = formerNames(table, known, typed);
    for (const [row, from] of former) {
      if (hasUsableName(draft, row)) continue;
      held.push({ of, from, name: row.name, rest: restOf(row) });
      former.delete(row);
    }
    const found = [...former].map(([row, from]) => ({ of, from, to: row.name }));
    if (of === "Scores" || of === "Outcomes") return found;
    // If a copy has been renamed, the original keeps what refers to it.
    return inWaves(found.filter(({ from }) => table.named(from).every((row) => former.has(row)))).flat();
  });
  return { renames, held };
}
