import { expect } from "vitest";
import { committedEntries } from "../../src/log/history.ts";
import { idIn } from "../../src/tables/id-cell.ts";
import type { Campaign } from "./campaign.ts";

const ROSTERS = ["Organizations", "Members", "Power Organizations", "Clocks"];

export function landedEntries(campaign: Campaign) {
  return committedEntries(campaign.entries).filter((entry) => entry.kind !== "void");
}

/** Every value in the rosters and Settings, by row name, whatever order the rows are in. */
export function valuesOf(campaign: Campaign, ignoring = ["Result", "ID", "Roll", "Sacrifice"]) {
  const tables = [...ROSTERS, "Settings"].filter((name) => campaign.sheet.tabNames.includes(name));
  const cleaned = (row: Record<string, unknown>) =>
    Object.fromEntries(
      Object.entries(row).filter(([column, value]) => !ignoring.includes(column) && value !== "" && value !== false),
    );
  const rows = tables.flatMap((table) =>
    campaign.table(table).records.map((row) => [`${table}: ${row.Name ?? row.Clock ?? row.Setting}`, cleaned(row)]),
  );
  return Object.fromEntries(rows);
}

/** Each logged cell runs unbroken from one entry to the next, and ends at what the sheet holds. */
export function expectLogAndCellsToAgree(campaign: Campaign, entries = landedEntries(campaign)) {
  const latest = new Map();
  for (const change of entries.flatMap((entry) => entry.changes)) {
    const key = [change.table, change.id, change.column].join();
    if (latest.has(key) && change.by !== undefined) expect(change.before, key).toEqual(latest.get(key).after);
    latest.set(key, change);
  }
  // Help puts itself in the Action cell, and the master's roll takes it out as it does any order.
  for (const [key, { column }] of latest) if (column === "Action") latest.delete(key);
  const tables = Object.fromEntries(
    [...new Set([...latest.values()].map(({ table }) => table))].map((name) => [name, campaign.table(name).records]),
  );
  for (const [key, { table, id, column, after }] of latest) {
    const row = tables[table].find((each) => idIn(each.ID ?? each.Setting) === id);
    expect(row?.[column] ?? "", key).toEqual(column === "ID" && after ? expect.stringContaining(id) : after);
  }
  const numbers = campaign.log.records.map((row) => row["#"]);
  expect(new Set(numbers).size).toBe(numbers.length);
  expect(campaign.log.tab.values("1:1").flat().join()).not.toContain("unfinished");
}
