import { nameKey } from "../../common/text.ts";

const DAYS = new Map(Object.entries({ day: 1, week: 7, fortnight: 14, month: 30, season: 91, year: 365 }));

/** What to write in place of so many of another unit: `4 weeks` for a month, or just `week`. */
export function turnsLike(turnName: string, count: number, unit: string): string {
  const turn = nameKey(turnName);
  const ratio = Number(DAYS.get(nameKey(unit).replace(/s$/, ""))) / Number(DAYS.get(turn));
  const turns = Math.max(1, count) * (Math.round(ratio) || 1);
  return turns === 1 ? turn : `${turns} ${turn}s`;
}
