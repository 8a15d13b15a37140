import { nonEmpty } from "../../common/lists.ts";
import { sentences } from "../../common/text.ts";
import { Budget, unlessTooLarge } from "../../dice/budget.ts";
import { combined } from "../../dice/distribution.ts";
import type { Order } from "../../engine/resolve/orders.ts";
import type { Odds, PreparedRoll } from "../../engine/resolve/prepared-roll.ts";
import { described } from "../../engine/resolve/prepared-roll.ts";
import { afterColon, nameOf, type Phrase, phraseText } from "../../engine/resolve/telling.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import { ACTED } from "../../tables/layout.ts";
import type { Row } from "../../tables/table.ts";
import { spendCheck } from "./acted.ts";
import { checkAllowance, compulsion } from "./allowance.ts";
import { throwDice } from "./dice.ts";
import { helpDistribution, helpersOf, rollHelp } from "./help.ts";
import { leadersOf, leads, organizationOf, partnersOf, rating, roleOf } from "./member.ts";
import { advancementModifiers, penalized } from "./modifiers.ts";
import { NEXT_CHECK } from "./names.ts";
import { advanceChange, advanceResult, powerAfter } from "./outcomes.ts";
import { capOf, clampRanks, finalPowerOf, powerCells, powerOf, setPower, syncFinalPower } from "./rank.ts";
import {
  type Consequence,
  checkOf,
  countsAs,
  oddsOf,
  outcomeDistribution,
  readDiceOptions,
  remarksOn,
} from "./roll.ts";

const ODDS_STEPS = 3_000_000;

/** What an advancement roll is for. On a success, a `prize` replaces the gain in Power. */
interface Aim {
  action: string;
  against?: { name: string; difficulty: number };
  prize?: { story: Phrase<Row>; touches: [Row, string][]; win(): void };
}

/** `order` is absent for a compulsory check that is rolled separately from the row's own order. */
function prepareAdvancement(
  draft: Draft,
  member: Row,
  order: Order | undefined,
  { action, against, prize }: Aim,
): PreparedRoll {
  checkAllowance(draft, member, action, order && { action: order("Action"), modifier: order("Modifier") });
  const power = powerOf(draft, member);
  const cap = capOf(draft, member);
  const attribute = rating(member, "Attribute rating");
  const skill = { label: member.text("Skill") || "skill", value: rating(member, "Skill rating") };
  const contest = {
    dice: readDiceOptions(order),
    modifiers: [skill, ...advancementModifiers(draft, member, order?.("Modifier"))],
    difficulty: against?.difficulty ?? power,
    against: against?.name ?? "Power",
  };
  const { helpers, excuses } = helpersOf(draft, member, power);
  const usedUp = [
    ...penalized(draft, member).map((row): [Row, string] => [row, "Penalty"]),
    ...(member.text(NEXT_CHECK) ? [[member, NEXT_CHECK] as [Row, string]] : []),
  ];

  function consequenceOf(outcome: number): Consequence {
    const name = advanceResult(outcome, attribute);
    if (name === "Success" && prize) return { name, changes: { Power: 0 }, words: phraseText(prize.story) };
    const change = advanceChange(outcome, attribute);
    const kept = powerAfter(power, change, cap) - power;
    return { name, changes: { Power: kept }, words: kept < change ? `Gains stop at Final Power ${cap}` : undefined };
  }

  function odds(shared?: Budget): Odds {
    const notes = [...helpers.map(({ row }) => `${row.name} helps.`), ...excuses];
    const help = unlessTooLarge(() => helpDistribution(helpers, new Budget(ODDS_STEPS, shared)));
    if (!help) return { outcomes: [], notes };
    const helped = combined(outcomeDistribution(contest), help, (outcome, given) => outcome + given);
    return { ...oddsOf(contest, helped, consequenceOf), notes };
  }

  const organization = organizationOf(draft, member);
  function storiesOf(outcome: string, change: number): Phrase<Row>[] {
    if (prize && outcome === "Success") return [prize.story];
    return change === 0 ? [] : [[change > 0 ? "Their word carries more weight" : "They lose face"]];
  }

  return {
    action,
    joined: helpers.map(({ row }) => row),
    // Rolling against Final Power reveals the leader's Power.
    about: [organization, ...(against ? leadersOf(draft, organization) : [])],
    reads: [
      [member, "Power"],
      [member, "Skill rating"],
      [member, "Attribute rating"],
    ],
    touches: [
      ...powerCells(draft, member),
      ...(prize?.touches ?? []),
      ...usedUp,
      ...[member, ...helpers.map(({ row }) => row)].map((row): [Row, string] => [row, ACTED]),
    ],
    odds,
    roll(recorder) {
      const help = helpers.map((helper) => rollHelp(helper, recorder));
      const { result, flag } = throwDice(recorder, contest.dice);
      const { outcome, ...check } = checkOf(
        contest,
        result,
        help.map(({ modifier }) => modifier),
      );
      const { name, changes, words } = consequenceOf(outcome);
      setPower(draft, member, power + (changes.Power ?? 0));
      if (name === "Success") prize?.win();
      const flags = [flag, ...help.map((given) => given.flag)];
      // The cap may reveal a hidden leader's Power, so it goes in the remarks. Only a prize goes in the story.
      const story = sentences(`Outcome ${outcome}`, prize && words);
      return described({
        action,
        outcome: name,
        countsAs: countsAs(outcome),
        check,
        story,
        telling: { stories: nonEmpty(storiesOf(name, changes.Power ?? 0)) },
        remarks: sentences(!prize && words, remarksOn(contest, flags), ...excuses),
      });
    },
    always() {
      for (const [row, column] of usedUp) row.set(column, "");
      spendCheck(draft, member, action);
      for (const { row } of helpers) spendCheck(draft, row, "Help");
    },
  };
}

export function checkNotSubordinate(member: Row, action: string, field: Field): void {
  if (roleOf(member) === "Subordinate") field.refuse(`cannot be ${action} for a subordinate: choose Help instead.`);
}

export function prepareAdvance(draft: Draft, member: Row, order: Order | undefined): PreparedRoll {
  // A check that fell due before the member became a subordinate is still theirs to roll.
  if (order && !compulsion(draft, member)) checkNotSubordinate(member, "Advance", order("Action"));
  return prepareAdvancement(draft, member, order, { action: "Advance" });
}

export function prepareTakeControl(draft: Draft, member: Row, order: Order): PreparedRoll {
  checkNotSubordinate(member, "Take Control", order("Action"));
  const organization = organizationOf(draft, member);
  if (leads(draft, member))
    member.field("Role").refuse(`shows that ${member.name} already leads: choose another action.`, "unmet");
  const [power, finalPower] = [powerOf(draft, member), finalPowerOf(draft, organization)];
  if (power < finalPower) {
    member
      .field("Power")
      .refuse(`has Power at ${power}, but Take Control needs Final Power ${finalPower}: Advance first.`, "unmet");
  }

  const [former, next] = [leadersOf(draft, organization), partnersOf(draft, member)];
  member.field("Role");
  const win = (): void => {
    // Store the current Power first: one derived from a Career would no longer be capped once its member leads.
    for (const row of next) row.copy("Power", power);
    for (const row of former) row.set("Role", "Member");
    for (const row of next) row.set("Role", "Leader");
    syncFinalPower(draft, organization);
    clampRanks(draft, next);
  };
  // Dry run, to refuse before the dice if the new leader would have too many subordinates.
  draft.supposing(win);
  const touches = [...former, ...next].map((row): [Row, string] => [row, "Role"]);
  return prepareAdvancement(draft, member, order, {
    action: "Take Control",
    prize: {
      story: [nameOf(member), " leads ", nameOf(organization)],
      touches: [...touches, [organization, "Final Power"]],
      win,
    },
  });
}

export function prepareNudge(draft: Draft, member: Row, order: Order): PreparedRoll {
  checkNotSubordinate(member, "Nudge", order("Action"));
  const organization = organizationOf(draft, member);
  const nudges = organization.field("Nudges").whole(0) ?? 0;
  const change = order("Detail").text();
  return prepareAdvancement(draft, member, order, {
    action: "Nudge",
    against: { name: "Final Power", difficulty: finalPowerOf(draft, organization) },
    prize: {
      story: [nameOf(organization), " changes a little", ...afterColon(change)],
      touches: [[organization, "Nudges"]],
      win: () => organization.shift("Nudges", nudges, nudges + 1),
    },
  });
}
