// Finds a row's name in the text of a rule. The parser and the renames both use it, so they agree on what is a name.

import type { Tokens } from "../../dice/tokens.ts";
import { unbracketed } from "./conditions.ts";

/** In tokens. A longer name has to be written in square brackets. */
export const LONGEST_NAME = 12;
const APOSTROPHE = /\s*['’]s?$/i;
const AFTER_BARE_NAME = ["", ";", ")", "or", "else", "to", "from", "get", "gets", "lose", "loses"];

export interface RowNameAhead {
  name: string;
  /** How many tokens it takes up, with its apostrophe. */
  length: number;
  isPossessive: boolean;
}

/** The longest name that comes next: `Pale Synod's`, `Owls'` or, if `mayBeBare`, the `Owls` in `Owls gets "Shaken"`. */
export function rowNameAhead(
  tokens: Tokens,
  isRow: (name: string) => boolean,
  mayBeBare = false,
): RowNameAhead | undefined {
  let most = 0;
  while (most < LONGEST_NAME && !["end", "story"].includes(tokens.peek(most).kind)) most++;
  for (let length = most; length > 0; length--) {
    const last = tokens.peek(length - 1);
    const isPossessive = last.kind !== "name" && APOSTROPHE.test(last.text);
    if (!isPossessive && !(mayBeBare && AFTER_BARE_NAME.includes(tokens.keyword(length)))) continue;
    const text = tokens.textAhead(length);
    const name = unbracketed(isPossessive ? text.replace(APOSTROPHE, "") : text);
    if (isRow(name)) return { name, length, isPossessive };
  }
  return undefined;
}
