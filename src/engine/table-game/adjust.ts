import { LIMITS } from "../../common/limits.ts";
import { grouped, rounded } from "../../common/text.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { numberColumnNamed, refuseColumn } from "../language/columns.ts";
import { readNumber } from "../model/numbers.ts";
import type { Rules } from "../model/rules.ts";
import { Bindings } from "../resolve/bindings.ts";
import { limitsOf } from "../resolve/limits.ts";

/** Moves a number for the GM. Unlike an effect, a change past a bound is refused, not cut short. */
export function adjust(rules: Rules, row: Row, name: Field, by: Field): void {
  const named =
    row.table === rules.roster ? numberColumnNamed(rules.roster, name.text()) : name.oneOf(row.table.numberColumns());
  const column = named ?? refuseColumn(rules.roster, name.text(), name);
  const header = row.table.header(column);
  const bindings = new Bindings(rules, row);
  const from = row.field(column).blank ? 0 : readNumber(rules, row, column);
  const { lowest, highest, isWhole } = limitsOf(bindings, row, column);
  const [least, most] = [lowest, highest].map((limit) => limit?.at(bindings.slots.values));
  const to = rounded(from + ((isWhole ? by.whole() : by.number()) ?? 0));
  if (to < Number(least) || to > Number(most)) {
    const room =
      most === undefined
        ? `at ${least} or more`
        : least === undefined
          ? `at ${most} or less`
          : `from ${least} to ${most}`;
    by.reject(`which takes ${header} to ${to}: keep it ${room}.`);
  }
  if (Math.abs(to) > LIMITS.number) by.reject(`which takes ${header} past ${grouped(LIMITS.number)}: use less.`);
  row.shift(column, from, to);
}
