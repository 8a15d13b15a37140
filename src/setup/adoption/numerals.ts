import { nameKey } from "../../common/text.ts";
import type { Cell } from "../../tables/cell.ts";

const UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
const FILLED = "●•⬤⚫◉★⭐✦*■▪◼⬛▰█◆♦♥❤";
const HOLLOW = "○◦◯⚪☆✧□▫◻⬜▱░◇♢♡";
const PIPS = new RegExp(`^([${FILLED}]*)[${HOLLOW}]*$`);

/** The number that a Roman numeral up to XXXIX or a row of pips stands for: `IV` is 4, and `●●○` is 2. */
export function numeralIn(cell: Cell): number | undefined {
  if (typeof cell !== "string") return undefined;
  const text = nameKey(cell).replace(/ |\ufe0e|\ufe0f/g, "");
  if (!text) return undefined;
  const [, filled] = PIPS.exec(text) ?? [];
  if (filled !== undefined) return filled.length;
  const [, tens = "", rest = ""] = /^(x{0,3})(.*)$/.exec(text) ?? [];
  return UNITS.includes(rest) ? 10 * tens.length + UNITS.indexOf(rest) : undefined;
}
