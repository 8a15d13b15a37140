import { remember } from "../../common/lists.ts";
import { addChance, certain, chanceThat, type Distribution, expectation, mapped } from "../../dice/distribution.ts";
import type { GameView } from "../../engine/game/view.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { diceDistribution } from "./dice.ts";
import { rating, roleOf } from "./member.ts";
import { advanceChange, advanceResult, powerAfter } from "./outcomes.ts";
import { capOf, powerOf } from "./rank.ts";

/**
 * The chances of Success and Setback, and the expected change in Power, for an Advance with no help or cap. `skill`
 * includes any modifier.
 */
export function advanceOdds(
  skill: number,
  attribute: number,
  power: number,
  fortune: boolean,
): [number, number, number] {
  const outcomes = mapped(diceDistribution(fortune), (dice) => dice + skill - power);
  return [
    chanceThat(outcomes, (outcome) => advanceResult(outcome, attribute) === "Success"),
    chanceThat(outcomes, (outcome) => advanceResult(outcome, attribute) === "Setback"),
    expectation(outcomes, (outcome) => powerAfter(power, advanceChange(outcome, attribute)) - power),
  ];
}

/** The chance to have reached the goal after each adventure, with one plain Advance in each. */
function chancesToReach(goal: number, skill: number, attribute: number, start: number, adventures: number): number[] {
  const steps = new Map<number, Distribution>();
  const stepFrom = (power: number): Distribution =>
    remember(steps, power, () =>
      power >= goal
        ? certain(power)
        : mapped(diceDistribution(false), (dice) =>
            powerAfter(power, advanceChange(dice + skill - power, attribute), goal),
          ),
    );
  let powers = certain(start);
  return Array.from({ length: adventures }, () => {
    const next: Distribution = new Map();
    for (const [power, p] of powers) for (const [to, q] of stepFrom(power)) addChance(next, to, p * q);
    powers = next;
    return chanceThat(powers, (power) => power >= goal);
  });
}

export function outlook(draft: Draft, member: Row, adventures: number): ReturnType<NonNullable<GameView["outlook"]>> {
  const [power, goal] = [powerOf(draft, member), capOf(draft, member)];
  if (roleOf(member) === "Subordinate" || power >= goal || !Number.isFinite(goal)) return undefined;
  const chances = chancesToReach(
    goal,
    rating(member, "Skill rating"),
    rating(member, "Attribute rating"),
    power,
    adventures,
  );
  return {
    goal: `Final Power ${goal}`,
    assuming: "With one plain Advance in each: no situation, help or Fortune.",
    chances,
  };
}
