import { fingerprint } from "../common/hash.ts";
import { groupBy, last, nonEmpty, once, unique } from "../common/lists.ts";
import { refuse, unlessRefused } from "../common/refusal.ts";
import { type Dice, DiceRecorder, seededDice } from "../dice/dice.ts";
import { turnNumber } from "../engine/model/turn-number.ts";
import type { CellOf } from "../engine/resolve/prepared-roll.ts";
import type { PlayableGame } from "../engine/turn/playable-game.ts";
import type { Cell } from "../tables/cell.ts";
import { type Draft, merged } from "../tables/draft.ts";
import { readsCells } from "../tables/formula-text.ts";
import { idIn } from "../tables/identity.ts";
import { entryShownIn } from "../tables/marks.ts";
import { rowFinder } from "../tables/mentions.ts";
import { idCellFor } from "../tables/renames.ts";
import type { Edit, Row } from "../tables/row.ts";
import {
  type ActionResult,
  type Change,
  cellKey,
  type Entry,
  type Reading,
  type RowRef,
  refOf,
  type Span,
} from "./entry.ts";

/** A cell holds 50,000 characters. The rest is room for the batch's last number and the entry that undoes this one. */
const RECORD_LENGTH = 45_000;
const MOST_MENTIONS = 20;
const MOST_NUMBERS_READ = 60;
const SETTING_LENGTH = 5_000;
/** These tell no story, so they can name nobody. */
const UNTOLD_KINDS: readonly Entry["kind"][] = ["turn", "undo", "note", "void"];

/** What a command says about an entry. The batch works out the rest from the draft's edits. */
export interface Heading extends Pick<Entry, "kind" | "reverses" | "cause" | "voids" | "request" | "origin" | "typed"> {
  /** The game in whose turn it happens. */
  game?: PlayableGame;
  who?: readonly Row[];
  target?: Row;
  about?: readonly Row[];
  reads?: readonly CellOf[];
}

/** What a batch needs from outside the campaign. */
export interface Surroundings {
  firstNumber(): number;
  /** For its dice and IDs. */
  seed(): string;
  now(): number;
  /** Whether the person acting may edit a cell. */
  allows(row: Row, column: string): boolean;
  /** In place of dice from the seed. */
  dice?: Dice;
}

function readingOf(row: Row, reads: readonly CellOf[]): Omit<Reading, keyof RowRef> {
  const { table } = row;
  const columns = table.layout.roster ? table.numberColumns().slice(0, MOST_NUMBERS_READ) : [];
  const numbers = columns.flatMap((column): Reading["numbers"] => {
    const value = unlessRefused(() => row.field(column).number() ?? ("" as const));
    return value === undefined ? [] : [[column, value]];
  });
  const calculated = columns.filter((column) => row.formula(column));
  const used = unique(reads.filter(([each]) => each === row).map(([, column]) => column));
  return { numbers, calculated: nonEmpty(calculated), used: nonEmpty(used) };
}

/** All of an entry that people wrote or may read, and that the recap could repeat. */
export function wordsOf({ action, story, terms, check }: ActionResult): string {
  const labels = [...(check?.modifiers ?? []), ...(check?.basis ?? [])].map(({ label }) => label);
  return [action, story, terms?.detail, ...labels].filter(Boolean).join(" | ");
}

/** Entries that have been decided, and will be appended together. */
export class Batch {
  readonly entries: Entry[] = [];
  private readonly seed = once(() => this.surroundings.seed());
  private readonly dice = once(() => this.surroundings.dice ?? seededDice(this.seed()));
  private readonly firstNumber = once(() => this.surroundings.firstNumber());
  private ids = 0;

  constructor(
    readonly draft: Draft,
    private readonly surroundings: Surroundings,
  ) {}

  /**
   * Makes an entry of whatever `happen` sets, with what `tidy` sets as its housekeeping. If either refuses, the draft
   * is left as it was.
   */
  add(heading: Heading, happen: (recorder: DiceRecorder) => ActionResult, tidy: () => void = () => {}): Entry {
    const { value: entry } = this.draft.track(() => this.entryOf(heading, happen, tidy));
    this.entries.push(entry);
    return entry;
  }

  /** Adds bookkeeping to the latest entry, so that it lands and is undone with it. */
  amend(work: () => void, admit: (cells: CellOf[]) => void): void {
    const { edits } = this.draft.track(() =>
      admit(this.draft.track(work).edits.map(({ row, column }) => [row, column])),
    );
    const entry = last(this.entries) as Entry;
    const changes = edits.filter(({ row }) => row.id).map((edit) => changeOf(edit, refOf(edit.row)));
    entry.changes = [...groupBy([...entry.changes, ...changes], cellKey).values()].map(merged);
  }

  /** It starts with a letter, so that Sheets never takes it for a number. */
  newId(): string {
    return `g${fingerprint([this.seed(), this.ids++]).slice(0, 9)}`;
  }

  sealed(): Entry[] {
    const batch: Span = [this.entries[0]?.number ?? 0, last(this.entries)?.number ?? 0];
    return this.entries.map((entry) => ({ ...entry, batch }));
  }

  private entryOf(heading: Heading, happen: (recorder: DiceRecorder) => ActionResult, tidy: () => void): Entry {
    const { draft } = this;
    const { game, who = [], target, about = [], reads = [], ...rest } = heading;
    const during = game && { actors: game.actors, turn: turnNumber(draft, game) };
    const turn = game ? `${game.turnName(draft)} ${during?.turn}` : "";
    const settings = this.entries.length === 0 && game ? this.settings() : undefined;
    const involved = unique([...who, ...(target ? [target] : []), ...about, ...reads.map(([row]) => row)]);
    const labels = new Map(involved.map((row) => [row, row.label]));
    const read = new Map(
      unique([...who, ...(target ? [target] : []), ...reads.map(([row]) => row)]).map((row) => [
        row,
        readingOf(row, reads),
      ]),
    );

    const recorder = new DiceRecorder((sides) => this.dice()(sides));
    const { value: happened, edits } = draft.track(() => happen(recorder));
    const tidied = draft.track(tidy).edits.filter(({ row, column }) => !readsCells(row.formula(column)));
    const named = UNTOLD_KINDS.includes(rest.kind) ? [] : rowFinder(draft)(wordsOf(happened));
    const mentioned = named.filter((row) => !who.includes(row) && row !== target);
    const mentions = mentioned.slice(0, MOST_MENTIONS);
    const mayGetId = (row: Row): boolean =>
      row.id === "" && unlessRefused(() => row.field("ID")) !== undefined && this.surroundings.allows(row, "ID");
    const naming = draft.track(() => {
      for (const row of unique([...involved, ...edits.map((edit) => edit.row), ...mentions.filter(mayGetId)])) {
        const isCleared = edits.some((edit) => edit.row === row && edit.column === "ID");
        if (!row.id && !isCleared) row.set("ID", idCellFor(row, this.newId()));
      }
    }).edits;

    // A row that is being cleared away is still known by the ID and name that it had.
    const ref = (row: Row): RowRef => ({
      table: row.table.name,
      id: row.id || (mentions.includes(row) ? "" : idIn(row.stored("ID"))),
      name: labels.get(row) ?? (row.label || row.storedLabel),
    });
    const change = (edit: Edit): Change => changeOf(edit, ref(edit.row));
    const isNew = ({ row }: Edit): boolean => row.storedLabel === "";
    const number = this.firstNumber() + this.entries.length;
    const entry: Entry = {
      number,
      ...rest,
      time: new Date(this.surroundings.now()).toISOString(),
      turn,
      during,
      batch: [number, number],
      who: who.map(ref),
      target: target && ref(target),
      about: nonEmpty(involved.filter((row) => !who.includes(row) && row !== target).map(ref)),
      mentions: nonEmpty(mentions.map(ref)),
      mentionsMore: mentioned.length > mentions.length || undefined,
      ...happened,
      readings: [...read].map(([row, reading]) => ({ ...ref(row), ...reading })),
      settings,
      throws: recorder.throws,
      changes: [...naming.filter(isNew), ...edits].map(change).filter(({ copy, formula }) => !(copy && formula)),
      housekeeping: [
        ...naming
          .filter((edit) => !isNew(edit))
          .map((edit) => ({ ...change(edit), name: edit.row.storedLabel, at: edit.row.index })),
        ...tidied.map(change),
      ],
      follows: who[0] && entryShownIn(who[0].value("Result")),
    };
    if (JSON.stringify(entry).length > RECORD_LENGTH) {
      refuse(
        `${happened.action} is more than one Log entry can hold: shorten the longest names, or involve fewer rows.`,
      );
    }
    return entry;
  }

  private settings(): Entry["settings"] {
    const values = this.draft.table("Settings").rows.map((row): [string, Cell] => [row.name, row.value("Value")]);
    let room = SETTING_LENGTH;
    return values.filter((setting) => {
      const { length } = JSON.stringify(setting);
      if (length > room) return false;
      room -= length;
      return true;
    });
  }
}

function changeOf({ row, ...edit }: Edit, ref: RowRef): Change {
  const header = row.table.header(edit.column);
  return {
    ...ref,
    ...edit,
    header: header === edit.column ? undefined : header,
    formula: row.formula(edit.column),
    minor: row.table.ours(edit.column)?.minor,
    untold: row.table.ours(edit.column)?.bookkeeping,
  };
}
