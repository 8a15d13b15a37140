import { expect, it } from "vitest";
import { once } from "../../../src/common/lists.ts";
import { seededDice } from "../../../src/dice/dice.ts";
import { activeEntries } from "../../../src/log/history.ts";
import { idIn } from "../../../src/tables/id-cell.ts";
import { type Campaign, MEI, PLAYER, setUp } from "../../support/campaign.ts";
import { landedEntries } from "../../support/ledger.ts";
import { advancesOf, ctrlZ } from "./checks.ts";

const SEEDS = Number(process.env.COMPULSORY ?? 16);
const STEPS = 12;

/** How the GM makes the check compulsory, and what its roll must then take. */
const CAUSES: [(campaign: Campaign) => unknown, string][] = [
  [({ members }) => members.type("Mei Lin", "Modifier", -5), "modifier -5"],
  [({ members }) => members.type("Mei Lin", "Penalty", 4), "penalty -4"],
  [({ powerOrgs }) => powerOrgs.type("Jade Lotus", "Suffered setback", true), "Suffered setback -5"],
  [({ powerOrgs }) => powerOrgs.type("Jade Lotus", "Adventure failed", true), "Adventure failed -2"],
];

/** Advance is not among them, or few checks would last until the end. It has a move of its own. */
const ACTIONS = ["Attack", "Attack", "Use Power", "Use Power", "Rift", "Nudge", "Help", "Take Control", "Rest", ""];
const TYPED = {
  Action: ACTIONS,
  Detail: ["Gao", "Iron Crane", "White Lotus", ""],
  Amount: [2, 5, "lots", ""],
  Fortune: [true, false, "maybe"],
  Modifier: [-9, -5, -1, 0, 9, "none", "", "=Notes!A1"],
  Penalty: [0, ""],
  Die: [3, "six", "", "=Notes!A1"],
  Role: ["Member", ""],
  Result: ["", "done"],
};

const start = once(() => {
  const campaign = setUp(["Power"]);
  campaign.powerOrgs.add(
    ...["Jade Lotus", "Iron Crane"].map((Name) => ({ Name, "Final Power": 18, "Attribute rating": 7 })),
  );
  campaign.members.add(MEI, { ...MEI, Name: "Gao", Organization: "Iron Crane" }, { ...MEI, Name: "Zhu", Power: 15 });
  campaign.members.type("Gao", "Power", 13);
  return campaign;
});

function playerOf(campaign: Campaign, seed: number) {
  const dice = seededDice(`compulsory ${seed}`);
  const pick = <T>(items: readonly T[]) => items[dice(items.length) - 1];
  const { members, powerOrgs, sheet } = campaign;
  const { id } = campaign.ref("Members", "Mei Lin");
  const row = () => members.records.findIndex((cells) => idIn(cells.ID as string) === id) + 2;
  const name = () => String(members.get(row(), "Name"));
  const heard = { user: PLAYER };
  /** Sheets drops some edit events, and sends none for a player who is signed out. */
  const maybeHeard = () => ({ user: PLAYER, event: pick(["now", "now", "drop"] as const) });
  const order = (Action = pick(ACTIONS)) => ({ Action, Detail: pick(TYPED.Detail), Amount: pick(TYPED.Amount) });
  const tick = () => members.type(row(), "Roll", true, heard);
  const byCell = (cells) => {
    members.tab.paste(members.place(row(), "Action"), [Object.values(cells)], maybeHeard());
    tick();
  };
  const bySidebar = (cells) =>
    campaign.ask({ type: "roll", row: campaign.ref("Members", name()), order: cells }, heard);
  const type = () => {
    const column = pick(Object.keys(TYPED));
    members.type(row(), column, pick(TYPED[column]), maybeHeard());
  };
  let serial = 0;

  const moves = {
    type,
    typeAgain: type,
    tick,
    byCell: () => byCell(order()),
    bySidebar: () => bySidebar({ ...order(), Modifier: pick(["", "9", "-1"]) }),
    byFormula() {
      const { Action, Detail, Amount } = order();
      const formula = `=ORG_ACTION("${name()}", "${Action}", "", "${Detail}", "${Amount}")`;
      sheet.tab("Notes").edit([++serial, 2], formula, heard);
    },
    rollSelected() {
      members.tab.select([row(), 1], PLAYER);
      sheet.click("Roll selected", heard);
    },
    advance: () => dice(2) === 1 && pick([byCell, bySidebar])(order("Advance")),
    clearCells: () =>
      members.tab.edit(pick([`C${row()}:G${row()}`, `S${row()}:V${row()}`, `S${row()}:X${row()}`]), "", maybeHeard()),
    pasteOverRecord: () => members.tab.paste(`W${row()}`, [["", pick(["", "modifier +9"]), ""]], heard),
    clearRecord: () => members.type(row(), pick(["Next check", "Acted"]), pick(["", "none"]), heard),
    tickSituation: () => powerOrgs.type(2, pick(["Gained boon", "Involved"]), true, maybeHeard()),
    untickSituations: () => powerOrgs.tab.edit("D2:G2", false, maybeHeard()),
    serve: () => members.type(row(), "Serves", members.get(row(), "Role") ? "" : "Zhu", heard),
    rename: () => members.type(row(), "Name", `${pick(["Ai", "Yun"])} ${++serial}`, maybeHeard()),
    renameOrganization: () => powerOrgs.type(2, "Name", `Lotus ${++serial}`, maybeHeard()),
    sort: () => members.tab.sort(1, { descending: dice(2) === 1 }),
    ctrlZ() {
      members.fill(row(), { ...order(pick(["Advance", "Use Power"])), Roll: true });
      ctrlZ(campaign, tick);
      tick();
    },
    haveGmUndo() {
      const latest = activeEntries(landedEntries(campaign)).findLast(({ kind }) => kind === "roll");
      if (latest) campaign.ask({ type: "undo", entry: latest.number });
    },
  };
  /** A row whose Role contradicts its Serves cannot play at all, and its check would wait for the next adventure. */
  const mendRow = () => members.get(row(), "Serves") && members.type(row(), "Role", "", heard);
  return { moves, name, pick, mendRow };
}

it.each(Array.from({ length: SEEDS }, (_, n) => n + 1))(
  "whatever a player does, a compulsory check is rolled once, with its penalty: seed %i",
  (seed) => {
    const campaign = start().clone({ seed });
    const [cause, penalty] = CAUSES[seed % CAUSES.length];
    cause(campaign);
    const { moves, name, pick, mendRow } = playerOf(campaign, seed);
    const done = Array.from({ length: STEPS }, () => pick(Object.keys(moves)));
    for (const move of done) moves[move]();
    mendRow();

    const endFromSidebar = () => campaign.ask({ type: "endTurn", ruleset: "Power", turn: 1 });
    const end = () => pick([endFromSidebar, () => campaign.confirm("End the adventure")])();
    end();
    if (seed % 3 === 0) {
      campaign.ask({ type: "undo", entry: campaign.entries.at(-1).number });
      end();
    }

    const { id } = campaign.ref("Members", name());
    const checks = activeEntries(landedEntries(campaign))
      .filter(({ kind, who, action }) => kind === "roll" && who[0].id === id && action !== "Use Power")
      .map(({ action }) => action)
      // Once the check is rolled, a Rift is free to follow.
      .filter((action, n) => n === 0 || action !== "Rift");
    const adventure = campaign.settings.get("Adventure", "Value");
    expect([checks, advancesOf(campaign, name()), adventure], done.join(" ")).toEqual([
      ["Advance"],
      [expect.arrayContaining([penalty])],
      2,
    ]);
  },
);
