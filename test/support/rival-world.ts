const Plan = "Recover if Reserves at most -2; Raid on one of Enemies or Steal on anyone";

/** Minions rows that all act by a plan and pay upkeep. It imports nothing, so that any version of the engine can play it. */
export function rivalWorld(size: number) {
  return {
    Organizations: Array.from({ length: size }, (_, n) => ({
      Name: `Gang ${n}`,
      Treasury: 100,
      Plan,
      Enemies: `Gang ${(n + 1) % size}`,
    })),
    Triggers: [
      { Trigger: "Upkeep", When: "Every week", Do: "Treasury -5" },
      { Trigger: "Broke", When: "Treasury below 50", Do: "Loyalty -1" },
    ],
  };
}
