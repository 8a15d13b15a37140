import { unique } from "../../common/lists.ts";
import { oncePer } from "../../common/refusal.ts";
import { named, negated } from "../../dice/amount.ts";
import { Rebase, refsOfStep } from "../language/refs.ts";
import type { Effect, EffectStep, StoryPart, StoryVerb, Term, VerbStep } from "../language/syntax.ts";
import { ASSET, isDetail, NEW } from "../language/syntax.ts";
import { eventsOf } from "../model/events.ts";
import type { Bindings, Expression } from "./bindings.ts";
import type { Move } from "./move.ts";
import { moveFor } from "./moves.ts";
import { newRowIn } from "./new-rows.ts";
import { asTextIfWords } from "./set-text.ts";
import type { NewRow, Slot } from "./slots.ts";

export interface LoadedMove {
  kind: "move";
  move: Move;
  slots: Slot[];
  amounts: Expression[];
  /** For a step that sets a text: that text, or "" if it is copied from a cell. */
  text?: string;
  options?: undefined;
}

export interface StoryStep {
  kind: "story";
  verb?: StoryVerb;
  parts: readonly StoryPart[];
  options?: undefined;
}

export type BranchStep =
  | { kind: "either"; options: LoadedStep[][] }
  | { kind: "if"; test: Expression; words: string; options: LoadedStep[][] };

/** A step of an effect whose cells have been read for one roll. */
export type LoadedStep = LoadedMove | StoryStep | BranchStep;

const usesNew = oncePer((step: EffectStep) => refsOfStep(step).some(({ path }) => path[0] === NEW));

class EffectLoader {
  /** The rows that `New` could mean by now, latest first. It holds undefined if perhaps none has been made. */
  private latest: readonly (NewRow | undefined)[] = [undefined];

  constructor(private readonly bindings: Bindings) {}

  effect(effect: Effect, loaded: LoadedStep[] = []): LoadedStep[] {
    for (const step of effect) {
      if (step.kind === "each") this.forEachAsset(step, loaded);
      else if (usesNew(step)) loaded.push(...this.forNewRow(step, this.latest));
      else loaded.push(this.step(step));
    }
    return loaded;
  }

  private step(step: Exclude<EffectStep, { kind: "each" }>): LoadedStep {
    const { bindings } = this;
    switch (step.kind) {
      case "story":
        if (step.verb === "Roll on Events") eventsOf(bindings.rules);
        for (const part of step.parts)
          if (typeof part !== "string" && part.kind === "cell" && !isDetail(part.ref)) bindings.loadText(part.ref);
        return step;
      case "either":
        return { kind: "either", options: this.branches(step.options) };
      case "if": {
        const test = bindings.load(step.test);
        const decided = bindings.decided(test);
        const [yes, no] = step.options;
        if (decided === undefined) return { kind: "if", test, words: step.words, options: this.branches([yes, no]) };
        const options = decided ? [this.effect(yes), []] : [[], this.effect(no)];
        return { kind: "if", test, words: step.words, options };
      }
      default:
        return this.move(step.kind === "set" ? asTextIfWords(bindings, step) : step);
    }
  }

  private move(step: VerbStep): LoadedMove {
    const { bindings } = this;
    const move = moveFor(step);
    const slots = move.load(bindings);
    for (const slot of slots) slot.mayChange = true;
    if (step.kind === "create") this.latest = [newRowIn(bindings, slots[0])];
    const text = step.kind !== "setText" ? undefined : typeof step.to === "string" ? step.to : "";
    return { kind: "move", move, slots, amounts: move.amounts.map((amount) => bindings.load(amount)), text };
  }

  private branches(options: readonly Effect[]): LoadedStep[][] {
    const before = this.latest;
    const made: NewRow[] = [];
    let mayMakeNone = false;
    const loaded = options.map((option) => {
      this.latest = before;
      const steps = this.effect(option);
      for (const each of this.latest) {
        if (before.includes(each)) mayMakeNone = true;
        else made.push(each as NewRow);
      }
      return steps;
    });
    this.latest = made.length === 0 ? before : unique([...made, ...(mayMakeNone ? before : [])]);
    return loaded;
  }

  private forEachAsset(
    { assets, options: [steps] }: Extract<EffectStep, { kind: "each" }>,
    loaded: LoadedStep[],
  ): void {
    for (const { row, test } of this.bindings.assetsIn(assets)) {
      const own = steps.map((step) => new Rebase(ASSET, row).step(step));
      this.effect([{ kind: "if", test, words: `${row.name} still counts`, options: [own, []] }], loaded);
    }
  }

  /** A step on `New` is done to whichever of these rows was made last, and not at all if none was. */
  private forNewRow(step: EffectStep, [first, ...rest]: EffectLoader["latest"]): LoadedStep[] {
    if (!first) return [];
    const { standIn, template } = first;
    for (const { path, column } of refsOfStep(step))
      if (path[0] === NEW && path.length === 1 && column !== "Name" && !standIn.table.column(column))
        template.field.refuse(
          `makes a row in ${standIn.table.tab}, which has no ${column}: take New's ${column} out of the rule.`,
        );
    const yes = this.effect([new Rebase(NEW, standIn).step(step)]);
    if (rest.length === 0) return yes;
    const isMade = negated<Term>(named({ kind: "blank", ref: { path: [{ row: standIn }], column: "Name" } }));
    const test = this.bindings.load(isMade);
    return [{ kind: "if", test, words: `it makes ${template.name}`, options: [yes, this.forNewRow(step, rest)] }];
  }
}

/** Reads every cell that an effect could need, so that a faulty one refuses before the dice. */
export function loadEffect(bindings: Bindings, effect: Effect): LoadedStep[] {
  return new EffectLoader(bindings).effect(effect);
}
