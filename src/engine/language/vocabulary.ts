import { type Amount, constant, hasDice, named, negated } from "../../dice/amount.ts";
import { COINS, type Names, Notation, startsTest, TEST_ENDS } from "../../dice/notation.ts";
import type { Tokens } from "../../dice/tokens.ts";
import { address } from "../../tables/address.ts";
import type { Field } from "../../tables/field.ts";
import { isSameHeader, OURS, THEIRS } from "../../tables/headers.ts";
import { contentsOf } from "./column-contents.ts";
import { refuseColumn } from "./columns.ts";
import { unbracketed } from "./conditions.ts";
import type { GameNames } from "./game-names.ts";
import { Paths } from "./paths.ts";
import type { Assets, AssetsTerm, Ref, Term, ValueName } from "./syntax.ts";
import { CHECK_VALUES, isDetail, NEW, ORDER_VALUES, TEMPLATE } from "./syntax.ts";

/** What a rule reads from its order and its check, and what kind of row its Target can be. Parsing collects these. */
export type Use =
  | ValueName
  | "Target"
  | "an organization"
  | "a clock"
  | "Detail"
  | "Detail in a story"
  | "Detail as text"
  | "Template"
  | "the check in an effect"
  | "Matches in an effect";

/** Words that may follow a name. Any other word is read as part of a longer, unknown name. */
const FOLLOWERS = "and then else above below more less keep drop df to from for rounded".split(" ");

/** Whether a rule reads anything that only an order has. */
export function usesOrder(uses: ReadonlySet<Use>): boolean {
  return (["Target", "Detail", "Detail as text", "Template"] as const).some((use) => uses.has(use));
}

interface Scope {
  /** The values that this cell may read. */
  values: readonly ValueName[];
  /** In When and Dice, `Total` is the roll's, even if the GM has a column of that name. */
  valuesFirst?: true;
  /** In a clock's cells, Progress and Size are its own. */
  isInClock?: true;
  /** Only an effect can have made a row for `New` to mean. */
  isEffect?: true;
}

/** Resolves the words in one cell of rules to values and columns. */
export class Vocabulary implements Names<Term> {
  /** Set while parsing the amount in `Take Level Treasury from Target`, where one name follows another. */
  namesMayAdjoin = false;
  readonly paths: Paths;

  constructor(
    readonly names: GameNames,
    readonly field: Field,
    readonly uses: Set<Use>,
    private readonly scope: Scope,
  ) {
    this.paths = new Paths(names, field, scope.isInClock === true, (tokens) => this.testWithoutDice(tokens));
  }

  /** For a test that is checked before any roll. */
  testWithoutDice(tokens: Tokens): Amount<Term> {
    const test = new Notation(tokens, this).test();
    return hasDice(test) ? tokens.fail("has dice, but it is checked without a roll of its own: take them out.") : test;
  }

  has(words: string): boolean {
    return this.valueNamed(words) !== undefined || this.paths.columnNamed(words, []) !== undefined;
  }

  read(tokens: Tokens): Term {
    const value = this.value(tokens);
    if (value) return { kind: "value", name: value };
    if (this.takesKeyword(tokens, "turn")) return { kind: "turn" };
    return this.overAssets(tokens) ?? { kind: "cell", ref: this.numberRef(tokens, "a number, dice or a column") };
  }

  /** Consumes some words, unless they are also a header or a row's name, or the start of one. */
  takesKeyword(tokens: Tokens, ...words: string[]): boolean {
    if (!tokens.sees(...words)) return false;
    const start = tokens.position;
    const isName = this.find(tokens) && tokens.position >= start + words.length;
    tokens.position = isName ? start : start + words.length;
    return !isName;
  }

  /** `count of assets` or `sum of assets' Upkeep` */
  private overAssets(tokens: Tokens): AssetsTerm | undefined {
    const verb = ["count", "sum"].find((word) => this.takesKeyword(tokens, word, "of"));
    if (!verb) return undefined;
    const example = verb === "count" ? "count of assets" : "sum of assets' Upkeep";
    const assets = this.recordAssets(this.paths.assets(tokens) ?? tokens.expected(`"assets", as in ${example}`));
    if (verb === "count") return { kind: "assets", assets, amount: constant(1) };
    const ref = this.paths.columnOfAssets(tokens, assets);
    if (!ref && tokens.words().length === 0) tokens.expected(`a column, as in ${example}`);
    if (!ref || !this.isNumber(ref))
      refuseColumn(this.names.roster, ref?.column ?? tokens.words().join(" "), this.field);
    return { kind: "assets", assets, amount: named({ kind: "cell", ref }) };
  }

  recordAssets(assets: Assets): Assets {
    this.recordUse({ path: assets.owner, column: "Name" });
    return assets;
  }

  /** Consumes a value such as Tier or Total, if one comes next. */
  value(tokens: Tokens): ValueName | undefined {
    const start = tokens.position;
    const { kind, text } = tokens.peek();
    const isOurs = kind === "name" && text.endsWith(OURS);
    const name = this.valueNamed(isOurs ? text.slice(0, -OURS.length) : text);
    if (!name || (kind !== "word" && kind !== "name")) return undefined;
    const found = this.find(tokens);
    const isLonger = tokens.position > start + 1;
    const { roster } = this.names;
    if (found && !isOurs && (isLonger || roster.isNumberColumn(found.column))) {
      if (isLonger || kind === "name") return this.backtrack(tokens, start);
      const isAlsoOurs = found.column.endsWith(THEIRS);
      if (!isAlsoOurs && !this.scope.valuesFirst) return this.backtrack(tokens, start);
      if (isAlsoOurs && !this.scope.valuesFirst && !this.names.isBuiltIn(this.field)) {
        const cell = (column: string): string => address(roster.tab, roster.headerRow, roster.needIndex(column));
        this.field.refuse(
          `names ${name}, which could be your column in ${cell(found.column)} or the order's in ${cell(name)}: write [${name}] for yours, or [${name}${OURS}] for the order's.`,
        );
      }
    }
    tokens.position = start + 1;
    if (!this.scope.values.includes(name))
      this.field.refuse(`reads ${name}, which is not known here: ${WHERE_KNOWN[name]}.`);
    this.uses.add(name);
    return name;
  }

  find(tokens: Tokens): Ref | undefined {
    return this.paths.find(tokens);
  }

  /** Where a word may be meant, only a column's own header names it: `Guild` is a Kind here, and not another word for Name. */
  findUnlessWord(tokens: Tokens): Ref | undefined {
    const start = tokens.position;
    const ref = this.find(tokens);
    if (!ref || ref.path.length > 0) return ref;
    const typed = unbracketed(tokens.textSince(start));
    const isHeader = [ref.column, this.paths.tableOf(ref).header(ref.column)].some((each) => isSameHeader(each, typed));
    return isHeader || this.names.roster.headed(typed) ? ref : this.backtrack(tokens, start);
  }

  ref(tokens: Tokens, wanted: string): Ref {
    const start = tokens.position;
    const ref = this.find(tokens);
    const next = tokens.keyword();
    const isWhole = tokens.words().length === 0 || [...FOLLOWERS, ...COINS].includes(next) || this.namesMayAdjoin;
    if (ref && isWhole) return this.recordUse(ref);
    tokens.position = start;
    this.paths.explain(tokens);
    const words = tokens.peek().kind === "name" ? [tokens.peek().text] : tokens.words();
    const end = words.findIndex((word, n) => n > 0 && FOLLOWERS.includes(word.toLowerCase()));
    return words.length === 0
      ? tokens.expected(wanted)
      : refuseColumn(
          this.names.roster,
          words.slice(0, end < 0 ? undefined : end).join(" "),
          this.field,
          this.scope.values,
        );
  }

  numberRef(tokens: Tokens, wanted: string): Ref {
    const ref = this.ref(tokens, wanted);
    return this.isNumber(ref) ? ref : refuseColumn(this.names.roster, ref.column, this.field);
  }

  /** The column that names a row, as in `from Target`. The game's own Target beats a GM's column of that name. */
  rowRef(tokens: Tokens, example: string): Ref {
    const ref = this.paths.bareRow(tokens) ?? this.find(tokens) ?? this.refuseRow(tokens, example);
    return this.recordUse({ ...ref, column: this.ourName(ref.column) });
  }

  /** Records what a reference needs from the order. */
  recordUse(ref: Ref): Ref {
    const [first = ref.column] = ref.path;
    const { roster } = this.names;
    if (first === TEMPLATE) this.uses.add("Template");
    if (first === NEW && !this.scope.isEffect)
      this.field.refuse("reads New, which is not known here: only an effect can, after its Create.");
    if (first !== "Target" || !roster.owns("Target")) return ref;
    this.uses.add("Target");
    if (ref.path.length === 1 && roster.column(ref.column)) this.uses.add("an organization");
    if (ref.path.length === 1 && ["Progress", "Size"].includes(ref.column)) this.uses.add("a clock");
    return ref;
  }

  question(tokens: Tokens): Amount<Term> | undefined {
    const start = tokens.position;
    const found = this.valueNamed(tokens.peek().text) && this.scope.valuesFirst ? undefined : this.find(tokens);
    const isNot = found && tokens.takes("is") ? tokens.takes("not") : undefined;
    const terms = found && isNot !== undefined ? this.questionsAbout(tokens, found) : [];
    if (terms.length === 0) return this.backtrack(tokens, start);
    for (const term of terms) if ("ref" in term) this.recordUse(term.ref);
    const test = terms.map(named).reduce((either, next) => ({ kind: "if", test: either, yes: constant(1), no: next }));
    return isNot ? negated(test) : test;
  }

  /** Several, if any of them will do: `Type is "Force" or "Cunning"`. */
  private questionsAbout(tokens: Tokens, found: Ref): Term[] {
    const ref = { ...found, column: this.ourName(found.column) };
    const againstCell = isDetail(ref) && this.detailAgainstCell(tokens, ref);
    if (againstCell) return againstCell;
    if (isDetail(ref) || !(tokens.peek().kind === "story" || this.seesWordFor(tokens, found))) {
      const term = this.questionAbout(tokens, found);
      return term ? [term] : [];
    }
    return this.options(tokens).map((text) => ({ kind: "says", ref, text }));
  }

  /** Whether a GM's column holds headers as words, so that `Type is Force` is about the word and not Force's number. */
  private seesWordFor(tokens: Tokens, { column }: Ref): boolean {
    const { roster } = this.names;
    if (roster.owns(column) || roster.headed(tokens.words().slice(0, 1).join()) === undefined) return false;
    return roster.allRows.some((row) => row.text(column) && roster.headed(row.text(column)) !== undefined);
  }

  private questionAbout(tokens: Tokens, found: Ref): Term | undefined {
    const ref = { ...found, column: this.ourName(found.column) };

    if (TEST_ENDS.includes(tokens.keyword(1)) && tokens.takes("blank"))
      return { kind: "blank", ref: this.isNumber(found) ? found : ref };
    if (isDetail(ref)) return { kind: "detail", options: this.options(tokens) };
    if (tokens.takes("in"))
      return { kind: "among", ref, list: this.ref(tokens, "a column that lists names, as in Target is in Enemies") };
    if (this.valueNamed(found.column) || this.valueNamed(tokens.peek().text)) return undefined;
    const other = contentsOf(this.names, found.column) === "numbers" ? this.find(tokens) : this.findUnlessWord(tokens);
    if (other && TEST_ENDS.includes(tokens.keyword()))
      return { kind: "same", ref, other: this.recordUse({ ...other, column: this.ourName(other.column) }) };
    return this.isNumber(found)
      ? undefined
      : tokens.expected('text in quotes, "blank" or "in", as in Target is "Guarded"');
  }

  /** `Detail is Location` holds if the Detail is that cell's text, or that very word, as for any other option. */
  private detailAgainstCell(tokens: Tokens, ref: Ref): Term[] | undefined {
    const start = tokens.position;
    const other = this.findUnlessWord(tokens);
    const isText = other && (other.path.length > 0 || contentsOf(this.names, other.column) === "words");
    const isWhole = tokens.sees("or") ? startsTest(tokens, 1) : TEST_ENDS.includes(tokens.keyword());
    if (!other || !isText || !isWhole) return this.backtrack(tokens, start);
    const same: Term = { kind: "same", ref, other: this.recordUse(other) };
    return other.path.length > 0 ? [same] : [same, { kind: "detail", options: [unbracketed(tokens.textSince(start))] }];
  }

  /** Parses options such as `Search and Rescue or Patrol`, up to the next test. */
  private options(tokens: Tokens): string[] {
    const options: string[] = [];
    const isNextTest = (): boolean => (tokens.sees("and") || tokens.sees("or")) && startsTest(tokens, 1);
    do {
      const words: string[] = [];
      if (["name", "story"].includes(tokens.peek().kind)) words.push(tokens.next().text);
      else while (tokens.words().length > 0 && !tokens.sees("then") && !isNextTest()) words.push(tokens.next().text);
      options.push(words.join(" ") || tokens.expected("a word, or text in quotes"));
    } while (!isNextTest() && tokens.takes("or"));
    return options;
  }

  private refuseRow(tokens: Tokens, example: string): never {
    if (tokens.sees("target")) refuseColumn(this.names.roster, "Target", this.field);
    this.paths.explain(tokens);
    return tokens.expected(`a column that names a row, as in ${example}`);
  }

  private valueNamed(text: string): ValueName | undefined {
    return [...ORDER_VALUES, ...CHECK_VALUES].find((name) => name.toLowerCase() === text.toLowerCase());
  }

  ourName(column: string): string {
    return column.endsWith(THEIRS) && column.startsWith("Target") ? "Target" : column;
  }

  isNumber(ref: Ref): boolean {
    const table = this.paths.tableOf(ref);
    return ref.column !== "Name" && table.isNumberColumn(ref.column);
  }

  private backtrack(tokens: Tokens, position: number): undefined {
    tokens.position = position;
    return undefined;
  }
}

const FROM_CHECK = "only the When and the effects of a check can read it";
const WHERE_KNOWN: Record<ValueName, string> = {
  Tier: "only an action or event has one, in a game with Tier DCs",
  Amount: "only an order has one",
  Score: "only the Dice, When and effects of a check can read it",
  Natural: FROM_CHECK,
  Total: FROM_CHECK,
  DC: FROM_CHECK,
  Margin: FROM_CHECK,
  Matches: FROM_CHECK,
};
