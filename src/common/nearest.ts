import { remember } from "./lists.ts";
import { nameKey, quote, withoutAccents } from "./text.ts";

const COMPARED_LETTERS = 40;
const LEAST_SIMILARITY = 0.15;

function letters(text: string): string {
  return withoutAccents(nameKey(text).slice(0, COMPARED_LETTERS));
}

function letterPairs(text: string): Set<string> {
  const padded = ` ${letters(text)} `;
  return new Set(Array.from(padded.slice(1), (_, index) => padded.slice(index, index + 2)));
}

/** How many letters must be added, dropped, changed or swapped to turn one text into the other. */
function editDistance(a: string, b: string): number {
  const rows = Array.from({ length: a.length + 1 }, (_, i) => Array.from({ length: b.length + 1 }, (_, j) => i + j));
  const at = (i: number, j: number): number => rows[i]?.[j] ?? Number.POSITIVE_INFINITY;
  rows.forEach((row, i) => {
    for (let j = 1; i > 0 && j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? [at(i - 2, j - 2) + 1] : [];
      row[j] = Math.min(
        at(i - 1, j) + 1,
        at(i, j - 1) + 1,
        at(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]),
        ...swapped,
      );
    }
  });
  return at(a.length, b.length);
}

/** Whether the text is a typo, prefix or single word of the option. A merely similar word would be a bad suggestion. */
function isTypoFor(text: string, option: string): boolean {
  const [typed = "", meant = ""] = [text, option].map((each) => letters(each).replace(/^the /, ""));
  const isPart = typed.length > 3 && (meant.startsWith(typed) || meant.split(" ").includes(typed));
  const allowedEdits = 1 + Math.max(Math.floor(meant.length / 6), Number(typed.slice(0, 3) === meant.slice(0, 3)));
  return isPart || editDistance(typed, meant) <= allowedEdits;
}

/**
 * Indexes options by letter pairs. The finder returns the one that shares most pairs, if the text could be a typo for
 * it.
 */
function finderAmong(options: readonly string[]): (text: string) => string | undefined {
  const optionsByPair = new Map<string, number[]>();
  const sizes = options.map((option, index) => {
    const pairs = letterPairs(option);
    for (const pair of pairs) remember(optionsByPair, pair, () => []).push(index);
    return pairs.size;
  });
  const found = new Map<string, string | undefined>();
  return (text) =>
    remember(found, text, () => {
      const typed = letterPairs(text);
      const shared = new Uint8Array(options.length);
      for (const pair of typed)
        for (const index of optionsByPair.get(pair) ?? []) shared[index] = Number(shared[index]) + 1;
      let best = { index: -1, likeness: LEAST_SIMILARITY };
      for (let index = 0; index < shared.length; index++) {
        const likeness = (2 * Number(shared[index])) / (typed.size + Number(sizes[index]));
        if (likeness > best.likeness) best = { index, likeness };
      }
      const option = options[best.index];
      return option !== undefined && isTypoFor(text, option) ? option : undefined;
    });
}

export function nearest(text: string, options: readonly string[]): string | undefined {
  return finderAmong(options)(text);
}

type Named = readonly { name: string }[];
const finders = new WeakMap<Named, ReturnType<typeof finderAmong>>();

/** The nearest name in each list of rows. Each list's index is cached, since a whole column of names may be wrong. */
export function nearestNames(text: string, ...lists: Named[]): string[] {
  return lists.flatMap((rows) => remember(finders, rows, () => finderAmong(rows.map(({ name }) => name)))(text) ?? []);
}

/** The end of a sentence about an unknown name. */
export function suggestion(text: string, options: readonly string[], otherwise: string): string {
  const option = nearest(text, options);
  return option === undefined ? `${otherwise}.` : `did you mean ${quote(option)}?`;
}
