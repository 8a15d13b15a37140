import { nameKey } from "../../common/text.ts";
import type { Row } from "../../tables/table.ts";
import { listedDetails } from "../model/columns-read.ts";
import type { Modifier } from "../model/modifier.ts";
import { ORDER_NUMBERS } from "../model/order-numbers.ts";
import type { Rule } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { readTier } from "../model/tiers.ts";
import type { Order } from "./orders.ts";
import type { OrderValues } from "./references.ts";
import { targetIn } from "./targets.ts";

/** One actor's order for a rule, read into values. */
export interface ParsedOrder extends OrderValues {
  /** The GM's DC, or a reroll's. It replaces Against. */
  dc?: number;
  /** The GM's modifier. */
  modifier?: number;
  /** For a reroll: the first roll's score and bonuses, in place of the current ones. */
  score?: Modifier[];
  /** For a reroll: that score holds another row's number. */
  borrowsScore?: boolean;
  /** An effect that runs before any outcome's. */
  cost?: Rule;
}

/** A Detail that will be stored in a cell is spelled as Needs spells it. */
function asListed(rule: Rule, detail: string): string {
  return listedDetails(rule).find((option) => nameKey(option) === nameKey(detail)) ?? detail;
}

/** Reads an order for one rule. If Target is blank, the target may be given in Detail. */
export function parseOrder(rules: Rules, rule: Rule, actor: Row, order: Order): ParsedOrder {
  const isAimedByDetail =
    order("Target").blank && !order("Detail").blank && !rule.uses.has("Template") && !rule.uses.has("Detail as text");
  const aim = order(isAimedByDetail ? "Detail" : "Target");
  const target = rule.uses.has("Target") ? targetIn(rules, actor, aim, rule) : undefined;
  const typed = target && isAimedByDetail ? "" : order("Detail").text();
  return {
    tier: readTier(rules.tiers(), order("Tier"))?.tier,
    dc: ORDER_NUMBERS.DC(order("DC")),
    detail: rule.uses.has("Detail as text") ? asListed(rule, typed) : typed,
    amount: ORDER_NUMBERS.Amount(order("Amount")),
    modifier: ORDER_NUMBERS.Modifier(order("Modifier")),
    target,
    field: (part) => (part === "Target" ? aim : order(part)),
  };
}
