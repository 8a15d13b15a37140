import { signed } from "../../common/text.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { LEAST_POWER, MOST_POWER, MOST_RATING } from "./bands.ts";
import { checkRank } from "./checks.ts";
import { leadersOf } from "./member.ts";
import { MEMBERS } from "./names.ts";
import { powerOf, setPower } from "./rank.ts";

export function adjustable(roster: { name: string }): string[] {
  return roster.name === MEMBERS
    ? ["Power", "Penalty", "Skill rating", "Attribute rating"]
    : ["Final Power", "Penalty", "Attribute rating", "Nudges"];
}

export function adjust(draft: Draft, row: Row, name: Field, by: Field): void {
  const column = name.oneOf(adjustable(row.table)) ?? name.refuse("is empty: choose what to adjust.");
  const moved = (from: number, least: number): number => {
    const to = from + (by.whole(-1000, 1000) ?? 0);
    const most = column === "Skill rating" || column === "Attribute rating" ? MOST_RATING : MOST_POWER;
    if (to > most) by.reject(`which takes ${column} to ${to}: keep it at ${most} or less.`);
    return to < least ? by.reject(`which takes ${column} to ${to}: keep it at ${least} or more.`) : to;
  };
  const member = column === "Power" ? row : column === "Final Power" ? leadersOf(draft, row)[0] : undefined;
  if (member) {
    setPower(draft, member, moved(powerOf(draft, member), LEAST_POWER));
    checkRank(draft, member);
  } else if (column === "Penalty") {
    // A penalty may be written as 3 or -3, so add to the cell's signed value: -3 adjusted by -2 is -5.
    const from = row.field(column).whole() ?? 0;
    const to = from + (by.whole(-1000, 1000) ?? 0);
    if (from * to < 0)
      by.reject(`which is more than the whole penalty of ${Math.abs(from)}: type ${signed(-from)} to clear it.`);
    row.set(column, to || "");
  } else {
    const from = row.field(column).whole() ?? 0;
    row.shift(column, from, moved(from, column === "Final Power" ? LEAST_POWER : 0));
  }
}
