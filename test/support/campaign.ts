import { SECRET_PROPERTY } from "../../src/store/secret.ts";
import { idIn } from "../../src/tables/id-cell.ts";
import { entryShownIn } from "../../src/tables/marks.ts";
import { type RunOptions, type SheetOptions, type Tab, TestSheet } from "./sheet.ts";
import type { EditOptions } from "./sheet-tab.ts";

export const PLAYER = "player";

/** A tab as a GM thinks of it: rows by name and columns by header. */
export class Roster {
  constructor(
    readonly tab: Tab,
    readonly headerRow = 1,
  ) {}

  get headers() {
    return this.tab
      .values(`${this.headerRow}:${this.headerRow}`)[0]
      .map((header) => String(header).replace(/^Record .*/, "Record"));
  }

  column(header: string) {
    const index = this.headers.indexOf(header);
    if (index < 0) throw new Error(`No column ${header} among ${this.headers}`);
    return index + 1;
  }

  /** A row by its number, or by any of its cells' text. */
  row(who: string | number) {
    if (typeof who === "number") return who;
    const values = this.tab.values();
    const key = Math.max(0, this.headers.indexOf("Name"));
    const index = [
      values.findIndex((cells) => cells[key] === who),
      values.findIndex((cells) => cells.includes(who)),
    ].find((n) => n >= 0);
    if (index === undefined) throw new Error(`No row ${who}`);
    return index + 1;
  }

  place(who: string | number, header: string): [number, number] {
    return [this.row(who), this.column(header)];
  }

  get(who: string | number, header: string) {
    return this.tab.value(this.place(who, header));
  }

  get records(): Record<string, unknown>[] {
    const { headers } = this;
    const rows = this.tab
      .values()
      .slice(this.headerRow)
      .filter((cells) => cells.some((cell) => cell !== "" && cell !== false));
    return rows.map((cells) => Object.fromEntries(cells.map((cell, n) => [headers[n], cell])));
  }

  /** Types into one cell, with its edit event. */
  type(who: string | number, header: string, value, options?: EditOptions) {
    return this.tab.edit(this.place(who, header), value, options);
  }

  /** Fills cells without waking the script. */
  fill(who: string | number, values: Record<string, unknown>) {
    const row = this.row(who);
    for (const [header, value] of Object.entries(values)) this.type(row, header, value, { event: "drop" });
  }

  add(...rows: Record<string, unknown>[]) {
    const { headers } = this;
    const lines = rows.map((values) => headers.map((header) => values[header] ?? ""));
    if (rows.length > 0) this.tab.paste([this.tab.lastRow + 1, 1], lines, { event: "drop" });
  }

  /** Fills in an order, ticks Roll, and gives the Result. */
  roll(who: string | number, order: Record<string, unknown> = {}, options?: EditOptions) {
    const row = this.row(who);
    this.fill(row, order);
    this.type(row, "Roll", true, options);
    return this.get(row, "Result");
  }

  /** The outcome and arithmetic that the Log has for the roll in a row's Result, or else that Result's warning. */
  logged(who: string | number): string {
    const result = String(this.get(who, "Result"));
    const number = entryShownIn(result.split("\n")[0]);
    const line = new Roster(this.tab.host.tab("Log")).records.find((record) => number && record["#"] === number);
    return line ? `${line.Outcome}: ${line.Dice}` : result;
  }

  /** Rolls, and gives the Log's outcome and arithmetic. */
  rollAndRead(who: string | number, order: Record<string, unknown> = {}, options?: EditOptions) {
    const row = this.row(who);
    this.roll(row, order, options);
    return this.logged(row);
  }

  sacrifice(who: string | number, cells: Record<string, unknown> = {}, options?: EditOptions) {
    this.fill(who, cells);
    this.type(who, "Sacrifice", true, options);
    return this.get(who, "Result");
  }
}

/** The built script in a spreadsheet, driven as people drive it. */
export class Campaign {
  private static requests = 0;

  constructor(readonly sheet: TestSheet) {
    this.secret();
  }

  /** The sidebar's secret. A file with none is given one here: the script's own would use up a UUID, and shift the dice. */
  secret(): string {
    const { book } = this.sheet;
    const scriptProperties = { [SECRET_PROPERTY]: "the-secret", ...book.facts().scriptProperties };
    book.setFacts({ scriptProperties });
    return scriptProperties[SECRET_PROPERTY];
  }

  table(name: string, headerRow = 1) {
    return new Roster(this.sheet.tab(name), headerRow);
  }

  get orgs() {
    return this.table("Organizations");
  }

  get members() {
    return this.table("Members");
  }

  get powerOrgs() {
    return this.table("Power Organizations");
  }

  get log() {
    return this.table("Log");
  }

  get settings() {
    return this.table("Settings");
  }

  /** The machine records, in order of number. */
  get entries() {
    const records = this.log.records.map((row) => String(row.Record)).filter((record) => record.endsWith("}"));
    return records.map((record) => JSON.parse(record)).sort((a, b) => a.number - b.number);
  }

  get toast() {
    return this.sheet.toasts.at(-1)?.message;
  }

  get alert() {
    return this.sheet.alerts.at(-1)?.prompt;
  }

  clone(options?: SheetOptions) {
    return new Campaign(this.sheet.clone(options));
  }

  /** Clicks a menu item and agrees to its question. */
  confirm(label: string, options?: RunOptions) {
    this.sheet.answers.push("YES");
    const run = this.sheet.click(label, options);
    this.sheet.answers.length = 0;
    return run;
  }

  /** Sends a command as the sidebar does, and gives the whole run. */
  send(command: Record<string, unknown>, options?: RunOptions, rest: Record<string, unknown> = {}) {
    return this.sheet.call(
      "sidebarRequest",
      [{ secret: this.secret(), command: { id: `r${Campaign.requests++}`, ...command }, ...rest }],
      options,
    );
  }

  // biome-ignore lint/suspicious/noExplicitAny: the reply is whatever JSON the built script sent
  ask(command: Record<string, unknown>, options?: RunOptions): any {
    return this.send(command, options).value;
  }

  /** A row as the sidebar names it. */
  ref(table: string, name: string) {
    return { table, name, id: idIn(this.table(table).get(name, "ID")) };
  }
}

const blanks = new Map<string, Campaign>();

/** A file shared with one player, with these rulesets set up and their sample rows cleared. */
export function setUp(rulesets: ("Minions" | "Power")[] = ["Minions"], options: SheetOptions = {}) {
  const key = JSON.stringify([rulesets, options.locale]);
  if (!blanks.has(key)) {
    const campaign = new Campaign(new TestSheet({ locale: options.locale }));
    campaign.sheet.share(PLAYER);
    for (const ruleset of rulesets) campaign.sheet.click(`Set up ${ruleset} rules`);
    for (const name of ["Organizations", "Members", "Power Organizations"].filter((name) =>
      campaign.sheet.tabNames.includes(name),
    )) {
      campaign.sheet.tab(name).deleteRows(2);
    }
    campaign.sheet.addTab("Notes");
    blanks.set(key, campaign);
  }
  return (blanks.get(key) as Campaign).clone({ seed: options.seed });
}

export const HAND = { Name: "The Black Hand", Might: 3, Secrecy: 2, Reserves: 1, Level: 6, Treasury: 1000 };
export const ASH = { Name: "Sons of Ash", Might: 1, Secrecy: -2, Loyalty: -1, Level: 4, Treasury: 40 };
const LOTUS = { Name: "Jade Lotus", "Final Power": 18, "Attribute rating": 7 };
export const MEI = {
  Name: "Mei Lin",
  Organization: "Jade Lotus",
  Power: 12,
  "Skill rating": 12,
  "Attribute rating": 6,
};

export function minions(...rows: Record<string, unknown>[]) {
  const campaign = setUp();
  campaign.orgs.add(...rows);
  return campaign;
}

/** Both rulesets, with two organizations, a leader and his subordinate, and a member of a leaderless one. */
export function both(options?: SheetOptions) {
  const campaign = setUp(["Minions", "Power"], options);
  campaign.orgs.add(HAND, ASH);
  campaign.powerOrgs.add(LOTUS, { Name: "Iron Crane" });
  campaign.members.add(
    MEI,
    { ...MEI, Name: "Gao", Organization: "Iron Crane", Power: 13, Role: "Leader" },
    { ...MEI, Name: "Wren", Organization: "Iron Crane", Power: 12, Serves: "Gao" },
  );
  campaign.members.type("Gao", "Power", 13);
  return campaign;
}
