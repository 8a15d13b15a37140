// A report is an entry as someone is told it: plain data, with only what they may know.

import { rounded } from "../common/text.ts";
import { writtenConditions } from "../engine/language/conditions.ts";
import { CONDITIONS } from "../engine/language/known-names.ts";
import type { CountsAs } from "../engine/model/rule-tabs.ts";
import { type Change, type Entry, isBookkeeping } from "../log/entry.ts";
import { cellText, isEmpty, isSameText } from "../tables/cell.ts";

/** A row that may be named. */
export interface Party {
  /** Tells rows apart within one set of reports. */
  key: string;
  name: string;
  isClock: boolean;
}

export type ReportedChange = { row: Party } & (
  | { kind: "number"; label: string; by: number }
  | { kind: "text"; label: string; text: string }
  /** `condition` is such as `Sabotaged`, and `until` such as ` until week 4`. */
  | { kind: "gains" | "loses"; condition: string; until: string }
  /** A score at its lowest has given the row this status. */
  | { kind: "falls" | "ends"; status: string }
  | { kind: "progress"; to: number; size: number }
  | { kind: "fills"; size: number }
);

export interface Deed {
  action: string;
  /** Absent if it may not be named. */
  actor?: Party;
  target?: Party | "someone";
  helpers: string[];
  detail?: string;
  /** The outcome's own name. The recap has only one that is out of the ordinary, such as `Natural 20`. */
  outcome?: string;
  countsAs?: CountsAs;
  /** Such as `16 against 8`. */
  roll?: string;
}

export interface Report {
  kind: Entry["kind"];
  /** The row that it is told of: the actor if that is open, or else the target. */
  subject?: Party;
  deed?: Deed;
  /** The row that an unseen deed was done to. */
  victim?: Party;
  stories: string[];
  /** What only the audience knows, and whose player knows it. */
  privately?: { row: Party; learned: string[]; wasUnseen: boolean };
  changes: ReportedChange[];
}

export function rollText({ total, difficulty, against }: NonNullable<Entry["check"]>): string {
  const opposed = difficulty ?? against;
  return opposed === undefined ? String(total) : `${total} against ${opposed}`;
}

/** How far a number moved. A penalty is set and cleared, with no difference recorded. */
function differenceIn({ by, before, after }: Change): number | undefined {
  const [from, to] = [before, after].map((cell) => (cell === "" ? 0 : cell));
  return by ?? (typeof from === "number" && typeof to === "number" ? rounded(to - from) : undefined);
}

function conditionChanges({ before, after }: Change, row: Party): ReportedChange[] {
  const [had, has] = [writtenConditions(cellText(before)), writtenConditions(cellText(after))];
  const gained = has.filter(({ whole }) => !had.some((each) => each.whole === whole));
  const lost = had.filter(({ name }) => !has.some((each) => isSameText(each.name, name)));
  return [
    ...gained.map(({ name, until }): ReportedChange => ({ row, kind: "gains", condition: name, until })),
    ...lost.map(({ name }): ReportedChange => ({ row, kind: "loses", condition: name, until: "" })),
  ];
}

/** One cell's change, in the terms in which it is told. Bookkeeping gives nothing, nor does a blank that is filled in. */
export function reportedChanges(change: Change, row: Party, label: string): ReportedChange[] {
  if (isBookkeeping(change) || change.minor || (change.copy && change.by === undefined)) return [];
  const by = differenceIn(change);
  if (by !== undefined) return by === 0 ? [] : [{ row, kind: "number", label, by }];
  if (change.column === CONDITIONS) return conditionChanges(change, row);
  const text = isEmpty(change.after) ? "" : change.after === true ? "yes" : cellText(change.after);
  return [{ row, kind: "text", label, text }];
}

export function reportedFall({ status, ends }: NonNullable<Entry["falls"]>[number], row: Party): ReportedChange {
  return { row, kind: ends ? "ends" : "falls", status };
}
