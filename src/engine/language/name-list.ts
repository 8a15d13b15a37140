// The codec of a cell that lists names: Enemies, Who and Triggered.

import { unique } from "../../common/lists.ts";
import { nameKey, tidy } from "../../common/text.ts";
import { looseKey } from "../../tables/cell.ts";

/** A name may hold separators, up to this many pieces. */
const MOST_PIECES = 4;

export interface ListStyle {
  /** Captures what separates names on one line. */
  separator: RegExp;
  join(names: readonly string[]): string;
  /** Equal for two spellings of one name. */
  key(name: string): string;
}

/** For lists that people type. */
export const WITH_COMMAS: ListStyle = {
  separator: /([,;])/,
  join: (names) => names.join(names.some((name) => name.includes(",")) ? "; " : ", "),
  key: nameKey,
};

/** For Triggered, which only Guildsheet writes. */
export const WITH_BARS: ListStyle = { separator: /( \| )/, join: (names) => names.join(" | "), key: looseKey };

/** Whether a text is a known name. Pass nothing if no name holds a separator, which saves every lookup. */
type IsName = ((text: string) => boolean) | undefined;

/** Where a name holds a separator, the longest run of pieces that is a known name wins. */
function namesOnLine(line: string, { separator }: ListStyle, isName: IsName): string[] {
  // Pieces and separators alternate.
  const parts = line.split(separator);
  const names: string[] = [];
  for (let start = 0; start < parts.length; ) {
    const joined = (pieces: number): string => tidy(parts.slice(start, start + 2 * pieces - 1).join(""));
    let pieces = isName ? Math.min(MOST_PIECES, (parts.length - start + 1) / 2) : 1;
    while (pieces > 1 && !isName?.(joined(pieces))) pieces--;
    names.push(joined(pieces));
    start += 2 * pieces;
  }
  return names.filter(Boolean);
}

/** An immutable list of names. A change that makes no difference keeps the text as it was typed. */
export class NameList {
  private constructor(
    private readonly style: ListStyle,
    private readonly isName: IsName,
    readonly names: readonly string[],
    private readonly keys: readonly string[] = names.map(style.key),
    readonly text: string = style.join(names),
  ) {}

  static parse(text: string, style: ListStyle, isName: IsName): NameList {
    const names: string[] = [];
    for (const line of text.split("\n")) names.push(...namesOnLine(line, style, isName));
    return new NameList(style, isName, names, undefined, text);
  }

  has(name: string): boolean {
    return this.keys.includes(this.style.key(name));
  }

  with(name: string): NameList {
    const { style, isName, names, keys } = this;
    return this.has(name) ? this : new NameList(style, isName, [...names, name], [...keys, style.key(name)]);
  }

  without(name: string): NameList {
    const key = this.style.key(name);
    return this.has(name) ? this.changedTo(this.names.filter((_, n) => this.keys[n] !== key)) : this;
  }

  renamed(from: string, to: string): NameList {
    const key = this.style.key(from);
    return this.has(from)
      ? this.changedTo(unique(this.names.map((name, n) => (this.keys[n] === key ? to : name))))
      : this;
  }

  /** The list to store. If `Smith, Jones` would read back as one row of that name, each name gets its own line. */
  forCell(): NameList {
    const { style, isName, names, keys, text } = this;
    const readsBack = !isName || NameList.parse(text, style, isName).names.length === names.length;
    return readsBack ? this : new NameList(style, isName, names, keys, names.join("\n"));
  }

  toString(): string {
    return this.text;
  }

  private changedTo(names: readonly string[]): NameList {
    return new NameList(this.style, this.isName, names);
  }
}
