import { signed } from "../../common/text.ts";
import { named } from "../../dice/amount.ts";
import { rangeText } from "../../dice/range.ts";
import { isDetail } from "../language/syntax.ts";
import type { Rule } from "../model/rule.ts";
import type { Bindings } from "./bindings.ts";
import type { StoryStep } from "./load-effect.ts";
import type { Known, Possibility } from "./ranges.ts";
import { UNKNOWN_TEXT } from "./ranges.ts";
import { opensStory, storyPartText } from "./story.ts";

/** A story, with a range in place of each number that depends on the dice. */
function storyText(bindings: Bindings, rule: Rule, step: StoryStep, { values, ranges }: Known): string {
  const texts = step.parts.map((part, n) => {
    const isOpen = typeof part !== "string" && !(part.kind === "cell" && isDetail(part.ref));
    const [range] = isOpen ? bindings.slotsIn(named(part)).map((slot) => ranges[slot]) : [];
    return range && range !== UNKNOWN_TEXT
      ? rangeText(range)
      : storyPartText(bindings, rule, part, opensStory(step, n), values);
  });
  return texts.join("");
}

function numberText(label: string, { step, next, moved }: Possibility & { kind: "number" }): string {
  if (moved.every((by) => by === 0)) return `${label} stays ${next[0] === next[1] ? `at ${next[0]}` : "as it is"}`;
  return step.move.sets ? `${label} becomes ${rangeText(next)}` : `${label} ${rangeText(moved, signed)}`;
}

/** What an effect could do, in words for the odds: one line for each step. */
export function previewLines(bindings: Bindings, rule: Rule, possibilities: readonly Possibility[]): string[] {
  return possibilities.map((each) => {
    if (each.kind === "number") return numberText(bindings.label(each.slot.row, each.slot.column), each);
    if (each.kind === "text") return String(each.step.move.words?.(each.results, each.step.slots, bindings));
    if (each.kind === "story") return storyText(bindings, rule, each.step, each.known);
    const { step } = each;
    const options = each.options.map((option) => previewLines(bindings, rule, option).join(", ") || "nothing");
    if (step.kind === "either") return `Even odds: ${options.join(" / ")}`;
    return `If ${step.words}: ${options[0]}${step.options[1]?.length ? `; otherwise ${options[1]}` : ""}`;
  });
}
