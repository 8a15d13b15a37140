// Other ways that people write a step or a test. None is accepted, since that would be a guess. They only let a refusal
// show the nearest form that works.

import { COINS } from "../../dice/notation.ts";
import { outsideStories } from "../../dice/tokens.ts";

const AMOUNT = String.raw`(\d+|\d*d\d+(?:\*\d+)?)`;
const NAME = String.raw`([\p{L}][\p{L}'’ ]*?)`;
const END = String.raw`(?=\s*(?:$|[;,)\n]|\b(?:and|or|else|then)\b))`;

function pattern(source: string): RegExp {
  return new RegExp(source, "giu");
}

/** `money` is the header that `10 gold` means. */
function rewordings(money: string | undefined): [RegExp, string][] {
  const coins: [RegExp, string][] = money
    ? [[pattern(String.raw`(^|[;,(]|\bthen|\belse)(\s*)(?:${COINS.join("|")}) (?=[-+])`), `$1$2${money} `]]
    : [];
  return [
    [pattern(String.raw`\b(?:gains?|gets?|earns?|adds?) \+?${AMOUNT} (?:to )?${NAME}${END}`), "$2 +$1"],
    [
      pattern(String.raw`\b(?:loses?|pays?|spends?|costs?|subtracts?|removes?) -?${AMOUNT} (?:from )?${NAME}${END}`),
      "$2 -$1",
    ],
    [pattern(String.raw`\b(?:increases?|raises?) ${NAME} by ${AMOUNT}`), "$1 +$2"],
    [pattern(String.raw`\b(?:decreases?|reduces?|lowers?) ${NAME} by ${AMOUNT}`), "$1 -$2"],
    [pattern(` (?:goes up|rises|increases) by ${AMOUNT}`), " +$1"],
    [pattern(` (?:goes down|falls|drops|decreases) by ${AMOUNT}`), " -$1"],
    [pattern(String.raw`(^|[;,(]|\bthen|\belse)(\s*)([-+])${AMOUNT} (?:to )?${NAME}${END}`), "$1$2$5 $3$4"],
    ...coins,
    [pattern(String.raw`\b(rumou?r|learn)s?(?: that)?:?\s*$`), "$1 "],
    [pattern(String.raw`([-+]\s*${AMOUNT}) and\b`), "$1;"],
    [pattern(String.raw` (?:is |of )?(-?\d+)(?: or (?:more|higher|above)|\+)`), " at least $1"],
    [pattern(String.raw` (?:is |of )?(-?\d+) or (?:less|fewer|lower|below)`), " at most $1"],
    [pattern(" (?:is )?(?:greater than|higher than|over|exceeds) "), " above "],
    [pattern(" (?:is |falls |drops )?(?:fewer than|lower than|under) | (?:falls|drops) below "), " below "],
    [pattern(" (?:reaches|hits) "), " at least "],
    [pattern(" (?:equals|is equal to) "), " is "],
    [pattern(String.raw` is (not )?empty\b`), " is $1blank"],
    [pattern("^(?:only )?(?:when|whenever) "), ""],
    [pattern(String.raw`\.\s*$`), ""],
  ];
}

/** Texts to try in place of one that cannot be read. Stories in quotes are left alone. */
export function reworded(text: string, money: string | undefined): string[] {
  const plain = outsideStories(text, (part) =>
    rewordings(money).reduce((done, [from, to]) => done.replace(from, to), part),
  );
  return [
    plain,
    plain.replace(/^(?:only )?if /i, ""),
    plain.replace(/^([\p{L}' ]+?) ?(?:=|becomes|is) ?(.+)$/iu, "Set $1 to $2"),
    plain.replace(/^(?:reset|clear) (.+)$/i, "Set $1 to 0"),
    plain.replace(/\b(gets?|loses?) ([\p{L}]+(?: (?!for\b|until\b)\p{L}+)*)/iu, '$1 "$2"'),
    plain.replace(
      /\bis (not )?(\p{L}[\p{L} ]*)$/iu,
      (_, not = "", words) => `is ${not}"${words.split(" or ").join('" or "')}"`,
    ),
    plain.replace(/^(?:is )?(not )?(?=["“])/i, "Name is $1"),
  ].filter((each) => each !== text);
}

/** The same for a plan. */
export function rewordedPlans(text: string): string[] {
  const plain = text
    .replace(
      /^if (.+?),? then (.+?)(?:,? (?:else|otherwise) (.+))?$/i,
      (_, test, yes, no) => `${yes} if ${test}${no ? `; ${no}` : ""}`,
    )
    .replace(/ unless ([^;]+)/gi, (_, test) => ` if not ${/ (and|or) /.test(test) ? `(${test})` : test}`)
    .replace(/ against /gi, " on ");
  const words = plain.split(" ");
  return [
    plain,
    plain.replace(/,? (?:then|else|otherwise) |, /gi, "; "),
    plain.replace(/(^|; )([^;]+?) on ([^;]+?) or ([^;]+)/gi, "$1$2 on $3 or $2 on $4"),
    ...words.slice(1, 6).map((_, n) => [...words.slice(0, n + 1), "on", ...words.slice(n + 1)].join(" ")),
  ].filter((each) => each !== text);
}

/** A period in words, such as `once per month`, `twice a week` or `weekly`: its count and its unit. */
export function periodIn(text: string): [count: number, unit: string] | undefined {
  const [, count = 1, unit] = /\b(?:once|twice|times?) (?:per|an?|every|each) (?:(\d+) )?(\p{L}+)/iu.exec(text) ?? [];
  const [, adverb] = /\b(dai|week|fortnight|month|year)ly\b/i.exec(text) ?? [];
  const [, atEnd] = /\b(?:end|start) of (?:the|each|every) (\p{L}+)$/iu.exec(text) ?? [];
  const found = unit ?? adverb?.replace(/^dai$/i, "day") ?? atEnd;
  return found ? [Number(count), found] : undefined;
}
