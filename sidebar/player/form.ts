import { percent } from "../../src/common/text.ts";
import type { Chance, Offer, PlayerOrder } from "../../src/knowledge/page/types.ts";

/** An order as it is being filled in. */
export interface Form {
  action: string;
  tier: number | undefined;
  target: string;
  detail: string;
  amount: string;
  boost: boolean;
  sacrificeIfItFails: boolean;
}

export function formFor(order: PlayerOrder | undefined, usualTier: number | undefined): Form {
  return {
    action: order?.action ?? "",
    tier: order?.tier ?? usualTier,
    target: order?.target ?? "",
    detail: order?.detail ?? "",
    amount: String(order?.amount ?? ""),
    boost: order?.boost ?? false,
    sacrificeIfItFails: order?.sacrificeIfItFails ?? false,
  };
}

/** Digits, with or without commas as the page has them. `1.500` could mean two things. */
export function isAmount(text: string): boolean {
  return /^\s*(\d{1,12}|\d{1,3}(,\d{3}){1,3})\s*$/.test(text);
}

export function isComplete({ target, detail, amount }: Form, offer: Offer): boolean {
  return (
    (offer.targets?.includes(target) ?? true) &&
    (offer.detail?.options?.includes(detail) ?? true) &&
    (!offer.amount || isAmount(amount))
  );
}

/** Only the parts that the action takes. */
export function orderOf(form: Form, offer: Offer): PlayerOrder {
  return {
    action: offer.action,
    tier: offer.isTiered ? form.tier : undefined,
    target: offer.targets && form.target,
    detail: (offer.detail && form.detail) || "",
    amount: offer.amount && Number(form.amount.replace(/,/g, "")),
    boost: (Boolean(offer.boost) && form.boost) || undefined,
    sacrificeIfItFails: (offer.maySacrifice && form.sacrificeIfItFails) || undefined,
  };
}

/** One for each target, or just one. */
export function chancesAt({ chances, isTiered }: Offer, tier: number | undefined): Chance[] {
  return chances[isTiered ? Number(tier) - 1 : 0] ?? [];
}

export function chanceText(chances: readonly Chance[]): string {
  const numbers = chances.filter((chance) => typeof chance === "number");
  if (numbers.length === 0) return String(chances.find(Boolean) ?? "");
  const best = Math.max(...numbers);
  return `${chances.every((chance) => chance === best) ? "" : "up to "}${percent(best)}`;
}
