import fc from "fast-check";
import { expect, it } from "vitest";
import { total } from "../../src/common/lists.ts";
import { attempt, Refusal, refusalsOf } from "../../src/common/refusal.ts";
import { seededDice } from "../../src/dice/dice.ts";
import { RULE, world } from "../support/table.ts";

const from = (...texts: string[]) => fc.constantFrom(...texts);
const joined = (...parts: (string | fc.Arbitrary<string>)[]) =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((texts) => texts.join(""));

const column = joined(from("", "", "Target's ", "Owner's "), from("Might", "Loyalty", "Treasury", "Heat", "[Heat]"));
const dice = from("1d6", "2d4kh1", "3d6dl1", "2dF", "1d4!", "3d10>=8", "d66", "Tier d4", "(Heat)d2", "Damage");

/** The grammar of effects, as the manual gives it. */
const { effect } = fc.letrec<Record<"amount" | "test" | "step" | "effect", string>>((tie) => ({
  amount: fc.oneof(
    { maxDepth: 3 },
    fc.nat(12).map(String),
    column,
    dice,
    from("Tier", "Margin", "Natural", "Total"),
    joined("(", tie("amount"), from("+", " - ", "*"), tie("amount"), ")"),
    joined(tie("amount"), "/", from("2", "3")),
    joined("(if ", tie("test"), " then ", tie("amount"), " else ", tie("amount"), ")"),
  ),
  test: fc.oneof(
    { maxDepth: 2 },
    joined(column, from(" at least ", " at most ", " above ", " < ", " is "), fc.nat(6).map(String)),
    from(
      'Target is "Guarded"',
      "Target is in Enemies",
      "Heat is blank",
      "Owner is not blank",
      "Detail is Might or Recon",
    ),
    joined("not ", tie("test")),
    joined("(", tie("test"), from(" and ", " or "), tie("test"), ")"),
  ),
  step: fc.oneof(
    { maxDepth: 3 },
    joined(column, from(" +", " -"), tie("amount"), from("", "", " up to 5", " down to 0")),
    joined("Set ", column, " to ", tie("amount")),
    joined("Take ", tie("amount"), from(" Treasury", " Might"), " from ", from("Target", "Owner")),
    joined("Give ", tie("amount"), from(" Treasury", " Heat"), " to Target"),
    joined(
      from("Target gets", "Get"),
      ' "Guarded"',
      from("", " (Might -2)", " (all +1)"),
      from("", " for 2 weeks", " for 1d3 turns"),
    ),
    from('Target loses "Guarded"', "Add Name to Target's Enemies", "Remove Target from Enemies", '"{Name} has {Heat}"'),
    from("Unseen", `Rumour "{Name} robs {Target} of {Margin}"`, `Learn "{Target} has {Target's Heat}"`),
    joined(
      "if ",
      tie("test"),
      " then (",
      tie("effect"),
      ")",
      fc.oneof(from(""), joined(" else (", tie("effect"), ")")),
    ),
    joined("(", tie("effect"), ") or (", tie("effect"), ")"),
  ),
  effect: fc.array(tie("step"), { minLength: 1, maxLength: 3 }).map((steps) => steps.join("; ")),
}));

/** An effect with one slip of the keyboard. */
const mistyped = fc
  .tuple(
    effect,
    fc.nat(),
    fc.nat(3),
    fc.oneof(from("", "(", ")", '"', "'s", "/0", "d", " or ", "["), fc.string({ unit: "binary", maxLength: 2 })),
  )
  .map(([text, at, cut, slip]) => text.slice(0, at % text.length) + slip + text.slice((at % text.length) + cut));

const WORDS = 'Might|Heat|Treasury +|Heat -|+|-|*|/|(|)|;| or | up to |d|d6|0|3|999|"a"|"|Failure|Tier| |['.split("|");
const salad = fc.array(from(...WORDS), { maxLength: 8 }).map((words) => words.join(""));

/** Text that follows no grammar: any characters, or the language's words in any order. */
const nonsense = fc.oneof(fc.string({ unit: "binary" }), salad, joined("Heat +", salad));

/** Says whether the text was accepted, and whether it changed a cell. */
function tried(text: string) {
  const own = { Might: 2, Loyalty: 1, Treasury: 20, Heat: 2, Damage: "1d4" };
  const table = world({
    Organizations: [
      { Name: "Hand", ...own, Owner: "Boss" },
      { Name: "Rats", ...own },
      { Name: "Boss", ...own },
    ],
    Actions: [{ ...RULE, Score: "Might", Success: text, Failure: "Success" }],
  });
  const order = { ...RULE, Target: "Rats" };
  const prepared = attempt(() => table.prepare(order));
  if (prepared instanceof Refusal) {
    expect(prepared.message).toMatch(/^(Actions|Organizations)![A-Z]+\d+ /);
    return { accepted: 0, changing: 0 };
  }
  const { outcomes } = prepared.odds();
  expect(total(outcomes.map(({ chance }) => chance))).toBeCloseTo(1, 9);
  for (const extreme of [() => 1, (sides) => sides]) table.draft.supposing(() => table.roll(order, extreme));
  const { changes } = table.roll(order, seededDice(text));
  expect(
    ["Hand", "Rats", "Boss"].flatMap((name) => refusalsOf(table.game.cells.rowChecks(table.draft, table.row(name)))),
  ).toEqual([]);
  return { accepted: 1, changing: Number(changes.some(({ untold }) => !untold)) };
}

it.each([
  ["from the grammar", effect, 400, 0.75, 0.5],
  ["with a slip in it", mistyped, 400, 0.05, 0.03],
  ["of nonsense", nonsense, 1_000, 0.05, 0.005],
])(
  "an effect %s is refused before the dice, naming a cell, or rolls to sound values",
  (_, texts, numRuns, accepted, changing) => {
    const results = fc.sample(texts, { seed: 20, numRuns }).map((text) => {
      try {
        return tried(text);
      } catch (error) {
        throw new Error(`${text}: ${(error as Error).message}`);
      }
    });
    expect(total(results.map((each) => each.accepted)) / results.length).toBeGreaterThan(accepted);
    expect(total(results.map((each) => each.changing)) / results.length).toBeGreaterThan(changing);
  },
);
