// A random campaign full of secrets, with a record of who was hidden when. The record is kept here, from what was typed,
// so that it owes nothing to the code under test.

import { seededDice } from "../../src/dice/dice.ts";
import { idIn } from "../../src/tables/id-cell.ts";
import { Campaign, type Roster } from "../support/campaign.ts";
import { addColumn, afterSetUp } from "../support/games.ts";
import { TestSheet } from "../support/sheet.ts";
import { adopt, asInSidebar, openTracker } from "../support/tracker.ts";
import { addGrowth, GROWTH } from "./growth.ts";

export type Level = "Secret" | "Name only" | "open";

export interface Tracked {
  table: string;
  id: string;
  /** Every name that it has had. Each has one word that nothing else has. */
  words: string[];
  mark: string;
  /** The row that it takes a blank Visibility from. */
  parent?: Tracked;
  /** The row whose name is part of its own. */
  namedAfter?: Tracked;
  isDeleted?: boolean;
}

/** `viewer` is the row of the player who is asking, if any. */
export function levelOf(row: Tracked, viewer?: Tracked): Level {
  if (row.isDeleted) return "Secret";
  if (row === viewer) return "open";
  if (row.namedAfter && row.mark !== "Public" && levelOf(row.namedAfter, viewer) === "Secret") return "Secret";
  if (viewer && row.parent === viewer && row.table !== "Members" && row.mark !== "Secret") return "open";
  if (row.mark) return row.mark === "Public" ? "open" : (row.mark as Level);
  return row.parent && levelOf(row.parent) !== "open" ? "Secret" : "open";
}

/** Minions, with rules that make, capture, move and unmask rows. */
export const GROWING = "a world that grows";

const RIVALS = "Add rivals and clocks";
const MARKS = ["Public", "", "Secret", "Name only", "Secret", "Public"];

function opened(game: string) {
  if (game === "Power") return afterSetUp("Set up Power rules");
  if (game === "Minions" || game === GROWING) return afterSetUp("Set up Minions rules", RIVALS);
  if (!game.endsWith("ratings")) return afterSetUp(game, ...(game.startsWith("Opposed d10") ? [] : [RIVALS]));
  const campaign = new Campaign(new TestSheet());
  openTracker(campaign, [
    ["Name", "Arms", "Guile", "Gold"],
    ["Wolves", 3, 2, 4],
    ["Herons", 2, 3, 5],
  ]).rename("Organizations");
  adopt(campaign, { game });
  campaign.sheet.click(RIVALS);
  return campaign;
}

export class SecretCampaign {
  readonly campaign: Campaign;
  readonly rows: Tracked[] = [];
  /** By entry number, every row as it stood when the entry was made. */
  readonly asThen = new Map<number, Tracked[]>();
  readonly actors: string;
  readonly die;
  private serial = 0;

  constructor(
    readonly game: string,
    seed: number,
  ) {
    this.campaign = opened(game).clone({ seed });
    this.die = seededDice(`secrets ${game} ${seed}`);
    this.actors = game === "Power" ? "Members" : "Organizations";
    if (game === "Power") this.addMembers();
    else this.addOrganizations();
    if (game === GROWING) addGrowth(this.campaign);
    this.campaign.ask({ type: "wake" });
    this.campaign.confirm(this.endLabel());
    for (const row of this.rows) row.id = idIn(this.tab(row).get(this.lineOf(row), "ID"));
    this.record();
  }

  play(steps: number) {
    const moves = [
      ...Array(9).fill(() => this.roll()),
      () => this.campaign.confirm(this.endLabel()),
      () => this.campaign.confirm(this.endLabel()),
      () => this.campaign.confirm("Undo last roll"),
      () => this.reroll(),
      () => this.rename(),
      () => this.remark(),
      ...Array(this.game === GROWING ? 12 : 0).fill(() => this.grow()),
    ];
    for (let step = 0; step < steps; step++) {
      if (step === steps - 8) this.remove();
      this.pick(moves)();
      if (this.game === GROWING) this.followSheet();
      this.record();
    }
    return this;
  }

  newWord() {
    return `Qz${"bcdfghjklmnp"[this.serial % 12]}${"bcdfghjklmnp"[Math.floor(this.serial++ / 12)]}vox`;
  }

  private pick<T>(items: T[]) {
    return items[this.die(items.length) - 1];
  }

  private present(table?: string) {
    return this.rows.filter((row) => !row.isDeleted && (!table || row.table === table));
  }

  private tab({ table }: Tracked): Roster {
    return this.campaign.table(table);
  }

  private lineOf(row: Tracked) {
    return (
      this.tab(row)
        .tab.values()
        .findIndex(([name]) => String(name).startsWith(row.words[0])) + 1
    );
  }

  private nameOf(row: Tracked) {
    return String(this.tab(row).tab.value([this.lineOf(row), 1]));
  }

  private endLabel() {
    return `End the ${this.campaign.settings.records[0].Setting}`.replace(/\w+$/, (turn) => turn.toLowerCase());
  }

  private record() {
    const now = structuredClone(this.rows);
    for (const { number } of this.campaign.entries) if (!this.asThen.has(number)) this.asThen.set(number, now);
  }

  private add(table: string, mark: string, cells: Record<string, unknown>, more: Partial<Tracked> = {}) {
    const row = { table, id: "", words: [this.newWord()], mark, ...more };
    const name = row.words[0] + (more.namedAfter ? ` against ${more.namedAfter.words[0]}` : "");
    this.campaign.table(table).add({ ...cells, Name: name, Clock: name, Visibility: mark });
    this.rows.push(row);
    return row;
  }

  private clear(table: string) {
    const { tab, records } = this.campaign.table(table);
    if (records.length > 0) tab.deleteRows(2, records.length);
  }

  private addMembers() {
    for (const table of ["Members", "Power Organizations"]) this.clear(table);
    const groups = ["Public", "Secret", "", "Name only"].map((mark) =>
      this.add("Power Organizations", mark, { "Final Power": 20, "Attribute rating": 5 }),
    );
    const member = (mark: string, parent: Tracked, cells = {}) => {
      const ratings = { Power: 9 + this.die(4), "Skill rating": 13, "Attribute rating": 4 };
      return this.add("Members", mark, { Organization: parent.words[0], ...ratings, ...cells }, { parent });
    };
    for (const [n, mark] of MARKS.entries()) member(mark, groups[n % 4]);
    member("", groups[1]);
    const master = member("Secret", groups[0], { Role: "Leader", Power: 14 });
    member("Public", groups[0], { Serves: master.words[0] });
    member("Secret", groups[0], { Serves: this.rows[4].words[0], Power: 5, Action: "Help" });
  }

  private addOrganizations() {
    const { campaign } = this;
    const [sample] = campaign.orgs.records;
    const asset = campaign.orgs.records.find((row) => row.Owner) ?? sample;
    const numbers = (row) => Object.fromEntries(Object.entries(row).filter(([, v]) => /^-?\d/.test(String(v))));
    for (const table of ["Organizations", "Clocks"]) this.clear(table);
    for (const header of ["Owner", "Hit"].filter((each) => !campaign.orgs.headers.includes(each)))
      addColumn(campaign.orgs, header);

    const actions = campaign.table("Actions");
    const spy = actions.records.find(({ Action }) => Action === "Spy");
    const success = Object.keys(spy).find((header) => String(spy[header]).includes("Unseen"));
    const failure = Object.keys(spy).find((header) => String(spy[header]).includes("is caught"));
    const score = spy.Score;
    const braces = `{Name}, {Target}, {Target's ${score}}, {Target's Hit}, {Total}, {Plan}`;
    actions.add({
      ...{ Action: "Brag", Score: score, Against: spy.Against },
      [success]: `Hit +1d6; Target's Hit +1; "Of {Target}"; "Says ${braces}"; Rumour "Heard ${braces}"`,
      [failure]: `Target gets "Shamed" for 1 turn; "Of {Detail}"; Rumour "Word of {Detail}"`,
    });
    campaign.table("Triggers").add({ Trigger: "Proud", When: "Hit at least 3", Do: `${score} +1; "{Name} at {Hit}"` });

    const Plan = "Brag on anyone or Spy on anyone";
    const factions = MARKS.map((mark, n) =>
      this.add("Organizations", mark, { ...numbers(sample), Plan: n > 1 ? Plan : "" }),
    );
    for (const [mark, owner] of [
      ["", 0],
      ["", 2],
      ["Secret", 0],
      ["Public", 4],
      ["", 3],
    ] as const)
      this.add(
        "Organizations",
        mark,
        { ...numbers(asset), Owner: factions[owner].words[0] },
        { parent: factions[owner] },
      );
    const clock = { Size: 3, "Each turn": 1, "When full": `${score} +1; "{Name} is done"; Rumour "{Name} is near"` };
    for (const [mark, owner, after] of [
      ["", 0],
      ["", 0, 4],
      ["", 3],
      ["Public", 2],
    ] as const) {
      const more = { parent: factions[owner], namedAfter: after && factions[after] };
      this.add("Clocks", mark, { ...clock, Owner: factions[owner].words[0] }, more);
    }
  }

  private roll() {
    const actor = this.pick(this.present(this.actors));
    const other = () => this.nameOf(this.pick(this.present()));
    const { draft } = asInSidebar(this.campaign);
    if (this.actors === "Members") {
      const Action = this.pick(["Advance", "Attack", "Attack", "Nudge", "Use Power", "Take Control", "Help"]);
      const Detail = Action === "Attack" ? other() : this.pick(["the docks", `news of ${other()}`]);
      this.tab(actor).roll(this.lineOf(actor), { Action, Detail, Amount: Action === "Use Power" ? 9 : "" });
    } else {
      const aimed = draft.table("Actions").rows.filter((row) => row.text("Against").includes("Target"));
      const order = { Action: this.pick([...aimed.map(({ name }) => name), "Brag", "Brag"]), Target: other() };
      const Detail = this.pick(["the docks", other(), `friends of ${other().toUpperCase()}`]);
      this.campaign.ask({
        type: "roll",
        row: { table: actor.table, id: actor.id, name: "" },
        order: { ...order, Detail },
      });
    }
  }

  private grow() {
    // Factions act and assets are aimed at, since `levelOf` follows only one owner.
    const [actor, target] = [true, false].map((isFaction) =>
      this.pick(this.present(this.actors).filter(({ parent }) => !parent === isFaction)),
    );
    const { Action, details = [""] } = this.pick(GROWTH);
    const order = { Action, Target: this.nameOf(target), Detail: this.pick(details) };
    this.campaign.ask({ type: "roll", row: { table: actor.table, id: actor.id, name: "" }, order });
  }

  /** Takes in the rows, owners and marks that rules have changed. A new row is given a name with a word of its own. */
  private followSheet() {
    const { orgs } = this.campaign;
    const { records } = orgs;
    for (const row of this.present(this.actors))
      row.isDeleted = !records.some(({ ID }) => idIn(ID) === row.id) || undefined;
    for (const { Name, ID, Owner, Visibility } of records) {
      const isAt = ({ id }: Tracked) => id === idIn(ID);
      if (!this.rows.some(isAt))
        this.rows.push({ table: this.actors, id: idIn(ID), words: [this.newWord()], mark: "" });
      const row = this.rows.find(isAt);
      if (Name !== row.words[0]) orgs.type(String(Name), "Name", row.words[0]);
      const parent = this.rows.find(({ words }) => words[0] === Owner);
      Object.assign(row, { mark: Visibility, parent, isDeleted: undefined });
    }
  }

  private reroll() {
    const roll = this.campaign.entries.findLast(
      ({ kind, terms, telling }) => kind === "roll" && terms && !telling?.unseen,
    );
    if (roll) this.campaign.ask({ type: "sacrifice", row: roll.who[0], entry: roll.number, isWarned: true });
  }

  private rename() {
    const row = this.pick(this.present().filter(({ namedAfter }) => !namedAfter));
    const [line, word] = [this.lineOf(row), this.newWord()];
    this.tab(row).tab.edit([line, 1], word);
    row.words.unshift(word);
  }

  /** A name that is part of another's stays hidden, as the GM would have to see to. */
  private remark() {
    const row = this.pick(this.present().filter((each) => !this.rows.some(({ namedAfter }) => namedAfter === each)));
    row.mark = this.pick(MARKS);
    this.tab(row).type(this.lineOf(row), "Visibility", row.mark);
  }

  /** The first rows are the players', and stay. */
  private remove() {
    const row = this.pick(this.present(this.actors).slice(3));
    this.tab(row).tab.deleteRows(this.lineOf(row));
    row.isDeleted = true;
  }
}
