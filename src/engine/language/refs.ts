// The cells that terms and steps refer to.

import { type Amount, named, namesIn, substituted } from "../../dice/amount.ts";
import type { Row } from "../../tables/table.ts";
import type { Assets, EffectStep, Hop, Ref, Start, StoryPart, Term } from "./syntax.ts";
import { ASSET } from "./syntax.ts";

function refsOfAssets({ owner, test }: Assets): Ref[] {
  return [{ path: owner, column: "Name" }, ...refsOfAmount(test)];
}

/** The cells that a term reads. */
export function refsIn(term: Term): Ref[] {
  if (term.kind === "among") return [term.ref, term.list];
  if (term.kind === "same") return [term.ref, term.other];
  if (term.kind === "assets") return [...refsOfAssets(term.assets), ...refsOfAmount(term.amount)];
  return "ref" in term ? [term.ref] : [];
}

export function refsOfAmount(amount: Amount<Term> | undefined): Ref[] {
  return amount ? namesIn(amount).flatMap(refsIn) : [];
}

export function amountsOfStep(step: EffectStep): Amount<Term>[] {
  if (step.kind === "if") return [step.test];
  if (step.kind === "gain") return step.turns ? [step.turns] : [];
  if (step.kind === "shift" && step.limit) return [step.amount, step.limit.to];
  return "amount" in step ? [step.amount] : [];
}

/** The cells that a step changes, apart from a column that Detail names. */
export function refsChangedBy(step: EffectStep): Ref[] {
  if ("cell" in step) return step.cell === "Detail" ? [] : [step.cell];
  if ("from" in step) return [step.from, step.to];
  return "conditions" in step ? [step.conditions] : "list" in step ? [step.list] : [];
}

/** The cells that a step reads, leaving out the steps inside it. */
export function refsReadBy(step: EffectStep): Ref[] {
  switch (step.kind) {
    case "story":
      return step.parts.flatMap((part) => (typeof part === "string" ? [] : refsIn(part)));
    case "setText":
      return typeof step.to === "string" ? [] : [step.to];
    case "list":
      return [{ path: step.row, column: "Name" }];
    case "each":
      return refsOfAssets(step.assets);
    default:
      return amountsOfStep(step).flatMap(refsOfAmount);
  }
}

export function refsOfStep(step: EffectStep): Ref[] {
  return [...refsChangedBy(step), ...refsReadBy(step)];
}

export function isOfTarget({ path, column }: Ref): boolean {
  return (path[0] ?? column) === "Target";
}

/** Whether a test reads the order's Target, or a cell of that row. */
export function readsTarget(test: Amount<Term>): boolean {
  return refsOfAmount(test).some(isOfTarget);
}

export function readsAssets(amount: Amount<Term>): boolean {
  return namesIn(amount).some(({ kind }) => kind === "assets");
}

/** Copies terms and steps, with the paths that begin at `start` beginning at a row instead. */
export class Rebase {
  constructor(
    private readonly start: Start,
    private readonly row: Row,
  ) {}

  amount(amount: Amount<Term>): Amount<Term> {
    return substituted(amount, (term) => named(this.term(term)));
  }

  /** The steps inside an `if`, an `or` or an `each` are left as they are. */
  step(step: EffectStep): EffectStep {
    const cell = (ref: Ref | "Detail"): Ref | "Detail" => (ref === "Detail" ? ref : this.ref(ref));
    switch (step.kind) {
      case "shift": {
        const limit = step.limit && { ...step.limit, to: this.amount(step.limit.to) };
        return { ...step, cell: cell(step.cell), amount: this.amount(step.amount), limit };
      }
      case "set":
        return { ...step, cell: cell(step.cell), amount: this.amount(step.amount) };
      case "setText":
        return { ...step, cell: this.ref(step.cell), to: typeof step.to === "string" ? step.to : this.ref(step.to) };
      case "transfer":
        return { ...step, from: this.ref(step.from), to: this.ref(step.to), amount: this.amount(step.amount) };
      case "gain":
        return { ...step, conditions: this.ref(step.conditions), turns: step.turns && this.amount(step.turns) };
      case "lose":
        return { ...step, conditions: this.ref(step.conditions) };
      case "list":
        return { ...step, row: this.path(step.row), list: this.ref(step.list) };
      case "story":
        return {
          ...step,
          parts: step.parts.map((part) => (typeof part === "string" ? part : (this.term(part) as StoryPart))),
        };
      case "if":
        return { ...step, test: this.amount(step.test) };
      case "each":
        return { ...step, assets: this.assets(step.assets) };
      case "create":
      case "either":
        return step;
    }
  }

  private term(term: Term): Term {
    if (term.kind === "among") return { ...term, ref: this.ref(term.ref), list: this.ref(term.list) };
    if (term.kind === "same") return { ...term, ref: this.ref(term.ref), other: this.ref(term.other) };
    if (term.kind === "assets") return { ...term, assets: this.assets(term.assets) };
    return "ref" in term ? { ...term, ref: this.ref(term.ref) } : term;
  }

  /** Within the test, `ASSET` is one of these assets, and not the one that is being put in. */
  private assets({ owner, test }: Assets): Assets {
    return { owner: this.path(owner), test: test && this.start !== ASSET ? this.amount(test) : test };
  }

  private ref({ path, column }: Ref): Ref {
    return { path: this.path(path), column };
  }

  private path(path: Hop[]): Hop[] {
    return path[0] === this.start ? [{ row: this.row }, ...path.slice(1)] : path;
  }
}
