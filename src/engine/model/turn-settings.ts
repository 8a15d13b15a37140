// The two settings that come with rivals: the order in which rows act, and the seed of the current turn's choices.

import { seededDice } from "../../dice/dice.ts";
import type { Dice } from "../../dice/pool.ts";
import type { Cell, Cells } from "../../tables/cell.ts";
import type { Draft } from "../../tables/draft.ts";
import type { Field } from "../../tables/field.ts";
import { comesWithUpgrade, settingRow, TURN_ORDER, TURN_SEED } from "../../tables/settings.ts";
import type { Row } from "../../tables/table.ts";

/** A seed is a roll of a die with this many sides. */
export const SEEDS = 999_999_999;

const TURN_ORDERS = ["Shuffled", "Top down"] as const;

export function turnSettings(order: (typeof TURN_ORDERS)[number] = "Shuffled", seed: Cell = ""): Cells[] {
  return [
    settingRow(TURN_ORDER, order, "Who acts first when a turn ends: Shuffled anew each turn, or Top down."),
    settingRow(TURN_SEED, seed, "Drawn for you as each turn begins. It fixes what plans choose, and the shuffle."),
  ];
}

/** A campaign's first seed. */
export function seedFrom(uuid: string): number {
  return seededDice(uuid)(SEEDS);
}

export function isShuffled(draft: Draft): boolean {
  if (!draft.manifest.rivals || comesWithUpgrade(draft.table("Settings"), TURN_ORDER)) return false;
  const field: Field = draft.setting(TURN_ORDER);
  return (field.oneOf(TURN_ORDERS) ?? field.refuse("is empty: type Shuffled or Top down.")) === "Shuffled";
}

function seedRow(draft: Draft): Row | undefined {
  return draft.manifest.rivals ? draft.table("Settings").named(TURN_SEED)[0] : undefined;
}

/** Any text is as good a seed as any other, so this never refuses. */
export function turnSeed(draft: Draft): string {
  return seedRow(draft)?.text("Value") ?? "";
}

export function drawTurnSeed(draft: Draft, dice: Dice): void {
  const row = seedRow(draft);
  if (row && !row.formula("Value")) row.set("Value", dice(SEEDS));
}

/** A change of seed is bookkeeping: it is undone with its turn, and never shown. */
export function isTurnSeed(row: Row): boolean {
  return row.table.name === "Settings" && row.table.named(TURN_SEED).includes(row);
}
