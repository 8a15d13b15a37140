import { groupBy, remember } from "../common/lists.ts";
import { attempt, Refusal } from "../common/refusal.ts";
import { nameKey } from "../common/text.ts";
import { gameOf } from "../games/index.ts";
import { type Entry, type RowRef, refOf, rowAt, rowKey, rowsOf } from "../log/entry.ts";
import { wordsOf } from "../log/to-entry.ts";
import type { Draft } from "../tables/draft.ts";
import { checkNotMixedUp, withoutQualifier } from "../tables/identity.ts";
import { allNamesOf, nameFinder } from "../tables/mentions.ts";
import type { Row } from "../tables/table.ts";
import { hides, type Visibility, visibilityOf } from "../tables/visibility.ts";

/** A row's own Visibility or, if blank, its owner's. Counts as Secret if the owner cannot be resolved. */
export function effectiveVisibility(draft: Draft, row: Row): Visibility | undefined {
  const own = visibilityOf(row);
  const owner = own ? undefined : attempt(() => gameOf(draft, row.table.name)?.view.visibleAs?.(draft, row));
  return owner instanceof Refusal ? "Secret" : (own ?? (owner && effectiveVisibility(draft, owner)));
}

/** Refuses if a secret row could be mistaken for a visible one: a missing Visibility column, or mixed-up rows. */
export function checkVisibilityIsReliable(draft: Draft): void {
  for (const { name } of draft.layouts.filter(({ roster }) => roster)) {
    const table = draft.table(name);
    table.needIndex("Visibility");
    checkNotMixedUp(table);
  }
}

/**
 * Which rows are hidden now, under every name that they have had. A deleted row counts as hidden, since it may have
 * been.
 */
export class Secrets {
  private readonly visibilities = new Map<Row, Visibility | undefined>();
  /** For each name found in a text: a description of its row if hidden, else undefined. */
  private readonly find: (text: string) => (string | undefined)[];

  constructor(
    private readonly draft: Draft,
    entries: readonly Entry[],
  ) {
    checkVisibilityIsReliable(draft);
    const rows = draft.rosters().flatMap((table) => table.allRows.filter((row) => row.name || row.id));
    const reason = (row: Row): string | undefined => (this.isRowVisible(row) ? undefined : this.describe(refOf(row)));
    const present = rows.filter((row) => this.isRowVisible(row)).map((row) => nameKey(row.name));
    const visibleNames = new Set(present);
    // A visible row's current name is not secret, even if a hidden row once had it.
    const names = rows.flatMap((row) =>
      allNamesOf(row)
        .filter((name) => name === row.name || !visibleNames.has(nameKey(name)))
        .map((name) => [name, reason(row)] as const),
    );
    const logged = [
      ...groupBy(
        entries.flatMap((entry) => [...rowsOf(entry), ...(entry.mentions ?? [])]),
        (ref) => `${rowKey(ref)}\n${ref.name}`,
      ).values(),
    ]
      .map(([ref]) => ref as RowRef)
      .filter((ref) => ref.table !== "Settings" && !this.isVisible(ref))
      .map(
        (ref) =>
          [
            draft.optional(ref.table)?.layout.qualifier ? withoutQualifier(ref.name) : ref.name,
            this.describe(ref),
          ] as const,
      );
    this.find = nameFinder([...names, ...logged.filter(([name]) => !visibleNames.has(nameKey(name)))]);
  }

  /**
   * Whether a row is visible. Rows that share a hidden row's name are hidden too: one character in two organizations,
   * say.
   */
  isVisible(ref: RowRef): boolean {
    const row = rowAt(this.draft, ref);
    return (
      row !== undefined &&
      this.isRowVisible(row) &&
      row.table.where({ [row.table.layout.key]: row.name }).every((each) => this.isRowVisible(each))
    );
  }

  showsName(ref: RowRef): boolean {
    const row = rowAt(this.draft, ref);
    return this.isVisible(ref) || (row !== undefined && row.name !== "" && this.visibility(row) === "Name only");
  }

  nameOf(ref: RowRef): string {
    return rowAt(this.draft, ref)?.name ?? "";
  }

  /** Names a hidden row and says why it is hidden. For the GM only. */
  describe(ref: RowRef): string {
    const row = rowAt(this.draft, ref);
    if (!row?.name) return `${ref.name || row?.knownNames[0]}, whose row is gone`;
    return `${row.name}, which is ${hides(this.visibility(row)) ? this.visibility(row) : "hidden in another row"}`;
  }

  /** Describes the first hidden row that a text names, if any. */
  hiddenIn(text: string): string | undefined {
    return this.find(text).find(Boolean);
  }

  /** Like `hiddenIn`, for an entry. Checks the mentions recorded with it, then its text. */
  hiddenMentionIn(entry: Entry): string | undefined {
    const recorded = entry.mentions?.find((ref) => !this.isVisible(ref));
    if (recorded) return this.describe(recorded);
    if (entry.mentionsMore) return "more rows than the Log keeps track of";
    return this.hiddenIn(`${wordsOf(entry)} | ${entry.check?.againstFrom ?? ""}`);
  }

  private visibility(row: Row): Visibility | undefined {
    return remember(this.visibilities, row, () => effectiveVisibility(this.draft, row));
  }

  private isRowVisible(row: Row): boolean {
    return row.name !== "" && !hides(this.visibility(row));
  }
}
