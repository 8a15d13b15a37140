import { LIMITS } from "../../common/limits.ts";
import { findLast } from "../../common/lists.ts";
import { quote, tidy } from "../../common/text.ts";
import { type Amount, constant } from "../../dice/amount.ts";
import { COINS, checkDepth, Notation } from "../../dice/notation.ts";
import type { Tokens } from "../../dice/tokens.ts";
import { THEIRS } from "../../tables/headers.ts";
import type { ConditionWords } from "./conditions.ts";
import { Conditions, checkConditionName, conditionText, parseModifiers, unbracketed } from "./conditions.ts";
import { CONDITIONS } from "./known-names.ts";
import { refsOfAmount } from "./refs.ts";
import { checkOrderOfSteps } from "./step-order.ts";
import { parseStory } from "./stories.ts";
import { ASSET, allSteps, type Effect, type EffectStep, isDetail, pathTo, type Ref, type Term } from "./syntax.ts";
import { parseWhole, separated } from "./tests.ts";
import { create, STEP_ENDS, seesEndOfStep, setText } from "./text-steps.ts";
import { turnsLike } from "./turn-words.ts";
import type { Vocabulary } from "./vocabulary.ts";

export interface EffectWords {
  conditions: ConditionWords;
  /** The effect of another outcome in the same row of rules, if the text names one. An effect may include it. */
  included?(text: string): Effect | undefined;
}

/** In tokens. */
export const LONGEST_OUTCOME = 30;
const EXAMPLES = 'such as Treasury +10, Set Heat to 0 or "story text in quotes"';
const DISCLOSURES = {
  Rumour: 'Rumour "Lights are seen in the old abbey"',
  Learn: 'Learn "The gate is unguarded"',
};

/** In `Each asset's HP +1 up to Max HP`, a header alone would be the actor's, though it reads as the asset's. */
function checkWhoseCell({ field, names }: Vocabulary, step: EffectStep): void {
  if (!("cell" in step) || step.cell === "Detail" || step.cell.path[0] !== ASSET) return;
  const amount = step.kind === "set" ? step.amount : step.kind === "shift" ? step.limit?.to : undefined;
  const refs = step.kind === "setText" && typeof step.to !== "string" ? [step.to] : refsOfAmount(amount);
  const changed = step.cell.column;
  const { column } =
    refs.find(({ path, column }) => path.length === 0 && ![changed, "Target", "Detail"].includes(column)) ?? {};
  const header = column && names.roster.header(column);
  if (header)
    field.refuse(
      `has ${header}, which could be each asset's or the actor's: write asset's ${header}, or asset's Owner's ${header}.`,
    );
}

class EffectParser {
  private readonly notation: Notation<Term>;

  constructor(
    private readonly tokens: Tokens,
    private readonly words: Vocabulary,
    private readonly more: EffectWords,
  ) {
    this.notation = new Notation(tokens, words);
  }

  effect(depth: number): Effect {
    checkDepth(depth, this.tokens.fail);
    return separated(this.tokens, () => this.alternatives(depth)).flat();
  }

  private alternatives(depth: number): Effect {
    const { tokens } = this;
    const options = [this.step(depth)];
    const latest = (): Effect => findLast(options, (option) => option.length > 0) ?? [];
    while (tokens.takes("or")) options.push(this.otherValue(latest(), depth) ?? this.step(depth));
    const isListed = tokens.peek(-1).kind === "story" && tokens.rawAhead(1) === "," && tokens.peek(1).kind === "story";
    if (isListed && allSteps(latest()).some(({ kind }) => kind === "create" || kind === "setText"))
      tokens.fail('has a comma between two texts: write "A" or "B" or "C" for even odds, or ; before a story.');
    return options.length > 1 ? [{ kind: "either", options }] : options.flat();
  }

  /** The step before, with another value: the `"B"` in `Set Goal to "A" or "B"`, or the 5 in `Set Heat to 0 or 5`. */
  private otherValue([before, ...rest]: Effect, depth: number): Effect | undefined {
    const { tokens, words } = this;
    if (!before || rest.length > 0 || tokens.keyword(-2) === ")") return undefined;
    if (before.kind === "each") {
      const other = this.otherValue(before.options[0], depth);
      return other && [{ ...before, options: [other] }];
    }
    if (before.kind === "create" && tokens.peek().kind === "story") return [create(tokens, words)];
    if (before.kind === "set" && tokens.peek(Number(tokens.sees("-"))).kind === "number")
      return [{ ...before, amount: this.notation.sum(depth) }];
    if (before.kind !== "setText") return undefined;
    const start = tokens.position;
    const isValue =
      tokens.peek().kind === "story" ||
      ((words.findUnlessWord(tokens) || tokens.takes("blank")) && seesEndOfStep(tokens));
    tokens.position = start;
    return isValue ? [setText(tokens, words, before.cell) as EffectStep] : undefined;
  }

  private step(depth: number): Effect {
    const { tokens, words } = this;
    if (tokens.peek().kind === "story") return [{ kind: "story", parts: parseStory(words, tokens.next().text) }];
    if (tokens.takes("(")) return this.notation.closed(this.effect(depth + 1));
    // Try a header and a sign before any verb, so that `Take +1` still changes a column called Take.
    const shift = this.forEachAsset(() => (this.seesShift() ? this.shift(depth) : undefined));
    if (shift) return shift;
    if (tokens.takes("nothing")) return [];
    const included = this.included();
    if (included) return included;
    if (tokens.takes("if")) return [this.conditional(depth + 1)];
    if (tokens.takes("roll", "on", "events")) return [{ kind: "story", verb: "Roll on Events", parts: [] }];
    if (words.takesKeyword(tokens, "create")) return [create(tokens, words)];
    return this.forEachAsset(() => this.change(depth)) as Effect;
  }

  private change(depth: number): EffectStep {
    const { tokens } = this;
    if (tokens.takes("set")) return this.set(depth);
    if (tokens.sees("take") || tokens.sees("give")) return this.transfer(depth);
    if (tokens.sees("add") || tokens.sees("remove")) return this.listChange();
    return this.conditionChange(depth) ?? this.disclosure() ?? this.shift(depth);
  }

  /** Parses one step. If it says `each asset`, it is done for each. */
  private forEachAsset(parse: () => EffectStep | undefined): Effect | undefined {
    const { words } = this;
    const [step, assets] = words.paths.allowingEach(parse);
    if (!step || !assets) return step && [step];
    checkWhoseCell(words, step);
    return [{ kind: "each", assets: words.recordAssets(assets), options: [[step]] }];
  }

  /** `Rumour "..."`, `Learn "..."` or `Unseen` */
  private disclosure(): EffectStep | undefined {
    const { tokens } = this;
    if (tokens.takes("unseen")) return { kind: "story", verb: "Unseen", parts: [] };
    const verb = tokens.takes("learn") ? "Learn" : (tokens.takes("rumour") || tokens.takes("rumor")) && "Rumour";
    if (!verb) return undefined;
    if (tokens.peek().kind !== "story" || !tidy(tokens.peek().text))
      tokens.expected(`words in quotes, as in ${DISCLOSURES[verb]}`);
    return { kind: "story", verb, parts: parseStory(this.words, tokens.next().text) };
  }

  private seesShift(): boolean {
    const { tokens } = this;
    const start = tokens.position;
    const isShift = this.words.find(tokens) && (tokens.sees("+") || tokens.sees("-"));
    tokens.position = start;
    return Boolean(isShift);
  }

  private included(): Effect | undefined {
    const { tokens, more } = this;
    if (!more.included) return undefined;
    // The longest name goes first, since an outcome may be called `Yes, but` or `Hit or miss`.
    let length = 0;
    while (length < LONGEST_OUTCOME && tokens.peek(length).kind !== "end") length++;
    for (; length > 0; length--) {
      const effect = STEP_ENDS.includes(tokens.keyword(length)) && more.included(unbracketed(tokens.textAhead(length)));
      if (!effect) continue;
      tokens.position += length;
      return effect;
    }
    return undefined;
  }

  private changedCell(mayBeText = false): Ref | "Detail" {
    const { tokens, words } = this;
    const start = tokens.position;
    const found = words.find(tokens);
    if (found && isDetail(found)) {
      words.uses.add("Detail");
      return "Detail";
    }
    tokens.position = start;
    return mayBeText ? words.ref(tokens, `a step, ${EXAMPLES}`) : words.numberRef(tokens, `a step, ${EXAMPLES}`);
  }

  private shift(depth: number): EffectStep {
    const { tokens, notation } = this;
    const name = tokens.words();
    if (name.length > 0 && !["+", "-"].includes(tokens.keyword(name.length)) && !this.seesShift()) {
      this.words.paths.explain(tokens);
      tokens.position += name.length;
      tokens.expected(`+ or - after ${name.join(" ")}, as in Treasury +10, unless that is story text for quotes`);
    }
    const cell = this.changedCell();
    if (!tokens.sees("+") && !tokens.sees("-")) tokens.expected("+ or -, as in Treasury +10");
    const amount = notation.sum(depth);
    const direction = (["up", "down"] as const).find((word) => tokens.takes(word, "to"));
    return { kind: "shift", cell, amount, limit: direction && { direction, to: notation.sum(depth) } };
  }

  private set(depth: number): EffectStep {
    const { tokens, words } = this;
    const cell = this.changedCell(true);
    if (!tokens.takes("to")) tokens.expected('"to", as in Set Heat to 0');
    return (
      (cell !== "Detail" && setText(tokens, words, cell)) || { kind: "set", cell, amount: this.notation.sum(depth) }
    );
  }

  private conditional(depth: number): EffectStep {
    const { tokens } = this;
    const start = tokens.position;
    const test = this.notation.test(depth);
    const words = tokens.textSince(start);
    if (!tokens.takes("then")) tokens.expected('"then", as in if Heat at least 5 then Loyalty -1');
    const yes = this.alternatives(depth);
    const no = tokens.takes("else") ? this.alternatives(depth) : [];
    if (tokens.rawAhead(1) === "," && tokens.keyword(-1) !== ")" && !["if", ""].includes(tokens.keyword(1)))
      tokens.fail(
        "has a comma after an if, so it is unclear whether the next step depends on it: put both steps in brackets, as in then (Heat +1; Gold -1), or write ; for one that always happens.",
      );
    return { kind: "if", test, words, options: [yes, no] };
  }

  private transfer(depth: number): EffectStep {
    const { tokens, words } = this;
    const isTaking = tokens.keyword() === "take";
    const example = isTaking ? "Take 2d6*10 Treasury from Target" : "Give 50 Treasury to Target";
    const preposition = isTaking ? "from" : "to";
    tokens.next();
    words.namesMayAdjoin = true;
    const amount = this.notation.amount(depth);
    words.namesMayAdjoin = false;
    if (COINS.includes(tokens.keyword()) && tokens.keyword(1) !== preposition && tokens.peek(1).kind !== "end")
      tokens.next();
    if (tokens.sees(preposition)) tokens.expected(`an amount and then a column, as in ${example}`);
    const own = words.numberRef(tokens, `a column, as in ${example}`);
    if (!tokens.takes(preposition)) tokens.expected(`"${preposition}", as in ${example}`);
    const other = { path: pathTo(words.rowRef(tokens, example)), column: own.column };
    return { kind: "transfer", amount, from: isTaking ? other : own, to: isTaking ? own : other };
  }

  private listChange(): EffectStep {
    const { tokens, words } = this;
    const adds = tokens.next().text.toLowerCase() === "add";
    const [preposition, example] = adds
      ? ["to", "Add Name to Target's Enemies"]
      : ["from", "Remove Target from Enemies"];
    const ref = words.rowRef(tokens, example);
    if (!tokens.takes(preposition)) tokens.expected(`"${preposition}", as in ${example}`);
    const list = words.rowRef(tokens, example);
    const column = list.column.replace(THEIRS, "");
    const ours = words.names.roster.ours(column);
    if (ours && column !== "Enemies") tokens.fail(`cannot list names in ${column}: write it as in ${example}.`);
    return { kind: "list", adds, row: pathTo(ref), list: { ...list, column: ours ? column : list.column } };
  }

  /** `Target gets "Sabotaged" (Might -2) for 2 weeks`, `Get "Guarded"`, `Target loses "Guarded"` */
  private conditionChange(depth: number): EffectStep | undefined {
    const { tokens, words } = this;
    const start = tokens.position;
    const subject =
      tokens.sees("get") || tokens.sees("lose") ? undefined : (words.paths.bareRow(tokens) ?? words.find(tokens));
    const verb = ["get", "gets", "lose", "loses"].find((word) => tokens.takes(word));
    if (!verb) {
      tokens.position = start;
      return undefined;
    }
    const example = 'Target gets "Sabotaged" (Might -2) for 2 weeks';
    if (!words.names.roster.owns(CONDITIONS))
      tokens.fail("has a condition: choose Set up > Add rivals and clocks first.");
    const path = subject ? pathTo(words.recordUse({ ...subject, column: subject.column.replace(THEIRS, "") })) : [];
    const conditions = { path, column: CONDITIONS };
    const name =
      tokens.peek().kind === "story" ? tidy(tokens.next().text) : tokens.expected(`a name in quotes, as in ${example}`);
    checkConditionName(name, tokens.fail);
    if (verb.startsWith("lose")) return { kind: "lose", conditions, name };

    const modifiers = tokens.takes("(") ? parseModifiers(this.more.conditions, this.bracketed(), tokens.fail) : [];
    // Refuse now what a Conditions cell could not hold.
    Conditions.parse(this.more.conditions, conditionText(this.more.conditions, { name, modifiers }), tokens.fail);
    return { kind: "gain", conditions, name, modifiers, turns: this.duration(depth) };
  }

  /** How many turns a condition lasts after this one: `for 2 weeks`, or `until the end of this week`. */
  private duration(depth: number): Amount<Term> | undefined {
    const { tokens, words } = this;
    const turn = this.more.conditions.turnWord();
    if (tokens.takes("until")) {
      tokens.takes("the");
      tokens.takes("end", "of");
      const which = ["this", "the", "next"].find((word) => tokens.takes(word));
      if (!which || !this.takesTurnWord())
        tokens.fail(`has an "until" that names no ${turn}: write until the end of this ${turn}, or for 2 ${turn}s.`);
      return constant(which === "next" ? 1 : 0);
    }
    if (!tokens.takes("for")) return undefined;
    words.namesMayAdjoin = true;
    const turns = this.notation.amount(depth);
    words.namesMayAdjoin = false;
    if (this.takesTurnWord()) return turns;
    const [unit] = tokens.words();
    if (!unit) tokens.expected(`"${turn}s", as in Get "Guarded" for 2 ${turn}s`);
    const like = turnsLike(turn, turns.kind === "number" ? turns.value : 1, String(unit));
    return tokens.fail(
      `counts in ${quote(String(unit))}, but this game's turn is a ${turn}: write for ${like === turn ? `1 ${turn}` : like}.`,
    );
  }

  private takesTurnWord(): boolean {
    const { tokens } = this;
    const lengths = tokens.words().map((_, n) => n + 1);
    const length = findLast(lengths, (each) => this.more.conditions.isTurnWord(tokens.textAhead(each))) ?? 0;
    tokens.position += length;
    return length > 0;
  }

  /** The text up to the bracket that closes the one just opened. */
  private bracketed(): string {
    const { tokens } = this;
    const start = tokens.position;
    for (let depth = 0; !tokens.ended && (depth > 0 || !tokens.sees(")")); tokens.next())
      depth += Number(tokens.sees("(")) - Number(tokens.sees(")"));
    return this.notation.closed(tokens.textSince(start));
  }
}

export function parseEffect(words: Vocabulary, more: EffectWords): Effect {
  const { field } = words;
  const effect = parseWhole(words, (tokens) => new EffectParser(tokens, words, more).effect(0));
  if (allSteps(effect).length > LIMITS.effectSteps)
    field.refuse(`comes to more than ${LIMITS.effectSteps} steps with what it includes: use fewer.`);
  checkOrderOfSteps(effect, field.fail);
  return effect;
}
