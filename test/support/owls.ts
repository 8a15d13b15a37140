// The world of the manual's page on the rules language.

import type { Cells } from "../../src/tables/cell.ts";
import { tableRecords } from "./manual.ts";
import { RULE, world } from "./table.ts";

function rowsUnder(...headers: string[]): Cells[] {
  const typed = ([header, text]) => [header, /^-?\d+$/.test(text) ? Number(text) : text];
  return tableRecords("language", ...headers).map((row) => Object.fromEntries(Object.entries(row).map(typed)));
}

export const ORDER = { ...RULE, Target: "Rats", Tier: 2, Amount: 75, Detail: "Recon" };

/** `cells` changes or adds organizations, by name. Any other table replaces the page's. */
export function owls(tables: Record<string, Cells[]> = {}, cells: Record<string, Cells> = {}, settings: Cells = {}) {
  const listed = rowsUnder("Name", "Owner");
  const added = Object.keys(cells).filter((name) => !listed.some(({ Name }) => Name === name));
  const Organizations = [...listed, ...added.map((Name) => ({ Name, Level: 1 }))].map((row) => ({
    ...row,
    ...cells[String(row.Name)],
  }));
  const usual = { Organizations, Clocks: rowsUnder("Clock", "Owner"), Templates: rowsUnder("Template", "Cost") };
  return world({ ...usual, ...tables }, { Week: 5, ...settings });
}

/** With one action, called Rule, which rolls nothing unless `more` gives it a Score. */
export function owlsWith(Success: string, more: Cells = {}, cells: Record<string, Cells> = {}, tables = {}) {
  return owls({ Actions: [{ ...RULE, Success, ...more }], ...tables }, cells);
}

/** What the Owls' plan chooses on each of many seeds. */
export function choicesOf(Plan: string, cells: Record<string, Cells> = {}, tables = {}, seeds = 24) {
  const table = owls(tables, { ...cells, Owls: { ...cells.Owls, Plan } });
  return Array.from({ length: seeds }, (_, seed) =>
    table.draft.supposing(() => {
      table.draft.settingRow("Turn seed").set("Value", seed);
      const step = [...table.game.play.endOfTurn(table.draft)].find(({ actor }) => actor?.name === "Owls");
      if (!step.order) return "nothing";
      const [action, target] = [step.order("Action").text(), step.prepare().target?.name];
      return { text: target ? `${action} on ${target}` : action, detail: step.order("Detail").text() };
    }),
  ).map((choice) => (typeof choice === "string" ? { text: choice, detail: "" } : choice));
}
