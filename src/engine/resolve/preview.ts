import { signed } from "../../common/text.ts";
import { named } from "../../dice/amount.ts";
import { rangeText } from "../../dice/range.ts";
import type { StoryPart } from "../language/syntax.ts";
import type { Rule } from "../model/rule.ts";
import type { Bindings } from "./bindings.ts";
import type { StoryStep } from "./load-effect.ts";
import type { Known } from "./move.ts";
import type { Possibility } from "./ranges.ts";
import { UNKNOWN_TEXT } from "./ranges.ts";
import { isInRoster } from "./slots.ts";
import { phraseOf } from "./story.ts";
import { phraseText } from "./telling.ts";

/** A story, with a range in place of each number that depends on the dice. What is to be learned is not given away. */
function storyText(bindings: Bindings, rule: Rule, step: StoryStep, { values, ranges }: Known): string {
  if (step.verb === "Unseen") return "Unseen: nobody else is told who did it";
  if (step.verb === "Roll on Events") return "An event follows";
  const texts = phraseOf(bindings, rule, step, values).map((piece, n) => {
    const part = step.parts[n] as StoryPart;
    if (typeof piece === "string" || typeof part === "string") return phraseText([piece]);
    const isSide = piece.source === "name" && (piece.row === bindings.actor || piece.row === bindings.order.target);
    if (step.verb === "Learn" && !isSide && piece.source !== "order") return "…";
    if (piece.row && !isInRoster(piece.row) && piece.source === "name") return piece.row.name;
    const [range] = piece.source === "order" ? [] : bindings.slotsIn(named(part)).map((slot) => ranges[slot]);
    if (range === UNKNOWN_TEXT && part.kind === "cell" && bindings.slotOfRef(part.ref).kind === "words") return "…";
    return range && range !== UNKNOWN_TEXT ? rangeText(range) : piece.text;
  });
  return (step.verb ? `${step.verb}: ` : "") + texts.join("");
}

function numberText(label: string, { step, next, moved }: Possibility & { kind: "number" }): string {
  if (moved.every((by) => by === 0)) return `${label} stays ${next[0] === next[1] ? `at ${next[0]}` : "as it is"}`;
  return step.move.sets ? `${label} becomes ${rangeText(next)}` : `${label} ${rangeText(moved, signed)}`;
}

/** What an effect could do, in words for the odds: one line for each step. */
export function previewLines(bindings: Bindings, rule: Rule, possibilities: readonly Possibility[]): string[] {
  return possibilities.map((each) => {
    if (each.kind === "number") return numberText(bindings.label(each.slot.row, each.slot.column), each);
    if (each.kind === "text")
      return String(each.step.move.words?.(each.results, each.step.slots, bindings, each.after));
    if (each.kind === "story") return storyText(bindings, rule, each.step, each.known);
    const { step } = each;
    const options = each.options.map((option) => previewLines(bindings, rule, option).join(", ") || "nothing");
    if (step.kind === "either") return `Even odds: ${options.join(" / ")}`;
    return `If ${step.words}: ${options[0]}${step.options[1]?.length ? `; otherwise ${options[1]}` : ""}`;
  });
}
