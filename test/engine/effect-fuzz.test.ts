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

const number = from("Might", "Loyalty", "Treasury", "Heat", "[Heat]");
const column = joined(from("", "", "", "Target's ", "Owner's ", "Boss's "), number);
const dice = from(
  ...["1d6", "2d4kh1", "3d6dl1", "2dF", "1d4!", "3d10>=8", "d66", "Tier d4", "(Heat)d2", "Damage"],
  ...["2d6r1", "2d4ro1", "3d10>=7f1"],
);
const whose = from("", "", ' (whose Location is "Vega")', " (whose Might above 1)");
const place = from('"Vega"', '"Thule" or "Orrin"', "Target's Location", "Detail", "blank");

/** The grammar of effects, as the manual gives it. */
const { effect } = fc.letrec<Record<"amount" | "test" | "step" | "effect", string>>((tie) => ({
  amount: fc.oneof(
    { maxDepth: 3 },
    fc.nat(12).map(String),
    column,
    dice,
    from("Tier", "Margin", "Natural", "Total", "Turn", "Template's Cost", "Siege's Progress"),
    fc.oneof(
      joined("count of ", from("", "Owner's "), "assets", whose),
      joined("sum of assets' ", number, whose),
      joined(from("highest of ", "lowest of ", "max", "min"), "(", tie("amount"), ", ", tie("amount"), ")"),
    ),
    joined("(", tie("amount"), from("+", " - ", "*"), tie("amount"), ")"),
    joined(tie("amount"), "/", from("2", "3")),
    joined("(", column, "/2 rounded up)"),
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
      'Location is "Vega" or "Orrin"',
      "Target's Location is Location",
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
    fc.oneof(
      joined("Set ", from("", "Target's ", "each asset's "), "Location to ", place),
      from("Set Target's Owner to Name", "Set Owner to Target", `Set Target's Visibility to "Public"`),
      from("Roll on Events", 'Each asset gets "Guarded"', 'Create "Dig"', 'Create "Militia" or "Dig"'),
    ),
    fc.oneof(
      joined(from('Create "Militia"', "Create Template"), from("", "; Set New's Location to Location")),
      joined(`Create "Militia"; New's `, number, " +", tie("amount")),
      joined("Each asset's ", number, whose, from(" +", " -"), tie("amount")),
      joined("Siege's Progress", from(" +", " -"), tie("amount")),
    ),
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
  const own = { Might: 2, Loyalty: 1, Treasury: 20, Heat: 2, Damage: "1d4", Location: "Thule" };
  const table = world({
    Organizations: [
      { Name: "Hand", ...own, Owner: "Boss" },
      { Name: "Rats", ...own },
      { Name: "Boss", ...own },
      { Name: "Spies", ...own, Owner: "Hand" },
      { Name: "Thugs", ...own, Owner: "Hand", Location: "Vega" },
    ],
    Clocks: [{ Clock: "Siege", Size: 4, Progress: 1, "When full": "Set Progress to 0" }],
    Templates: [
      { Template: "Militia", Cost: 3, Might: 1 },
      { Template: "Dig", Size: 4 },
    ],
    Events: [{ From: 1, To: 6, Event: "Rain", Success: "Heat +1" }],
    Actions: [{ ...RULE, Score: "Might", Success: text, Failure: "Success" }],
  });
  const order = { ...RULE, Target: "Rats", Detail: "Militia" };
  const prepared = attempt(() => table.prepare(order));
  if (prepared instanceof Refusal) {
    expect(prepared.message).toMatch(/^(Actions|Organizations)![A-Z]+\d+ /);
    return { accepted: 0, changing: 0 };
  }
  const { outcomes } = prepared.odds();
  expect(total(outcomes.map(({ chance }) => chance))).toBeCloseTo(1, 9);
  for (const extreme of [() => 1, (sides) => sides]) table.draft.supposing(() => table.roll(order, extreme));
  const { changes } = table.roll(order, seededDice(text));
  const rows = table.draft.rosters().flatMap((roster) => roster.rows);
  expect(rows.flatMap((row) => refusalsOf(table.game.cells.rowChecks(table.draft, row)))).toEqual([]);
  return { accepted: 1, changing: Number(changes.some(({ untold }) => !untold)) };
}

it.each([
  ["from the grammar", effect, 500, 0.7, 0.5],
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
