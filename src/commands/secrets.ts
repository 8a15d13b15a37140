import { groupBy, remember } from "../common/lists.ts";
import { attempt, Refusal } from "../common/refusal.ts";
import { nameKey } from "../common/text.ts";
import { gameOf } from "../games/index.ts";
import { type Entry, type RowRef, refOf, rowAt, rowKey, rowsOf } from "../log/entry.ts";
import { wordsOf } from "../log/to-entry.ts";
import type { Draft } from "../tables/draft.ts";
import { checkNotMixedUp, withoutQualifier } from "../tables/identity.ts";
import { allNamesOf, nameFinder } from "../tables/mentions.ts";
import type { Row } from "../tables/row.ts";
import { hides, type Visibility, visibilityOf } from "../tables/visibility.ts";

/** A row's own Visibility or, if that is blank, its owner's. One that cannot be worked out counts as Secret. */
export function effectiveVisibility(draft: Draft, row: Row): Visibility | undefined {
  const own = visibilityOf(row);
  const owner = own ? undefined : attempt(() => gameOf(draft, row.table.name)?.view.visibleAs?.(draft, row));
  return owner instanceof Refusal ? "Secret" : (own ?? (owner && effectiveVisibility(draft, owner)));
}

/** Refuses while a secret row could pass for an open one. */
export function checkSecretsHold(draft: Draft): void {
  for (const { name } of draft.layouts.filter(({ roster }) => roster)) {
    const table = draft.table(name);
    table.needIndex("Visibility");
    checkNotMixedUp(table);
  }
}

/** Who is hidden now, under every name that they have had. A row that is gone may have been hidden, so it counts too. */
export class Secrets {
  private readonly visibilities = new Map<Row, Visibility | undefined>();
  /** Each name that a text holds, with why it is hidden, if it is. */
  private readonly find: (text: string) => (string | undefined)[];

  constructor(
    private readonly draft: Draft,
    entries: readonly Entry[],
  ) {
    checkSecretsHold(draft);
    const rows = draft.rosters().flatMap((table) => table.lines.filter((row) => row.name || row.id));
    const reason = (row: Row): string | undefined => (this.isRowOpen(row) ? undefined : this.describe(refOf(row)));
    const present = rows.filter((row) => this.isRowOpen(row)).map((row) => nameKey(row.name));
    const open = new Set(present);
    // An open row's present name is no secret, whoever had it before.
    const names = rows.flatMap((row) =>
      allNamesOf(row)
        .filter((name) => name === row.name || !open.has(nameKey(name)))
        .map((name) => [name, reason(row)] as const),
    );
    const logged = [
      ...groupBy(
        entries.flatMap((entry) => [...rowsOf(entry), ...(entry.mentions ?? [])]),
        (ref) => `${rowKey(ref)}\n${ref.name}`,
      ).values(),
    ]
      .map(([ref]) => ref as RowRef)
      .filter((ref) => ref.table !== "Settings" && !this.isOpen(ref))
      .map(
        (ref) =>
          [
            draft.optional(ref.table)?.layout.qualifier ? withoutQualifier(ref.name) : ref.name,
            this.describe(ref),
          ] as const,
      );
    this.find = nameFinder([...names, ...logged.filter(([name]) => !open.has(nameKey(name)))]);
  }

  /** A namesake of a hidden row is hidden with it: the same character, say, in a second organization. */
  isOpen(ref: RowRef): boolean {
    const row = rowAt(this.draft, ref);
    return (
      row !== undefined &&
      this.isRowOpen(row) &&
      row.table.where({ [row.table.layout.key]: row.name }).every((each) => this.isRowOpen(each))
    );
  }

  showsName(ref: RowRef): boolean {
    const row = rowAt(this.draft, ref);
    return this.isOpen(ref) || (row !== undefined && row.name !== "" && this.visibility(row) === "Name only");
  }

  nameOf(ref: RowRef): string {
    return rowAt(this.draft, ref)?.name ?? "";
  }

  /** For the GM. */
  describe(ref: RowRef): string {
    const row = rowAt(this.draft, ref);
    if (!row?.name) return `${ref.name || row?.knownNames[0]}, whose row is gone`;
    return `${row.name}, which is ${hides(this.visibility(row)) ? this.visibility(row) : "hidden in another row"}`;
  }

  /** A hidden row that a text names, described. */
  hiddenIn(text: string): string | undefined {
    return this.find(text).find(Boolean);
  }

  /** The same for an entry: by the rows that it was tied to when written, and then by its words. */
  hiddenMentionIn(entry: Entry): string | undefined {
    const tied = entry.mentions?.find((ref) => !this.isOpen(ref));
    if (tied) return this.describe(tied);
    if (entry.mentionsMore) return "more rows than the Log keeps track of";
    return this.hiddenIn(`${wordsOf(entry)} | ${entry.check?.againstFrom ?? ""}`);
  }

  private visibility(row: Row): Visibility | undefined {
    return remember(this.visibilities, row, () => effectiveVisibility(this.draft, row));
  }

  private isRowOpen(row: Row): boolean {
    return row.name !== "" && !hides(this.visibility(row));
  }
}
