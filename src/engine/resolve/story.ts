import { capitalized, listed, nameKey, sentences } from "../../common/text.ts";
import type { StoryPart } from "../language/syntax.ts";
import { isDetail } from "../language/syntax.ts";
import type { Rule } from "../model/rule.ts";
import type { Bindings } from "./bindings.ts";
import { fellToLowest, scoresAmong } from "./limits.ts";
import type { StoryStep } from "./load-effect.ts";
import type { EffectResult } from "./run.ts";
import type { Slot, Values } from "./slots.ts";
import { isSameValue, VALUE_SLOT } from "./slots.ts";

const STORY_LENGTH = 2_000;

/** `isFirst` says that the part opens the sentence. */
export function storyPartText(
  bindings: Bindings,
  rule: Rule,
  part: StoryPart,
  isFirst: boolean,
  values: Values,
): string {
  if (typeof part === "string") return part;
  if (part.kind === "value") return String(values[VALUE_SLOT[part.name]]);
  if (isDetail(part.ref)) {
    const standIn = rule.asksFor.Detail ?? "the target";
    // A typed Detail keeps its case.
    return bindings.order.detail || (isFirst ? capitalized(standIn) : standIn);
  }
  const { row, column } = bindings.slotOfRef(part.ref);

  return bindings.textOf(part.ref, values) || (row.table.isNumberColumn(column) ? "0" : "");
}

/** Whether a story's nth part is a placeholder with nothing before it. */
export function opensStory({ parts }: StoryStep, n: number): boolean {
  return n === 1 && !parts[0];
}

/** The effect's stories, and then what they leave out: the target and Detail, steps that had no effect, and scores that fell. */
export function storyOf(bindings: Bindings, rule: Rule, { values, stories, tried }: EffectResult): string {
  const { rules, order, slots } = bindings;
  const texts = stories.map(({ step, values }) =>
    step.parts.map((part, n) => storyPartText(bindings, rule, part, opensStory(step, n), values)).join(""),
  );
  const isMentioned = (name: string): boolean => texts.some((text) => nameKey(text).includes(nameKey(name)));
  const label = ({ row, column }: Slot): string => bindings.label(row, column);

  const unmoved = tried.filter(({ index }) => isSameValue(values[index], slots.values[index]));
  const movesTarget = tried.some(
    (slot) => slot.row === order.target && slot.kind === "number" && !unmoved.includes(slot),
  );
  const atBound = scoresAmong(rules, unmoved).filter(({ score }) => score.lowest && score.highest);
  const fallen = scoresAmong(rules, tried).filter(
    ({ slot, score }) => score.status && fellToLowest(slot, slots.values, values),
  );
  // Triggers and clocks stay silent when they change nothing, so that they can be left out of the Log.
  const isOrdered = rule.row !== undefined;
  return sentences(
    ...texts,
    order.target && !isMentioned(order.target.name) && !movesTarget && `Target: ${order.target.name}`,
    order.detail && !rule.uses.has("Detail") && !isMentioned(order.detail) && `Detail: ${order.detail}`,
    isOrdered && texts.length === 0 && tried.length > 0 && unmoved.length === tried.length && "Nothing changed",
    isOrdered && listed(atBound.map(({ slot }) => `${label(slot)} stays at ${values[slot.index]}`)),
    ...fallen.map(({ slot, score }) => `${label(slot)} is at ${values[slot.index]} (${score.status})`),
  ).slice(0, STORY_LENGTH);
}
