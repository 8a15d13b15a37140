import { groupBy, once, remember, unique } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import { nameKey } from "../common/text.ts";
import { type Entry, type RowRef, rowAt, rowKey, rowsOf, standingKey } from "../log/entry.ts";
import type { Draft } from "../tables/draft.ts";
import { checkNotMixedUp, withoutQualifier } from "../tables/identity.ts";
import { allNamesOf, nameFinder } from "../tables/mentions.ts";
import type { Row, Table } from "../tables/table.ts";
import { type Standing, Standings } from "../tables/visibility.ts";
import { visibilityWhenMade } from "./older-entries.ts";

/** How much of a row an audience may know, from least to most. */
const ACCESS = ["nothing", "name", "open", "own"] as const;
export type Access = (typeof ACCESS)[number];

function accessFor(visibility: Standing["visibility"]): Access {
  return visibility === "Secret" ? "nothing" : visibility === "Name only" ? "name" : "open";
}

/** Whether a row's deeds and numbers may be told. */
export function isOpen(access: Access): boolean {
  return access === "open" || access === "own";
}

/** Refuses if a secret row could be mistaken for an open one: a missing Visibility column, or mixed-up rows. */
function checkVisibilityIsReliable(draft: Draft): void {
  for (const { name } of draft.layouts.filter(({ roster }) => roster)) {
    const table = draft.table(name);
    table.needIndex("Visibility");
    checkNotMixedUp(table);
  }
}

/** The rows that play or once did. A heading or a skipped row counts only if it has been given a Visibility. */
function rowsWithSecrets(table: Table): Row[] {
  const playing = new Set(table.rows);
  return table.allRows.filter((row) => playing.has(row) || row.id || (row.name && row.text("Visibility")));
}

/** A name, and for the GM why it is hidden. */
type HiddenName = readonly [name: string, described: string];

/** Every name that the Log has for each row. Deleted rows are under undefined. */
function loggedNames(draft: Draft, entries: readonly Entry[]): Map<Row | undefined, string[]> {
  const renamedIn = ({ renamed }: Entry): RowRef[] =>
    renamed?.id ? [renamed.from, renamed.to].map((name) => ({ table: renamed.of, id: String(renamed.id), name })) : [];
  const refs = entries.flatMap((entry) => [...rowsOf(entry), ...(entry.mentions ?? []), ...renamedIn(entry)]);
  const names = new Map<Row | undefined, string[]>();
  for (const [ref] of groupBy(refs, (each) => `${rowKey(each)}\n${each.name}`).values()) {
    if (!ref || ref.table === "Settings") continue;
    const name = draft.optional(ref.table)?.layout.qualifier ? withoutQualifier(ref.name) : ref.name;
    remember(names, rowAt(draft, ref), () => []).push(name);
  }
  return names;
}

/** The IDs of the rows that were Secret when the Log last had them with an owner. */
function hiddenByOwners(entries: readonly Entry[]): Set<string> {
  const ids = new Set<string>();
  for (const { owners = [], hidden = [] } of entries)
    for (const [id] of owners) {
      if (hidden.some(([key, visibility]) => key === id && visibility === "Secret")) ids.add(id);
      else ids.delete(id);
    }
  return ids;
}

/** Which rows and names an audience may know: everyone, or the player of one row. */
export class Sight {
  private readonly rows: Row[];
  /** The rows whose names hold a hidden name, each with a description of that. */
  private readonly heldNames = new Map<Row, string>();
  private readonly standings: Standings;
  private readonly accesses = new Map<Row, Access>();
  private readonly logged: Map<Row | undefined, string[]>;
  private readonly findHidden = once(() => this.finder((access) => access === "nothing"));
  private readonly findNotOpen = once(() => this.finder((access) => !isOpen(access)));

  constructor(
    private readonly draft: Draft,
    entries: readonly Entry[],
    private readonly player?: Row,
  ) {
    checkVisibilityIsReliable(draft);
    this.rows = draft.rosters().flatMap(rowsWithSecrets);
    const onceHidden = hiddenByOwners(entries);
    this.standings = new Standings(
      draft,
      undefined,
      (row) => this.heldNames.get(row),
      ({ id }) => onceHidden.has(id),
    );
    this.logged = loggedNames(draft, entries);
    // Each round may hide more rows, and so more names.
    while (this.hideRowsThatHoldHiddenNames()) this.accesses.clear();
  }

  accessTo(row: Row): Access {
    return remember(this.accesses, row, () => {
      if (!unlessRefused(() => row.field(row.table.layout.key).text())) return "nothing";
      const isOwn = this.isPlayer(row) || (!this.heldNames.has(row) && this.isOwnedByPlayer(row));
      return isOwn ? "own" : accessFor(this.standings.of(row).visibility);
    });
  }

  /** For a row of an entry: the lesser of its access then and now. */
  accessIn(entry: Entry, ref: RowRef): Access {
    const row = rowAt(this.draft, ref);
    const now = row ? this.accessTo(row) : "nothing";
    if (!row || this.isPlayer(row)) return now;
    const wasOwn = entry.owners?.some(
      ([key, owners]) => key === standingKey(ref) && owners.includes(String(this.player?.id)),
    );
    const then = wasOwn ? "own" : accessFor(visibilityWhenMade(entry, ref));
    return ACCESS[Math.min(ACCESS.indexOf(then), ACCESS.indexOf(now))] as Access;
  }

  /** What Players' View lists of a row. One with a blank Visibility is in the recap, but not there. */
  listing(row: Row): "numbers" | "name" | undefined {
    const access = this.accessTo(row);
    if (access === "name") return "name";
    return access === "own" || (access === "open" && this.standings.of(row).visibility) ? "numbers" : undefined;
  }

  /** Present and former, from its ID cell and the Log. */
  namesOf(row: Row): string[] {
    return unique([...allNamesOf(row), ...(this.logged.get(row) ?? [])]);
  }

  /** Describes the first hidden name in a text, if it has one. */
  hiddenNameIn(text: string): string | undefined {
    return this.findHidden()(text);
  }

  /** The same, counting Name only rows too. */
  nameNotOpenIn(text: string): string | undefined {
    return this.findNotOpen()(text);
  }

  /** For the GM: names a row of an entry that is not open, and says why. */
  describeIn(entry: Entry, ref: RowRef): string {
    const row = rowAt(this.draft, ref);
    if (!row) return `${ref.name}, whose row is gone`;
    if (!isOpen(this.accessTo(row))) return this.describe(row);
    return `${row.name}, which was ${visibilityWhenMade(entry, ref)} at the time`;
  }

  /** For the GM: the rows that are hidden by a doubt, and not by their own or an owner's Secret. */
  doubtfulRows(): string[] {
    return this.rows
      .filter((row) => row.name && this.accessTo(row) === "nothing" && this.standings.of(row).isDoubtful)
      .map((row) => this.describe(row));
  }

  /** For the GM: the rows that no page lists, each with the reason. */
  unlistedRows(): string[] {
    return this.rows.filter((row) => row.name && !this.listing(row)).map((row) => this.describe(row));
  }

  private describe(row: Row): string {
    if (!row.name) return `${row.knownNames[0]}, whose name has been cleared`;
    const { visibility, because } = this.standings.of(row);
    return `${row.name}, ${because ?? (visibility ? `which is ${visibility}` : "whose Visibility is blank")}`;
  }

  /** One character may have a row in each of several organizations. */
  private isPlayer(row: Row): boolean {
    const { player } = this;
    if (row.table !== player?.table) return false;
    return row === player || (row.table.layout.qualifier !== undefined && nameKey(row.name) === nameKey(player.name));
  }

  private isOwnedByPlayer(row: Row): boolean {
    return this.player !== undefined && this.standings.playersOf(row).includes(this.player);
  }

  /** Every name, present or former, of the rows that are hidden. A former name that another row has taken is that row's. */
  private hiddenNames(isHidden: (access: Access) => boolean): HiddenName[] {
    const present = new Set(this.rows.map(({ name }) => nameKey(name)));
    const isFree = ([name]: HiddenName): boolean => !present.has(nameKey(name));
    const ofRows = this.rows
      .filter((row) => isHidden(this.accessTo(row)))
      .flatMap((row) =>
        this.namesOf(row)
          .map((name): HiddenName => [name, this.describe(row)])
          .filter((each) => each[0] === row.name || isFree(each)),
      );
    // A deleted row counts as hidden, since it may have been.
    const deleted = (this.logged.get(undefined) ?? []).map((name): HiddenName => [name, `${name}, whose row is gone`]);
    return [...ofRows, ...deleted.filter(isFree)];
  }

  /** Matches known names too, so that a Secret Ash is not found inside a Public Sons of Ash. */
  private finder(isHidden: (access: Access) => boolean): (text: string) => string | undefined {
    const hidden = this.hiddenNames(isHidden);
    const known = this.rows.filter((row) => !isHidden(this.accessTo(row))).map(({ name }): HiddenName => [name, ""]);
    const find = nameFinder(hidden.length > 0 ? [...hidden, ...known] : []);
    return (text) => find(text).find(Boolean);
  }

  /** Returns whether it hid any. */
  private hideRowsThatHoldHiddenNames(): boolean {
    const find = nameFinder(this.hiddenNames((access) => access === "nothing"));
    const { size } = this.heldNames;
    for (const row of this.rows) {
      if (this.accessTo(row) === "nothing" || this.isPlayer(row)) continue;
      const [held] = find(row.name);
      if (held && this.standings.marked(row).visibility !== "Public") this.heldNames.set(row, held);
    }
    return this.heldNames.size > size;
  }
}
