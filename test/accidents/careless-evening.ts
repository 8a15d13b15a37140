import { expect } from "vitest";
import { oddsFor } from "../../sidebar/act/offers.ts";
import { previewTurn } from "../../src/commands/turn-preview.ts";
import { total } from "../../src/common/lists.ts";
import { Refusal, unlessRefused } from "../../src/common/refusal.ts";
import { seededDice } from "../../src/dice/dice.ts";
import type { Dice } from "../../src/dice/pool.ts";
import { faultsIn } from "../../src/engine/game/faults.ts";
import { gameNamed, gamesIn } from "../../src/games/index.ts";
import { knowledgeOf } from "../../src/knowledge/knowledge.ts";
import { recapOf } from "../../src/knowledge/recap.ts";
import { activeEntries } from "../../src/log/history.ts";
import { entryShownIn } from "../../src/tables/marks.ts";
import type { Campaign } from "../support/campaign.ts";
import { deleteColumn, killedAt, realCalls, retypeHeader, setTemplates } from "../support/games.ts";
import { landedEntries } from "../support/ledger.ts";
import { GM, type Run, type RunOptions } from "../support/sheet.ts";
import { asInSidebar } from "../support/tracker.ts";
import type { File } from "./careless-files.ts";
import { HANDS, HOUSE_RULES, Model, TOWER, TRIGGER_ROWS } from "./careless-model.ts";

const NUMBERS = ["Might", "Recon", "Treasury"] as const;
const HEADERS = [
  ...[...NUMBERS, "Visibility", "Tier", "Acted", "ID", "Enemies"].map((header) => ["Organizations", header]),
  ...[
    ["Bonuses", "Who"],
    ["Bonuses", "Bonus"],
    ["Actions", "Against"],
    ["Actions", "Failure"],
    ["Triggers", "When"],
    ["Clocks", "Size"],
  ],
];

/** One evening of a careless GM and two players. */
export class Evening {
  readonly model = new Model();
  readonly campaign: Campaign;
  readonly die: Dice;
  /** What is wrong with the file, by a word that a refusal should use for it, with the way to mend it. */
  readonly damage = new Map<string, () => void>();
  undoModel?: () => void;
  serial = 0;
  /** What the two house rules are called now. */
  readonly actions = { Work: "Work", Rob: "Rob" };

  constructor(
    seed: number,
    readonly file: File,
  ) {
    this.die = seededDice(`careless ${seed}`);
    const { gangs } = this.model;
    const rows = gangs.map((gang) => ({
      ...gang,
      Name: gang.name,
      Leader: gang.boss,
      Visibility: gang.isSecret ? "Secret" : "Public",
    }));
    const campaign = file.start().clone({ seed });
    campaign.orgs.add(...rows);
    campaign.table("Actions").add(...HOUSE_RULES);
    campaign.table("Triggers").add(...TRIGGER_ROWS);
    campaign.table("Clocks").add({ ...TOWER, Owner: gangs[0].name });
    campaign
      .table("Bonuses")
      .add(...gangs.map(({ name, bonus }) => ({ Who: name, Bonus: bonus, "Applies to": "Might" })));
    campaign.orgs.type(2, "Might", gangs[0].Might);
    this.campaign = campaign;
  }

  pick<T>(items: readonly T[]) {
    return items[this.die(items.length) - 1];
  }

  get user() {
    return this.pick([GM, "ann", "bo"]);
  }

  logged(kind: string) {
    return Math.max(
      0,
      ...landedEntries(this.campaign)
        .filter((entry) => entry.kind === kind)
        .map(({ number }) => number),
    );
  }

  /** Runs a command, one time in four killing it at some call. Says whether it made an entry of this kind. */
  lands(kind: string, command: (campaign: Campaign, options: RunOptions) => Run | undefined, user = GM) {
    const { campaign } = this;
    const before = this.logged(kind);
    const calls = this.die(4) === 1 ? realCalls(command(campaign.clone(), { user })) : [];
    const said = command(campaign, { user, ...(calls.length > 0 && killedAt(this.pick(calls).index)) })?.value;
    if (calls.length > 0) campaign.ask({ type: "wake" });
    const hasLanded = this.logged(kind) > before;
    if (!hasLanded && calls.length === 0)
      this.expectCauseNamed([said, campaign.toast, campaign.orgs.records, campaign.sheet.tab("Notes").values()]);
    return hasLanded;
  }

  expectCauseNamed(said: unknown) {
    expect(
      [...this.damage.keys()].filter((word) => JSON.stringify(said).includes(word)),
      JSON.stringify(said),
    ).not.toEqual([]);
  }

  roll() {
    const { campaign, model } = this;
    const [gang, other] = [this.pick(model.gangs), this.pick(model.gangs)];
    const target = other === gang ? undefined : other;
    const order = {
      Action: this.actions[target ? "Rob" : "Work"],
      Target: target?.name ?? "",
      Detail: target ? "" : `for ${this.pick(model.gangs).name}`,
      Die: this.die(20),
    };
    const cell = `A${++this.serial}`;
    const way = this.pick([
      ({ orgs }, options) => orgs.type(gang.boss, "Roll", true, options),
      (each, options) =>
        each.send({ type: "roll", row: { table: "Organizations", id: "", name: gang.name }, order }, options),
      ({ sheet }, options) =>
        sheet
          .tab("Notes")
          .edit(cell, `=ORG_ACTION("${gang.name}", "${order.Action}", , "${order.Target || order.Detail}")`, options),
    ]);
    campaign.orgs.fill(gang.boss, order);
    const row = campaign.orgs.row(gang.boss);
    const unrolled = campaign.orgs.tab.values(`${row}:${row}`);
    if (this.lands("roll", way, this.user)) {
      this.undoModel = model.saved();
      model.roll(gang, order.Die, target);
      // Ctrl+Z in the row that has rolled, which must not take the roll back.
      const hasOwnPast = entryShownIn(unrolled[0][campaign.orgs.column("Result") - 1]) > 0;
      if (this.damage.size === 0 && hasOwnPast && this.die(5) === 1) {
        this.acceptValues();
        campaign.orgs.tab.paste([row, 1], unrolled, { user: this.user });
      }
    }
    campaign.orgs.fill(gang.boss, { Action: "", Target: "", Detail: "", Die: "", Roll: false });
  }

  get hasTemplates() {
    return this.campaign.sheet.tabNames.includes("Templates");
  }

  /** A roll, in a file with no templates. */
  hire() {
    const { campaign, model } = this;
    if (!this.hasTemplates) return this.roll();
    const gang = this.pick(model.gangs);
    campaign.orgs.fill(gang.boss, { Action: "Hire", Detail: "Hands" });
    if (this.lands("roll", ({ orgs }, options) => orgs.type(gang.boss, "Roll", true, options), this.user)) {
      this.undoModel = model.saved();
      model.hire(gang);
    }
    campaign.orgs.fill(gang.boss, { Action: "", Detail: "", Roll: false });
  }

  endWeek() {
    const { campaign, model } = this;
    // With a faulty cell a turn goes on without the rows that it stops, which the model does not follow.
    this.mend();
    const gang = this.pick(model.gangs);
    const die = this.die(20);
    campaign.orgs.fill(gang.boss, { Action: this.actions.Work, Die: die });
    const previewed = previewTurn(asInSidebar(campaign).draft, gameNamed(this.file.game)).filter(
      ({ kind }) => kind === "roll",
    );
    const before = this.logged("turn");
    if (
      this.lands("turn", (each, options) =>
        each.send({ type: "endTurn", ruleset: this.file.game, turn: model.week }, options),
      )
    ) {
      this.undoModel = model.saved();
      model.roll(gang, die);
      model.endWeek();
      const rolled = landedEntries(campaign).filter(
        ({ kind, batch }) => kind === "roll" && batch[1] === this.logged("turn") && batch[1] > before,
      );
      expect(rolled.map(({ who, action }) => `${who[0].name}: ${action} (waiting order)`)).toEqual(
        previewed.map(({ who, text }) => `${who}: ${text}`),
      );
    }
    campaign.orgs.fill(gang.boss, { Action: "", Die: "" });
  }

  undo() {
    const { undoModel, campaign } = this;
    const entry = activeEntries(landedEntries(campaign)).at(-1)?.number;
    if (!undoModel || !this.lands("undo", (each, options) => each.send({ type: "undo", entry }, options))) return;
    undoModel();
    this.undoModel = undefined;
    for (const { boss } of this.model.gangs) campaign.orgs.fill(boss, { Action: "", Target: "", Detail: "" });
  }

  rename() {
    if (this.damage.size > 0) return;
    const gang = this.pick(this.model.gangs);
    gang.name = `${gang.isSecret ? "Zz" : "Open"} ${this.pick(["Moths", "Newts", "Owls"])} ${"abcdefghij"[this.serial % 10]}${"klmnopqrst"[Math.floor(++this.serial / 10)]}`;
    this.campaign.orgs.type(gang.boss, "Name", gang.name, {
      user: this.user,
      event: this.pick(["now", "drop"] as const),
    });
  }

  copyRow() {
    const { orgs } = this.campaign;
    const gang = this.pick(
      this.model.gangs.filter(({ isSecret, Treasury, Recon }) => !isSecret && Treasury > 0 && Recon >= 0),
    );
    if (!gang || this.damage.size > 0 || this.model.gangs.length > 4) return;
    const [from, to] = [orgs.row(gang.boss), orgs.tab.lastRow + 1];
    const copy = {
      ...gang,
      boss: `boss ${this.model.gangs.length}`,
      name: `Open Copy ${"xyz"[this.model.gangs.length - 3]}`,
      bonus: 0,
      hands: 0,
    };
    this.acceptValues();
    orgs.tab.paste([to, 1], orgs.tab.values(`${from}:${from}`));
    orgs.fill(to, { Leader: copy.boss });
    orgs.type(to, "Name", copy.name);
    this.model.gangs.push(copy);
    this.undoModel = undefined;
  }

  retypeHeader() {
    const [tab, header] = this.pick(HEADERS);
    if (this.damage.has(header) || this.damage.has("merged")) return;
    const table = this.campaign.table(tab);
    // In an edited game this would be a rename, unless Sheets drops the event.
    table.tab.edit([1, table.column(header)], `Was ${header}`, { event: this.isEdited ? "drop" : "now" });
    this.damage.set(header, () => retypeHeader(table, `Was ${header}`, header));
  }

  deleteColumn() {
    const { campaign, model } = this;
    const header = this.pick([...NUMBERS, "Visibility", "Acted"] as const);
    if (this.damage.size > 0) return;
    deleteColumn(campaign.orgs, header);
    this.damage.set(header, () => {
      this.setUp();
      for (const gang of model.gangs.filter(({ boss }) => campaign.orgs.get(boss, header) === "(lost)"))
        campaign.orgs.type(
          gang.boss,
          header,
          header === "Visibility" ? (gang.isSecret ? "Secret" : "Public") : gang[header],
        );
      for (const { Name } of campaign.orgs.records.filter((row) => row[header] === "(lost)"))
        campaign.orgs.type(String(Name), header, HANDS[header] ?? "");
    });
  }

  get isEdited() {
    return this.campaign.sheet.tabNames.includes("Scores");
  }

  /** Answers No if asked whether another column is the missing one. */
  setUp() {
    const { sheet } = this.campaign;
    sheet.answers.push(...Array(5).fill(({ buttons }) => (buttons.includes("NO") ? "NO" : "OK")));
    sheet.click(`Set up ${this.file.game} rules`);
    sheet.answers.length = 0;
  }

  editTheGame() {
    if (this.damage.size === 0) this.campaign.sheet.click("Edit the game");
  }

  renameRule() {
    if (this.damage.size > 0) return;
    const [tab, key] = this.pick([
      ["Actions", "Action"],
      ["Triggers", "Trigger"],
    ]);
    const table = this.campaign.table(tab);
    const action = this.pick(["Work", "Rob"] as const);
    const name = `Rule ${++this.serial}`;
    table.type(tab === "Actions" ? this.actions[action] : 1 + this.die(3), key, name, {
      event: this.pick(["now", "drop"] as const),
    });
    if (tab === "Actions") this.actions[action] = name;
    // The sidebar and formulas follow a dropped rename from the next command on.
    this.setUp();
  }

  /** While a part of the file is missing, a roll that sets off no trigger is either right or refused with its cause. */
  rollWithout(word: string) {
    const { campaign, model } = this;
    const gang = this.pick(model.gangs.filter(({ Treasury }) => Treasury > 10));
    if (!gang) return;
    const order = { Action: this.actions.Work, Die: this.die(20) };
    const before = this.logged("roll");
    const { refusal } = campaign.ask({ type: "roll", row: { table: "Organizations", id: "", name: gang.name }, order });
    if (this.logged("roll") === before)
      return expect(`${word}: ${refusal}`).toMatch(new RegExp(`: .*(${word}|set-up|Set up)`));
    this.undoModel = model.saved();
    model.roll(gang, order.Die);
  }

  get ruleTabs() {
    const more = [...(this.isEdited ? ["Scores", "Outcomes"] : []), ...(this.hasTemplates ? ["Templates"] : [])];
    return ["Actions", "Bonuses", "Triggers", ...more];
  }

  deleteHeaderRow() {
    if (this.damage.size > 0) return;
    const name = this.pick(["Organizations", "Clocks", ...this.ruleTabs]);
    const { tab, headers } = this.campaign.table(name);
    tab.deleteRows(1);
    this.rollWithout(name);
    this.setUp();
    expect(this.campaign.table(name).headers).toEqual(headers);
  }

  deleteAnyColumn() {
    if (this.damage.size > 0) return;
    const name = this.pick(["Organizations", "Organizations", "Clocks", ...this.ruleTabs]);
    const table = this.campaign.table(name);
    const header = this.pick(table.headers.filter(Boolean));
    const [at, saved] = [table.column(header), table.records.map((row) => row[header])];
    this.acceptValues();
    deleteColumn(table, header);
    this.rollWithout(header);
    this.setUp();
    if (!table.headers.includes(header)) {
      table.tab.insertColumns(at);
      table.tab.edit([1, at], header);
    }
    // The Log has no copy of the rules, nor of who leads a gang that has never been in an entry.
    const isLogged = !this.ruleTabs.includes(name) && header !== "Leader";
    for (const [n, value] of saved.entries())
      if (!isLogged || table.get(n + 2, header) === "(lost)") table.fill(n + 2, { [header]: value });
  }

  deleteRulesTab() {
    if (this.damage.size > 0) return;
    const name = this.pick(this.ruleTabs);
    const { tab, records } = this.campaign.table(name);
    tab.delete();
    this.rollWithout(name);
    this.setUp();
    const table = this.campaign.table(name);
    if (table.records.length > 0) table.tab.deleteRows(2, table.records.length);
    if (name === "Templates") setTemplates(this.campaign, ...records);
    else table.add(...records);
  }

  deleteSetting() {
    const { settings } = this.campaign;
    const label = this.pick([this.file.turn, `Actions per ${this.file.turn.toLowerCase()}`, "Event every"]);
    if (this.damage.has(label)) return;
    settings.tab.deleteRows(settings.row(label));
    this.damage.set(label, () => this.setUp());
  }

  deleteLogRow() {
    const { tab } = this.campaign.log;
    if (tab.lastRow < 8) return;
    tab.deleteRows(1 + this.die(tab.lastRow - 5));
    this.undoModel = undefined;
  }

  merge() {
    const { orgs } = this.campaign;
    const header = this.pick(NUMBERS);
    const gang = this.model.gangs.find(({ boss }) => orgs.row(boss) === 3);
    if (this.damage.size > 0 || !gang) return;
    this.acceptValues();
    orgs.tab.merge([2, orgs.column(header), 2, 1]);
    this.damage.set("merged", () => {
      orgs.tab.unmerge([2, 1, 2, orgs.tab.info.columns]);
      orgs.fill(gang.boss, { [header]: gang[header] });
    });
  }

  sort() {
    const { orgs, log } = this.campaign;
    if (!this.damage.has("merged")) this.pick([orgs, log]).tab.sort(1, { descending: this.die(2) === 1 });
  }

  duplicateTab() {
    const name = this.pick(["Organizations", "Log", "Settings", "Bonuses"]);
    this.campaign.sheet.tab(name).duplicate(`Backup ${++this.serial}`, { sameNames: this.die(2) === 1 });
  }

  rejectValues() {
    const { orgs } = this.campaign;
    if (this.damage.size > 0) return;
    const place = orgs.place(this.pick(this.model.gangs).boss, "Treasury");
    if (!orgs.tab.cell(place).format?.validation)
      orgs.tab.allowOnly(
        place,
        Array.from({ length: 40 }, (_, n) => n * 10),
      );
  }

  /** Before a person types where a dropdown would reject it. */
  acceptValues() {
    const { orgs, sheet } = this.campaign;
    sheet.book.setFormat(orgs.tab.area([2, orgs.column("Treasury"), 9, 1]), { validation: null });
  }

  mend() {
    // Headers are typed back before set-up is run, as the refusals advise.
    for (const mend of [...this.damage.values()].sort(
      (a, b) => Number(`${a}`.includes("setUp")) - Number(`${b}`.includes("setUp")),
    ))
      mend();
    this.damage.clear();
  }

  expectSound() {
    const { campaign, model, damage } = this;
    const present = damage.has("merged") ? [] : NUMBERS.filter((header) => !damage.has(header));
    const numbers = (row) => present.map((header) => Number(row[header]));
    expect(model.gangs.map(({ boss }) => numbers(campaign.orgs.records.find(({ Leader }) => Leader === boss)))).toEqual(
      model.gangs.map(numbers),
    );
    if (this.hasTemplates)
      expect(campaign.orgs.records.length - model.gangs.length).toBe(total(model.gangs.map(({ hands = 0 }) => hands)));
    if (!damage.has(this.file.turn)) expect(campaign.settings.get(this.file.turn, "Value")).toBe(model.week);

    const { draft, entries } = asInSidebar(campaign);
    const faults = faultsIn(draft, gamesIn(draft.source)).map(({ message }) => message);
    expect([...damage.keys()].filter((word) => !faults.join().includes(word))).toEqual([]);
    if (damage.size === 0) expect(faults).toEqual([]);

    const gang = this.pick(model.gangs);
    const odds = oddsFor(draft, draft.table("Organizations").named(gang.name)[0], {
      Action: this.actions.Work,
      Tier: 2,
    });
    const lines = campaign.sheet.formula("ORG_OPTIONS", ["", "", gang.name], { mayFail: true }).value as
      | unknown[][]
      | undefined;
    const option = lines?.find(([action, tier]) => action === this.actions.Work && tier === 2)?.[2];
    if (odds instanceof Refusal) this.expectCauseNamed(odds.message);
    expect([odds instanceof Refusal ? undefined : odds.success, option]).toEqual(
      Array(2).fill(odds instanceof Refusal ? undefined : model.chance(gang)),
    );

    const told = unlessRefused(() => recapOf(knowledgeOf(draft, entries).known));
    campaign.sheet.click("Update players' view");
    const view = campaign.sheet.tabNames.includes("Players' View") ? campaign.sheet.tab("Players' View").values() : [];
    expect(JSON.stringify([told, view])).not.toMatch(/Zz|\b7\d\d\d\b/);
    // A refusal gives nothing away either, so a sound file must publish.
    if (damage.size > 0) return;
    const open = model.gangs.filter(({ isSecret }) => !isSecret).map(({ name }) => name);
    expect([told, view.map(([name]) => name)]).toEqual([expect.any(Array), expect.arrayContaining(open)]);
  }
}
