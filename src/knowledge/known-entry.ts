import { once } from "../common/lists.ts";
import { capitalized } from "../common/text.ts";
import type { Phrase, Quote } from "../engine/resolve/telling.ts";
import { type Entry, type RowRef, rowAt, rowsOf } from "../log/entry.ts";
import { numberIn } from "../tables/field.ts";
import { nameFinder } from "../tables/mentions.ts";
import type { Row } from "../tables/table.ts";
import type { Audience } from "./audience.ts";
import { isOnUnseenSide } from "./net-entries.ts";
import { tellingIn } from "./older-entries.ts";
import type { Party } from "./report.ts";
import { type Access, isOpen } from "./sight.ts";

export const TOO_MANY_ROWS = "more rows than the Log keeps track of";

/** One entry and one audience: which of its rows, numbers and words may be told. */
export class KnownEntry {
  readonly telling: NonNullable<Entry["telling"]>;
  /** The first row involved whose numbers the audience may not know. */
  readonly hiddenRow: RowRef | undefined;
  /** The actor is hidden by Unseen, whatever its Visibility. */
  readonly isUnseen: boolean;

  /** The names that are hidden only in this entry: of rows that were Secret at the time, and of an unseen actor. */
  private readonly findHiddenHere = once(() => {
    const { entry } = this;
    const refs = [...rowsOf(entry), ...(entry.mentions ?? [])].filter((ref) => this.accessTo(ref) === "nothing");
    const names = refs.flatMap((ref) => {
      const row = this.rowAt(ref);
      if (!row || this.audience.sight.accessTo(row) === "nothing") return [];
      return this.audience.sight.namesOf(row).map((name) => [name, this.describe(ref)] as const);
    });
    return names.length > 0 ? nameFinder(names) : () => [];
  });

  constructor(
    readonly entry: Entry,
    readonly audience: Audience,
  ) {
    this.telling = tellingIn(entry);
    const [actor] = entry.who;
    this.isUnseen = Boolean(this.telling.unseen && actor && audience.sight.accessIn(entry, actor) !== "own");
    this.hiddenRow = rowsOf(entry).find((ref) => !isOpen(this.accessTo(ref)));
  }

  accessTo(ref: RowRef | undefined): Access {
    return !ref || this.isUnseenSide(ref) ? "nothing" : this.audience.sight.accessIn(this.entry, ref);
  }

  rowAt(ref: RowRef): Row | undefined {
    return rowAt(this.audience.draft, ref);
  }

  /** Nothing for a row that may not be named. */
  partyOf(ref: RowRef | undefined): Party | undefined {
    return ref && this.accessTo(ref) !== "nothing" ? this.audience.partyOf(this.rowAt(ref) as Row) : undefined;
  }

  /** For the GM. */
  describe(ref: RowRef): string {
    const { sight } = this.audience;
    const isOtherwiseKnown = this.isUnseenSide(ref) && sight.accessIn(this.entry, ref) !== "nothing";
    return isOtherwiseKnown ? `${ref.name}, which acted Unseen` : sight.describeIn(this.entry, ref);
  }

  isShown(ref: RowRef, column: string): boolean {
    return isOpen(this.accessTo(ref)) && this.audience.columns.has((this.rowAt(ref) as Row).table, column);
  }

  /** Whether the check's total and difficulty were made only of what the audience may know. */
  isCheckKnown(): boolean {
    const { readings } = this.entry;
    return !this.hiddenRow && readings.every((row) => (row.used ?? []).every((column) => this.isShown(row, column)));
  }

  /** Describes the first hidden name in a text, if it has one. */
  hiddenNameIn(text: string): string | undefined {
    return this.audience.sight.hiddenNameIn(text) ?? this.findHiddenHere()(text)[0];
  }

  isWrittenByPlayer(detail: string): boolean {
    const [actor] = this.entry.who;
    return actor !== undefined && this.audience.playersWords.areInDetail(actor, detail);
  }

  /** A story, unless any of it is hidden. Then the reason, for the GM. */
  story(phrase: Phrase<RowRef>): { text: string } | { why: string } {
    const hidden = phrase.find((part): part is Quote<RowRef> => typeof part !== "string" && !this.mayQuote(part));
    if (!hidden) return this.worded(phrase);
    if (hidden.source === "name" && hidden.row) return { why: `names ${this.describe(hidden.row)}` };
    return { why: hidden.column ? `quotes ${hidden.column}, which is not shown` : "quotes a hidden number" };
  }

  /** A rumour, with `someone` and `some` for what is hidden in its braces. */
  rumour(phrase: Phrase<RowRef>): { text: string } | { why: string } {
    const masked = phrase.map((part, n) => {
      if (typeof part === "string") return part;
      const isNumber = part.source !== "name" && numberIn(part.text) !== undefined;
      // Spreading the Detail is the point of such a rumour, so it is quoted even for a hidden actor.
      const isAllowed = part.source === "order" && !isNumber ? !this.isHiddenName(part.text) : this.mayQuote(part);
      if (isAllowed && (part.source !== "cell" || this.quotesPlayer(part) || !this.hiddenNameIn(part.text)))
        return part;
      const standIn = isNumber ? "some" : "someone";
      return n === 0 || /[.!?] $/.test(String(phrase[n - 1])) ? capitalized(standIn) : standIn;
    });
    return this.worded(masked);
  }

  private isUnseenSide(ref: RowRef): boolean {
    return this.isUnseen && isOnUnseenSide(this.entry, ref) && this.audience.sight.accessIn(this.entry, ref) !== "own";
  }

  /** Whether a text is a hidden row's name and nothing more. */
  private isHiddenName(text: string): boolean {
    const isName = this.audience.draft.rosters().some((table) => table.named(text).length > 0);
    return isName && !this.isWrittenByPlayer(text) && this.hiddenNameIn(text) !== undefined;
  }

  private quotesPlayer({ source, text, row, column = "" }: Quote<RowRef>): boolean {
    if (source === "order") return this.isWrittenByPlayer(text);
    return source === "cell" && row !== undefined && this.audience.playersWords.areInCell(row, column, text);
  }

  private mayQuote({ text, source, row, column = "" }: Quote<RowRef>): boolean {
    if (source === "name") return this.accessTo(row) !== "nothing";
    if (source === "cell") {
      const table = row && this.isShown(row, column) ? this.rowAt(row)?.table : undefined;
      return table !== undefined && this.audience.columns.isSoundOwner(table, column, text);
    }
    return source === "check" ? this.isCheckKnown() : isOpen(this.accessTo(this.entry.who[0]));
  }

  /** Rows get today's names. Those are vetted already, as are a player's own words, so only the rest is searched. */
  private worded(phrase: Phrase<RowRef>): { text: string } | { why: string } {
    const textWith = (quoted: (part: Quote<RowRef>) => string): string =>
      phrase.map((part) => (typeof part === "string" ? part : quoted(part))).join("");
    const searched = textWith((part) => (part.source === "name" || this.quotesPlayer(part) ? " " : part.text));
    const hidden = this.entry.mentionsMore ? TOO_MANY_ROWS : this.hiddenNameIn(searched);
    if (hidden) return { why: `names ${hidden}` };
    return { text: textWith(({ source, row, text }) => (source === "name" ? String(this.partyOf(row)?.name) : text)) };
  }
}
