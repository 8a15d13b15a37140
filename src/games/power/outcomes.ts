import { LEAST_POWER } from "./bands.ts";

const SETBACK_LOSS = 3;

export type AdvanceResult = "Success" | "Failure" | "Setback";

export function advanceResult(outcome: number, attribute: number): AdvanceResult {
  if (outcome >= 0) return "Success";
  return -outcome >= attribute ? "Setback" : "Failure";
}

/** What an Advance adds to Power, before any cap. */
export function advanceChange(outcome: number, attribute: number): number {
  const result = advanceResult(outcome, attribute);
  if (result === "Success") return 1 + Math.floor(outcome / 10);
  return result === "Setback" ? -SETBACK_LOSS : 0;
}

export const ATTACK_RESULTS = {
  "Decisive success": { target: -3, attacker: 1 },
  Success: { target: -1, attacker: 0 },
  Failure: { target: 0, attacker: 0 },
  Backfire: { target: 0, attacker: -1 },
} as const;

export type AttackResult = keyof typeof ATTACK_RESULTS;

/** A Backfire needs a miss by more than the attribute, whereas a Setback needs a miss by at least the attribute. */
export function attackResult(outcome: number, attackerAttribute: number, targetAttribute: number): AttackResult {
  if (outcome >= 0) return outcome >= targetAttribute ? "Decisive success" : "Success";
  return -outcome > attackerAttribute ? "Backfire" : "Failure";
}

/** Gains stop at the cap, but a Power already above the cap is not lowered to it. */
export function powerAfter(power: number, change: number, cap = Number.POSITIVE_INFINITY): number {
  return Math.max(LEAST_POWER, Math.min(power + change, Math.max(cap, power)));
}
