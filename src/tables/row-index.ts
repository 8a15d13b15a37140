import { remember } from "../common/lists.ts";
import { nameKey } from "../common/text.ts";

interface Indexable {
  index: number;
  text(column: string): string;
}

interface Group<R> {
  rows: Set<R>;
  /** Sorted on demand, and dropped by any change. */
  sorted?: readonly R[];
}

const NONE: readonly never[] = [];

/** Rows by the text in some of their columns. It is updated at each edit, so that a long turn takes linear time. */
export class RowIndex<R extends Indexable> {
  private readonly groups = new Map<string, Group<R>>();
  private readonly groupOf = new Map<R, Group<R>>();

  constructor(
    readonly columns: readonly string[],
    rows: readonly R[],
    private readonly belongs: (row: R) => boolean,
  ) {
    for (const row of rows) this.add(row);
  }

  /** In sheet order. It returns the same array until the group changes. A blank text matches nothing. */
  get(texts: readonly string[]): readonly R[] {
    const group = this.groups.get(keyOf(texts));
    if (!group) return NONE;
    group.sorted ??= [...group.rows].sort((a, b) => a.index - b.index);
    return group.sorted;
  }

  update(row: R): void {
    const group = this.groupOf.get(row);
    if (group?.rows.delete(row)) group.sorted = undefined;
    if (this.belongs(row)) this.add(row);
  }

  private add(row: R): void {
    const key = keyOf(this.columns.map((column) => row.text(column)));
    if (!key) return;
    const group = remember(this.groups, key, (): Group<R> => ({ rows: new Set() }));
    group.rows.add(row);
    group.sorted = undefined;
    this.groupOf.set(row, group);
  }
}

function keyOf(texts: readonly string[]): string {
  return texts.every(Boolean) ? texts.map(nameKey).join("\n") : "";
}
