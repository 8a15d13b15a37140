import { groupBy, total } from "../../common/lists.ts";
import { sentences, signed } from "../../common/text.ts";
import { addChance, type Distribution, mapped } from "../../dice/distribution.ts";
import type { Modifier } from "../../engine/model/modifier.ts";
import type { CountsAs } from "../../engine/model/rule-tabs.ts";
import type { Order } from "../../engine/resolve/orders.ts";
import type { Odds } from "../../engine/resolve/prepared-roll.ts";
import type { Check } from "../../engine/resolve/result.ts";
import { type DiceOptions, diceDistribution } from "./dice.ts";

/** A rating and modifiers against a difficulty. Every roll in these rules is one. */
export interface Contest {
  dice: DiceOptions;
  /** The rating first. */
  modifiers: Modifier[];
  difficulty: number;
  /** What the difficulty is, such as `Final Power`. */
  against: string;
}

/** The effects of one Outcome. */
export interface Consequence {
  name: string;
  /** Keyed by what changes: `Power` or `Target's Power`. */
  changes: Record<string, number>;
  words?: string;
}

export function readDiceOptions(order: Order | undefined): DiceOptions {
  return { fortune: order?.("Fortune").ticked() ?? false, typed: order?.("Die").whole(-100, 100) };
}

export function checkOf(contest: Contest, dice: number, help: Modifier[] = []): Check & { outcome: number } {
  const modifiers = [...contest.modifiers, ...help];
  const sum = dice + total(modifiers.map(({ value }) => value));
  return {
    dice,
    label: "dice",
    modifiers,
    total: sum,
    difficulty: contest.difficulty,
    against: `${contest.against} ${contest.difficulty}`,
    outcome: sum - contest.difficulty,
  };
}

export function countsAs(outcome: number): CountsAs {
  return outcome >= 0 ? "Success" : "Failure";
}

export function remarksOn({ dice }: Contest, flags: (string | undefined)[]): string {
  return sentences(dice.fortune && "A Fortune point is spent", ...flags.map((flag) => flag && `For the GM: ${flag}`));
}

export function outcomeDistribution(contest: Contest): Distribution {
  const offset = checkOf(contest, 0).outcome;
  return mapped(diceDistribution(contest.dice.fortune), (dice) => dice + offset);
}

function changeText(subject: string, changes: number[]): string[] {
  const [least, most] = [Math.min(...changes), Math.max(...changes)];
  if (least === 0 && most === 0) return [];
  // Open-ended dice have no maximum, so a wide range is shown as "or more".
  return [`${subject} ${signed(least)}${least === most ? "" : most - least > 5 ? " or more" : ` to ${signed(most)}`}`];
}

/** The odds of a contest, from the same consequences that its roll applies. */
export function oddsOf(
  contest: Contest,
  outcomes: Distribution,
  consequenceOf: (outcome: number) => Consequence,
): Odds {
  const cases = [...outcomes]
    .sort(([a], [b]) => b - a)
    .map(([outcome, chance]) => ({ ...consequenceOf(outcome), outcome, chance }));
  const chanceOf = (some: typeof cases): number => total(some.map(({ chance }) => chance));
  const expected = new Map<string, number>();
  for (const { changes, chance } of cases) {
    for (const [subject, change] of Object.entries(changes)) addChance(expected, subject, change * chance);
  }
  const subjects = [...expected.keys()];
  const dice = contest.dice.fortune ? "d6 - d6 + Fortune d6" : "d6 - d6";
  return {
    success: chanceOf(cases.filter(({ outcome }) => outcome >= 0)),
    check: { dice, modifiers: contest.modifiers, against: checkOf(contest, 0).against },
    outcomes: [...groupBy(cases, ({ name }) => name)].map(([name, some]) => ({
      name,
      countsAs: countsAs(Number(some[0]?.outcome)),
      chance: chanceOf(some),
      effects: [
        ...subjects.flatMap((subject) =>
          changeText(
            subject,
            some.map(({ changes }) => changes[subject] ?? 0),
          ),
        ),
        ...(some[0]?.words ? [some[0].words] : []),
      ],
    })),
    stakes: {
      expected: [...expected].map(([column, change]) => ({ column, change, theirs: column !== "Power" || undefined })),
      loss: chanceOf(cases.filter(({ changes }) => (changes.Power ?? 0) < 0)),
      dangers: [],
    },
  };
}
