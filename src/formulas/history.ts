import { groupBy, last, once, remember, total, unique } from "../common/lists.ts";
import { suggestion } from "../common/nearest.ts";
import { refuse, unlessRefused } from "../common/refusal.ts";
import { nameKey, quote, rounded } from "../common/text.ts";
import { draftOf, gamePerRoster } from "../games/index.ts";
import { resultText } from "../knowledge/result.ts";
import { type Entry, type RowRef, refOf, rowKey, rowsOf } from "../log/entry.ts";
import { readHead } from "../log/head.ts";
import { activeEntries, committedEntries, renamedColumn, valuesOver } from "../log/history.ts";
import { readRecord } from "../log/record.ts";
import { changeLines, diceText, storyText } from "../log/wording.ts";
import type { Reader } from "../store/reader.ts";
import { gridOf, single, spread, type Value } from "../tables/arguments.ts";
import type { Field } from "../tables/field.ts";
import { meaningOf } from "../tables/headers.ts";
import { withoutQualifier } from "../tables/identity.ts";
import type { Layout } from "../tables/layout.ts";
import { manifestOf } from "../tables/manifest.ts";
import type { NameKind } from "../tables/names.ts";
import { resolveName } from "../tables/names.ts";
import { SETTINGS } from "../tables/settings.ts";
import type { Table } from "../tables/table.ts";

const FIELDS: Record<string, (entry: Entry) => Value> = {
  outcome: (entry) => entry.outcome,
  total: (entry) => entry.check?.total ?? "",
  story: storyText,
  action: (entry) => entry.action,
  turn: (entry) => entry.turn,
  entry: (entry) => entry.number,
  dice: diceText,
  changes: (entry) => changeLines(entry).join("; "),
  result: resultText,
};

function entriesIn(log: unknown): Entry[] {
  const cells = gridOf(log).flat();
  const head = last(cells.flatMap((cell) => readHead(cell) ?? []));
  const entries = cells.flatMap((cell) => readRecord(cell) ?? []);
  if (!head && entries.length === 0) refuse('The "log" argument lacks the hidden Record column: give it Log!A:J.');
  return committedEntries(entries.filter(({ number }) => number <= (head?.last ?? number)));
}

/** The rosters with no rows skipped, so that Settings is not among the cells that these formulas read. */
function rostersIn(reader: Reader): Table[] {
  return draftOf({
    grid: (table) => (table === SETTINGS.name ? undefined : reader.grid(table)),
    has: (table) => reader.has(table),
    manifest: () => ({ ...reader.manifest(), skipRows: [] }),
    decimalMark: () => reader.decimalMark(),
  }).rosters();
}

/** Returns a function that finds a row by its current name or, failing that, by any name that it has in the Log. */
function rowLookup(tables: readonly Table[], entries: readonly Entry[]): (name: Field) => RowRef | undefined {
  const refs = entries.flatMap(rowsOf).filter(({ table }) => table !== "Settings");
  const byLabel = groupBy(refs, (ref) => nameKey(ref.name));
  const byName = once(() => groupBy(refs, (ref) => withoutQualifier(nameKey(ref.name))));
  const names: NameKind<RowRef> = {
    present: (text) => tables.flatMap((table) => unlessRefused(() => table.named(text)) ?? []).map(refOf),
    former: (text) => byLabel.get(nameKey(text))?.slice(-1) ?? byName().get(nameKey(text)) ?? [],
  };
  return (name) => {
    const { matches } = resolveName(names, name.text());
    if (unique(matches.map(rowKey)).length > 1)
      name.reject(`which fits several rows: write it in full, as ${quote(String(last(matches)?.name))}.`);
    return last(matches);
  };
}

/** Resolves a column by the GM's header first, and then by our standard name. */
function columnNamed(
  field: Field,
  tables: readonly Table[],
  entries: readonly Entry[],
  others: readonly string[] = [],
): string {
  if (field.blank) field.refuse('is empty: name a column, such as "Gold".');
  const logged = new Map([
    ...entries.flatMap(({ readings }) =>
      readings.flatMap(({ numbers }) => numbers.map(([column]): [string, string] => [column, column])),
    ),
    ...entries.flatMap(({ changes }) =>
      changes.map(({ column, header = column }): [string, string] => [header, column]),
    ),
  ]);
  const text = field.text();
  const former = entries.map(({ renamed }) => renamed?.key?.[0]).find((key) => key && nameKey(key) === nameKey(text));
  const usual = (): Layout[] =>
    gamePerRoster([]).flatMap((game) => game.setup.layouts(manifestOf()).filter(({ roster }) => roster));
  const column =
    tables.map((table) => table.headed(text) ?? table.column(text)).find(Boolean) ??
    (former && renamedColumn(entries, former)) ??
    [...logged].find(([header]) => nameKey(header) === nameKey(text))?.[1] ??
    usual()
      .map((layout) => meaningOf(layout, text)?.column)
      .find(Boolean);
  return (
    column ??
    field.reject(`which the Log does not have: ${suggestion(text, [...others, ...logged.keys()], "name a column")}`)
  );
}

/** Puts the row's own table first, since two rosters may use the same header for different things. */
function tablesFor(tables: readonly Table[], row: RowRef | undefined): Table[] {
  return [...tables].sort((a, b) => Number(b.name === row?.table) - Number(a.name === row?.table));
}

export function lastField(reader: Reader, log: unknown, name: unknown, field: unknown): Value | Value[][] {
  const entries = entriesIn(log);
  const tables = rostersIn(reader);
  const find = rowLookup(tables, entries);
  const acts = groupBy(
    activeEntries(entries)
      .filter(({ kind }) => kind !== "trigger" && kind !== "clock")
      .flatMap((entry) => entry.who.map((ref) => ({ key: rowKey(ref), entry }))),
    ({ key }) => key,
  );
  const columns = new Map<string, string>();
  return spread({ name, field }, (given) => {
    const key = nameKey(given.field.text());
    const read = Object.keys(FIELDS).includes(key) ? FIELDS[key] : undefined;
    const row = find(given.name);
    const named = (): string => columnNamed(given.field, tablesFor(tables, row), entries, Object.keys(FIELDS));
    const column = read ? undefined : remember(columns, `${row?.table}\n${key}`, named);
    const entry = row && last(acts.get(rowKey(row)) ?? [])?.entry;
    if (!entry) return "";
    const changes = entry.changes.filter((change) => rowKey(change) === rowKey(row) && change.column === column);
    return read ? read(entry) : rounded(total(changes.map(({ by }) => by ?? 0)));
  });
}

export function history(reader: Reader, log: unknown, name: unknown, column: unknown): Value[][] {
  const entries = entriesIn(log);
  const tables = rostersIn(reader);
  const who = single(name, "name");
  if (who.blank) who.refuse("is empty: name an organization or member.");
  const row = rowLookup(tables, entries)(who);
  const own = tablesFor(tables, row);
  const key = columnNamed(single(column, "column"), own, entries);
  const header = own.find((table) => table.indexOf(key) !== undefined)?.header(key) ?? key;
  return [["Entry", header], ...(row ? valuesOver(entries, row.table, row.id, key) : [])];
}
