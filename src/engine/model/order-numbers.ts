import type { Field } from "../../tables/field.ts";

function readAmount(field: Field): number | undefined {
  const amount = field.number();
  return amount !== undefined && amount < 0 ? field.reject("which is below 0: type it without the minus.") : amount;
}

/** The parser of each number in an order, shared by rolls and the health check. */
export const ORDER_NUMBERS = {
  Amount: readAmount,
  DC: (field: Field): number | undefined => field.whole(-1000, 1000),
  Modifier: (field: Field): number | undefined => field.whole(-100, 100),
};
