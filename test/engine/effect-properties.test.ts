import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededDice } from "../../src/dice/dice.ts";
import { houseRule, RULE } from "../support/table.ts";

const START = { Might: 8, Loyalty: -3, Treasury: 7, Heat: 0 };
const RUNS = { seed: 20, numRuns: 300 };
const column = fc.constantFrom(...Object.keys(START));
const OPERATORS = { "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b };

/** Each generated piece is its text, and its meaning worked out here without the parser. */
const { amount } = fc.letrec((tie) => ({
  amount: fc.oneof(
    { maxDepth: 2 },
    fc.nat(9).map((n) => ({ text: `${n}`, worth: () => n })),
    column.map((name) => ({ text: name.toLowerCase(), worth: (values) => values[name] })),
    fc.tuple(fc.nat(2), fc.integer({ min: 1, max: 3 })).map(([count, sides]) => ({
      text: `${count}d${sides}`,
      worth: (_, dice) => Array.from({ length: count }, () => dice(sides)).reduce((a, b) => a + b, 0),
    })),
    fc.tuple(tie("amount"), fc.constantFrom(...Object.keys(OPERATORS)), tie("amount")).map(([a, sign, b]) => ({
      text: `(${a.text} ${sign}${b.text})`,
      worth: (...args) => OPERATORS[sign](a.worth(...args), b.worth(...args)),
    })),
    tie("amount").map((a) => ({ text: `(${a.text}/2)`, worth: (...args) => Math.floor(a.worth(...args) / 2) })),
  ),
}));

const shift = fc
  .tuple(column, fc.constantFrom(1, -1), amount, fc.constantFrom("", "up", "down"), fc.integer({ min: -4, max: 9 }))
  .map(([name, sign, by, way, limit]) => ({
    text: `${name} ${sign > 0 ? "+" : "-"}${by.text}${way && ` ${way} to ${limit}`}`,
    run(values, dice) {
      const from = values[name];
      let to = from + sign * by.worth(values, dice);
      if (way === "up" && to > from && to > limit) to = Math.max(from, limit);
      if (way === "down" && to < from && to < limit) to = Math.min(from, limit);
      values[name] = (name === "Might" || name === "Loyalty" ? Math.min(10, Math.max(-5, to)) : to) + 0;
    },
  }));

const either = fc.tuple(shift, shift).map((options) => ({
  text: options.map(({ text }) => text).join(" or "),
  run: (values, dice) => options[dice(2) - 1].run(values, dice),
}));

const set = fc.tuple(column, amount).map(([name, to]) => ({
  text: `Set ${name} to ${to.text}`,
  run(values, dice) {
    const value = to.worth(values, dice);
    values[name] = (name === "Might" || name === "Loyalty" ? Math.min(10, Math.max(-5, value)) : value) + 0;
  },
}));

const RELATIONS = {
  "at least": (a, b) => a >= b,
  below: (a, b) => a < b,
  is: (a, b) => a === b,
  "<=": (a, b) => a <= b,
};
const comparison = fc
  .tuple(column, fc.constantFrom(...Object.keys(RELATIONS)), fc.integer({ min: -4, max: 9 }), fc.boolean())
  .map(([name, relation, than, isNot]) => ({
    text: `${isNot ? "not " : ""}${name} ${relation} ${than}`,
    holds: (values) => RELATIONS[relation](values[name], than) !== isNot,
  }));
const test = fc.oneof(
  comparison,
  fc.tuple(comparison, comparison, comparison).map(([a, b, c]) => ({
    text: `${a.text} or ${b.text} and ${c.text}`,
    holds: (values) => a.holds(values) || (b.holds(values) && c.holds(values)),
  })),
);
const conditional = fc.tuple(test, shift, set).map(([{ text, holds }, yes, no]) => ({
  text: `if ${text} then (${yes.text}) else (${no.text})`,
  run: (values, dice) => (holds(values) ? yes : no).run(values, dice),
}));

const effect = fc.array(fc.oneof(shift, either, set, conditional), { minLength: 1, maxLength: 3 });
const tableOf = (steps) => houseRule(steps.map(({ text }) => text).join("; "), START);

/** Every way that the dice can fall, with the values that it leaves and its chance. */
function everyWay(steps, faces = []) {
  const values = { ...START };
  let [thrown, chance, wanted] = [0, 1, 0];
  const dice = (sides) => {
    if (thrown >= faces.length) wanted ||= sides;
    chance /= sides;
    return faces[thrown++] ?? 1;
  };
  for (const step of steps) step.run(values, dice);
  if (!wanted) return [{ values, chance }];
  return Array.from({ length: wanted }, (_, n) => everyWay(steps, [...faces, n + 1])).flat();
}

describe("a generated effect", () => {
  it("parses, and means what it says", () => {
    const property = fc.property(effect, fc.string(), (steps, seed) => {
      const [table, values, dice] = [tableOf(steps), { ...START }, seededDice(seed)];
      table.roll(RULE, seededDice(seed));
      for (const step of steps) step.run(values, dice);
      for (const name of Object.keys(START)) expect(table.get(name)).toBe(values[name]);
    });
    fc.assert(property, RUNS);
  });

  it("moves each column only as far as its preview says", () => {
    const property = fc.property(fc.array(shift, { minLength: 1, maxLength: 4 }), fc.string(), (steps, seed) => {
      const { effects } = tableOf(steps).odds(RULE).outcomes[0];
      const [values, dice] = [{ ...START }, seededDice(seed)];
      steps.forEach((step, n) => {
        const [name] = step.text.split(" ");
        const from = values[name];
        step.run(values, dice);
        const [, least = 0, most = least] = /^\w+ ([+-]\d+)(?: to ([+-]\d+))?$/.exec(effects[n]) ?? [];
        expect(values[name] - from).toBeGreaterThanOrEqual(Number(least));
        expect(values[name] - from).toBeLessThanOrEqual(Number(most));
        if (effects[n].includes("stays at")) expect(effects[n]).toBe(`${name} stays at ${from}`);
      });
    });
    fc.assert(property, RUNS);
  });

  it("has the odds that counting every fall of the dice gives", () => {
    const property = fc.property(effect, (steps) => {
      const ways = everyWay(steps);
      const mean = (worth) => ways.reduce((sum, { values, chance }) => sum + chance * Number(worth(values)), 0);
      const { expected, loss, dangers } = tableOf(steps).odds(RULE).stakes;
      for (const column of new Set([...Object.keys(START), ...expected.map((each) => each.column)]))
        expect(expected.find((each) => each.column === column)?.change ?? 0, column).toBeCloseTo(
          mean((v) => v[column] - START[column]),
          6,
        );
      expect(loss).toBeCloseTo(
        mean((v) => v.Might < START.Might || v.Loyalty < START.Loyalty),
        9,
      );
      const ends = dangers.find(({ name }) => name.startsWith("Ends"))?.chance ?? 0;
      expect(ends).toBeCloseTo(
        mean((v) => v.Loyalty === -5),
        9,
      );
    });
    fc.assert(property, { ...RUNS, numRuns: 150 });
  });
});
