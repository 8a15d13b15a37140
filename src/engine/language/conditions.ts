// The codec of a Conditions cell: `Sabotaged (Might -2) until week 5; Guarded`.

import { deepEqual } from "../../common/equal.ts";
import { LIMITS } from "../../common/limits.ts";
import { quote, signed, tidy } from "../../common/text.ts";
import type { Fail } from "../../dice/tokens.ts";
import { isSameText } from "../../tables/cell.ts";
import { isSameHeader } from "../../tables/headers.ts";
import { isUnitOfTime } from "./turn-words.ts";

const NAME_LENGTH = 40;
const CONDITION = /^([^()]+?)(?: ?\((.*)\))?(?: until (?:the end of )?(?:([\p{L}\p{M} ]+?) ?)?(\d+))?$/iu;
const MODIFIER = /^(.*?) ?([+-]) ?(\d{1,2})$/;
/** Commas, semicolons and line breaks separate conditions, except inside brackets. */
const ONE_CONDITION = /(?:[^;,\n(]|\((?:[^()]|\([^()]*\))*\)|\()+/g;
const ONE_MODIFIER = /(?:\[[^\]]*\]|[^,;])+/g;
const EXAMPLE = "Sabotaged (Might -2) until week 5";

export interface ConditionModifier {
  /** A score, an action or `all`, as it was written. */
  subject: string;
  /** The same, for matching to a check: see `subjectKey`. */
  key: string;
  value: number;
}

export interface Condition {
  name: string;
  modifiers: readonly ConditionModifier[];
  /** The last turn in which it holds. */
  until?: number;
}

/** The names that conditions use, which depend on the game. */
export interface ConditionWords {
  /** Such as `week`. */
  turnWord(): string;
  isTurnWord(text: string): boolean;
  /** The key of the score or action that a modifier is for, or "" for every check. */
  subjectKey(text: string, fail: Fail): string;
}

export function checkConditionName(name: string, fail: Fail): void {
  if (!name || name.length > NAME_LENGTH || /[;,()]|\b(until|for \d+)\b|[+-] ?\d/i.test(name))
    fail(`has the condition ${quote(name)}: give it a short, plain name, as in ${EXAMPLE}.`);
}

/** Such as `for two weeks` or `until next week`, which only an effect can say. */
function isRelative(words: ConditionWords, text: string): boolean {
  const [, unit = ""] = /\b(?:for|until) (?:.+ )?(\p{L}+)$/iu.exec(text) ?? [];
  return unit !== "" && (words.isTurnWord(unit) || isUnitOfTime(unit));
}

export function checkConditionCount(count: number, fail: Fail): void {
  if (count > LIMITS.conditions) fail(`would hold more than ${LIMITS.conditions} conditions: take some out.`);
}

/** A name that holds punctuation is written in square brackets. */
export function unbracketed(text: string): string {
  return text.replace(/^\[([^\]]*)\]$/, "$1");
}

/** From `Might -2, Raid +1`. */
export function parseModifiers(words: ConditionWords, text: string, fail: Fail): ConditionModifier[] {
  return (text.match(ONE_MODIFIER) ?? [text]).map((part) => {
    const [, subject = "", sign, digits] = MODIFIER.exec(tidy(part).replace(/[−–—]/g, "-")) ?? [];
    if (!digits) fail(`has ${quote(tidy(part))} where it needs a score or action and a number, as in ${EXAMPLE}.`);
    return {
      subject: subject || "all",
      key: words.subjectKey(unbracketed(subject), fail),
      value: Number(`${sign}${digits}`),
    };
  });
}

/** Replaces one subject in `Might -2, Raid +1`, and leaves the rest as it was typed. */
export function renamedModifiers(text: string, from: string, to: string): string {
  return text.replace(ONE_MODIFIER, (part) => {
    const [, before = "", subject = "", number = ""] = /^(\s*)(.*?)(\s*[-+−–—]\s*\d+\s*)$/s.exec(part) ?? [];
    return isSameHeader(unbracketed(subject), from) ? before + to + number : part;
  });
}

/** The same for each condition in a cell. */
export function renamedInConditions(text: string, from: string, to: string): string {
  return text.replace(ONE_CONDITION, (piece) =>
    piece.replace(/\((.*)\)/s, (_, modifiers) => `(${renamedModifiers(modifiers, from, to)})`),
  );
}

/** A cell's conditions as they are written, for telling. It needs no rules, so it also reads an old entry's cell. */
export function writtenConditions(text: string): { name: string; until: string; whole: string }[] {
  return (text.match(ONE_CONDITION) ?? []).flatMap((piece) => {
    const whole = tidy(piece);
    const [, name, , turnWord, turn] = CONDITION.exec(whole) ?? [];
    return name ? { name, until: turn ? ` until ${turnWord ?? "turn"} ${turn}` : "", whole } : [];
  });
}

export function conditionText(words: ConditionWords, { name, modifiers, until }: Condition): string {
  const effects = modifiers.map(({ subject, value }) => `${subject} ${signed(value)}`).join(", ");
  return `${name}${effects && ` (${effects})`}${until === undefined ? "" : ` until ${words.turnWord()} ${until}`}`;
}

/** An immutable list of conditions. A change that makes no difference keeps the text as the GM typed it. */
export class Conditions {
  private constructor(
    private readonly words: ConditionWords,
    /** Including any that have run out. */
    readonly all: readonly Condition[],
    readonly text: string,
  ) {}

  static parse(words: ConditionWords, text: string, fail: Fail): Conditions {
    const pieces = (text.match(ONE_CONDITION) ?? []).map(tidy).filter(Boolean);
    checkConditionCount(pieces.length, fail);
    const all = pieces.map((piece) => {
      const [, name = "", modifiers, turnWord, until] = CONDITION.exec(piece) ?? [];
      if (isRelative(words, piece))
        fail(`has ${quote(piece)}, but this cell cannot count turns: name the last one, as in ${EXAMPLE}.`);
      if (!name || (turnWord && !words.isTurnWord(turnWord)))
        fail(`has ${quote(piece)}, which is no condition: write it as in ${EXAMPLE}.`);
      checkConditionName(name, fail);
      return {
        name,
        modifiers: modifiers ? parseModifiers(words, modifiers, fail) : [],
        until: until ? Number(until) : undefined,
      };
    });
    return new Conditions(words, all, text);
  }

  runningIn(turn: number): Condition[] {
    return this.all.filter(({ until }) => until === undefined || until >= turn);
  }

  endingBy(turn: number): Condition[] {
    return this.all.filter(({ until }) => until !== undefined && until <= turn);
  }

  has(name: string, turn: number): boolean {
    return this.runningIn(turn).some((each) => isSameText(each.name, name));
  }

  /** Gaining a condition again renews it, and never shortens it. */
  with(gained: Condition): Conditions {
    const held = this.all.find(({ name }) => isSameText(name, gained.name));
    if (!held) return this.changedTo([...this.all, gained]);
    const until =
      held.until === undefined || gained.until === undefined ? undefined : Math.max(held.until, gained.until);
    const renewed = { ...gained, until };
    return deepEqual(held, renewed) ? this : this.changedTo(this.all.map((each) => (each === held ? renewed : each)));
  }

  without(name: string): Conditions {
    return this.removing(this.all.filter((each) => isSameText(each.name, name)));
  }

  afterTurn(turn: number): Conditions {
    return this.removing(this.endingBy(turn));
  }

  toString(): string {
    return this.text;
  }

  private removing(lost: readonly Condition[]): Conditions {
    return lost.length === 0 ? this : this.changedTo(this.all.filter((each) => !lost.includes(each)));
  }

  private changedTo(all: readonly Condition[]): Conditions {
    return new Conditions(this.words, all, all.map((each) => conditionText(this.words, each)).join("; "));
  }
}
