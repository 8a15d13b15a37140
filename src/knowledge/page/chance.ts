import type { Chance, Prospect } from "./types.ts";

export function chanceIn({ refusal, odds }: Prospect): Chance {
  if (refusal || odds?.outcomes.length === 0) return null;
  return odds ? (odds.success ?? "no roll") : "not known";
}
