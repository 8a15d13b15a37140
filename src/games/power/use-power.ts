import { sentences } from "../../common/text.ts";
import type { Order } from "../../engine/resolve/orders.ts";
import type { PreparedRoll } from "../../engine/resolve/prepared-roll.ts";
import { described } from "../../engine/resolve/prepared-roll.ts";
import { afterColon, nameOf, phraseText } from "../../engine/resolve/telling.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { MOST_RATING } from "./bands.ts";
import { throwDice } from "./dice.ts";
import { organizationOf } from "./member.ts";
import { gmModifier } from "./modifiers.ts";
import { powerOf } from "./rank.ts";
import { checkOf, countsAs, oddsOf, outcomeDistribution, readDiceOptions, remarksOn } from "./roll.ts";

/** Power as a skill. It changes nothing and leaves the adventure's check unused. */
export function prepareUsePower(draft: Draft, member: Row, order: Order): PreparedRoll {
  const organization = organizationOf(draft, member);
  const amount: Field = order("Amount");
  const contest = {
    dice: readDiceOptions(order),
    modifiers: [{ label: "Power", value: powerOf(draft, member) }, ...gmModifier(order("Modifier"))],
    difficulty: amount.whole(0, MOST_RATING) ?? amount.refuse("is empty: type the difficulty that the GM sets."),
    against: "difficulty",
  };
  const purpose = order("Detail").text();
  return {
    action: "Use Power",
    about: [organization],
    touches: [],
    reads: [[member, "Power"]],
    odds: () => oddsOf(contest, outcomeDistribution(contest), (outcome) => ({ name: countsAs(outcome), changes: {} })),
    roll(recorder) {
      const { result, flag } = throwDice(recorder, contest.dice);
      const { outcome, ...check } = checkOf(contest, result);
      const called = [nameOf(member), " calls on ", nameOf(organization), ...afterColon(purpose)];
      const story = sentences(`Outcome ${outcome}`, phraseText(called));
      return described({
        action: "Use Power",
        outcome: countsAs(outcome),
        countsAs: countsAs(outcome),
        check,
        story,
        telling: { stories: [called] },
        remarks: remarksOn(contest, [flag]),
      });
    },
  };
}
