import { quote } from "../common/text.ts";
import { type Amount, constant, type DiceTerm, RELATIONS } from "./amount.ts";
import { faceOn, holds, poolText } from "./pool.ts";
import { relationWords } from "./relations.ts";
import { type Tokens, unsupported } from "./tokens.ts";

/** Compounding, sorting and the like, as other dice rollers write them. */
const OTHER_MODIFIERS = /^(r|ro|rr|p|e|f|u|uo|s|sa|sd|cs|cf|min|max|mi|ma|b|w|t|adv|dis)\d*$/;
/** The tokenizer reads `r1kh3` as one word. */
const REROLL_AND_KEEP = /^(ro?\d+)?(?:(k[hl]?|d[hl])(\d*))?(ro?\d+)?$/;

/** Parses a throw of dice from its `d` on, as in `d6r1kh3` or `d10>=7f1`. */
export class PoolNotation<Name> {
  constructor(
    private readonly tokens: Tokens,
    private readonly names: { has(words: string): boolean },
    /** Parses a number, a name or an amount in brackets. */
    private readonly atom: () => Amount<Name>,
  ) {}

  pool(count: Amount<Name>, isInTest: boolean): DiceTerm<Name> {
    const { tokens } = this;
    const pool: DiceTerm<Name> = { kind: "dice", count, ...this.die() };
    this.explodes(pool, isInTest);
    this.rerollAndKeep(pool);
    pool.keep ??= this.keepInWords();
    if (!isInTest || this.seesCancellingHits()) pool.hits = this.hits();
    this.checkHits(pool);
    this.explodes(pool, isInTest);
    this.checkReroll(pool);
    const word = tokens.keyword();
    if (word === "d" || (word && (OTHER_MODIFIERS.test(word) || REROLL_AND_KEEP.test(word)) && !this.names.has(word)))
      tokens.fail(unsupported(`${quote(word)} after its dice`));
    return pool;
  }

  private die(): Pick<DiceTerm<Name>, "sides" | "style"> {
    const { tokens } = this;
    if (tokens.takes("df")) return { sides: constant(3), style: "fudge" };
    tokens.next();
    if (tokens.takes("%") || tokens.takes("00")) return { sides: constant(100) };
    if (tokens.sees("666")) tokens.fail(unsupported('"d666"'));
    return tokens.takes("66") ? { sides: constant(36), style: "digits" } : { sides: this.atom() };
  }

  private explodes(pool: DiceTerm<Name>, isInTest: boolean): void {
    const { tokens } = this;
    if (!tokens.takes("!")) return;
    if (tokens.sees("!") || pool.explodes) tokens.fail(unsupported('"!!"'));
    if (pool.style) tokens.fail(unsupported(`"!" after ${pool.style === "fudge" ? "dF" : "d66"}`));
    // Other rollers read 3d6!>=5 as exploding on a 5 or 6.
    if (!isInTest && RELATIONS.some((sign) => tokens.sees(sign))) tokens.fail(unsupported(`"!${tokens.keyword()}"`));
    pool.explodes = true;
  }

  private rerollAndKeep(pool: DiceTerm<Name>): void {
    const { tokens } = this;
    const [word, before, letters, digits, after] = REROLL_AND_KEEP.exec(tokens.keyword()) ?? [];
    const reroll = before ?? after;
    if (!word || (before && after) || (reroll && this.names.has(word))) return;
    tokens.next();
    if (reroll) pool.reroll = { face: Number(reroll.replace(/\D/g, "")), isOnce: reroll.startsWith("ro") };
    if (!letters) return;
    const count = digits ? constant(Number(digits)) : tokens.sees("(") ? this.atom() : constant(1);
    pool.keep = { end: letters.endsWith("l") ? "lowest" : "highest", drops: letters.startsWith("d"), count };
  }

  private keepInWords(): DiceTerm<Name>["keep"] {
    const { tokens } = this;
    const verb = ["keep", "drop"].find((word) => tokens.takes(word));
    if (!verb) return undefined;
    const end =
      (["highest", "lowest"] as const).find((word) => tokens.takes(word)) ??
      tokens.expected(`"highest" or "lowest", as in 4d6 ${verb} highest 3`);
    const { kind, text } = tokens.peek();
    const hasCount = kind === "number" || kind === "name" || tokens.sees("(") || this.names.has(text);
    return { end, drops: verb === "drop", count: hasCount ? this.atom() : constant(1) };
  }

  /** In a test, `5d10>=8` compares the sum, but `5d10>=8f1` can only be a count. */
  private seesCancellingHits(): boolean {
    return this.tokens.peek(1).kind === "number" && /^f\d+$/.test(this.tokens.keyword(2));
  }

  private hits(): DiceTerm<Name>["hits"] {
    const { tokens } = this;
    const relation = RELATIONS.find((sign) => tokens.takes(sign));
    if (!relation) return undefined;
    const than = this.atom();
    const cancels = /^f\d+$/.test(tokens.keyword()) && !this.names.has(tokens.keyword());
    return cancels ? { relation, than, cancelledBy: Number(tokens.next().text.slice(1)) } : { relation, than };
  }

  /** Refuses `3d6>=11`, which counts no die and is surely meant to compare the sum. */
  private checkHits({ count, sides, style, hits }: DiceTerm<Name>): void {
    if (sides.kind !== "number" || hits?.than.kind !== "number" || sides.value < 2) return;
    const [pool, than] = [{ count: 1, sides: sides.value, style }, hits.than.value];
    const [lowest, highest] = [faceOn(pool, 0), faceOn(pool, sides.value - 1)];
    const { relation, cancelledBy } = hits;
    if (
      cancelledBy !== undefined &&
      (cancelledBy < lowest || cancelledBy > highest || holds(relation, cancelledBy, than))
    )
      this.tokens.fail(
        `has f${cancelledBy}, but ${cancelledBy} is a hit or not on the die: name a face that misses, as in 6d10>=7f1.`,
      );
    const faces = [lowest, highest, Math.max(lowest, Math.min(highest, than))];
    const passing = faces.filter((face) => holds(relation, face, than)).length;
    if (passing > 0 && passing < faces.length) return;
    const dice = poolText({ ...pool, count: count.kind === "number" ? count.value : 3 });
    const test = `${relationWords(relation)} ${than}`;
    this.tokens.fail(
      `counts the dice that show ${test}, and ${passing ? "every" : "no"} face does. To compare their sum, write ${dice} as the dice and Total ${test} in When, or =ORG_CHANCE("${dice}", ${than}).`,
    );
  }

  private checkReroll({ reroll, style, explodes, sides }: DiceTerm<Name>): void {
    if (!reroll) return;
    const { fail } = this.tokens;
    if (style || explodes) fail(unsupported(`a reroll of ${explodes ? "exploding dice" : "dF or d66"}`));
    if (reroll.face < 1 || (sides.kind === "number" && reroll.face > sides.value))
      fail(`rerolls ${reroll.face}, which its dice cannot show: name one of their faces, as in 4d6r1.`);
  }
}
