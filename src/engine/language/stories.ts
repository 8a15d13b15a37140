import { nearest } from "../../common/nearest.ts";
import { refuse, unlessRefused } from "../../common/refusal.ts";
import { Tokens } from "../../dice/tokens.ts";
import { isSameText } from "../../tables/cell.ts";
import { unbracketed } from "./conditions.ts";
import { NEW, ORDER_VALUES, type StoryPart } from "./syntax.ts";
import { hasCreateStep } from "./text-steps.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Refuses braces that would stay as text, but hold a deleted column, a near miss for a present one, or a sum. */
function checkMeantAsText({ names, field }: Vocabulary, placeholder: string): void {
  const { roster } = names;
  const withoutPath = placeholder.replace(/^.*['’]s /i, "");
  for (const name of [placeholder, withoutPath]) names.checkNotDeletedColumn(unbracketed(name));
  if (/^(count|sum) of .*\bassets\b|^(highest|lowest) of \(/i.test(placeholder))
    field.refuse(`has {${placeholder}} in a story, which can quote only a cell: set a column to it, and quote that.`);
  const meant = nearest(
    placeholder,
    roster.columns().map((column) => roster.header(column)),
  );
  if (meant && !isSameText(meant, placeholder))
    field.refuse(`has {${placeholder}} in a story, which is no column: did you mean {${meant}}?`);
}

function placeholderIn(words: Vocabulary, inner: string, spelled: string): Exclude<StoryPart, string> | undefined {
  const tokens = new Tokens(spelled, refuse);
  // Bypass the vocabulary: a story must not make Amount required, and its Tier is always the order's.
  const value = ORDER_VALUES.find((name) => isSameText(name, inner)) ?? words.value(tokens);
  if (value) return tokens.ended || isSameText(value, inner) ? { kind: "value", name: value } : undefined;
  if (words.takesKeyword(tokens, "turn")) return tokens.ended ? { kind: "turn" } : undefined;
  const ref = words.find(tokens);
  if (ref?.path[0] === NEW && !hasCreateStep(words.field.lines())) return undefined;
  return ref && tokens.ended ? { kind: "cell", ref } : undefined;
}

/** Parses `{Name}` placeholders. Braces around anything but a column or value stay as text. */
export function parseStory(words: Vocabulary, text: string): StoryPart[] {
  return text.split(/(\{[^{}]+\})/).map((part, n) => {
    if (n % 2 === 0) return part;
    const inner = part.slice(1, -1);
    const read = (spelled: string): ReturnType<typeof placeholderIn> =>
      unlessRefused(() => placeholderIn(words, inner, spelled));
    const term = read(inner) ?? read(`[${inner}]`);
    if (!term) checkMeantAsText(words, inner);
    if (term?.kind !== "cell") return term ?? part;
    const column = term.ref.column.replace(/^(Name|Detail|Target) \(yours\)$/, "$1");
    if (column === "Detail") words.uses.add("Detail in a story");
    return { kind: "cell", ref: words.recordUse({ ...term.ref, column }) };
  });
}
