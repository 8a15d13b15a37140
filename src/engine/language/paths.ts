import { deepEqual } from "../../common/equal.ts";
import { findLast } from "../../common/lists.ts";
import { suggestion } from "../../common/nearest.ts";
import { quote } from "../../common/text.ts";
import { type Amount, namesIn } from "../../dice/amount.ts";
import type { Tokens } from "../../dice/tokens.ts";
import type { Field } from "../../tables/field.ts";
import { findRow, needRow, noSuchRow } from "../../tables/lookup.ts";
import type { Table } from "../../tables/table.ts";
import { numberColumnNamed } from "./columns.ts";
import type { GameNames } from "./game-names.ts";
import { OWNER } from "./known-names.ts";
import { rowNameAhead } from "./row-names.ts";
import { ASSET, type Assets, type Hop, NEW, namedRowIn, type Ref, TEMPLATE, type Term, THIS_CLOCK } from "./syntax.ts";

export const POSSESSIVE = /['’]s$/i;
const ASSETS = /^assets['’]?$/;
/** Within `(whose …)`, these are still the order's. */
const OF_THE_ORDER = ["Target", "Detail"];

/** Reads the references in one cell of rules, such as `Target's Owner's Treasury` or `The Summoning's Progress`. */
export class Paths {
  /** Set while a step is parsed that may be done for each asset. It gains those assets, once the step names them. */
  private each: { assets?: Assets; at?: number } | undefined;
  private isInWhose = false;

  constructor(
    private readonly names: GameNames,
    private readonly field: Field,
    private readonly isInClock: boolean,
    private readonly readTest: (tokens: Tokens) => Amount<Term>,
  ) {}

  /** Consumes the longest header that comes next, with any path before it, or else nothing. */
  find(tokens: Tokens): Ref | undefined {
    const start = tokens.position;
    const ref = this.follow(tokens, []) ?? this.fromKeyword(tokens, start);
    if (!ref) tokens.position = start;
    return ref;
  }

  /** Parses one step, in which `each asset` may stand once. Returns those assets too, if it does. */
  allowingEach<T>(parse: () => T): [T, Assets | undefined] {
    const each: Paths["each"] = {};
    this.each = each;
    try {
      return [parse(), each.assets];
    } finally {
      this.each = undefined;
    }
  }

  /** Consumes a row's bare name, as in `to Owls`, unless it is also a header. */
  bareRow(tokens: Tokens): Ref | undefined {
    const ahead = rowNameAhead(tokens, (name) => this.isRow(name), true);
    if (!ahead || ahead.isPossessive || this.columnNamed(ahead.name, [])) return undefined;
    tokens.position += ahead.length;
    return { path: [{ row: needRow(this.names.rowNames(), this.field.holding(ahead.name)) }], column: "Name" };
  }

  /** Consumes `assets` or `Target's assets`, and any `(whose …)` after it. */
  assets(tokens: Tokens): Assets | undefined {
    const start = tokens.position;
    const owner = this.pathAhead(tokens);
    if (!ASSETS.test(tokens.keyword())) {
      tokens.position = start;
      return undefined;
    }
    tokens.next();
    return this.assetsOf(tokens, owner);
  }

  /** Consumes the column in `sum of assets' Upkeep`, and any `(whose …)` after it. */
  columnOfAssets(tokens: Tokens, assets: Assets): Ref | undefined {
    tokens.takes("'s");
    const ref = this.follow(tokens, [ASSET]);
    if (ref) assets.test ??= this.whose(tokens);
    return ref;
  }

  /** The actor is always an organization, but a row at the end of a path may be a clock. */
  columnNamed(name: string, path: readonly Hop[], namesRow = false): string | undefined {
    const { roster } = this.names;
    const table = this.tableAt(path);
    if (table && table !== roster) return table.column(name) ?? table.headed(roster.header(roster.column(name) ?? ""));
    // If the GM has a column with the same header as one of ours, a path goes through ours, and anything else prefers
    // the one that holds numbers.
    const meant = namesRow
      ? roster.column(name)
      : (numberColumnNamed(roster, name) ?? roster.headed(name) ?? roster.column(name));
    return meant ?? (table ? undefined : this.names.clocks?.column(name));
  }

  /** The table that a cell is in, as far as the rule can tell. */
  tableOf({ path, column }: Ref): Table {
    const { roster } = this.names;
    return this.tableAt(path) ?? ((!roster.column(column) && this.names.clocks) || roster);
  }

  /** Refuses a path that cannot be followed, if it is plain what it was meant to start from. */
  explain(tokens: Tokens): void {
    const { field, names } = this;
    const start = tokens.position;
    if (tokens.takes("template's") || tokens.takes("template’s")) {
      const [templates, name] = [this.needTemplates(), tokens.words().join(" ")];
      const advice = suggestion(name, templates.columns(), "add a column with that header, or name another");
      field.refuse(`names ${quote(name)}, which is no column of ${templates.tab}: ${advice}`);
    }
    const isInOneName = (name: string): boolean => /^[\p{L}\p{M}\d ]+$/u.test(name);
    const ahead = rowNameAhead(tokens, isInOneName);
    const isKnown =
      !ahead || this.pathAhead(tokens).length > 0 || /^(target|owner|detail)\b|\bassets?$/i.test(ahead.name);
    tokens.position = start;
    if (!ahead || isKnown) return;
    names.checkNotDeletedColumn(ahead.name);
    field.refuse(`names ${quote(ahead.name)}, ${noSuchRow(names.rowNames(), ahead.name, "check the spelling")}`);
  }

  needTemplates(): Table {
    return (
      this.names.templates ??
      this.field.refuse(
        this.names.clocks
          ? "needs a Templates tab: to get one, choose this game under Guildsheet > Set up."
          : "needs a Templates tab: choose Set up > Add rivals and clocks first.",
      )
    );
  }

  /** Nothing if the row at the end of the path could be an organization or a clock. */
  private tableAt(path: readonly Hop[]): Table | undefined {
    const { names } = this;
    if (path.length !== 1) return path.length === 0 ? names.roster : undefined;
    if (path[0] === TEMPLATE) return this.needTemplates();
    if (path[0] === THIS_CLOCK) return names.clocks;
    return path[0] === ASSET ? names.roster : namedRowIn(path)?.table;
  }

  private isRow(name: string): boolean {
    return findRow(this.names.rowNames(), name) !== undefined;
  }

  private wordsAhead(tokens: Tokens): string[] {
    return tokens.peek().kind === "name" ? [tokens.peek().text] : tokens.words();
  }

  /** How many words the longest header ahead has. */
  private headerLength(words: readonly string[], path: readonly Hop[]): number {
    return 1 + (findLast([...words.keys()], (n) => this.columnNamed(words.slice(0, n + 1).join(" "), path)) ?? -1);
  }

  /** Consumes a column that names a row, such as `Owner's`. */
  private link(tokens: Tokens, path: readonly Hop[]): string | undefined {
    const [words, isBracketed] = [this.wordsAhead(tokens), tokens.peek().kind === "name"];
    const length = isBracketed
      ? Number(tokens.keyword(1) === "'s")
      : 1 + words.findIndex((word) => POSSESSIVE.test(word));
    if (length === 0 || (!isBracketed && this.headerLength(words, path) >= length)) return undefined;
    const column = this.columnNamed(words.slice(0, length).join(" ").replace(POSSESSIVE, ""), path, true);
    if (column) tokens.position += isBracketed ? 2 : length;
    return column;
  }

  /** Consumes `Template's`, `New's`, `asset's`, or a row's name with its apostrophe. */
  private start(tokens: Tokens): Hop | undefined {
    const word = POSSESSIVE.test(tokens.keyword()) && tokens.keyword().replace(POSSESSIVE, "");
    const starts = this.each?.assets || this.isInWhose ? [TEMPLATE, NEW, ASSET] : [TEMPLATE, NEW];
    const start = starts.find((each) => each.word.toLowerCase() === word);
    if (start) tokens.next();
    return start ?? this.namedRow(tokens);
  }

  private namedRow(tokens: Tokens): Hop | undefined {
    const ahead = rowNameAhead(tokens, (name) => this.isRow(name));
    if (!ahead || this.headerLength(this.wordsAhead(tokens), []) >= ahead.length) return undefined;
    tokens.position += ahead.length;
    // An organization and a clock may share a name. The column says which is meant.
    const words = this.wordsAhead(tokens);
    const [clock] = this.headerLength(words, []) === 0 ? (this.names.clocks?.named(ahead.name) ?? []) : [];
    return { row: clock ?? needRow(this.names.rowNames(), this.field.holding(ahead.name)) };
  }

  /** Consumes each hop that comes next. */
  private pathAhead(tokens: Tokens, from: readonly Hop[] = []): Hop[] {
    const path = [...from];
    for (;;) {
      const hop = this.link(tokens, path) ?? (path.length === 0 ? this.start(tokens) : undefined);
      if (!hop) return path;
      path.push(hop);
    }
  }

  private follow(tokens: Tokens, from: readonly Hop[]): Ref | undefined {
    const path = this.pathAhead(tokens, from);
    const words = this.wordsAhead(tokens);
    if (path.length === 0 && this.isInClock && this.headerLength(words, []) === 0) path.push(THIS_CLOCK);
    const length = this.headerLength(words, path);
    if (length === 0) return undefined;
    tokens.position += length;
    const column = this.columnNamed(words.slice(0, length).join(" "), path) as string;
    const first = path[0] ?? column;
    const isOfAsset = this.isInWhose && typeof first === "string" && !OF_THE_ORDER.includes(first);
    return { path: isOfAsset ? [ASSET, ...path] : path, column };
  }

  /** `Template`, `New` and `each asset`, which any header with the same spelling has beaten by now. */
  private fromKeyword(tokens: Tokens, start: number): Ref | undefined {
    tokens.position = start;
    if (tokens.takes("template")) return { path: [TEMPLATE], column: this.needTemplates().layout.key };
    if (tokens.takes("new")) return { path: [NEW], column: "Name" };
    return tokens.takes("each") ? this.eachAsset(tokens, start) : undefined;
  }

  /** `each asset`, `each asset's HP`, `each asset (whose …)'s HP` or `each of Target's assets' HP` */
  private eachAsset(tokens: Tokens, at: number): Ref | undefined {
    const isPlural = tokens.takes("of");
    const owner = isPlural ? this.pathAhead(tokens) : [];
    const word = tokens.next().text.toLowerCase();
    if (!(isPlural ? ASSETS : /^asset(['’]s)?$/).test(word)) return undefined;
    const { each } = this;
    if (!each || (each.at ?? at) !== at)
      return this.field.refuse(
        `has "each asset" where it cannot stand: use it once in a step, as in Each asset's HP +1, or test count of assets (whose HP below 3).`,
      );
    const assets = this.assetsOf(tokens, owner);
    Object.assign(each, { assets, at });
    const isPossessive = /['’]/.test(word) || tokens.sees("'s");
    return isPossessive ? this.columnOfAssets(tokens, assets) : { path: [ASSET], column: "Name" };
  }

  private assetsOf(tokens: Tokens, owner: Hop[]): Assets {
    const { field, names } = this;
    if (this.isInWhose) field.refuse("has assets within (whose …): use a column of the asset there.");
    if (!names.clocks) field.refuse("has assets: choose Set up > Add rivals and clocks first.");
    if (!names.roster.column(OWNER))
      field.refuse(
        `has assets, but ${names.roster.tab} has no Owner column: add one, and name each asset's owner in it.`,
      );
    const taken = names.roster.headed("Assets");
    if (taken)
      field.refuse(`has assets, which could be your column ${taken} or the rows that it owns: rename that column.`);
    return { owner, test: this.whose(tokens) };
  }

  private whose(tokens: Tokens): Amount<Term> | undefined {
    if (!tokens.takes("(", "whose")) return undefined;
    this.isInWhose = true;
    try {
      const test = this.readTest(tokens);
      const [same] = namesIn(test).flatMap((term) =>
        term.kind === "same" && deepEqual(term.ref, term.other) ? term.ref : [],
      );
      if (same)
        this.field.refuse(
          `compares each asset's ${same.column} with itself: for its owner's, write ${same.column} is Owner's ${same.column}.`,
        );
      return tokens.takes(")") ? test : tokens.expected("a closing bracket");
    } finally {
      this.isInWhose = false;
    }
  }
}
