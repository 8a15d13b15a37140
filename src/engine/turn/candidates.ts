// The rows that one order of a plan could be aimed at, with a quick test that rules most of the wrong ones out.

import { once, remember } from "../../common/lists.ts";
import { attempt, Refusal, unlessRefused } from "../../common/refusal.ts";
import type { Amount } from "../../dice/amount.ts";
import { namesIn } from "../../dice/amount.ts";
import type { Checkpoint } from "../../tables/draft.ts";
import type { Row } from "../../tables/table.ts";
import { PLAN } from "../language/known-names.ts";
import { isOfTarget, readsAssets, readsTarget, refsIn } from "../language/refs.ts";
import type { Term } from "../language/syntax.ts";
import type { Aim, Group, Preference } from "../model/aims.ts";
import { rowsListedIn } from "../model/lists.ts";
import { rowsOwnedBy } from "../model/owners.ts";
import type { PlannedOrder, PlanPart } from "../model/plans.ts";
import type { Rules } from "../model/rules.ts";
import { Bindings } from "../resolve/bindings.ts";
import type { ParsedOrder } from "../resolve/parsed-order.ts";
import { type OrderValues, References } from "../resolve/references.ts";
import { rowsOfTargetKind } from "../resolve/targets.ts";
import { ChanceByTarget } from "./chances.ts";
import { mixed, ranked, ticketOf } from "./draw.ts";
import { numberToCompare } from "./preferences.ts";

interface Candidate {
  row: Row;
  ticket: number;
  /** Its own cells fail a test, whoever is acting. */
  isRuledOut: boolean;
  /** Its number in the column that the plan prefers by, until the row changes. */
  compared?: { number: number | undefined | Refusal };
}

/** Unlike Needs, a plan may test a cell that holds dice. The test then passes if it holds for every roll. */
export function passes(bindings: Bindings, test: Amount<Term>): boolean {
  const fail = (problem: string): never => bindings.actor.field(PLAN).refuse(problem);
  return bindings.alwaysHolds(bindings.load(test), fail);
}

function readsOnlyTarget(test: Amount<Term>): boolean {
  const isOnlyTarget = (term: Term): boolean => refsIn(term).length > 0 && refsIn(term).every(isOfTarget);
  return !readsAssets(test) && namesIn(test).every(isOnlyTarget);
}

function rowsIn(rules: Rules, actor: Row, group: Group): readonly Row[] {
  if (group === "assets") return rowsOwnedBy(rules, actor);
  if ("row" in group) return [group.row];
  const { path, column } = group.list;
  // A row with no Owner has none of its Owner's Enemies.
  if (typeof path[0] === "string" && actor.field(path[0]).blank) return [];
  return rowsListedIn(rules, ...new References(rules, actor).cellAt({ path, column }));
}

/**
 * One is shared, for one turn, by all the rows that have the same plan. A row that fails a test of its own cells is
 * not tested again until it changes, so a turn in which nobody passes takes one test a row, and not one a pair.
 */
export class Candidates {
  private readonly byRow = new Map<Row, Candidate>();
  private readonly tests: { test: Amount<Term>; isShared: boolean }[];
  /** Listed again when a row is made. */
  private anyone: { rows: number; candidates: Candidate[] } | undefined;
  private readonly chances = once(() => new ChanceByTarget(this.rules, this.planned.rule));
  /** Set once any row has been ruled out or compared. */
  private checkedAt: Checkpoint | undefined;

  constructor(
    private readonly rules: Rules,
    private readonly planned: PlannedOrder,
    part: PlanPart,
    /** Hears of a row that cannot be compared with the others. */
    private readonly onFault: (row: Row, refusal: Refusal) => void,
  ) {
    const tests = [...planned.rule.needs.filter(readsTarget), ...(part.testsOrder ? part.tests : [])];
    this.tests = tests.map((test) => ({ test, isShared: readsOnlyTarget(test) }));
  }

  /** In the order in which this seed tries them, without those that are known to fail a test. */
  *for(actor: Row, order: ParsedOrder, seed: number): Iterable<Row> {
    const { among, except, prefers } = this.planned.on as Aim;
    const listed =
      among === "anyone" ? this.everyone() : rowsIn(this.rules, actor, among).map((row) => this.candidateOf(row));
    const excepted = except.flatMap((group) => rowsIn(this.rules, actor, group));
    const open = this.stillOpen(excepted.length > 0 ? listed.filter(({ row }) => !excepted.includes(row)) : listed);
    for (const tied of prefers ? this.byPreference(open, prefers, actor, order) : [open])
      for (const candidate of ranked(tied, ({ ticket }) => mixed(seed, ticket)))
        if (!this.failsTest(actor, order, candidate)) yield candidate.row;
  }

  private everyone(): Candidate[] {
    const { rules } = this;
    const rows = rules.roster.rows.length + (unlessRefused(() => rules.clocks?.rows.length) ?? 0);
    if (this.anyone?.rows !== rows)
      this.anyone = {
        rows,
        candidates: rowsOfTargetKind(rules, this.planned.rule).map((row) => this.candidateOf(row)),
      };
    return this.anyone.candidates;
  }

  /** The candidates that tie, best first. Those with no such number come last. */
  private byPreference(
    candidates: Candidate[],
    { end, column }: Preference,
    actor: Row,
    order: ParsedOrder,
  ): Candidate[][] {
    const sign = end === "lowest" ? 1 : -1;
    const chanceAgainst = column === undefined ? this.chances().for(actor, order) : undefined;
    const byNumber = new Map<number, Candidate[]>();
    for (const candidate of candidates) {
      const number = chanceAgainst ? chanceAgainst(candidate.row) : this.numberOf(candidate, String(column));
      if (number instanceof Refusal) this.onFault(candidate.row, number);
      else remember(byNumber, number === undefined ? Number.MAX_VALUE : sign * number, () => []).push(candidate);
    }
    return [...byNumber].sort(([a], [b]) => a - b).map(([, tied]) => tied);
  }

  private numberOf(candidate: Candidate, column: string): number | undefined | Refusal {
    candidate.compared ??= { number: attempt(() => numberToCompare(this.rules, candidate.row, column)) };
    this.checkedAt ??= this.rules.draft.checkpoint();
    return candidate.compared.number;
  }

  private candidateOf(row: Row): Candidate {
    const candidate = this.byRow.get(row) ?? { row, ticket: ticketOf(row), isRuledOut: false };
    this.byRow.set(row, candidate);
    return candidate;
  }

  private stillOpen(candidates: Candidate[]): Candidate[] {
    if (this.checkedAt === undefined) return candidates;
    const { draft } = this.rules;
    for (const { row } of draft.editsSince(this.checkedAt))
      Object.assign(this.candidateOf(row), { isRuledOut: false, compared: undefined });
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
