import { nameKey } from "../common/text.ts";
import { endsInMark } from "./marks.ts";

const TOTAL =
  /^(sum|average|mean)$|(^| )(sub-?)?totals?$|^(grand )?total ?[(:]|^(sub-?)?totals[ (]|^totals? (gold|gp|funds|treasury|members|of .*)$/;

const HEADING = /^(-{2,}|={2,}|#{1,3} |- )|:$/;

export function readsAsTotal(text: string): boolean {
  return TOTAL.test(nameKey(text));
}

/** Such as `Total`, `Rivals:` or `--- Allies ---`. The output of an ORG_ACTION in the names' column counts too. */
export function readsAsHeading(name: string): boolean {
  return [TOTAL, HEADING].some((pattern) => pattern.test(nameKey(name))) || endsInMark(name);
}

/** Whether a roster ignores a new row of this name, as a heading, a total or a repeat of the names' `header`. */
export function isNeverPlayed(name: string, header: string): boolean {
  return nameKey(name) === nameKey(header) || readsAsHeading(name);
}
