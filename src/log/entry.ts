import * as v from "valibot";
import { once } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import type { Throw } from "../dice/dice.ts";
import type { Modifier } from "../engine/model/modifier.ts";
import { COUNTS_AS } from "../engine/model/rule-tabs.ts";
import type { Rename } from "../engine/names/rename.ts";
import type { ActionResult, Check, Terms } from "../engine/resolve/result.ts";
import { QUOTE_SOURCES, type Telling } from "../engine/resolve/telling.ts";
import type { Cell } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { idIn } from "../tables/id-cell.ts";
import type { Row } from "../tables/table.ts";
import { cellSchema } from "./schema.ts";

/** Schema entries for exactly the fields of `T`, so that the compiler reports a field that only one of them has. */
type EntriesFor<T> = { [Key in keyof Required<T>]: v.GenericSchema<T[Key]> };

export function renameSchema(): v.GenericSchema<Rename> {
  return v.object({
    of: v.string(),
    from: v.string(),
    to: v.string(),
    id: v.optional(v.string()),
    isShared: v.optional(v.literal(true)),
    key: v.optional(v.tuple([v.string(), v.string()])),
  } satisfies EntriesFor<Rename>);
}

/** The stored form of an entry. Built on first use, since Google loads the whole script again for every edit. */
export const entrySchema = once(() => {
  const text = v.optional(v.string());
  const number = v.optional(v.number());
  const flag = v.optional(v.literal(true));
  const cell = cellSchema();
  const span = v.tuple([v.number(), v.number()]);
  const modifiers = v.array(v.object({ label: v.string(), value: v.number() } satisfies EntriesFor<Modifier>));

  const rowRef = v.object({
    table: v.string(),
    id: v.string(),
    /** The row's label at the time. Used to find a row whose ID has not been written yet. */
    name: v.string(),
  });

  const change = v.object({
    ...rowRef.entries,
    column: v.string(),
    /** The GM's header for the column, if it differs. */
    header: text,
    /** The raw value, so that undo can restore `280gp` or a blank. */
    before: cell,
    after: cell,
    /** The difference, for a numeric change. */
    by: number,
    /** The GM's formula in the cell before the change. */
    formula: text,
    /** The formula to restore, when undoing a change that replaced one. */
    restores: text,
    /** The row's index, counted from 0, when this change assigns its ID. */
    at: number,
    /** The value is a copy of another cell's. */
    copy: flag,
    /** Listed in the Log, but not in Result. */
    minor: flag,
    /** The stored name of the bookkeeping flag. Read it through `isBookkeeping`. */
    untold: flag,
  });

  const reading = v.object({
    ...rowRef.entries,
    /** The row's index, counted from 0, so that a deleted tab is restored in the same order. */
    at: number,
    /** The row's number columns, with "" for a blank. Invalid cells are omitted. */
    numbers: v.array(v.tuple([v.string(), v.union([v.number(), v.literal("")])])),
    /** The row's other cells that people fill in, so that a deleted column can be restored. */
    texts: v.optional(v.array(v.tuple([v.string(), cell]))),
    /** Columns whose number came from a formula, and so can change without an edit. */
    calculated: v.optional(v.array(v.string())),
    /** Columns that decided the roll. An earlier entry that set one cannot be undone before this one. */
    used: v.optional(v.array(v.string())),
  });

  const origin = v.object({
    sheet: v.number(),
    row: v.number(),
    column: v.number(),
    formula: v.string(),
    /** The formula's order mark, which holds its evaluated arguments. */
    order: v.string(),
  });

  const check = v.object({
    dice: v.number(),
    label: v.string(),
    modifiers,
    basis: v.optional(modifiers),
    total: v.number(),
    difficulty: number,
    against: text,
    againstFrom: text,
  } satisfies EntriesFor<Check>);

  const terms = v.object({
    tier: number,
    dc: number,
    detail: v.string(),
    amount: number,
    score: modifiers,
  } satisfies EntriesFor<Terms>);

  const quote = v.object({
    text: v.string(),
    source: v.picklist(QUOTE_SOURCES),
    row: v.optional(rowRef),
    column: text,
  });
  const phrases = v.optional(v.array(v.array(v.union([v.string(), quote]))));
  const telling = v.object({
    stories: phrases,
    rumours: phrases,
    learned: v.optional(v.array(v.string())),
    unseen: flag,
    detail: text,
    copies: v.optional(v.array(quote)),
    borrowsScore: flag,
    mayLearn: flag,
    waits: flag,
  } satisfies EntriesFor<Telling<v.InferOutput<typeof rowRef>>>);

  const results = v.array(v.tuple([v.string(), cell]));
  const rename = renameSchema();

  const actionResult = {
    action: v.string(),
    outcome: v.string(),
    countsAs: v.optional(v.picklist(COUNTS_AS)),
    story: v.string(),
    remarks: text,
    why: text,
    events: number,
    check: v.optional(check),
    terms: v.optional(terms),
  } satisfies EntriesFor<Omit<ActionResult, "telling">>;

  return v.object({
    number: v.number(),
    /** The stored format that it was made in. Absent in format 1. */
    format: number,
    kind: v.picklist([
      "roll",
      "sacrifice",
      "event",
      "trigger",
      "clock",
      "turn",
      "adjust",
      "create",
      "undo",
      "note",
      "void",
    ]),
    time: v.string(),
    /** Such as `Week 3`. */
    turn: v.string(),
    /** The turn as data: the game, identified by its actors' roster, and the turn's number. */
    during: v.optional(v.object({ actors: v.string(), turn: v.number() })),
    /** The entries that were appended together. Either all of them count or none does. */
    batch: span,
    /** The actor, then any rows that joined in. Their Result cells show this entry. */
    who: v.array(rowRef),
    target: v.optional(rowRef),
    /** Other rows whose numbers the entry may reveal without changing them, such as a leader whose Power is a cap. */
    about: v.optional(v.array(rowRef)),
    /** The rows that the entry's text names, hidden or not. */
    mentions: v.optional(v.array(rowRef)),
    /** `mentions` was truncated. */
    mentionsMore: flag,
    readings: v.array(reading),
    /** Each setting's label and value, on the first entry of a batch, so that set-up can restore a deleted one. */
    settings: v.optional(v.array(v.tuple([v.string(), cell]))),
    /** How many rows of the actors' roster had each text column filled in, on the first entry of a batch. */
    filled: v.optional(v.array(v.tuple([v.string(), v.number()]))),
    ...actionResult,
    telling: v.optional(telling),
    /** The rows that were hidden at the time, by `standingKey`. Not recorded before format 4. */
    hidden: v.optional(v.array(v.tuple([v.string(), v.picklist(["Secret", "Name only"])]))),
    /** For each owned row, the owners whose players knew it as their own at the time. */
    owners: v.optional(v.array(v.tuple([v.string(), v.array(v.string())]))),
    /** The statuses that it brought rows to. */
    falls: v.optional(v.array(v.object({ row: rowRef, status: v.string(), ends: flag }))),
    /** The rows that had ended before it, and no longer have. */
    revives: v.optional(v.array(rowRef)),
    throws: v.array(
      v.object({ label: v.string(), faces: v.array(v.number()), typed: flag } satisfies EntriesFor<Throw>),
    ),
    /** A DC or Modifier that was typed for this roll. */
    typed: v.optional(modifiers),
    changes: v.array(change),
    /** Edits that are not part of the story: a new ID, or a cleared order or tick. */
    housekeeping: v.array(change),
    /** The entry that the actor's Result showed before this one, or 0. */
    follows: number,
    /** The entry that this one undoes or rerolls. */
    reverses: number,
    /** The entry that set off this trigger or clock. The two are undone together. */
    cause: number,
    /** The entries of an interrupted batch, which this one cancels. */
    voids: v.optional(span),
    /** On a note. Earlier entries are read with the new name. */
    renamed: v.optional(rename),
    /** On a turn's entries: what Result showed before the turn, by ID or else by label. */
    resultsBefore: v.optional(results),
    /** `resultsBefore` had no room for them all. */
    lacksResults: flag,
    /** On the undo of a turn: what it puts back in Result. */
    resultsAfter: v.optional(results),
    /** The request ID of the sidebar or a player's page, for detecting a retry. */
    request: text,
    /** On an order from a player's page, whether it waits or is rolled: the row's ID, and the Detail that they wrote. */
    fromPage: v.optional(v.object({ id: v.string(), detail: v.string() })),
    origin: v.optional(origin),
  });
});

/** One row of the Log. */
export type Entry = v.InferOutput<ReturnType<typeof entrySchema>>;
export type RowRef = Entry["who"][number];
/** An edit to one cell. */
export type Change = Entry["changes"][number];
/** A row's numbers as the entry found them. */
export type Reading = Entry["readings"][number];
/** The cell whose formula requested a roll. */
export type Origin = NonNullable<Entry["origin"]>;
/** The first and last of a run of entry numbers. */
export type Span = Entry["batch"];

/** A change to a cell such as Acted or ID. It is undone like any other, but never shown. */
export function isBookkeeping(change: Change): boolean {
  return change.untold === true;
}

/** The rows that these changes take away, as an undo or a reroll of a Create does. */
export function removedRows<T extends Change>(changes: readonly T[]): T[] {
  return changes.filter(({ column, after }) => column === "ID" && after === "");
}

/** A reference to the row as it is now. */
export function refOf(row: Row): RowRef {
  return { table: row.table.name, id: row.id, name: row.label };
}

/** Finds a referenced row by ID, which survives sorting and renaming, or by name if the reference has no ID. */
export function rowAt(draft: Draft, ref: RowRef): Row | undefined {
  const table = draft.optional(ref.table);
  return ref.id ? table?.withId(idIn(ref.id)) : unlessRefused(() => table?.named(ref.name)[0]);
}

export function rowKey(ref: RowRef): string {
  return `${ref.table}\n${ref.id}`;
}

/** How `hidden` and `owners` refer to a row. One that a text only mentions may have no ID. */
export function standingKey({ id, name }: RowRef): string {
  return id || name;
}

/** Whether it is an order's roll, or the reroll of one. */
export function isOrder({ kind }: Pick<Entry, "kind">): boolean {
  return kind === "roll" || kind === "sacrifice";
}

/** The IDs of the rows that an entry added or removed. */
export function addedIds({ changes }: Entry): Set<string> {
  return new Set(changes.filter(({ column }) => column === "ID").map(({ id }) => id));
}

export function isAmong(refs: readonly RowRef[] | undefined, ref: RowRef): boolean {
  return Boolean(refs?.some((each) => rowKey(each) === rowKey(ref)));
}

export function cellKey(change: RowRef & { column: string }): string {
  return `${rowKey(change)}\n${change.column}`;
}

/** The rows whose Result shows an entry. */
export function sidesOf({ who, target }: Entry): RowRef[] {
  return target ? [...who, target] : who;
}

/** What the undo of a turn puts back in a row's Result, if anything. */
export function restoredResult({ resultsAfter }: Entry, id: string): Cell | undefined {
  return resultsAfter?.find(([each]) => each === id)?.[1];
}

/** The rows that an entry involves, excluding those that its text only mentions. */
export function rowsOf(entry: Entry): RowRef[] {
  return [...sidesOf(entry), ...(entry.about ?? []), ...entry.changes];
}
