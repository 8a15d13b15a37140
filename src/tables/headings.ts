import { nameKey } from "../common/text.ts";
import { endsInMark } from "./marks.ts";

const TOTAL =
  /^(sum|average|mean)$|(^| )(sub-?)?totals?$|^(grand )?total ?[(:]|^(sub-?)?totals[ (]|^totals? (gold|gp|funds|treasury|members|of .*)$/;

const HEADING = /^(-{2,}|={2,}|#{1,3} |- )|:$/;

/** Such as `Total`, `Rivals:` or `--- Allies ---`. The output of an ORG_ACTION in the names' column counts too. */
export function readsAsHeading(name: string): boolean {
  return [TOTAL, HEADING].some((pattern) => pattern.test(nameKey(name))) || endsInMark(name);
}
