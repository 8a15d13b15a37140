import { unique } from "../../common/lists.ts";
import { capitalized, nameKey, rounded } from "../../common/text.ts";
import type { Range } from "../../dice/range.ts";
import { pathTo } from "../language/effects.ts";
import { CONDITIONS } from "../language/known-names.ts";
import { listText, namesInList } from "../language/name-list.ts";
import { allSteps, type Effect, type EffectStep, type Term } from "../language/syntax.ts";
import { numberColumnNamed, refuseColumn } from "../language/vocabulary.ts";
import { conditionsOf, conditionText, withCondition, withoutCondition } from "../model/conditions.ts";
import { isRowName } from "../model/owners.ts";
import { boundsOn } from "../model/scores.ts";
import { type Bindings, type Bound, slotsIn, type Values, worth } from "./bindings.ts";
import type { CellOf } from "./prepared-roll.ts";

/** A step that changes cells. A roll, the preview and the exact odds all go through `apply`, so they cannot disagree. */
export interface Move {
  kind: "move";
  amounts: Bound[];
  /** The slots that it changes, and the others that `apply` reads. */
  changes: string[];
  reads: string[];
  /** The new values of those slots, given what its amounts came to. */
  apply(values: Values, results: readonly number[]): Values;
  /** For a step on text, which the preview cannot put as a range. */
  words?(results: readonly Range[]): string;
  /** It sets a number, where the others add to one. */
  sets?: true;
  options?: undefined;
}

/** An effect whose names have been tied to cells. */
export type ReadyStep =
  | Move
  | { kind: "story"; parts: (string | ReturnType<Bindings["text"]>)[]; options?: undefined }
  | { kind: "either"; options: ReadyStep[][] }
  | { kind: "if"; test: Bound; words: string; options: ReadyStep[][] };

function movesIn(steps: readonly ReadyStep[]): Move[] {
  return allSteps(steps).filter((step): step is Move => step.kind === "move");
}

export function slotsChangedBy(steps: readonly ReadyStep[]): string[] {
  return unique(movesIn(steps).flatMap(({ changes }) => changes));
}

/** A number cell that a step may change. */
interface Movable {
  slot: string;
  reads: string[];
  isWhole: boolean;
  /** How far it may go. A value that is already past a bound stays there, and goes no further. */
  room(values: Values): Range;
}

function movable(stage: Bindings, cell: CellOf): Movable {
  const slot = stage.numberSlot(cell);
  const { lowest, highest, isWhole } = boundsOn(stage, cell);
  return {
    slot,
    isWhole,
    reads: [lowest, highest].flatMap((bound) => (bound ? slotsIn(bound) : [])),
    room: (values) => [
      lowest ? Math.min(worth(lowest, values), values[slot] as number) : Number.NEGATIVE_INFINITY,
      highest ? Math.max(worth(highest, values), values[slot] as number) : Number.POSITIVE_INFINITY,
    ],
  };
}

function settled({ slot, isWhole, room }: Movable, values: Values, wanted: number): Values {
  const [least, most] = room(values);
  return { [slot]: Math.max(least, Math.min(most, isWhole ? Math.floor(wanted) : wanted)) + 0 };
}

function numberMove(stage: Bindings, step: Extract<EffectStep, { kind: "shift" | "set" }>): Move {
  const { detail, field } = stage.order;
  const named = (): string =>
    numberColumnNamed(stage.rules, detail) ?? refuseColumn(stage.rules, detail, field("Detail"));
  const cell = movable(stage, step.cell === "Detail" ? [stage.actor, named()] : stage.cellAt(step.cell));
  const limit = step.kind === "shift" ? step.limit : undefined;
  return {
    kind: "move",
    amounts: [step.amount, ...(limit ? [limit.to] : [])].map((amount) => stage.bind(amount)),
    changes: [cell.slot],
    reads: cell.reads,
    sets: step.kind === "set" || undefined,
    apply(values, [amount = 0, to = 0]) {
      const current = values[cell.slot] as number;
      let next = step.kind === "set" ? amount : rounded(current + amount);
      // A limit stops a move, and never moves a value that is already past it.
      if (limit?.direction === "up") next = Math.min(next, Math.max(to, current));
      if (limit?.direction === "down") next = Math.max(next, Math.min(to, current));
      return settled(cell, values, next);
    },
  };
}

/** What one gains the other loses, so nothing is ever made or lost on the way. */
function transfer(stage: Bindings, step: Extract<EffectStep, { kind: "transfer" }>): Move {
  const [payer, receiver] = [step.from, step.to].map((ref) => movable(stage, stage.cellAt(ref))) as [Movable, Movable];
  return {
    kind: "move",
    amounts: [stage.bind(step.amount)],
    changes: unique([receiver.slot, payer.slot]),
    reads: [...payer.reads, ...receiver.reads],
    apply(values, [amount = 0]) {
      const [has, holds] = [values[payer.slot] as number, values[receiver.slot] as number];
      const most = Math.min(amount, has - Math.max(0, payer.room(values)[0]), receiver.room(values)[1] - holds);
      const moved =
        payer.slot === receiver.slot ? 0 : Math.max(0, payer.isWhole || receiver.isWhole ? Math.floor(most) : most);
      return { [payer.slot]: rounded(has - moved), [receiver.slot]: rounded(holds + moved) };
    },
  };
}

function textMove(
  slot: string,
  change: (text: string, results: readonly number[]) => string,
  words: Move["words"],
): Move {
  const apply: Move["apply"] = (values, results) => ({ [slot]: change(String(values[slot]), results) });
  return { kind: "move", amounts: [], changes: [slot], reads: [], apply, words };
}

function conditionMove(stage: Bindings, step: Extract<EffectStep, { kind: "gain" | "lose" }>): Move {
  const { rules } = stage;
  const cell = stage.cellAt({ path: step.path, column: CONDITIONS });
  const [row] = cell;
  conditionsOf(rules, row);
  const slot = stage.textSlot(cell);
  const { name } = step;
  if (step.kind === "lose")
    return textMove(
      slot,
      (text) => withoutCondition(rules, text, name),
      () => `${row.name} loses ${name}`,
    );

  const { modifiers } = step;
  const until = (turns: number | undefined): number | undefined =>
    turns === undefined ? turns : rules.turn + Math.max(0, Math.floor(turns));
  const gained = (text: string, [turns]: readonly number[]): string =>
    withCondition(rules, text, { name, modifiers, until: until(turns) });
  const words = ([turns]: readonly Range[]): string => {
    const [soonest, latest] = turns?.map(until) ?? [];
    return `${row.name} gets ${conditionText(rules, { name, modifiers, until: soonest })}${latest === soonest ? "" : ` to ${latest}`}`;
  };
  return { ...textMove(slot, gained, words), amounts: step.turns ? [stage.bind(step.turns)] : [] };
}

function listMove(stage: Bindings, { adds, ref, list }: Extract<EffectStep, { kind: "list" }>): Move {
  const { name } = stage.rowAt(pathTo(ref));
  const cell = stage.cellAt(list);
  const isName = isRowName(stage.rules);
  const changed = (text: string): string => {
    const names = namesInList(text, isName);
    const others = names.filter((each) => nameKey(each) !== nameKey(name));
    if (adds === others.length < names.length) return text;
    return listText(adds ? [...names, name] : others);
  };
  return textMove(stage.textSlot(cell), changed, () => `${name} ${adds ? "joins" : "leaves"} ${stage.label(cell)}`);
}

function storyPart(
  stage: Bindings,
  part: string | Term,
  isFirst: boolean,
  standIn: string,
): string | ReturnType<Bindings["text"]> {
  if (typeof part === "string") return part;
  const { order } = stage;
  if (part.kind === "value") {
    const { name } = part;
    if (name === "Tier" || name === "Amount") return String((name === "Tier" ? order.tier : order.amount) ?? 0);
    return { slots: [name], text: (values) => String(values[name]) };
  }
  const { ref } = part as Extract<Term, { kind: "cell" }>;
  // A stand-in such as "the target" may open the sentence. What a person typed stays as typed.
  if (ref.column === "Detail" && ref.path.length === 0)
    return order.detail || (isFirst ? capitalized(standIn) : standIn);
  const { slots, text } = stage.text(ref);
  const [row, column] = stage.cellAt(ref);
  const blank = row.table.owns(column) && !row.table.isNumberColumn(column) ? "" : "0";
  return { slots, text: (values) => text(values) || blank };
}

/** `standIn` is what a story calls a Detail that was left blank. */
export function readyEffect(stage: Bindings, effect: Effect, standIn = "the target"): ReadyStep[] {
  const ready = (steps: Effect): ReadyStep[] => readyEffect(stage, steps, standIn);
  return effect.map((step): ReadyStep => {
    switch (step.kind) {
      case "shift":
      case "set":
        return numberMove(stage, step);
      case "transfer":
        return transfer(stage, step);
      case "gain":
      case "lose":
        return conditionMove(stage, step);
      case "list":
        return listMove(stage, step);
      case "story":
        return {
          kind: "story",
          parts: step.parts.map((part, n) => storyPart(stage, part, n === 1 && !step.parts[0], standIn)),
        };
      case "either":
        return { kind: "either", options: step.options.map(ready) };
      default: {
        const test = stage.bind(step.test);
        const answer = stage.answerTo(test);
        return { ...step, test, options: step.options.map((option, n) => (answer === (n === 1) ? [] : ready(option))) };
      }
    }
  });
}
