import { expect, it } from "vitest";
import { oddsFor } from "../../sidebar/act/offers.ts";
import { recap } from "../../src/commands/recap.ts";
import { previewTurn } from "../../src/commands/turn-preview.ts";
import { Refusal, unlessRefused } from "../../src/common/refusal.ts";
import { seededDice } from "../../src/dice/dice.ts";
import type { Dice } from "../../src/dice/pool.ts";
import { faultsIn } from "../../src/engine/game/faults.ts";
import { gameNamed, gamesIn } from "../../src/games/index.ts";
import { activeEntries } from "../../src/log/history.ts";
import { entryShownIn } from "../../src/tables/marks.ts";
import type { Campaign } from "../support/campaign.ts";
import { deleteColumn, killedAt, realCalls, retypeHeader, withRivals } from "../support/games.ts";
import { landedEntries } from "../support/ledger.ts";
import { GM, type Run, type RunOptions } from "../support/sheet.ts";
import { asInSidebar } from "../support/tracker.ts";
import { type Gang, HOUSE_RULES, Model, TOWER, TRIGGER_ROWS } from "./careless-model.ts";

/** For a long run: CARELESS=200 npx vitest run careless */
const SEEDS = Array.from({ length: Number(process.env.CARELESS ?? 4) }, (_, n) => n + 1);
const STEPS = 40;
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
class Evening {
  readonly model = new Model();
  readonly campaign: Campaign;
  readonly die: Dice;
  /** What is wrong with the file, by a word that a refusal should use for it, with the way to mend it. */
  readonly damage = new Map<string, () => void>();
  undoModel?: () => void;
  serial = 0;

  constructor(seed: number) {
    this.die = seededDice(`careless ${seed}`);
    const { gangs } = this.model;
    const rows = gangs.map((gang) => ({
      ...gang,
      Name: gang.name,
      Leader: gang.boss,
      Visibility: gang.isSecret ? "Secret" : "Public",
    }));
    const campaign = withRivals(...rows).clone({ seed });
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
      Action: target ? "Rob" : "Work",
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

  endWeek() {
    const { campaign, model } = this;
    // With a faulty cell a turn goes on without the rows that it stops, which the model does not follow.
    this.mend();
    const gang = this.pick(model.gangs);
    const die = this.die(20);
    campaign.orgs.fill(gang.boss, { Action: "Work", Die: die });
    const previewed = previewTurn(asInSidebar(campaign).draft, gameNamed("Minions")).filter(
      ({ kind }) => kind === "roll",
    );
    const before = this.logged("turn");
    if (
      this.lands("turn", (each, options) =>
        each.send({ type: "endTurn", ruleset: "Minions", turn: model.week }, options),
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
    if (this.damage.has(header)) return;
    const table = this.campaign.table(tab);
    retypeHeader(table, header, `Was ${header}`);
    this.damage.set(header, () => retypeHeader(table, `Was ${header}`, header));
  }

  deleteColumn() {
    const { campaign, model } = this;
    const header = this.pick([...NUMBERS, "Visibility", "Acted"] as const);
    if (this.damage.size > 0) return;
    deleteColumn(campaign.orgs, header);
    this.damage.set(header, () => {
      campaign.sheet.click("Set up Minions rules");
      for (const gang of model.gangs.filter(({ boss }) => campaign.orgs.get(boss, header) === "(lost)"))
        campaign.orgs.type(
          gang.boss,
          header,
          header === "Visibility" ? (gang.isSecret ? "Secret" : "Public") : gang[header],
        );
    });
  }

  deleteSetting() {
    const { settings, sheet } = this.campaign;
    const label = this.pick(["Week", "Actions per week", "Event every"]);
    if (this.damage.has(label)) return;
    settings.tab.deleteRows(settings.row(label));
    this.damage.set(label, () => sheet.click("Set up Minions rules"));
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
    if (this.damage.size > 0) return;
    const gang = this.model.gangs.find(({ boss }) => orgs.row(boss) === 3) as Gang;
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
      (a, b) => Number(`${a}`.includes("Set up")) - Number(`${b}`.includes("Set up")),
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
    if (!damage.has("Week")) expect(campaign.settings.get("Week", "Value")).toBe(model.week);

    const { draft, entries } = asInSidebar(campaign);
    const faults = faultsIn(draft, gamesIn(draft.source)).map(({ message }) => message);
    expect([...damage.keys()].filter((word) => !faults.join().includes(word))).toEqual([]);
    if (damage.size === 0) expect(faults).toEqual([]);

    const gang = this.pick(model.gangs);
    const odds = oddsFor(draft, draft.table("Organizations").named(gang.name)[0], { Action: "Work", Tier: 2 });
    const lines = campaign.sheet.formula("ORG_OPTIONS", ["", "", gang.name], { mayFail: true }).value as
      | unknown[][]
      | undefined;
    const option = lines?.find(([action, tier]) => action === "Work" && tier === 2)?.[2];
    if (odds instanceof Refusal) this.expectCauseNamed(odds.message);
    expect([odds instanceof Refusal ? undefined : odds.success, option]).toEqual(
      Array(2).fill(odds instanceof Refusal ? undefined : model.chance(gang)),
    );

    const told = unlessRefused(() => recap(draft, entries, () => true).messages);
    campaign.sheet.click("Update players' view");
    const view = campaign.sheet.tabNames.includes("Players' View") ? campaign.sheet.tab("Players' View").values() : [];
    expect(JSON.stringify([told, view])).not.toMatch(/Zz|\b7\d\d\d\b/);
    // A refusal gives nothing away either, so a sound file must publish.
    if (damage.size > 0) return;
    const open = model.gangs.filter(({ isSecret }) => !isSecret).map(({ name }) => name);
    expect([told, view.map(([name]) => name)]).toEqual([expect.any(Array), expect.arrayContaining(open)]);
  }
}

const COMMANDS = ["roll", "roll", "roll", "roll", "roll", "roll", "endWeek", "undo", "mend", "mend"] as const;
const ACCIDENTS = [
  "rename",
  "copyRow",
  "retypeHeader",
  "deleteColumn",
  "deleteSetting",
  "deleteLogRow",
  "merge",
  "sort",
  "duplicateTab",
  "rejectValues",
] as const;

it.each(SEEDS)("a careless GM and two players never get a wrong number, or give a secret away (seed %i)", (seed) => {
  const evening = new Evening(seed);
  const done: string[] = [];
  try {
    for (let n = 0; n < STEPS; n++) {
      const step = evening.pick(evening.die(5) > 2 ? COMMANDS : ACCIDENTS);
      done.push(step);
      evening[step]();
      evening.expectSound();
    }
  } catch (error) {
    throw Object.assign(error as Error, {
      message: `After ${done.slice(-6)} with damage to ${[...evening.damage.keys()]}: ${(error as Error).message}`,
    });
  }
  expect(evening.campaign.entries.length).toBeGreaterThan(3);
  expect(evening.logged("roll")).toBeGreaterThan(0);
});
