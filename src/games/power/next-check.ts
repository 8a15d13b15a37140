// A member's Next check cell holds what their next advancement roll takes, so that no order can carry it off:
// `Compulsory in adventure 2: Suffered setback -5, modifier -1`, or only `modifier -1` while they need not roll.

import { signed } from "../../common/text.ts";
import type { Modifier } from "../../engine/model/modifier.ts";
import type { Row } from "../../tables/table.ts";
import { NEXT_CHECK } from "./names.ts";
import { SITUATIONS } from "./situations.ts";

export interface NextCheck {
  /** The adventure in which it became compulsory. It stays so until it is rolled, even in a later one. */
  dueIn?: number;
  situation?: Modifier;
  /** The GM's. */
  modifier: number;
  /** The member's own, as 0 or more. An organization's is not kept here: it falls on whoever leads at the time. */
  penalty: number;
}

export const NO_CHECK: NextCheck = { modifier: 0, penalty: 0 };

const COMPULSORY = /^Compulsory in adventure (\d+): /i;
const PART = /^(.+) ([+-]\d{1,9})$/;

export function modifiersOf({ situation, modifier, penalty }: NextCheck): Modifier[] {
  return [
    ...(situation ? [situation] : []),
    ...(modifier ? [{ label: "modifier", value: modifier }] : []),
    ...(penalty ? [{ label: "penalty", value: -penalty }] : []),
  ];
}

export function describeModifiers(modifiers: Modifier[]): string {
  return modifiers.map(({ label, value }) => `${label} ${signed(value)}`).join(", ");
}

export function nextCheckText(check: NextCheck): string {
  if (check.dueIn === undefined) return describeModifiers(modifiersOf({ ...NO_CHECK, modifier: check.modifier }));
  return `Compulsory in adventure ${check.dueIn}: ${describeModifiers(modifiersOf(check))}`;
}

/** What the cell holds. A campaign from before the column existed has nothing there until the column is added. */
export function storedCheck(member: Row): NextCheck {
  const field = member.fieldIfOurs(NEXT_CHECK);
  const text = field.text();
  const [heading = "", adventure] = COMPULSORY.exec(text) ?? [];
  const check: NextCheck = { ...NO_CHECK, dueIn: adventure ? Number(adventure) : undefined };
  for (const part of text ? text.slice(heading.length).split(", ") : []) {
    const [, label = "", number] = PART.exec(part) ?? [];
    const value = Number(number);
    if (label === "modifier") check.modifier = value;
    else if (label === "penalty") check.penalty = Math.abs(value);
    else if (SITUATIONS.some(({ column }) => column === label)) check.situation = { label, value };
    else field.reject("but it is filled in for you: clear it, and type any modifier in Modifier.");
  }
  return check;
}
