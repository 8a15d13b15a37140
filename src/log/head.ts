import { last } from "../common/lists.ts";
import type { Cell } from "../tables/cell.ts";
import type { Span } from "./entry.ts";

/**
 * The Log's state. It is stored in the Record column's header, which survives sorting and deleting entries, and which
 * players may write to, unlike Settings.
 */
export interface Head {
  /** The highest entry number ever assigned. */
  last: number;
  /** The row where that entry was written, counted from 0. It may be stale. */
  row: number;
  /** Entries that are logged, but whose changes may not all be in their cells. */
  open: Span[];
  /** An end of turn or undo, run from the menu, whose confirmation has not been shown yet. */
  unannounced?: number;
  /** The names that rows have had: see tables/past-names.ts. */
  pastNames?: string;
  /** A copy of the checks that rows have yet to roll: see store/pending-backup.ts. */
  pendingChecks?: string;
  /** The renames of rules from before the first entry: see `renamesSoFar` in renames.ts. */
  earlyRenames?: string;
  /** What the rules were called when they were last seen, as JSON: see reconcile/rule-names.ts. */
  ruleNames?: string;
}

const HEAD =
  /^Record \(last (\d+), row (\d+)(?:, unfinished ([\d -]+))?(?:, untold (\d+))?\)(?: (\w+))?(?: <(\S+)>)?(?: \[(\S+)\])?(?: (\{.*))?$/s;

export function headText({
  last,
  row,
  open,
  unannounced,
  pastNames,
  pendingChecks,
  earlyRenames,
  ruleNames,
}: Head): string {
  const unfinished = open.length > 0 ? `, unfinished ${open.map((span) => span.join("-")).join(" ")}` : "";
  const state = `Record (last ${last}, row ${row + 1}${unfinished}${unannounced ? `, untold ${unannounced}` : ""})`;
  return [state, pastNames, pendingChecks && `<${pendingChecks}>`, earlyRenames && `[${earlyRenames}]`, ruleNames]
    .filter(Boolean)
    .join(" ");
}

export function readHead(cell: Cell): Head | undefined {
  const [, last, row, open, unannounced, pastNames, pendingChecks, earlyRenames, ruleNames] =
    (typeof cell === "string" && HEAD.exec(cell)) || [];
  if (!last) return undefined;
  const spans = open?.split(" ").map((span) => span.split("-").map(Number) as Span) ?? [];
  return {
    last: Number(last),
    row: Number(row) - 1,
    open: spans,
    unannounced: unannounced ? Number(unannounced) : undefined,
    pastNames,
    pendingChecks,
    earlyRenames,
    ruleNames,
  };
}

/** A header row with the head replaced by plain `Record`. */
export function withoutHead(cells: readonly Cell[]): Cell[] {
  return cells.map((cell) => (readHead(cell) ? "Record" : cell));
}

export function spansOf(numbers: readonly number[]): Span[] {
  const spans: Span[] = [];
  for (const number of [...numbers].sort((a, b) => a - b)) {
    const previous = last(spans);
    if (previous && number <= previous[1] + 1) previous[1] = number;
    else spans.push([number, number]);
  }
  return spans;
}
