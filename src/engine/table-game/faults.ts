import { unique } from "../../common/lists.ts";
import { orRefuse, refusalsOf, unlessRefused } from "../../common/refusal.ts";
import { type Field, looseField } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { ORGANIZATIONS, PLAN, TEMPLATES } from "../language/known-names.ts";
import { actionNamed } from "../model/actions.ts";
import { allowanceSetting } from "../model/allowance.ts";
import { checkBonus } from "../model/bonuses.ts";
import { conditionsOf } from "../model/conditions.ts";
import { eventsOf, readEvent, whoGetsEvents } from "../model/events.ts";
import { rowsListedIn } from "../model/lists.ts";
import { diceIn, readNumber } from "../model/numbers.ts";
import { ORDER_NUMBERS } from "../model/order-numbers.ts";
import { outcomesOf } from "../model/outcomes.ts";
import { ownersOf } from "../model/owners.ts";
import { planIn, planOf } from "../model/plans.ts";
import { plainCheck, rerollCost } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { listedScores, scoreHeaders, scoresOf } from "../model/scores.ts";
import { readTemplate } from "../model/templates.ts";
import { readTier } from "../model/tiers.ts";
import { triggersOf } from "../model/triggers.ts";
import { isShuffled } from "../model/turn-settings.ts";
import { prepareAction } from "../resolve/actions.ts";
import { prepareRule } from "../resolve/prepare.ts";
import { NO_ORDER } from "../resolve/references.ts";
import { targetIn } from "../resolve/targets.ts";

/** If no action is chosen, a Die is faulty only if it fits no score's plain check. */
function checkDie(rules: Rules, row: Row): void {
  if (row.fieldIfOurs("Die").blank) return;
  const actions = row.text("Action") ? [row.text("Action")] : scoreHeaders(rules);
  const refusals = actions.flatMap((Action) =>
    refusalsOf([
      () =>
        prepareAction(rules, row, (column) =>
          column === "Action" ? looseField(Action, column, column) : row.fieldIfOurs(column),
        ),
    ]),
  );
  const own = refusals.filter(({ blamed }) => blamed?.where === row.fieldIfOurs("Die").where);
  if (own.length === actions.length) orRefuse(own[0]);
}

export function organizationChecks(rules: Rules, row: Row): (() => unknown)[] {
  const { table } = row;
  const numbers = unique([
    ...listedScores(rules).map(({ column }) => column),
    ...table.numberColumns().filter((column) => table.owns(column)),
  ]);
  const isVital = (column: string): boolean => Boolean(scoresOf(rules).inColumn(column)?.status);
  const ifUsed = (column: string, check: (field: Field) => unknown) => () =>
    row.fieldIfOurs(column).blank || check(row.fieldIfOurs(column));
  return [
    ...numbers.map(
      (column) => () =>
        row.field(column).blank || (!isVital(column) && diceIn(row, column)) || readNumber(rules, row, column),
    ),
    ifUsed("Action", (field) => actionNamed(rules, field)),
    ifUsed("Tier", (field) => readTier(rules.tiers(), field)),
    ifUsed("Target", (field) => targetIn(rules, row, field)),
    ifUsed("Enemies", () => rowsListedIn(rules, row, "Enemies")),
    ifUsed(PLAN, () => planOf(rules, row)),
    ...Object.entries(ORDER_NUMBERS).map(([column, read]) => ifUsed(column, read)),
    () => checkDie(rules, row),
    () => conditionsOf(rules, row),
    () => ownersOf(rules, row),
  ];
}

/** A gap in Outcomes shows only when a check is prepared, so try each score's plain check on the first row. */
function checkOutcomesCover(rules: Rules): void {
  const [row] = rules.roster.rows;
  for (const { column } of row ? listedScores(rules) : []) {
    const [refusal] = refusalsOf([
      () =>
        prepareRule(rules, plainCheck(rules, column), row as Row, {
          ...NO_ORDER,
          tier: 1,
          dc: rules.tiers()[0]?.dc ?? 10,
        }),
    ]);
    if (refusal?.blamed?.place?.table !== ORGANIZATIONS) orRefuse(refusal);
  }
}

function checkTemplate(rules: Rules, row: Row): void {
  const { cells, table } = readTemplate(rules, row);
  const plan = table.owns(PLAN) ? cells.get(PLAN) : undefined;
  if (plan) planIn(rules, plan);
}

export function ruleChecks(rules: Rules): (() => unknown)[] {
  const { draft } = rules;
  const each = (table: string, check: (row: Row) => unknown): (() => unknown)[] =>
    (unlessRefused(() => draft.table(table).rows) ?? []).map((row) => () => check(row));
  return [
    ...each("Scores", (row) => scoresOf(rules).of(row)),
    () => outcomesOf(rules),
    () => rules.tiers(),
    () => rules.turnName,
    () => isShuffled(draft),
    () => rerollCost(rules),
    () => checkOutcomesCover(rules),
    ...each("Actions", (row) => actionNamed(rules, row.field("Action"))),
    ...each("Bonuses", (row) => checkBonus(rules, row)),
    ...each("Events", (row) => readEvent(rules, row)),
    () => (draft.table("Events").rows.length > 0 || draft.setting("Event every").whole(0)) && eventsOf(rules),
    () => draft.setting("Event every").whole(0),
    () => whoGetsEvents(rules),
    ...(draft.manifest.templates ? each(TEMPLATES, (row) => checkTemplate(rules, row)) : []),
    () => draft.setting(allowanceSetting(rules.tables)).whole(0),
    ...triggersOf(rules).faults.map((refusal) => () => orRefuse(refusal)),
  ];
}
