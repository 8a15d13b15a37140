import type { ColumnLook } from "./book.ts";

/** Neighbouring columns that are all at least `depth` deep. Columns count from 1. */
export interface Group {
  column: number;
  columns: number;
  depth: number;
}

export const DEEPEST_GROUP = 8;

/** The shallowest come first. */
export function groupsOf(looks: readonly ColumnLook[]): Group[] {
  const groups: Group[] = [];
  for (let depth = 1; depth <= DEEPEST_GROUP; depth++) {
    for (const [index, look] of looks.entries()) {
      if ((look.depth ?? 0) < depth) continue;
      const last = groups.at(-1);
      if (last?.depth === depth && last.column + last.columns === index + 1) last.columns++;
      else groups.push({ column: index + 1, columns: 1, depth });
    }
  }
  return groups;
}

/** Google does not say what becomes of a column inserted after a grouped one. Here it joins the group, closed or not. */
export function inheritedGroup({ depth, hidden }: ColumnLook = {}): ColumnLook {
  return depth ? { depth, hidden } : {};
}
