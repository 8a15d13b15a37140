import { unique } from "../../common/lists.ts";
import { attempt, orRefuse, Refusal } from "../../common/refusal.ts";
import { type Amount, allOf, constant, namesIn } from "../../dice/amount.ts";
import type { Field } from "../../tables/field.ts";
import type { Row } from "../../tables/table.ts";
import { refsIn } from "../language/refs.ts";
import type { Term } from "../language/syntax.ts";
import { looksLikeTest, parseTests } from "../language/tests.ts";
import { type Use, usesOrder, Vocabulary } from "../language/vocabulary.ts";
import type { Rules } from "./rules.ts";

/** A test of one row, with no order: a trigger's When, a Who, or Events for. */
export interface RowTest {
  test: Amount<Term>;
  /** The columns through which it reads other rows, such as Owner. */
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

function linksOf(test: Amount<Term>): string[] {
  const paths = namesIn(test).flatMap((term) =>
    term.kind === "assets" ? [term.assets.owner] : refsIn(term).map(({ path }) => path),
  );
  return unique(paths.flatMap(([first]) => (typeof first === "string" ? first : [])));
}

export function readRowTest(rules: Rules, field: Field): RowTest {
  const test = allOf(parseForRow(rules, field, parseTests));
  return { test, links: linksOf(test), field };
}

/** Each side of an `or` or an `and` that goes through one of these links becomes false. */
function failingThrough(links: readonly string[], test: Amount<Term>): Amount<Term> {
  if (test.kind !== "if") return linksOf(test).some((link) => links.includes(link)) ? constant(0) : test;
  const [first, yes, no] = [test.test, test.yes, test.no].map((part) => failingThrough(links, part));
  return { kind: "if", test: first, yes, no } as Amount<Term>;
}

/** The test as it stands for one row, whose links may be blank. */
export function testFor(row: Row, { test, links }: RowTest): Amount<Term> {
  const blanks = links.filter((column) => row.field(column).blank);
  return blanks.length > 0 ? failingThrough(blanks, test) : test;
}

/** Reads a Who as names or, if it is not and looks like one, as a test. A row may be called Ash is Rising. */
export function readWho<T>(rules: Rules, field: Field, readNames: () => T): { named?: T; test?: RowTest } {
  const named = attempt(readNames);
  const isTest = named instanceof Refusal && looksLikeTest(field.lines());
  return isTest ? { test: readRowTest(rules, field) } : { named: orRefuse(named) };
}
