import { remember, unique } from "../common/lists.ts";
import { oncePer, unlessRefused } from "../common/refusal.ts";
import { nameKey, tidy, withoutAccents } from "../common/text.ts";
import type { Draft } from "./draft.ts";
import { nameInLabel } from "./identity.ts";
import type { Row } from "./table.ts";

/** Shorter names count only as whole words, or "Ash" would be found in "ashamed". */
const SHORTEST_PREFIX = 4;
/** Names at least this long match even inside a word. */
const SHORTEST_INFIX = 6;
const INDEXED_LETTERS = 2;

interface SearchText {
  /** In lower case, with no accents, spaces or punctuation: `Thieves' Guild` and `ThievesGuild` come out the same. */
  letters: string;
  /** Where in `letters` a word starts or ends. */
  breaks: Set<number>;
}

function searchText(text: string): SearchText {
  const plain = withoutAccents(nameKey(text)).replace(/&/g, " and ");
  // In scripts that put no spaces between words, any character may start one.
  const words = plain.match(/[\u0e00-\u0eff\u2e80-\u9fff]|\p{So}|[^\P{L}\u0e00-\u0eff\u2e80-\u9fff]+|\p{N}+/gu) ?? [];
  const breaks = new Set([0]);
  let letters = "";
  for (const word of words) {
    letters += word;
    breaks.add(letters.length);
  }
  return { letters, breaks };
}

/** Search keys for a name: also without "the", a bracketed suffix or a plural ending, as people write it. */
function keysOf(name: string): string[] {
  const cores = [name, name.replace(/\s*[([].*|,\s*the$/i, "")].map((each) => tidy(each).replace(/^the (?=.)/i, ""));
  const keys = cores.map((core) => searchText(core).letters).filter(Boolean);
  return unique(keys.flatMap((key) => (key.length > SHORTEST_PREFIX ? [key, key.replace(/s$/, "")] : [key])));
}

/**
 * Returns a function that finds which names occur in a text, preferring false positives to misses. A name inside a
 * longer match is skipped, so that `The Black Hand` does not match `The Hand`, unless `isNested` is set.
 */
export function nameFinder<T>(names: readonly (readonly [string, T])[]): (text: string, isNested?: boolean) => T[] {
  const owners = new Map<string, T[]>();
  const lengths = new Map<string, Set<number>>();
  const symbolNames: (readonly [string, T])[] = [];
  for (const [name, owner] of names) {
    const keys = keysOf(name);
    if (keys.length === 0 && name) symbolNames.push([nameKey(name), owner]);
    for (const key of keys) {
      remember(owners, key, () => []).push(owner);
      remember(lengths, key.slice(0, INDEXED_LETTERS), () => new Set()).add(key.length);
    }
  }

  const found = new Map<string, T[]>();
  return (text, isNested = false) =>
    remember(found, `${isNested} ${text}`, () => {
      const { letters, breaks } = searchText(text);
      const named = symbolNames.filter(([sign]) => nameKey(text).includes(sign)).map(([, owner]) => owner);
      for (let start = 0, covered = 0; start < letters.length; start++) {
        const fits = (length: number): boolean =>
          start + length <= letters.length &&
          owners.has(letters.slice(start, start + length)) &&
          // Militia 1 is not in Militia 12.
          (breaks.has(start + length) || !/\d/.test(letters.charAt(start + length - 1))) &&
          (length >= SHORTEST_INFIX ||
            (breaks.has(start) && (length >= SHORTEST_PREFIX || breaks.has(start + length))));
        const starts = [letters.charAt(start), letters.slice(start, start + INDEXED_LETTERS)];
        const fitting = starts.flatMap((first) => [...(lengths.get(first) ?? [])]).filter(fits);
        if (isNested)
          for (const length of fitting) named.push(...(owners.get(letters.slice(start, start + length)) ?? []));
        const longest = Math.max(0, ...fitting);
        if (longest === 0 || start + longest <= covered) continue;
        covered = start + longest;
        named.push(...(owners.get(letters.slice(start, covered)) ?? []));
      }
      return unique(named);
    });
}

/** A row's names, present and past. */
export function allNamesOf(row: Row): string[] {
  return unique([row.name, ...row.knownNames.map((label) => nameInLabel(row, label))]).filter(Boolean);
}

/** Returns a function that finds the roster rows named in a text. Cached per draft. */
export const rowFinder = oncePer((draft: Draft) =>
  nameFinder(
    draft
      .rosters()
      .flatMap((table) => unlessRefused(() => table.rows) ?? [])
      .flatMap((row) => allNamesOf(row).map((name) => [name, row] as const)),
  ),
);
