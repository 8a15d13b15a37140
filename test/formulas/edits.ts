import type { Dice } from "../../src/dice/pool.ts";
import { isTableGame } from "../../src/engine/table-game/table-game.ts";
import { GAMES, gamesIn } from "../../src/games/index.ts";
import { endTurnFunction, setUpFunction } from "../../src/google/entry-points.ts";
import { decodeManifest } from "../../src/tables/manifest.ts";
import { type Campaign, Roster } from "../support/campaign.ts";
import { addColumn } from "../support/games.ts";
import { Tab } from "../support/sheet.ts";

/** A campaign, with seeded choices of what to do to it. */
export class Evening {
  constructor(
    readonly campaign: Campaign,
    readonly dice: Dice,
  ) {}

  pick<T>(items: readonly T[]): T {
    return items[this.dice(items.length) - 1];
  }

  get game() {
    const { names } = this.campaign.sheet.book.facts();
    const manifest = decodeManifest(names.flatMap(({ name }) => /^Guildsheet_has_(\w+)_\d+$/.exec(name)?.[1] ?? []));
    return gamesIn({ has: (name) => Boolean(this.table(name)), manifest: () => manifest })[0];
  }

  /** The tab that plays, whatever it is called. */
  table(name: string) {
    const { sheet } = this.campaign;
    const area = sheet.book.facts().names.find((each) => each.name === `Guildsheet_${name}`)?.area;
    return area ? new Roster(new Tab(sheet, area.sheet), area.row) : undefined;
  }

  get roster() {
    return this.table(this.game.actors) as Roster;
  }

  /** An adopted tab keeps its own header over the names. */
  get nameHeader() {
    return this.roster.headers.includes("Name") ? "Name" : "Guild";
  }

  get names() {
    return this.roster.records.map((row) => String(row[this.nameHeader])).filter(Boolean);
  }

  get scores() {
    const { game } = this;
    if (!isTableGame(game)) return ["Power", "Skill rating"];
    return (this.table("Scores")?.records ?? game.tables.scores).map(({ Score }) => String(Score));
  }

  rowOf(name: string) {
    const column = this.roster.column(this.nameHeader) - 1;
    return this.roster.tab.values().findIndex((cells) => cells[column] === name) + 1;
  }

  anyTable() {
    const names = [this.game.actors, "Actions", "Bonuses", "Settings", "Scores", "Outcomes", "Clocks", "Triggers"];
    return this.pick(names.flatMap((name) => this.table(name) ?? []));
  }

  /** Runs a menu item's function, and agrees to its questions. */
  run(name: string) {
    const { sheet } = this.campaign;
    sheet.answers.push("YES", "YES");
    sheet.run(name);
    sheet.answers.length = 0;
  }

  repair() {
    this.run(setUpFunction(this.game));
  }

  /** The rules tabs, after Edit the game if the file has none yet. */
  rules(name: string) {
    if (isTableGame(this.game) && !this.table("Scores")) this.run("editTheGame_");
    return isTableGame(this.game) ? this.table(name) : undefined;
  }
}

function setting(label: string, values: string[]) {
  return (evening: Evening) => Boolean(evening.rules("Settings")?.type(label, "Value", evening.pick(values)));
}

/** What a GM may do. Each gives false if it does not apply to the game. */
export const EDITS: Record<string, (evening: Evening, nth?: number) => unknown> = {
  roll(evening, nth = evening.dice(evening.names.length) - 1) {
    const { roster, game, names, scores } = evening;
    const Action = isTableGame(game) ? scores[0] : "Advance";
    roster.roll(evening.rowOf(names[nth]), { Action, ...(roster.headers.includes("DC") && { DC: 9 }) });
  },
  "end the turn": (evening) => evening.run(endTurnFunction(evening.game)),
  undo: (evening) => evening.run("undoLastRoll_"),
  "type a score": (evening) => evening.roster.type(evening.rowOf(evening.names[0]), evening.scores[0], evening.dice(3)),
  "type an order": (evening) =>
    evening.roster.type(evening.rowOf(evening.pick(evening.names)), "Action", evening.scores[1]),
  "rename a row": (evening) =>
    evening.roster.type(evening.rowOf(evening.names[0]), evening.nameHeader, `House ${evening.dice(1000)}`),
  "give a row's name to another"(evening) {
    const [first, second] = evening.names;
    const rows = [evening.rowOf(first), second ? evening.rowOf(second) : evening.roster.tab.lastRow + 1];
    evening.roster.type(rows[0], evening.nameHeader, `Old ${evening.dice(1000)}`);
    evening.roster.type(rows[1], evening.nameHeader, first);
  },
  "delete a row": (evening) =>
    evening.names.length > 1 && evening.roster.tab.deleteRows(evening.rowOf(evening.pick(evening.names))),
  "sort the rows": ({ roster, nameHeader }) =>
    roster.tab.sort(roster.column(nameHeader), { descending: true, from: roster.headerRow + 1 }),
  "insert a row"(evening) {
    const { tab, headerRow } = evening.anyTable();
    tab.insertRows(headerRow + 1);
  },
  "insert a column"(evening) {
    const { tab, headers } = evening.anyTable();
    tab.insertColumns(evening.pick([1, 2, headers.length + 1]));
  },
  "add a bonus"(evening) {
    evening.table("Bonuses")?.add({ Bonus: evening.dice(3) });
    return Boolean(evening.table("Bonuses"));
  },
  "add a clock"(evening) {
    evening.table("Clocks")?.add({ Clock: `Siege ${evening.dice(1000)}`, Progress: 1, Size: 6, "Each turn": 1 });
    return Boolean(evening.table("Clocks"));
  },
  "add a column past the edge, and an action that rolls it"(evening) {
    const [actions, { roster }, header] = [
      evening.table("Actions"),
      evening,
      `Luck${"abcdefghij"[evening.dice(10) - 1]}`,
    ];
    if (!actions || roster.headers.includes(header)) return false;
    const column = roster.tab.info.columns + 1;
    actions.add({ Action: `Try ${header}`, Score: header });
    roster.tab.insertColumns(column);
    roster.tab.edit([roster.headerRow, column], header);
    evening.campaign.sheet.tab("Try").values();
    return roster.type(evening.rowOf(evening.names[0]), header, 3);
  },
  "add a column of notes": (evening) => addColumn(evening.anyTable(), `Remarks ${evening.dice(1000)}`),
  "delete an action": (evening) =>
    evening.table("Actions")?.records.length ? evening.table("Actions")?.tab.deleteRows(2) : false,
  "edit Dice": setting("Dice", ["2d6 + Score", "d12 + Score", "3d6 + Score"]),
  "edit Tier DCs": setting("Tier DCs", ["5, 7, 9", "6, 9, 12, 15"]),
  "edit an outcome"(evening) {
    const outcomes = evening.rules("Outcomes");
    const row = outcomes?.records.findLastIndex(({ "Counts as": kind }) => kind === "Success");
    return Boolean(outcomes?.type(Number(row) + 2, "When", `Total at least ${evening.dice(6)}`));
  },
  "add a score"(evening) {
    const scores = evening.rules("Scores");
    return Boolean(scores?.type(scores.tab.lastRow + 1, "Score", `Heat${"abcdefghij"[evening.dice(10) - 1]}`));
  },
  "rename a score": (evening) =>
    Boolean(evening.rules("Scores")?.type(2, "Score", `Grit${"abcdefghij"[evening.dice(10) - 1]}`)),
  "retype a header, and put it back"({ roster, scores, campaign }) {
    const place: [number, number] = [roster.headerRow, roster.column(scores[0])];
    roster.tab.edit(place, "Oops");
    campaign.sheet.tab("Try").values();
    roster.tab.edit(place, scores[0]);
  },
  "delete a column, and repair"(evening) {
    const { roster } = evening;
    roster.tab.deleteColumns(roster.column(evening.pick([evening.scores[0], "ID"])));
    evening.campaign.sheet.tab("Try").values();
    evening.repair();
  },
  "delete a tab, and repair"(evening) {
    const table = evening.table(evening.pick(["Actions", "Bonuses", "Events"]));
    table?.tab.delete();
    evening.campaign.sheet.tab("Try").values();
    return table ? evening.repair() : false;
  },
  "Edit the game": (evening) => isTableGame(evening.game) && evening.run("editTheGame_"),
  "add rivals": (evening) => isTableGame(evening.game) && evening.run("addRivalsAndClocks_"),
  "change the game"(evening) {
    const { game } = evening;
    const others = GAMES.filter((other) => other !== game && other.actors === game.actors && other.setup.offered);
    return others.length > 0 && evening.run(setUpFunction(evening.pick(others)));
  },
  "edit an argument": ({ campaign, dice }) => campaign.sheet.tab("Try").edit("A1", 7 + dice(5)),
};
