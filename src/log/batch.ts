import { fingerprint } from "../common/hash.ts";
import { groupBy, last, once } from "../common/lists.ts";
import { seededDice } from "../dice/dice.ts";
import type { Dice } from "../dice/pool.ts";
import type { ActionResult } from "../engine/resolve/result.ts";
import type { Draft } from "../tables/draft.ts";
import { merged } from "../tables/draft.ts";
import type { Edit, Row } from "../tables/table.ts";
import type { Entry, Span } from "./entry.ts";
import { cellKey, refOf } from "./entry.ts";
import type { DraftChange, EntryMeta } from "./to-entry.ts";
import { changeOf, toEntry } from "./to-entry.ts";

/** What a batch needs from outside the campaign. */
export interface BatchServices {
  firstNumber(): number;
  /** For its dice and IDs. */
  seed(): string;
  now(): number;
  /** Whether the person acting may edit a cell. */
  allows(row: Row, column: string): boolean;
  /** In place of dice from the seed. */
  dice?: Dice;
}

/** Entries that have been decided, and will be appended to the Log together. */
export class Batch {
  readonly entries: Entry[] = [];
  /** Lazy, since the seed is a service call that most commands never need. */
  readonly dice: Dice = (sides) => this.generator()(sides);
  private readonly seed = once(() => this.services.seed());
  private readonly generator = once(() => this.services.dice ?? seededDice(this.seed()));
  private readonly firstNumber = once(() => this.services.firstNumber());
  private ids = 0;

  constructor(
    readonly draft: Draft,
    private readonly services: BatchServices,
  ) {}

  /** Adds the entry for what has just been done to the draft. */
  log(meta: EntryMeta, done: DraftChange): Entry {
    const { entries, services } = this;
    const entry = toEntry(this.draft, meta, done, {
      number: this.firstNumber() + entries.length,
      isFirst: entries.length === 0,
      now: services.now(),
      newId: () => this.newId(),
      allows: services.allows,
    });
    entries.push(entry);
    return entry;
  }

  /**
   * For a change that is no roll: logs the cells that `change` sets, with those that `tidy` sets as housekeeping. If
   * either refuses, the draft is left as it was.
   */
  add(meta: EntryMeta, change: () => ActionResult, tidy: () => void = () => {}): Entry {
    const { draft } = this;
    const start = draft.checkpoint();
    return draft.atomically(() => {
      const { value: result, edits } = draft.track(change);
      return this.log(meta, { start, result, throws: [], edits, housekeeping: draft.track(tidy).edits });
    });
  }

  /** Adds bookkeeping to the latest entry, so that it is stored and undone with it. */
  amend(edits: readonly Edit[]): void {
    const entry = last(this.entries) as Entry;
    const changes = edits.filter(({ row }) => row.id).map((edit) => changeOf(edit, refOf(edit.row)));
    entry.changes = [...groupBy([...entry.changes, ...changes], cellKey).values()].map(merged);
  }

  /** An ID starts with a letter, so that Sheets never parses it as a number. */
  newId(): string {
    return `g${fingerprint([this.seed(), this.ids++]).slice(0, 9)}`;
  }

  /** The entries, each with the batch's first and last number. */
  sealed(): Entry[] {
    const batch: Span = [this.entries[0]?.number ?? 0, last(this.entries)?.number ?? 0];
    return this.entries.map((entry) => ({ ...entry, batch }));
  }
}
