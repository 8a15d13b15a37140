import { unlessRefused } from "../common/refusal.ts";
import type { Cell } from "./cell.ts";
import { type Layout, proseColumn } from "./layout.ts";
import type { Table } from "./table.ts";

/** Raise this, with a migration and a saved campaign to test it on, whenever the stored form changes. */
export const FORMAT = 5;
export const FORMAT_VERSION = "Format version";
export const ALSO_SHOWN = "Also shown";
export const PLAYERS_ROLL = "Players roll";
export const WHEN_PLAYERS_ROLL = ["At the end of the turn", "At once"] as const;
export const TURN_ORDER = "Turn order";
export const TURN_SEED = "Turn seed";
export const EVENTS_FOR = "Events for";

/** The first stored format that has each of the later settings. */
const SINCE_FORMAT = new Map([
  [TURN_ORDER, 3],
  [TURN_SEED, 3],
  [ALSO_SHOWN, 4],
  [EVENTS_FOR, 5],
]);

/** Whether a setting is absent only because the campaign has yet to be upgraded. */
export function comesWithUpgrade(settings: Table, label: string): boolean {
  if (!SINCE_FORMAT.has(label) || settings.named(label).length > 0) return false;
  const format = unlessRefused(() => settings.named(FORMAT_VERSION)[0]?.field("Value").whole(1));
  return Number(format) < Number(SINCE_FORMAT.get(label));
}

/** The setting that lists a roster's headings and totals. */
export function skipRowsLabel(table: string): string {
  return `Skip rows in ${table}`;
}

export function settingRow(label: string, value: Cell, about: string): Record<string, Cell> {
  return { Setting: label, Value: value, About: about };
}

export const PLAYERS_ROLL_ROW = settingRow(
  PLAYERS_ROLL,
  WHEN_PLAYERS_ROLL[0],
  "When an order from a player's page is rolled: At the end of the turn, or At once.",
);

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
  rows: [
    settingRow(ALSO_SHOWN, "", "More columns for players to know, with commas between them, such as: Leader, Heat"),
    settingRow(FORMAT_VERSION, FORMAT, "How this campaign is stored. Leave it as it is."),
  ],
};
