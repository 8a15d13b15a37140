import { last } from "../../common/lists.ts";
import { nameKey } from "../../common/text.ts";
import { type Field, numberIn } from "../../tables/field.ts";

const USUAL_TIER = 2;
const MOST_TIERS = 20;

/** From `8, 12, 16, 20, 25`. */
export function readTiers(field: Field, names: readonly string[] = []): Tier[] {
  const parts = field
    .text()
    .split(/[,;\s]+/)
    .filter(Boolean);
  const dcs = parts.map(numberIn);
  if (parts.length > MOST_TIERS || dcs.some((dc) => !Number.isInteger(dc) || Math.abs(Number(dc)) > 1000))
    field.reject(`but it needs up to ${MOST_TIERS} whole numbers, one for each tier, such as 8, 12, 16.`);
  return dcs.map((dc, n) => ({
    tier: n + 1,
    dc: Number(dc),
    name: names.length === dcs.length ? names[n] : undefined,
  }));
}

/** Accepts `3`, `tier 3`, `Difficult` and `3 - Difficult`. Gives nothing in a game that has no tiers. */
export function readTier(tiers: readonly Tier[], field: Field): Tier | undefined {
  if (field.blank) return tiers[USUAL_TIER - 1] ?? tiers[0];
  if (tiers.length === 0) field.reject("but this game has no tiers: leave it empty.");
  const typed = nameKey(field.text())
    .replace(/^t(ier)? ?(?=\d)/, "")
    .replace(/(?!^-)[ ():-]/g, "");
  const named = tiers.find(({ tier, name = "" }) => {
    const word = nameKey(name).replace(" ", "");
    return [`${tier}`, word, `${tier}${word}`, `${word}${tier}`].includes(typed);
  });
  if (named) return named;
  const byName = tiers[0]?.name ? `, or a name from ${tiers[0].name} to ${last(tiers)?.name}` : "";
  if (/\p{L}/u.test(typed)) field.reject(`which is no tier: type 1 to ${tiers.length}${byName}.`);
  return tiers[Number(field.whole(1, tiers.length)) - 1];
}

export interface Tier {
  tier: number;
  name?: string;
  dc: number;
}
