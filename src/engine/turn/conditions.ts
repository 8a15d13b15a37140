import { chunks } from "../../common/lists.ts";
import { attempt, Refusal } from "../../common/refusal.ts";
import type { Row } from "../../tables/table.ts";
import { CONDITIONS } from "../language/known-names.ts";
import { conditionsOf, conditionsParser } from "../model/conditions.ts";
import type { Rules } from "../model/rules.ts";
import type { CellOf, PreparedRoll } from "../resolve/prepared-roll.ts";
import { plainRoll } from "../resolve/prepared-roll.ts";
import type { Step } from "./step.ts";
import { refusedStep } from "./step.ts";
import { checkAddressable } from "./writable.ts";

/** Keeps each Log entry small enough for one cell. */
const ROWS_IN_AN_ENTRY = 5;

function prepareExpiry(rules: Rules, rows: readonly Row[]): PreparedRoll {
  const parser = conditionsParser(rules);
  const touches = rows.map((row): CellOf => [row, CONDITIONS]);
  return plainRoll("Conditions run out", touches, () => {
    for (const row of rows) row.write(CONDITIONS, parser, row.read(CONDITIONS, parser).afterTurn(rules.turn));
    return { outcome: "Done", story: "" };
  });
}

export function* expiringConditions(rules: Rules): Iterable<Step> {
  const why = "conditions run out";
  const due: Row[] = [];
  for (const row of rules.roster.rows.filter((each) => each.text(CONDITIONS) && !each.formula(CONDITIONS))) {
    const refusal = attempt(() => {
      if (!conditionsOf(rules, row)?.endingBy(rules.turn).length) return;
      // Checked row by row, since a refusal of the entry would stop the other rows in it.
      checkAddressable([[row, "ID"]]);
      due.push(row);
    });
    if (refusal instanceof Refusal) yield refusedStep("turn", row, why, refusal, "Its conditions could not run out");
  }
  for (const rows of chunks(due, ROWS_IN_AN_ENTRY))
    yield { kind: "turn", why, prepare: () => prepareExpiry(rules, rows) };
}
