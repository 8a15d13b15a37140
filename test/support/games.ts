import { unique } from "../../src/common/lists.ts";
import { faultsIn } from "../../src/engine/game/faults.ts";
import { gamesIn } from "../../src/games/index.ts";
import { Campaign, PLAYER, type Roster } from "./campaign.ts";
import { rivalWorld } from "./rival-world.ts";
import { type Run, type RunOptions, TestSheet } from "./sheet.ts";
import { asInSidebar } from "./tracker.ts";

export const FIRST_EDITION = "Opposed d10 (first edition)";

const started = new Map<string, Campaign>();

/** A file shared with one player, after these items of the Set up menu. */
export function afterSetUp(...items: string[]) {
  if (!started.has(items.join())) {
    const campaign = new Campaign(new TestSheet());
    campaign.sheet.share(PLAYER);
    // No menu offers the first edition to a file that lacks it.
    for (const item of items)
      item === FIRST_EDITION ? campaign.sheet.run("setUpOpposedD10FirstEdition_") : campaign.sheet.click(item);
    campaign.sheet.addTab("Notes");
    started.set(items.join(), campaign);
  }
  return (started.get(items.join()) as Campaign).clone();
}

function minionsAfter(items: string[], rows: Record<string, unknown>[]) {
  const campaign = afterSetUp("Set up Minions rules", ...items);
  campaign.orgs.tab.deleteRows(2);
  campaign.orgs.add(...rows);
  return campaign;
}

export const withRivals = (...rows: Record<string, unknown>[]) => minionsAfter(["Add rivals and clocks"], rows);
export const withOwnRules = (...rows: Record<string, unknown>[]) => minionsAfter(["Edit the game"], rows);

/** So many rivals, each with a plan and upkeep. */
export function withRivalWorld(size: number) {
  const { Organizations, Triggers } = rivalWorld(size);
  const campaign = withRivals(...Organizations);
  campaign.table("Triggers").add(...Triggers);
  return campaign;
}

/** Gives a tab a column of the GM's own, after the last. */
export function addColumn({ tab, headers }: Roster, header: string, ...cells: (string | number)[]) {
  tab.paste(
    [1, headers.findLastIndex(Boolean) + 2],
    [header, ...cells].map((cell) => [cell]),
    { event: "drop" },
  );
}

/** Fills in the Templates tab, with any column that it lacks. */
export function setTemplates(campaign: Campaign, ...rows: Record<string, unknown>[]) {
  const templates = campaign.table("Templates");
  for (const header of unique(rows.flatMap(Object.keys)))
    if (!templates.headers.includes(header)) addColumn(templates, header);
  templates.add(...rows);
  return templates;
}

/** Replaces the rows of some tabs, cell by cell as a GM types, adding any column that is missing. */
export function typeTabs(campaign: Campaign, tabs: Record<string, Record<string, unknown>[]>) {
  for (const [name, rows] of Object.entries(tabs)) {
    const table = campaign.table(name);
    if (table.records.length > 0) table.tab.deleteRows(2, table.records.length);
    for (const [n, row] of rows.entries()) {
      for (const [header, value] of Object.entries(row)) {
        if (!table.headers.includes(header)) addColumn(table, header);
        table.type(n + 2, header, value);
      }
    }
  }
}

export function deleteColumn(table: Roster, header: string) {
  table.tab.deleteColumns(table.column(header));
}

export function retypeHeader(table: Roster, header: string, as: string) {
  table.tab.edit([1, table.column(header)], as);
}

/** What the sidebar lists as faulty. */
export function faultsOf(campaign: Campaign) {
  const { draft } = asInSidebar(campaign);
  return faultsIn(draft, gamesIn(draft.source)).map(({ message }) => message);
}

/** The lines of Check installation that are not OK. */
export function problemsOf(campaign: Campaign) {
  campaign.sheet.click("Check installation");
  return campaign.alert?.match(/^PROBLEM.*/gm) ?? [];
}

export function auditOf(campaign: Campaign): string[] {
  const { findings } = campaign.ask({ type: "audit" }).audit;
  return findings.filter(({ kind }) => kind !== "Typed dice").map(({ text }) => text);
}

/** Undoes until the script says that nothing is left, and throws if it never does. */
export function undoEverything(campaign: Campaign) {
  for (let n = 0; n < 30; n++) {
    campaign.confirm("Undo last roll");
    if (campaign.alert === "There is nothing to undo.") return;
  }
  throw new Error(`Undo never ran out. It last said: ${campaign.alert}`);
}

/** The value or values of a formula typed in a new tab. */
export function calculate({ sheet }: Campaign, formula: string) {
  const tab = sheet.addTab("Try");
  tab.edit("A1", formula);
  const values = tab.cell("A1").error ? [[tab.cell("A1").error]] : tab.values();
  tab.delete();
  return values;
}

/** Stops the run for good just before a call, with all that it has written so far kept. */
export function killedAt(index: number): RunOptions {
  return { before: (call, kill) => void (call.index === index && kill({ keepWrites: true })) };
}

/** The calls that read or write. Any other only describes a handle. */
export function realCalls(run: Run | undefined) {
  return (run?.calls ?? []).filter(({ kind }) => kind !== "handle" && kind !== "utility");
}

/** The calls before which others can act on a different file. Cell writes are held back, so they see none of those. */
export function distinctMoments(run: Run | undefined) {
  return realCalls(run).filter((_, n, calls) => !calls[n - 1]?.name.startsWith("Range.set"));
}
