import type { Cell } from "./cell.ts";
import { type Layout, proseColumn } from "./layout.ts";

/** Raise this, with a migration and a saved campaign to test it on, whenever the stored form changes. */
export const FORMAT = 3;
export const FORMAT_VERSION = "Format version";

/** The setting that lists a roster's headings and totals. */
export function skipRowsLabel(table: string): string {
  return `Skip rows in ${table}`;
}

export function settingRow(label: string, value: Cell, about: string): Record<string, Cell> {
  return { Setting: label, Value: value, About: about };
}

export const SETTINGS: Layout = {
  name: "Settings",
  noun: "setting",
  colour: "#5f6368",
  key: "Setting",
  maxRows: 500,
  protection: "gm",
  neverMerged: true,
  columns: [
    { header: "Setting", note: "Keep these labels as they are. Whoever may edit this tab is the GM.", width: 150 },
    { header: "Value", note: "Change a value at any time.", width: 130, kind: "number" },
    proseColumn("About", "What the setting does.", 520, { optional: true }),
  ],
  rows: [settingRow(FORMAT_VERSION, FORMAT, "How this campaign is stored. Leave it as it is.")],
};
