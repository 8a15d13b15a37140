import { nameKey } from "../../common/text.ts";

const DAYS = new Map(Object.entries({ day: 1, week: 7, fortnight: 14, month: 30, season: 91, year: 365 }));

/** What to write in place of so many of another unit: `4 weeks` for a month, or just `week`. */
export function turnsLike(turnName: string, count: number, unit: string): string {
  const turn = nameKey(turnName);
  const ratio = Number(DAYS.get(nameKey(unit).replace(/s$/, ""))) / Number(DAYS.get(turn));
  const turns = Math.max(1, count) * (Math.round(ratio) || 1);
  return turns === 1 ? turn : `${turns} ${turn}s`;
}

const COUNTS = [
  "",
  "one|a|an",
  "two|other|second",
  "three|third",
  "four|fourth",
  "five|fifth",
  "six|sixth",
  "seven|seventh",
  "eight|eighth",
  "nine|ninth",
  "ten|tenth",
];

/** Reads `two weeks`, `other month` or `2nd year`: the count, and what follows it. */
export function countAndUnit(text: string): [count: number, unit: string] {
  const [first = "", ...rest] = nameKey(text).split(" ");
  const count = Number.parseInt(first, 10) || COUNTS.findIndex((words) => words.split("|").includes(first));
  return count > 0 && rest.length > 0 ? [count, rest.join(" ")] : [1, text];
}

export function isUnitOfTime(word: string): boolean {
  return DAYS.has(nameKey(word).replace(/s$/, ""));
}
