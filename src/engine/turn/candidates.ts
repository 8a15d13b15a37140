// The rows that one order of a plan could be aimed at, with a quick test that rules most of the wrong ones out.

import { attempt } from "../../common/refusal.ts";
import type { Amount } from "../../dice/amount.ts";
import { namesIn } from "../../dice/amount.ts";
import type { Checkpoint } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { PLAN } from "../language/known-names.ts";
import type { Term } from "../language/syntax.ts";
import { readsTarget, refsIn } from "../language/syntax.ts";
import { rowsListedIn } from "../model/lists.ts";
import type { PlannedOrder, PlanPart } from "../model/plans.ts";
import type { Rules } from "../model/rules.ts";
import { Bindings } from "../resolve/bindings.ts";
import type { OrderValues } from "../resolve/references.ts";
import { rowsOfTargetKind } from "../resolve/targets.ts";
import { mixed, ranked, ticketOf } from "./draw.ts";

interface Candidate {
  row: Row;
  ticket: number;
  /** Its own cells fail a test, whoever is acting. */
  isRuledOut: boolean;
}

/** Unlike Needs, a plan may test a cell that holds dice. The test then passes if it holds for every roll. */
export function passes(bindings: Bindings, test: Amount<Term>): boolean {
  const fail = (problem: string): never => bindings.actor.field(PLAN).refuse(problem);
  return bindings.rangeOf(bindings.load(test), fail)[0] !== 0;
}

function readsOnlyTarget(test: Amount<Term>): boolean {
  return namesIn(test)
    .map(refsIn)
    .every((refs) => refs.length > 0 && refs.every(({ path, column }) => (path[0] ?? column) === "Target"));
}

/**
 * One is shared, for one turn, by all the rows that have the same plan. A row that fails a test of its own cells is
 * not tested again until it changes, so a turn in which nobody passes takes one test a row, and not one a pair.
 */
export class Candidates {
  private readonly byRow = new Map<Row, Candidate>();
  private readonly tests: { test: Amount<Term>; isShared: boolean }[];
  private anyone: Candidate[] | undefined;
  /** Set once any row has been ruled out. */
  private checkedAt: Checkpoint | undefined;

  constructor(
    private readonly rules: Rules,
    private readonly planned: PlannedOrder,
    part: PlanPart,
  ) {
    const tests = [...planned.rule.needs.filter(readsTarget), ...(part.testsTarget ? part.tests : [])];
    this.tests = tests.map((test) => ({ test, isShared: readsOnlyTarget(test) }));
  }

  /** In the order in which this seed tries them, without those that are known to fail a test. */
  *for(actor: Row, order: OrderValues, seed: number): Iterable<Row> {
    const open = this.stillOpen(this.listFor(actor));
    for (const candidate of ranked(open, ({ ticket }) => mixed(seed, ticket)))
      if (!this.failsTest(actor, order, candidate)) yield candidate.row;
  }

  private listFor(actor: Row): Candidate[] {
    const { on, rule } = this.planned;
    if (on === "anyone") {
      this.anyone ??= rowsOfTargetKind(this.rules, rule).map((row) => this.candidateOf(row));
      return this.anyone;
    }
    const rows = !on ? [] : "list" in on ? rowsListedIn(this.rules, actor, on.list) : [on.row];
    return rows.map((row) => this.candidateOf(row));
  }

  private candidateOf(row: Row): Candidate {
    const candidate = this.byRow.get(row) ?? { row, ticket: ticketOf(row), isRuledOut: false };
    this.byRow.set(row, candidate);
    return candidate;
  }

  private stillOpen(candidates: Candidate[]): Candidate[] {
    if (this.checkedAt === undefined) return candidates;
    const { draft } = this.rules;
    for (const { row } of draft.editsSince(this.checkedAt)) this.candidateOf(row).isRuledOut = false;
    this.checkedAt = draft.checkpoint();
    return candidates.filter(({ isRuledOut }) => !isRuledOut);
  }

  /** A test that meets a faulty cell does not count as failed, so that preparing the roll reports the cell. */
  private failsTest(actor: Row, { tier, amount, detail, field }: OrderValues, candidate: Candidate): boolean {
    if (this.tests.length === 0) return false;
    const target = candidate.row;
    const bindings = new Bindings(this.rules, actor, { tier, amount, detail, field, target });
    const failed = this.tests.find(({ test }) => attempt(() => passes(bindings, test)) === false);
    if (failed?.isShared && bindings.slots.rows.every((row) => row === target)) {
      candidate.isRuledOut = true;
      this.checkedAt ??= this.rules.draft.checkpoint();
    }
    return failed !== undefined;
  }
}
