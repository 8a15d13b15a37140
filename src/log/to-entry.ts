import { nonEmpty, unique } from "../common/lists.ts";
import { refuse, unlessRefused } from "../common/refusal.ts";
import type { Throw } from "../dice/dice.ts";
import { turnNumber } from "../engine/model/turn-number.ts";
import { isTurnSeed } from "../engine/model/turn-settings.ts";
import type { CellOf } from "../engine/resolve/prepared-roll.ts";
import type { ActionResult } from "../engine/resolve/result.ts";
import { phraseText, quotesIn, withQuotes } from "../engine/resolve/telling.ts";
import type { PlayableGame } from "../engine/turn/playable-game.ts";
import { type Cell, isEmpty } from "../tables/cell.ts";
import type { Checkpoint, Draft } from "../tables/draft.ts";
import { readsCells } from "../tables/formula-text.ts";
import { idIn } from "../tables/id-cell.ts";
import { idCellFor } from "../tables/ids.ts";
import { withLot } from "../tables/lots.ts";
import { entryShownIn } from "../tables/marks.ts";
import { rowFinder } from "../tables/mentions.ts";
import { filledCounts, textsOf } from "../tables/row-copies.ts";
import { FORMAT } from "../tables/settings.ts";
import type { Edit, Row } from "../tables/table.ts";
import { secretsInNameOf } from "../tables/visibility.ts";
import type { Change, Entry, Reading, RowRef } from "./entry.ts";
import { statusChanges } from "./falls.ts";
import { playersOf, secrecyOf } from "./standings.ts";

/** A cell holds 50,000 characters. The rest is room for the batch's last number and the entry that undoes this one. */
const RECORD_LENGTH = 47_000;
const MOST_MENTIONS = 20;
const MOST_NUMBERS_READ = 60;
const MOST_ROWS_WITH_TEXTS = 4;
const SETTINGS_LENGTH = 5_000;
/** These have no story of their own, so their text is not searched for names. */
const KINDS_WITHOUT_STORY: readonly Entry["kind"][] = ["turn", "undo", "note", "void"];

/** What the caller says about an entry. The rest is worked out from the draft. */
export interface EntryMeta
  extends Pick<
    Entry,
    "kind" | "reverses" | "cause" | "voids" | "request" | "origin" | "fromPage" | "typed" | "renamed" | "resultsAfter"
  > {
  /** The game in whose turn it happens. */
  game?: PlayableGame;
  who?: readonly Row[];
  target?: Row;
  about?: readonly Row[];
  reads?: readonly CellOf[];
}

/** Something that has just been done to the draft: a roll, an undo, a new row. */
export interface DraftChange {
  /** The draft's checkpoint before it. */
  start: Checkpoint;
  /** For a reroll, the checkpoint after the first roll was taken back. */
  beforeDice?: Checkpoint;
  result: ActionResult;
  throws: Throw[];
  edits: readonly Edit[];
  /** Edits that are no part of the story, such as clearing the order. */
  housekeeping: readonly Edit[];
}

/** What an entry needs from the batch that it joins. */
export interface EntryContext {
  number: number;
  isFirst: boolean;
  now: number;
  newId(): string;
  /** Whether the person acting may edit a cell. */
  allows(row: Row, column: string): boolean;
}

/** All of a result's text that could be told to everyone. */
function wordsOf({ action, story, telling }: ActionResult): string {
  return [action, story, ...(telling?.rumours ?? []).map(phraseText)].join(" | ");
}

/** The rows whose names came into or went out of a text cell that could be told, such as Conditions. */
function namedByEdits(draft: Draft, edits: readonly Edit[]): Row[] {
  return edits.flatMap(({ row, column, before, after, copy }) => {
    const ours = row.table.ours(column);
    if (typeof after !== "string" || copy || ours?.minor || ours?.role) return [];
    const [had, has] = [rowFinder(draft)(String(before)), rowFinder(draft)(after)];
    return [...had, ...has].filter((each) => had.includes(each) !== has.includes(each));
  });
}

function rowsNamed(draft: Draft, { result, edits }: DraftChange, involved: readonly Row[]): Row[] {
  const inText = [...rowFinder(draft)(wordsOf(result)), ...namedByEdits(draft, edits)];
  // The Log must know a secret that is part of another name, or deleting its row would publish it.
  return unique([...inText, ...[...involved, ...inText].flatMap((row) => secretsInNameOf(draft, row))]);
}

function detailOf({ telling }: ActionResult): string {
  const quotes = quotesIn(telling).filter(({ source }) => source === "order");
  return [telling?.detail, ...quotes.map(({ text }) => text)].join(" | ");
}

function readingOf(row: Row, reads: readonly CellOf[], isOneOfMany: boolean): Omit<Reading, keyof RowRef> {
  const { table } = row;
  const columns = table.layout.roster ? table.numberColumns().slice(0, MOST_NUMBERS_READ) : [];
  const numbers = columns.flatMap((column): Reading["numbers"] => {
    const value = unlessRefused(() => row.field(column).number() ?? ("" as const));
    return value === undefined ? [] : [[column, value]];
  });
  const calculated = columns.filter((column) => row.formula(column));
  const used = unique(reads.filter(([each]) => each === row).map(([, column]) => column));
  // Many rows may join in or be counted, and their text would not fit in one entry.
  return {
    at: table.layout.roster && row.index,
    numbers,
    texts: isOneOfMany ? undefined : textsOf(row, numbers),
    calculated: nonEmpty(calculated),
    used: nonEmpty(used),
  };
}

export function changeOf({ row, ...edit }: Edit, ref: RowRef): Change {
  const header = row.table.header(edit.column);
  return {
    ...ref,
    ...edit,
    header: header === edit.column ? undefined : header,
    formula: row.formula(edit.column),
    // A capture clears an order, which is no news.
    minor:
      row.table.ours(edit.column)?.minor ??
      ((row.table.ours(edit.column)?.role === "order" && isEmpty(edit.after) && row.table.layout.belongsTo?.isOwner) ||
        undefined),
    untold: row.table.ours(edit.column)?.bookkeeping ?? (isTurnSeed(row) || undefined),
  };
}

/** As many of the values in Settings as there is room for. */
function settingsOf(draft: Draft): Entry["settings"] {
  const values = draft.table("Settings").rows.map((row): [string, Cell] => [row.name, row.value("Value")]);
  let room = SETTINGS_LENGTH;
  return values.filter((setting) => {
    const { length } = JSON.stringify(setting);
    if (length > room) return false;
    room -= length;
    return true;
  });
}

/** Gives an ID to each row that has none, unless the edits have just cleared it. Returns the new IDs' edits. */
function assignIds(draft: Draft, rows: readonly Row[], edits: readonly Edit[], { newId }: EntryContext): Edit[] {
  const isCleared = (row: Row): boolean => edits.some((edit) => edit.row === row && edit.column === "ID");
  return draft.track(() => {
    for (const row of unique(rows))
      if (!row.id && !isCleared(row)) row.set("ID", idCellFor(row, withLot(newId(), row)));
  }).edits;
}

/** Makes the Log's entry for what has just happened. It gives IDs to the rows involved, in the draft. */
export function toEntry(draft: Draft, meta: EntryMeta, done: DraftChange, context: EntryContext): Entry {
  const { game, who = [], target, about = [], reads = [], ...links } = meta;
  const { result, throws, edits } = done;
  const { number } = context;
  const sides = [...who, ...(target ? [target] : [])];
  const readRows = reads.map(([row]) => row);
  const involved = unique([...sides, ...about, ...readRows]);

  const { labels, readings, during, turn, settings, filled } = draft.asOf(done.start, () => {
    const during = game && { actors: game.actors, turn: turnNumber(draft, game) };
    return {
      labels: new Map(involved.map((row) => [row, row.label])),
      readings: unique([...sides, ...readRows]).map(
        (row, n) =>
          [
            row,
            readingOf(row, reads, who.indexOf(row) > 0 || (n >= MOST_ROWS_WITH_TEXTS && !sides.includes(row))),
          ] as const,
      ),
      during,
      turn: game ? `${game.turnName(draft)} ${during?.turn}` : "",
      settings: context.isFirst && game ? settingsOf(draft) : undefined,
      filled: context.isFirst && game ? filledCounts(draft.table(game.actors)) : undefined,
    };
  });

  const isTold = !KINDS_WITHOUT_STORY.includes(links.kind);
  const named = isTold ? rowsNamed(draft, done, involved).filter((row) => !sides.includes(row)) : [];
  // A Detail's names do not count towards the limit, or a player could test a guess by reaching it.
  const inDetail = named.length > MOST_MENTIONS ? rowFinder(draft)(detailOf(result)) : [];
  const tooMany = named.filter((row) => !inDetail.includes(row)).slice(MOST_MENTIONS);
  const mentions = named.filter((row) => !tooMany.includes(row));
  const owners = isTold ? involved.flatMap((row) => playersOf(draft, row)) : [];
  const quoted = quotesIn(result.telling).flatMap(({ row }) => row ?? []);
  const mayGetId = (row: Row): boolean =>
    row.id === "" && unlessRefused(() => row.field("ID")) !== undefined && context.allows(row, "ID");
  const changed = edits.map(({ row }) => row);
  const needingIds = [...involved, ...changed, ...[...mentions, ...quoted, ...owners].filter(mayGetId)];
  const newIds = assignIds(draft, needingIds, edits, context);

  // A row that has just been removed is still referred to by the ID and name that it had.
  const had = (row: Row, column: string): Cell =>
    edits.find((edit) => edit.row === row && edit.column === column)?.before || row.stored(column);
  const isOnlyNamed = (row: Row): boolean => (mentions.includes(row) || quoted.includes(row)) && !changed.includes(row);
  const ref = (row: Row): RowRef => ({
    table: row.table.name,
    id: row.id || (isOnlyNamed(row) ? "" : idIn(had(row, "ID"))),
    name: labels.get(row) || row.label || row.storedLabel || String(had(row, row.table.layout.key)),
  });
  const change = (edit: Edit): Change => changeOf(edit, ref(edit.row));
  const isNewRow = ({ row }: Edit): boolean => row.storedLabel === "";

  const entry: Entry = {
    number,
    format: FORMAT,
    ...links,
    time: new Date(context.now).toISOString(),
    turn,
    during,
    batch: [number, number],
    who: who.map(ref),
    target: target && ref(target),
    about: nonEmpty(involved.filter((row) => !sides.includes(row)).map(ref)),
    mentions: nonEmpty(mentions.map(ref)),
    mentionsMore: tooMany.length > 0 || undefined,
    ...result,
    telling: result.telling && withQuotes(result.telling, (quote) => ({ ...quote, row: quote.row && ref(quote.row) })),
    ...(isTold &&
      secrecyOf(
        draft,
        [...involved, ...changed, ...mentions, ...quoted].filter(({ name }) => name),
        ref,
      )),
    ...(game && statusChanges(draft, game, done, ref)),
    readings: readings.map(([row, reading]) => ({ ...ref(row), ...reading })),
    settings,
    filled,
    throws,
    changes: [...newIds.filter(isNewRow), ...edits].map(change).filter(({ copy, formula }) => !(copy && formula)),
    housekeeping: [
      ...newIds
        .filter((edit) => !isNewRow(edit))
        .map((edit) => ({ ...change(edit), name: edit.row.storedLabel, at: edit.row.index })),
      ...done.housekeeping.filter(({ row, column }) => !readsCells(row.formula(column))).map(change),
    ],
    follows: who[0] && entryShownIn(who[0].value("Result")),
  };
  if (JSON.stringify(entry).length > RECORD_LENGTH)
    refuse(`${result.action} is more than one Log entry can hold: shorten the longest names, or involve fewer rows.`);
  return entry;
}
