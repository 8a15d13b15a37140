import { last } from "../../common/lists.ts";
import { oncePer, refuse } from "../../common/refusal.ts";
import { grouped } from "../../common/text.ts";
import { type Amount, evaluate } from "../../dice/amount.ts";
import { Bounding, weighing } from "../../dice/arithmetic.ts";
import { Budget, unlessTooLarge } from "../../dice/budget.ts";
import { parseDice } from "../../dice/notation.ts";
import { rangeText, spanOf } from "../../dice/range.ts";
import type { Field } from "../../tables/field.ts";
import { comesWithUpgrade, EVENTS_FOR, settingRow } from "../../tables/settings.ts";
import type { Row } from "../../tables/table.ts";
import { usesOrder } from "../language/vocabulary.ts";
import { type RowTest, readRowTest } from "./row-tests.ts";
import { type Rule, readRule, readsDc } from "./rule.ts";
import type { Rules } from "./rules.ts";
import { readTier } from "./tiers.ts";

const LARGEST_DIE = 1_000;
/** Each organization is checked against each event before its die is thrown, so the time grows with their product. */
const MOST_PAIRINGS = 100_000;
const DICE_STEPS = 100_000;

export interface EventRow {
  from: number;
  to: number;
  tier?: number;
  rule: Rule;
  row: Row;
}

export interface EventTable {
  events: EventRow[];
  /** Absent for one die with as many sides as the table has numbers. */
  dice?: Amount<never>;
}

export function eventsAreDue(rules: Rules): boolean {
  const every = rules.draft.setting("Event every").whole(0);
  return Boolean(every) && rules.turn % Number(every) === 0;
}

export const EVENTS_FOR_ROW = settingRow(
  EVENTS_FOR,
  "",
  "A test of which organizations get those events, such as: Owner is blank. Blank: all of them.",
);

/** Nothing if every organization gets them. The setting comes with rivals, and counts in any game that has it. */
export function whoGetsEvents(rules: Rules): RowTest | undefined {
  const settings = rules.draft.table("Settings");
  const isThere = rules.hasRivals ? !comesWithUpgrade(settings, EVENTS_FOR) : settings.named(EVENTS_FOR).length > 0;
  const field = isThere ? rules.draft.setting(EVENTS_FOR) : undefined;
  return field && !field.blank ? readRowTest(rules, field) : undefined;
}

export function readEvent(rules: Rules, row: Row): EventRow {
  const start: Field = row.field("From");
  const least = rules.setting("Event dice").blank ? 1 : -LARGEST_DIE;
  const from = start.whole(least, LARGEST_DIE) ?? start.refuse("is empty: type the lowest roll that gives this event.");
  const name: Field = row.field("Event");
  if (!name.text()) name.refuse("is empty: name the event.");
  const rule = readRule(rules, row);
  if (rule.uses.has("Amount") || usesOrder(rule.uses))
    name.refuse("is an event that uses Amount, Detail or Target, which only an order has: name a number or column.");
  if (readsDc(rule) && !rule.against && rules.tiers().length === 0)
    name.refuse("is a check with no DC: fill in Tier DCs in Settings, or clear its Score.");
  const tier = readTier(rules.tiers(), row.fieldIfOurs("Tier"))?.tier;
  return { from, to: row.field("To").whole(from, LARGEST_DIE) ?? from, tier, rule, row };
}

/** The dice in Settings, and every number that they can give, lowest first. */
function readEventDice(field: Field): { dice: Amount<never>; results: number[] } {
  const dice = parseDice(field.text(), field.fail);
  evaluate(dice, new Bounding(() => [0, 0], field.fail));
  const chances = unlessTooLarge(() =>
    evaluate(
      dice,
      weighing(() => 0, new Budget(DICE_STEPS)),
    ),
  );
  const results = [...(chances ?? field.reject("which has too many results for a table: use fewer dice.")).keys()];
  return { dice, results: results.sort((a, b) => a - b) };
}

/** Refuses at the first result that no event covers, or that two do. */
function checkCoverage(events: readonly EventRow[], results: readonly number[]): void {
  const gapText = (gap: number[]): string => rangeText(spanOf(gap));
  events.forEach(({ from, row }, index) => {
    const previous = events[index - 1];
    const gap = results.filter((result) => result < from && !(previous && result <= previous.to));
    if (gap.length > 0)
      row.field("From").refuse(`starts at ${from}, so no event covers ${gapText(gap)}: close the gap.`);
    if (previous && from <= previous.to)
      row
        .field("From")
        .refuse(`starts at ${from}, which ${previous.row.field("To").where} also covers: change one of them.`);
  });
  const final = last(events) as EventRow;
  const beyond = results.filter((result) => result > final.to);
  if (beyond.length > 0)
    final.row.field("To").refuse(`ends at ${final.to}, so no event covers ${gapText(beyond)}: close the gap.`);
}

/** The Events tab, sorted by From. */
export const eventsOf = oncePer((rules: Rules): EventTable => {
  const events = rules.draft.table("Events").rows.map((row) => readEvent(rules, row));
  if (events.length === 0)
    refuse(
      `The Events tab is empty: add events, or ${rules.draft.setting("Event every").blank ? "take Roll on Events out" : "clear Event every in Settings"}.`,
    );
  const most = Math.floor(MOST_PAIRINGS / rules.roster.rows.length);
  const extra = events[most]?.row.field("Event");
  extra?.refuse(`is past the limit of ${grouped(most)} events for this many organizations: shorten the table.`);

  events.sort((a, b) => a.from - b.from);
  const field = rules.setting("Event dice");
  const flat = { dice: undefined, results: Array.from({ length: Number(last(events)?.to) }, (_, n) => n + 1) };
  const { dice, results } = field.blank ? flat : readEventDice(field);
  checkCoverage(events, results);
  return { events, dice };
});
