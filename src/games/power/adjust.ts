import { signed } from "../../common/text.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { LEAST_POWER, MOST_POWER, MOST_RATING, rankLimit } from "./bands.ts";
import { leadersOf } from "./member.ts";
import { MEMBERS } from "./names.ts";
import { refreshNextCheck } from "./pending-checks.ts";
import { powerOf, setPower } from "./rank.ts";
import { masterOf } from "./subordinates.ts";

export function adjustable(roster: { name: string }): string[] {
  return roster.name === MEMBERS
    ? ["Power", "Penalty", "Skill rating", "Attribute rating"]
    : ["Final Power", "Penalty", "Attribute rating", "Nudges"];
}

/** The member whose Power a column stands for, if any. */
function memberBehind(draft: Draft, row: Row, column: string): Row | undefined {
  return column === "Power" ? row : column === "Final Power" ? leadersOf(draft, row)[0] : undefined;
}

/** A Power is what it plays as, even where its cell is blank or above a subordinate's limit. */
export function adjustedFrom(draft: Draft, row: Row, column: string): number {
  const member = memberBehind(draft, row, column);
  return member ? powerOf(draft, member) : (row.field(column).whole() ?? 0);
}

/** A penalty may be written as 3 or -3, so this adds to the cell's signed value: -3 adjusted by -2 is -5. */
function adjustPenalty(draft: Draft, row: Row, from: number, to: number, by: Field): void {
  if (from * to < 0)
    by.reject(`which is more than the whole penalty of ${Math.abs(from)}: type ${signed(-from)} to clear it.`);
  row.set("Penalty", to || "");
  // Within the entry, so that undoing it also takes back a check that it made compulsory.
  if (row.table.name === MEMBERS) refreshNextCheck(draft, row, { penalty: true });
}

export function adjust(draft: Draft, row: Row, name: Field, by: Field): void {
  const column = name.oneOf(adjustable(row.table)) ?? name.refuse("is empty: choose what to adjust.");
  const from = adjustedFrom(draft, row, column);
  const to = from + (by.whole(-1000, 1000) ?? 0);
  if (column === "Penalty") {
    adjustPenalty(draft, row, from, to, by);
    return;
  }

  const reject = (advice: string): never => by.reject(`which takes ${column} from ${from} to ${to}: ${advice}.`);
  const least = column === "Power" || column === "Final Power" ? LEAST_POWER : 0;
  const most = column === "Skill rating" || column === "Attribute rating" ? MOST_RATING : MOST_POWER;
  if (to > most) reject(`keep it at ${most} or less`);
  if (to < least) reject(`keep it at ${least} or more`);
  const member = memberBehind(draft, row, column);
  const master = member && masterOf(draft, member);
  const limit = master ? rankLimit(powerOf(draft, master)) : most;
  if (to > limit) reject(`under ${master?.name}, keep it at ${limit} or less`);
  if (member) setPower(draft, member, to);
  else row.shift(column, from, to);
}
