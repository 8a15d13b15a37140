// Other ways that people write a step or a test. None is accepted, since that would be a guess. They only let a refusal
// show the nearest form that works.

import { nameKey } from "../../common/text.ts";
import { COINS } from "../../dice/notation.ts";
import { outsideStories } from "../../dice/tokens.ts";
import type { GameNames } from "./game-names.ts";

const AMOUNT = String.raw`(\d+|\d*d\d+(?:\*\d+)?)`;
const NAME = String.raw`([\p{L}][\p{L}'’ ]*?)`;
const TEST_START = String.raw`(^|\b(?:if|and|or) )(?!if )`;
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
    [pattern(String.raw`\b(then|else) ([^;()]*?[-+]\s*${AMOUNT}) and ((?:(?! else )[^;()])+)`), "$1 ($2; $4)"],
    [pattern(String.raw`([-+]\s*${AMOUNT}) and\b`), "$1;"],
    [
      pattern(String.raw`${TEST_START}${NAME} (?:is )?between (-?\d+) and (-?\d+)`),
      "$1$2 at least $3 and $2 at most $4",
    ],
    [pattern(String.raw`([-+]\s*\d+) (?:per|for each|for every) ${NAME}${END}`), "$1*$2"],
    [pattern(String.raw`(^|[;(]\s*|\bthen |\belse )${NAME} ([-+])(\d+)%`), "$1$2 $3$2*$4/100"],
    [pattern(String.raw`,? \(?(?:to a )?min(?:imum)?(?: of)? (-?\d+)(?:(?<=\([^()]*)\))?`), " down to $1"],
    [pattern(String.raw`,? \(?(?:to a )?max(?:imum)?(?: of)? (-?\d+)(?:(?<=\([^()]*)\))?`), " up to $1"],
    [pattern(String.raw`\bhalve ${NAME}${END}`), "Set $1 to $1/2"],
    [pattern(String.raw`\bdouble ${NAME}${END}`), "Set $1 to $1*2"],
    [pattern(String.raw`\b(\d\d?)% chance(?::| of| to| that)? `), "if d100 at most $1 then "],
    [pattern(String.raw`\btake all (?:of )?(?:the )?${NAME} from target\b`), "Take (Target's $1) $1 from Target"],
    [pattern(String.raw`\btake half (?:of )?target['’]s ${NAME}${END}`), "Take (Target's $1/2) $1 from Target"],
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

const STEP_START = String.raw`((?:^|[;,(\n]|\b(?:then|else))\s*)`;
const MANY = `(?:(?:its|my|their|the|all|owned|living) )*`;

/** For assets, other rows, events and arithmetic. They are tried after those above. */
const OF_WORLDS: [RegExp, string][] = [
  [pattern(String.raw`\b(?:the )?(?:number|amount|count|total number) of ${MANY}assets`), "count of assets"],
  [pattern(String.raw`\bcount\(assets\)|\bassets? count\b`), "count of assets"],
  [
    pattern(String.raw`(^|\b(?:if|and|or) |[-+*(;] ?)assets(?= (?:is|at|above|below)\b| ?[<>=]|$)`),
    "$1count of assets",
  ],
  [pattern(String.raw`\b(?:the )?(?:sum|total)(?: of)? (?:the )?${NAME} of ${MANY}assets`), "sum of assets' $1"],
  [pattern(String.raw`\b(?:the )?(?:sum|total)(?: of)? ${MANY}asset(?:s['’]?|['’]s)? (?![(])`), "sum of assets' "],
  [pattern(`${STEP_START}(?:all|every|each of)? ?${MANY}asset(?:s['’]|['’]s|s)? (?!get|lose|[(])`), "$1Each asset's "],
  [pattern(String.raw`${STEP_START}(?:all|every) ${MANY}assets? (get|lose)s?\b`), "$1Each asset $2s"],
  [
    pattern(
      String.raw`\b(?:the )?(?:higher|highest|best|better|greater|larger|max|maximum) of ${NAME} (?:and|or) ${NAME}${END}`,
    ),
    "highest of ($1, $2)",
  ],
  [
    pattern(
      String.raw`\b(?:the )?(?:lower|lowest|worst|worse|lesser|smaller|min|minimum) of ${NAME} (?:and|or) ${NAME}${END}`,
    ),
    "lowest of ($1, $2)",
  ],
  [pattern(String.raw`\b(?:the )?(?:higher|highest|best|greater|maximum|max)(?: of)? ?\(`), "highest of ("],
  [pattern(String.raw`\b(?:the )?(?:lower|lowest|worst|lesser|minimum|min)(?: of)? ?\(`), "lowest of ("],
  [pattern(String.raw`\b(highest|lowest) of (?![(])([^;()]+,[^;()]+)`), "$1 of ($2)"],
  [pattern(String.raw`\bhalf (?:of )?(?:its |the )?${NAME}(?=,? round| ?\(round|\s*(?:$|[;,)]))`), "$1/2"],
  [pattern(String.raw`,? \(?round(?:ed|ing)? (up|down)\b(?:(?<=\([a-z ]+)\))?`), " rounded $1"],
  [pattern(String.raw`\b(?:ceil|ceiling|roundup)\(([^()]+)\)`), "$1 rounded up"],
  [pattern(String.raw`(d\d+) ?(?:rr|reroll(?:ing)? )(?:ones|1s?)\b`), "$1r1"],
  [pattern(String.raw`\b(?:the )?(progress|size) of ${NAME}(?= ?[-+<>=]| (?:is|at|above|below|to)\b)`), "$2's $1"],
  [
    pattern(
      `${STEP_START}(?:(?:roll|draw|trigger)(?: on| for)?(?: an?| the)? (?:random )?|(?:an? |random )?)events?(?: tab(?:le)?)?${END}`,
    ),
    "$1Roll on Events",
  ],
  [
    pattern(`${STEP_START}(?:capture|seize|take|take over|take control of|annex) (?:the )?target${END}`),
    "$1Set Target's Owner to Name",
  ],
  [pattern(`${STEP_START}(?:unmask|reveal|expose) (?:the )?target${END}`), `$1Set Target's Visibility to "Public"`],
  [pattern(String.raw`${STEP_START}(?:move|go|travel) to\b`), "$1Set Location to"],
  [pattern(`${STEP_START}(?:reset|restart|repeat)(?: (?:the |this )?clock)?${END}`), "$1Set Progress to 0"],
  [pattern(`${STEP_START}(?:create|buy|make|spawn|recruit|build|raise|start)(?: an?| the)?(?: new)? `), "$1Create "],
  [pattern(String.raw`\bCreate Detail\b`), "Create Template"],
  [pattern(String.raw`\bRoll on Events twice\b`), "(Roll on Events; Roll on Events)"],
  [pattern(String.raw`\bto (?:me|us|myself|itself|self|(?:the )?actor)${END}`), "to Name"],
  [pattern(String.raw`\bTarget is (not )?(?:one of |in |among |an? )${MANY}assets?\b`), "Target's Owner is $1Name"],
  [pattern(String.raw`\bTarget is (not )?(?:an enemy|one of ${MANY}enemies)\b`), "Target is $1in Enemies"],
  [pattern(String.raw`\b(\p{L}+) (?:contains|includes) Target\b`), "Target is in $1"],
  [pattern(`${STEP_START}(?:tick|advance) ${NAME}${END}`), "$1$2's Progress +1"],
  [pattern(String.raw`${TEST_START}${NAME} is full\b`), "$1$2's Progress at least $2's Size"],
  [pattern(String.raw`\b(?:the )?new (?:row|asset|one)['’]s`), "New's"],
];

/** Each puts quotes or brackets round the rest of a step, so it is applied to the whole text. */
const WHOLE_STEPS: [RegExp, string][] = [
  [pattern(String.raw`\bCreate (?:2|two) ("[^"]*")`), "(Create $1; Create $1)"],
  [pattern(String.raw`\bCreate (?!Template\b)(\p{L}[\p{L} ]*?)(?=\s*(?:$|[;,)\n]|\b(?:or|else)\b))`), 'Create "$1"'],
  [
    pattern(
      String.raw`\b(assets?)(?: (?:where|with|whose|that have)|(?= \()) \(?(?:where |whose )?([\p{L} ]+ is (?:not )?"[^"]*"|[\p{L} ]+ (?:at least|at most|above|below|is) \d+)(?:(?<=\([^()]*)\))?`,
    ),
    "$1 (whose $2)",
  ],
];

function applied(text: string, rules: readonly [RegExp, string][]): string {
  return rules.reduce((done, [from, to]) => done.replace(from, to), text);
}

function inQuotes(words: string): string {
  return `"${words.split(" or ").join('" or "')}"`;
}

/** Whether some words could be what a cell says, such as `Old Town`, and not a piece of a sentence. */
function mayBeValue(words: string): boolean {
  return !/^(?:an?|in|one of|among|any|my|its|their|same as)\b|['’]s /i.test(words);
}

/** The test that picks out a kind of row: `Kind is "Army"` for `Army` or `Armies`. */
function testForKind({ roster, templates }: GameNames, word: string): string | undefined {
  const spellings = [word, word.replace(/s$/i, ""), word.replace(/ies$/i, "y")].map(nameKey);
  for (const table of [roster, templates ?? []].flat())
    for (const column of table.columns().filter((each) => !table.owns(each) && roster.headed(table.header(each)))) {
      const row = table.rows.find((each) => spellings.includes(nameKey(each.text(column))));
      if (row) return `${table.header(column)} is "${row.text(column)}"`;
    }
  return undefined;
}

/** `count of armies` and `Each Army's Arms`, as a test of assets. */
function withKinds(text: string, names: GameNames): string {
  const narrowed = (whole: string, word: string, start: string): string => {
    const test = testForKind(names, word);
    return test ? `${start} (whose ${test})` : whole;
  };
  return text
    .replace(/\b(?:count|number) of (\p{L}+)/giu, (whole, word) => narrowed(whole, word, "count of assets"))
    .replace(/\b(?:each|every) (\p{L}+)['’]s ([\p{L} ]+?)(?= ?[-+])/giu, (whole, word, column) =>
      narrowed(whole, word, `Each asset's ${column}`),
    );
}

/** Texts to try in place of one that cannot be read. Stories in quotes are left alone. */
export function reworded(text: string, names: GameNames): string[] {
  const { roster, turnName } = names;
  const gold = roster.column("Gold");
  const money = gold && roster.header(gold);
  const isName = (words: string): boolean =>
    roster.headed(words) !== undefined || /^(name|blank|new|template|turn)$/i.test(words);
  const turn: [RegExp, string] = [
    pattern(
      String.raw`(?<!every |each |\d )\b(?:the )?(?:${turnName}|turn|round)(?: number)?(?= (?:is|at|above|below)\b| ?[<>=])`,
    ),
    "Turn",
  ];
  const usual = outsideStories(text, (part) => applied(part, rewordings(money)));
  const plain = applied(
    outsideStories(usual, (part) => applied(part, [...OF_WORLDS, turn])),
    WHOLE_STEPS,
  );
  return [
    usual,
    plain,
    plain.replace(/(?<!['’]s )\b(Cost|Price)\b/g, "Template's $1"),
    plain.replace(/\b(Set [^;"]+? to )(\p{L}[\p{L} ]*?)(?=\s*(?:$|[;)\n]|\belse\b))/giu, (whole, set, words) =>
      isName(words) || !mayBeValue(words) ? whole : set + inQuotes(words),
    ),
    withKinds(plain, names),
    plain.replace(/^(?:only )?if /i, ""),
    plain.replace(/^(-?\d+) if ([^;]+)$/i, "if $2 then $1 else 0"),
    plain.replace(/(^|; ?)(?!if )([^;()]+?),? if ((?:(?! then )[^;])+)(?=$|;)/gi, "$1if $3 then $2"),
    plain.replace(/^([\p{L} ]+?) (?=[-+])/u, "$1's Progress "),
    plain.replace(/^([\p{L}' ]+?) ?(?:=|becomes|is) ?(.+)$/iu, "Set $1 to $2"),
    plain.replace(/^(?:reset|clear) (.+)$/i, "Set $1 to 0"),
    plain.replace(/\b(gets?|loses?) ([\p{L}]+(?: (?!for\b|until\b)\p{L}+)*)/iu, '$1 "$2"'),
    plain.replace(/\bis (not )?(?!blank\b)(\p{L}[\p{L} ]*?)(?=$|\)| then\b)/iu, (whole, not = "", words) =>
      mayBeValue(words) && !isName(words) ? `is ${not}${inQuotes(words)}` : whole,
    ),
    plain.replace(/^(?:is )?(not )?(?=["“])/i, "Name is $1"),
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

/** What people ask of a rule that it cannot do in those words, and what to do in its place. */
const ADVICE: [RegExp, string][] = [
  [
    pattern(String.raw`${STEP_START}(?:destroy|end|kill|disband|eliminate|delete) (?:the )?(?:target|itself|self)\b`),
    "a row ends when a score that Ends it is at its lowest, so set that, as in Set Target's HP to 0.",
  ],
  [
    pattern(String.raw`${STEP_START}(?:everyone|enemies|all enemies|(?:each|every) (?:enemy|faction|rival|row))\b`),
    "only a row's assets can be changed together. For other rows, name each, or use a trigger with a Who.",
  ],
  [
    pattern(String.raw`\brolls on events|\broll on events for\b|\broll on \p{L}+ events`),
    "Roll on Events is always for the actor, and on the Events tab.",
  ],
  [pattern(String.raw`\bcreate .* for target\b`), "make the row, and then write Set New's Owner to Target."],
];

export function adviceOn(text: string): string | undefined {
  return ADVICE.find(([asked]) => text.search(asked) >= 0)?.[1];
}
