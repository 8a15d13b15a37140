import { last, nonEmpty } from "../../common/lists.ts";
import { capitalized, listed, nameKey, sentences } from "../../common/text.ts";
import type { Row } from "../../tables/table.ts";
import { refsOfAmount } from "../language/refs.ts";
import type { Ref, StoryPart, StoryVerb } from "../language/syntax.ts";
import { isDetail, ORDER_VALUES } from "../language/syntax.ts";
import type { Rule } from "../model/rule.ts";
import { namesSecretTemplate } from "../model/templates.ts";
import type { Bindings } from "./bindings.ts";
import { fellToLowest, scoresAmong } from "./limits.ts";
import type { StoryStep } from "./load-effect.ts";
import type { EffectResult } from "./run.ts";
import type { Slot, Values } from "./slots.ts";
import { isInRoster, isSameValue, VALUE_SLOT } from "./slots.ts";
import type { Phrase, Quote, Telling } from "./telling.ts";
import { nameOf, phraseText, quotesIn, withQuotes } from "./telling.ts";

const STORY_LENGTH = 2_000;
/** For the stories, the rumours and what is learned, each. A quote takes as much room in the Log as this many letters. */
const [TELLING_LENGTH, QUOTE_LENGTH] = [6_000, 120];

function cellQuote(bindings: Bindings, ref: Ref, values: Values): Quote<Row> {
  const { kind, row, column } = bindings.slotOfRef(ref);
  const text = bindings.textOf(ref, values) || (row.table.isNumberColumn(column) ? "0" : "");
  // A template's cell is as well known as the Detail that chose it.
  if (!row.table.layout.roster) return { text, source: "order" };
  if (kind === "order") {
    const target = column === "Target" && bindings.order.target;
    return target ? { text, source: "name", row: target } : { text, source: "order" };
  }
  if (column !== row.table.layout.key) return { text, source: "cell", row, column };
  if (row === bindings.actor || row === bindings.order.target || typeof last(ref.path) !== "string")
    return { text, source: "name", row };
  // `{Owner's Name}` says what the Owner cell holds.
  const [holder, link] = bindings.cellAt({ path: ref.path.slice(0, -1), column: String(last(ref.path)) });
  return { text, source: "cell", row: holder, column: link };
}

function partOf(
  bindings: Bindings,
  rule: Rule,
  part: StoryPart,
  isFirst: boolean,
  values: Values,
): Phrase<Row>[number] {
  if (typeof part === "string") return part;
  if (part.kind === "turn") return String(bindings.rules.turn);
  if (part.kind === "value") {
    const source = ORDER_VALUES.some((name) => name === part.name) ? "order" : "check";
    return { text: String(values[VALUE_SLOT[part.name]]), source };
  }
  if (!isDetail(part.ref)) return cellQuote(bindings, part.ref, values);
  // A typed Detail keeps its case.
  if (bindings.order.detail) return { text: bindings.order.detail, source: "order" };
  const standIn = rule.asksFor.Detail ?? "the target";
  return isFirst ? capitalized(standIn) : standIn;
}

/** A story with its braces filled in: one piece for each of its parts. */
export function phraseOf(bindings: Bindings, rule: Rule, { parts }: StoryStep, values: Values): Phrase<Row> {
  return parts.map((part, n) => partOf(bindings, rule, part, n === 1 && !parts[0], values));
}

/** As many of the phrases under one verb as a Log entry has room for. */
function phrasesOf(bindings: Bindings, rule: Rule, { stories }: EffectResult, verb?: StoryVerb): Phrase<Row>[] {
  let room = TELLING_LENGTH;
  // What is learned is stored as plain text.
  const perQuote = verb === "Learn" ? 0 : QUOTE_LENGTH;
  // With no Detail there is nothing to put about, and "the lie" would make a poor rumour.
  const lacksDetail = ({ parts }: StoryStep): boolean =>
    !bindings.order.detail &&
    parts.some((part) => typeof part !== "string" && part.kind === "cell" && isDetail(part.ref));
  return stories
    .filter(({ step }) => step.verb === verb && !(verb === "Rumour" && lacksDetail(step)))
    .map(({ step, values }) =>
      phraseOf(bindings, rule, step, values).filter((part) => {
        room -= typeof part === "string" ? part.length : part.text.length + perQuote;
        return part !== "" && room >= 0;
      }),
    )
    .filter((phrase) => phrase.length > 0);
}

function mentions(texts: readonly string[], name: string): boolean {
  return texts.some((text) => nameKey(text).includes(nameKey(name)));
}

function borrowsScore({ score, dice }: Rule): boolean {
  return [...(score ? [score] : []), ...refsOfAmount(dice?.amount)].some(({ path }) => path.length > 0);
}

/** A sentence for each new row that no story names. */
function arrivals({ made }: EffectResult, stories: Phrase<Row>[]): Phrase<Row>[] {
  const named = quotesIn({ stories }).flatMap(({ source, row }) => (source === "name" ? row : []));
  return [...made].flatMap(([standIn, row]) => (named.includes(standIn) ? [] : [[nameOf(row), " enters play"]]));
}

function copyQuote({ kind, row, column, text }: Slot): Quote<Row>[] {
  if (!text || !isInRoster(row)) return [];
  return [kind === "order" ? { text, source: "order" } : { text, source: "cell", row, column }];
}

/** A Secret template is in the Log's story, but none of it is told: not even its name, if its row was not made. */
export function withoutSecretTemplate({ rules, order }: Bindings, rule: Rule, telling: Telling): Telling {
  if (!rule.uses.has("Template") || !namesSecretTemplate(rules.templates, order.detail)) return telling;
  const hidden = (quote: Quote<Row>): Quote<Row> => (quote.source === "order" ? { ...quote, source: "cell" } : quote);
  return withQuotes({ ...telling, detail: undefined }, hidden);
}

export function tellingOf(bindings: Bindings, rule: Rule, result: EffectResult): Telling {
  const written = phrasesOf(bindings, rule, result);
  const stories = [...written, ...arrivals(result, written)];
  const { detail } = bindings.order;
  const telling: Telling = {
    stories: nonEmpty(stories),
    rumours: nonEmpty(phrasesOf(bindings, rule, result, "Rumour")),
    learned: nonEmpty(phrasesOf(bindings, rule, result, "Learn").map(phraseText)),
    unseen: result.stories.some(({ step }) => step.verb === "Unseen") || undefined,
    detail: detail && !rule.uses.has("Detail") && !mentions(stories.map(phraseText), detail) ? detail : undefined,
    copies: nonEmpty(result.copied.flatMap(copyQuote)),
    borrowsScore: borrowsScore(rule) || undefined,
  };
  const { made } = result;
  return made.size > 0
    ? withQuotes(telling, (quote) => ({ ...quote, row: made.get(quote.row as Row) ?? quote.row }))
    : telling;
}

/** The Log's text: the stories, and then the target and Detail, steps that had no effect, and scores that fell. */
export function storyOf(bindings: Bindings, { row }: Rule, result: EffectResult, telling: Telling): string {
  const { rules, order, slots } = bindings;
  const { values, stories, tried } = result;
  const texts = (telling.stories ?? []).map(phraseText);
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
  const isOrdered = row !== undefined;
  return sentences(
    ...texts,
    order.target && !mentions(texts, order.target.name) && !movesTarget && `Target: ${order.target.name}`,
    telling.detail && `Detail: ${telling.detail}`,
    isOrdered && stories.length === 0 && tried.length > 0 && unmoved.length === tried.length && "Nothing changed",
    isOrdered && listed(atBound.map(({ slot }) => `${label(slot)} stays at ${values[slot.index]}`)),
    ...fallen.map(({ slot, score }) => `${label(slot)} is at ${values[slot.index]} (${score.status})`),
  ).slice(0, STORY_LENGTH);
}
