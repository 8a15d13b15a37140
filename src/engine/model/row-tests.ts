import { unique } from "../../common/lists.ts";
import { attempt, orRefuse, Refusal } from "../../common/refusal.ts";
import { type Amount, allOf, namesIn } from "../../dice/amount.ts";
import type { Field } from "../../tables/field.ts";
import type { Term } from "../language/syntax.ts";
import { looksLikeTest, parseTests } from "../language/tests.ts";
import { type Use, usesOrder, Vocabulary } from "../language/vocabulary.ts";
import type { Rules } from "./rules.ts";

/** A test of one row, with no order: a trigger's When, a Who, or Events for. */
export interface RowTest {
  test: Amount<Term>;
  /** The columns through which it reads other rows, such as Owner. It is false for a row that has one of them blank. */
  links: string[];
  field: Field;
}

/** Parses a cell that has no order to read. */
export function parseForRow<T>(rules: Rules, field: Field, parse: (words: Vocabulary) => T): T {
  const uses = new Set<Use>();
  const parsed = parse(new Vocabulary(rules, field, uses, { values: [] }));
  if (!usesOrder(uses)) return parsed;
  const part = uses.has("Target") ? "Target" : "Detail or Template";
  return field.refuse(`uses ${part}, which only an order has: test the row's own columns, or its Owner's.`);
}

export function readRowTest(rules: Rules, field: Field): RowTest {
  const tests = parseForRow(rules, field, parseTests);
  const firstHops = tests.flatMap(namesIn).flatMap((term) => ("ref" in term ? term.ref.path.slice(0, 1) : []));
  return { test: allOf(tests), links: unique(firstHops.filter((hop) => typeof hop === "string")), field };
}

/** Reads a Who as names or, if it is not and looks like one, as a test. A row may be called Ash is Rising. */
export function readWho<T>(rules: Rules, field: Field, readNames: () => T): { named?: T; test?: RowTest } {
  const named = attempt(readNames);
  const isTest = named instanceof Refusal && looksLikeTest(field.lines());
  return isTest ? { test: readRowTest(rules, field) } : { named: orRefuse(named) };
}
