// The steps that end in a text: `Set Location to "Thule"` and `Create "Militia"`.

import { quote, tidy } from "../../common/text.ts";
import { STORY, type Tokens } from "../../dice/tokens.ts";
import { needRow, rowNames } from "../../tables/lookup.ts";
import { contentsOf } from "./column-contents.ts";
import { CONDITIONS, OWNER, PLAN } from "./known-names.ts";
import { type EffectStep, isDetail, type Ref, TEMPLATE } from "./syntax.ts";
import type { Vocabulary } from "./vocabulary.ts";

export const STEP_ENDS = ["", ";", ")", "or", "else"];

const ADVICE_FOR: Record<string, string> = {
  [CONDITIONS]: 'write Get "Guarded" or Lose "Guarded"',
  Enemies: "write Add Target to Enemies, or Remove Target from Enemies",
};
const RULES_OF_CLOCKS = ["Each turn", "When full"];
/** What an order's Detail may not fill in, since a player may write anything there. */
const ONLY_FROM_RULES = ["Visibility", PLAN];

/** Whether a rule may put a text in a cell, as far as its column goes. */
function checkColumnTakesText(words: Vocabulary, cell: Ref, to: string | Ref): void {
  const { field, names, paths } = words;
  const { column } = cell;
  const table = paths.tableOf(cell);
  const ours = table.ours(column);
  const refuse = (advice: string): never => field.refuse(`cannot set ${table.header(column)}: ${advice}.`);
  if (ours?.role || column === "Name" || column === table.layout.key || (ours && RULES_OF_CLOCKS.includes(column)))
    refuse("a rule can set a number, Owner, Visibility, Plan or a column of your own");
  if (ours && ADVICE_FOR[column]) refuse(ADVICE_FOR[column]);
  if (ours && ONLY_FROM_RULES.includes(column) && typeof to !== "string" && isDetail(to))
    field.refuse(`cannot set ${column} to Detail, which players write: put the text in quotes.`);
  if (table === names.roster ? contentsOf(names, column) === "numbers" : ours?.kind === "number")
    field.refuse(
      `sets ${table.header(column)} to a text, but that column holds numbers: set it to a number, or to Amount.`,
    );
}

export function seesEndOfStep(tokens: Tokens): boolean {
  return STEP_ENDS.includes(tokens.keyword()) && tokens.peek().kind !== "story";
}

/** Consumes a text in quotes, `blank`, or a cell that holds text, if one of those ends the step. */
function textAhead(tokens: Tokens, words: Vocabulary, isWanted: boolean): string | Ref | undefined {
  if (tokens.peek().kind === "story") {
    const text = tidy(tokens.next().text);
    if (/\{[^{}]+\}/.test(text))
      tokens.fail(
        `has ${quote(text)}, but only a story fills in braces: write it as in Set Location to Target's Location.`,
      );
    return text;
  }
  const start = tokens.position;
  const found = isWanted ? words.findUnlessWord(tokens) : words.find(tokens);
  if (!found && tokens.takes("blank") && STEP_ENDS.includes(tokens.keyword())) return "";
  const ref = found && { ...found, column: words.ourName(found.column) };
  const isText = ref && (isWanted || !words.isNumber(ref));
  if (ref && isText && seesEndOfStep(tokens)) {
    if (isDetail(ref)) words.uses.add("Detail as text");
    return words.recordUse(ref);
  }
  tokens.position = start;
  return undefined;
}

/** Parses what follows `Set Location to`, unless that is an amount. */
export function setText(tokens: Tokens, words: Vocabulary, cell: Ref): EffectStep | undefined {
  const { names } = words;
  const isOwner = names.clocks !== undefined && cell.column === names.roster.column(OWNER);
  const mayBeCell = tokens.peek().kind === "word" || tokens.peek().kind === "name";
  const holdsWords = isOwner || !words.isNumber(cell) || (mayBeCell && contentsOf(names, cell.column) === "words");
  const to = textAhead(tokens, words, holdsWords);
  if (to === undefined && words.isNumber(cell)) return undefined;
  checkColumnTakesText(words, cell, to ?? "");
  return {
    kind: "setText",
    cell,
    to: to ?? tokens.expected('a text in quotes or a column, as in Set Location to "Thule"'),
  };
}

/** For text that may not parse yet. */
export function hasCreateStep(text: string): boolean {
  return /(^|[;,(\n]|\b(?:then|else|or))\s*create\b\s*["\p{L}]/iu.test(text.replace(STORY, '""'));
}

/** Parses what follows `Create`. */
export function create(tokens: Tokens, words: Vocabulary): EffectStep {
  const templates = words.paths.needTemplates();
  if (tokens.peek().kind === "story")
    return {
      kind: "create",
      template: needRow(rowNames([templates], "template"), words.field.holding(tokens.next().text)),
    };
  const start = tokens.position;
  const ref = words.find(tokens);
  if (ref?.path[0] === TEMPLATE && ref.column === templates.layout.key) {
    words.recordUse(ref);
    return { kind: "create", template: TEMPLATE };
  }
  tokens.position = start;
  return tokens.expected('a template in quotes, as in Create "Militia", or Create Template for the one in Detail');
}
