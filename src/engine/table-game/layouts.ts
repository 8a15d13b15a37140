import { LIMITS } from "../../common/limits.ts";
import { groupBy, nonEmpty, remember } from "../../common/lists.ts";
import { oncePer } from "../../common/refusal.ts";
import type { Cells } from "../../tables/cell.ts";
import { looseField } from "../../tables/field.ts";
import {
  ACTED_COLUMN,
  type Column,
  type FirstScreen,
  ID_COLUMN,
  type Layout,
  nameColumn,
  numberColumn,
  orderColumn,
  proseColumn,
  RESULT_COLUMN,
  ROLL_COLUMN,
  VISIBILITY_COLUMN,
} from "../../tables/layout.ts";
import type { Manifest } from "../../tables/manifest.ts";
import { settingRow } from "../../tables/settings.ts";
import { ORGANIZATIONS } from "../language/known-names.ts";
import { EFFECT_HELP } from "../language/syntax.ts";
import { allowanceSetting } from "../model/allowance.ts";
import { untilColumn } from "../model/bonuses.ts";
import { EVENTS_FOR_ROW } from "../model/events.ts";
import { type GameTables, RULE_SETTINGS } from "../model/game-tables.ts";
import { bestFirst } from "../model/outcomes.ts";
import type { CountsAs } from "../model/rule-tabs.ts";
import { ruleLayouts, ruleTab } from "../model/rule-tabs.ts";
import { readTiers } from "../model/tiers.ts";
import { turnSettings } from "../model/turn-settings.ts";
import { OWNED, rivalColumns, rivalLayouts } from "./rival-layouts.ts";

export const MONEY_HEADERS = ["Gold", "GP", "Funds", "Money", "Wealth", "Coin", "Coffers", "Cash"];

const NAME_ALIASES = ["Organization", "Organisation", "Org", "Faction", "Guild", "Group", "Cult", "Gang"].flatMap(
  (word) => [word, `${word}s`, `${word} name`],
);

/** The columns of Organizations that the engine knows. A game lists those that it uses. */
function engineColumns({ settings, tierNames }: GameTables, manifest: Manifest): Column[] {
  const tiers = readTiers(looseField(settings["Tier DCs"], "", ""), tierNames);
  const named = tiers.map(({ tier, name, dc }) => `${tier}${name ? ` ${name}` : ""} (DC ${dc})`).join(", ");
  const turn = settings["Turn name"].toLowerCase();
  const number = { kind: "number" } as const;
  const [withOrder, withRoll] = [{ clearedWith: "order" }, { clearedWith: "roll" }] as const;
  return [
    nameColumn("Type a name on an empty row to found an organization.", NAME_ALIASES),
    orderColumn("Action", "What it does next, from the Actions tab. A score's name makes a plain check.", 160, {
      ...withOrder,
      overflow: "wrap",
      names: ["Actions"],
      dropdown: true,
    }),
    orderColumn(
      "Tier",
      `How hard: ${named && !manifest.ownRules ? named : "see Tier DCs in Settings"}. Blank is 2.`,
      50,
      {
        ...number,
        ...withOrder,
        beside: "Action",
        choices: nonEmpty(tiers.map(({ tier }) => String(tier))),
      },
    ),
    orderColumn("Detail", "A person, a place, or whatever else the action asks for.", 90, {
      ...withOrder,
      overflow: "clip",
      beside: "Action",
    }),
    orderColumn("Amount", "A cost, for the actions that have one.", 62, { ...number, ...withOrder, beside: "Action" }),
    ROLL_COLUMN,
    RESULT_COLUMN,
    orderColumn("Sacrifice", "Tick to pay the Reroll cost in Settings, and roll the last check again.", 72, {
      kind: "tick",
      beside: "Result",
    }),
    proseColumn("Status", "What any score at its lowest has done. Filled in for you; blank means all is well.", 190, {
      overflow: "clip",
      role: "output",
      watched: true,
    }),
    orderColumn("Repeat", `Tick to keep the order and its DC, so that it is rolled at the end of every ${turn}.`, 60, {
      kind: "tick",
    }),
    orderColumn("DC", "The GM's DC for the next roll, in place of the usual one.", 46, {
      ...number,
      ...withRoll,
      repeats: true,
    }),
    orderColumn("Modifier", "Added to the score for the next roll.", 68, { ...number, ...withRoll }),
    orderColumn(
      "Die",
      "Dice rolled at the table, for the next roll: what they came to, or each face, as in 6 6 2.",
      52,
      {
        ...number,
        clearedWith: "roll, not undone",
      },
    ),
    VISIBILITY_COLUMN,
    ACTED_COLUMN,
    ID_COLUMN,
  ];
}

/** The widths leave room for Target, so that adding rivals pushes no score off the screen. */
function firstScreenOf({ firstScreen }: GameTables, columns: readonly Column[]): FirstScreen | undefined {
  if (!firstScreen) return undefined;
  const { first, seldomUsed = [], widths } = firstScreen;
  const scores = columns.filter(({ isScore }) => isScore).map(({ header }) => header);
  return {
    first: ["Name", "Action", "Target", "Tier", "Detail", "Amount", "Roll", "Result", "Sacrifice", ...scores, ...first],
    seldomUsed: [...seldomUsed, "Repeat", "DC", "Modifier", "Die"],
    widths: { Name: 120, Action: 130, Target: 110, Tier: 42, Amount: 52, Roll: 32, Sacrifice: 56, ...widths },
  };
}

function organizations(tables: GameTables, manifest: Manifest): Layout {
  const engine = engineColumns(tables, manifest);
  const rivals = manifest.rivals ? rivalColumns(tables.rivals?.plans) : [];
  const listed = tables.columns.flatMap((column): Column[] => {
    if (typeof column === "string") return [...engine, ...rivals].filter(({ header }) => header === column);
    return [manifest.ownRules && column.kind === "number" ? { ...column, optional: "unless a rule names it" } : column];
  });
  const added = [...engine.filter(({ header }) => manifest.columns.includes(header)), ...rivals];
  const columns = [...listed];
  for (const column of added.filter((each) => !listed.includes(each))) {
    const after = columns.findIndex(({ header }) => header === column.beside);
    columns.splice(after < 0 ? columns.length : after + 1, 0, column);
  }
  const notes = manifest.ownRules ? {} : tables.notes;
  return {
    name: ORGANIZATIONS,
    noun: "organization",
    colour: tables.colour,
    key: "Name",
    roster: true,
    belongsTo: manifest.rivals ? OWNED : undefined,
    maxRows: LIMITS.rosterRows,
    columns: columns.map((column) => ({ ...column, note: notes?.[column.header] ?? column.note })),
    firstScreen: firstScreenOf(tables, columns),
    rows: tables.samples,
  };
}

export function scoreColumnFor(header: string, about: string, aliases: readonly string[] = []): Column {
  const width = Math.min(130, Math.max(52, header.length * 8 + 4));
  return { ...numberColumn(header, about, width, aliases), watched: true, isScore: true };
}

export function scoreColumnsFor(scores: readonly Cells[]): Column[] {
  return scores.map(({ Score, About, Lowest, Highest }) => ({
    ...scoreColumnFor(String(Score), String(About)),
    range: typeof Lowest === "number" && typeof Highest === "number" ? [Lowest, Highest] : undefined,
  }));
}

export function effectColumnFor(name: string, ifBlank?: string): Column {
  return proseColumn(
    name,
    ifBlank ? `Blank: the same as ${ifBlank}. To add to it: ${ifBlank}; "and more"` : EFFECT_HELP,
    230,
  );
}

/** Outcomes with no If blank come first, best first. Then come those that fall back on them, worst first. */
function effectColumns({ outcomes }: GameTables, manifest: Manifest): Column[] {
  const distinct = [...groupBy(outcomes, (row) => row.Outcome).values()].map(([row]) => row as Cells);
  const ranked = bestFirst(distinct.map((row) => ({ row, countsAs: row["Counts as"] as CountsAs }))).map(
    ({ row }) => row,
  );
  return [...ranked.filter((row) => !row["If blank"]), ...ranked.filter((row) => row["If blank"]).reverse()].map(
    (row) => ({
      ...effectColumnFor(String(row.Outcome), row["If blank"] as string | undefined),
      optional: manifest.ownRules ? "unless a rule names it" : undefined,
    }),
  );
}

function layoutsOf(tables: GameTables, manifest: Manifest): Layout[] {
  const roster = organizations(tables, manifest);
  const has = (header: string): boolean => roster.columns.some((column) => column.header === header);
  const isUsed = ({ header }: Column): boolean =>
    manifest.columns.includes(header) || tables.actions.some((row) => row[header]);
  const score: Column = {
    header: "Score",
    note: "The number column to roll. Blank: no roll, and it simply succeeds.",
    width: 100,
    choices: nonEmpty(tables.scores.map((row) => String(row.Score))),
  };
  const dice = proseColumn("Dice", "Blank: the Dice in Settings. Such as: 2d20 keep highest + Score", 130, {
    beside: "Score",
  });
  const against = proseColumn("Against", "Blank: the tier's DC. Such as: 15, or 10 + Target's Recon", 150, {
    beside: isUsed(dice) ? "Dice" : "Score",
  });
  const effects = effectColumns(tables, manifest);
  const turn = tables.settings["Turn name"].toLowerCase();

  const actions = [
    proseColumn("Action", "Change any row, or add your own below.", 210),
    score,
    ...[dice, against].filter(isUsed),
    ...effects,
    proseColumn("Needs", "Checked before the roll, such as: Treasury at least Amount", 170),
    proseColumn("Asks for", "What to fill in, such as: Detail: the target; Amount: the cost", 170, { optional: true }),
    proseColumn("Description", "Shown in the sidebar.", 300, { optional: true }),
  ];
  const bonuses = [
    {
      header: "Who",
      note: "An organization, or a test such as: Owner is blank. Blank: all of them.",
      width: 180,
      names: [ORGANIZATIONS],
      dropdown: true as const,
    },
    {
      header: "Applies to",
      note: "Scores or actions, with commas between them. Blank: every check.",
      width: 200,
      names: ["Actions"],
    },
    numberColumn("Bonus", "Added to the score, such as 2 or -Unrest/5. A penalty is below 0.", 70),
    numberColumn(untilColumn(tables), `The last ${turn} in which it counts. Blank: for good.`, 90, [
      "Until week",
      "Until month",
      "Until turn",
    ]),
    proseColumn("Reason", "Shown beside the bonus in the Log.", 300),
  ];
  const events = [
    numberColumn(
      "From",
      "Rows must cover every number that the die can show, once. Set Event every in Settings to use them.",
      56,
    ),
    numberColumn("To", "Blank: the same as From. The highest number is the size of the die.", 56),
    proseColumn("Event", "Its name in the Log.", 170),
    score,
    ...(has("Tier") ? [numberColumn("Tier", "How hard the check is. Blank is 2.", 50)] : []),
    ...effects,
  ];
  return [
    roster,
    {
      ...ruleTab(tables, "Actions", "action", actions, tables.actions),
      reshapesGame: tables.actions.length === 0 || !has("Detail") || !has("Amount") || undefined,
    },
    {
      ...ruleTab(tables, "Bonuses", "bonus", bonuses, []),
      key: "Reason",
      mergedOnlyDown: true,
      maxRows: LIMITS.rosterRows,
    },
    ruleTab(tables, "Events", "event", events, tables.events),
    ...(manifest.ownRules ? ruleLayouts(tables) : []),
    ...(manifest.rivals ? rivalLayouts(tables, manifest, roster) : []),
  ];
}

const layoutCache = oncePer((_: GameTables) => new Map<string, Layout[]>());

/** Cached by the entries of the manifest that affect a layout. */
export function gameLayouts(tables: GameTables, manifest: Manifest): Layout[] {
  return remember(
    layoutCache(tables),
    `${manifest.ownRules} ${manifest.rivals} ${manifest.templates} ${manifest.columns}`,
    () => layoutsOf(tables, manifest),
  );
}

const SETTING_NOTES: Record<(typeof RULE_SETTINGS)[number], string> = {
  Dice: "What a check rolls, such as 2d6 + Score, or Score d6 keep highest.",
  "Tier DCs": "The DC of each tier, from 1 up. Blank: the game has no tiers.",
  "Reroll cost": "The effect that pays for a Sacrifice, such as Loyalty -1. Blank: no rerolls.",
  "Turn name": "What the menu, the Log and the sidebar call a turn.",
  "Event dice": "What is rolled on the Events tab, such as 2d6 or d66. Blank: one die as large as the table.",
};

export function gameSettings(tables: GameTables, manifest: Manifest): Cells[] {
  const label = tables.settings["Turn name"];
  const turn = label.toLowerCase();
  return [
    settingRow(label, 1, `The current turn of Organizations. End the ${turn} moves it on.`),
    settingRow(
      allowanceSetting(tables),
      "",
      `How many actions an organization may take in a ${turn}. Blank: no limit.`,
    ),
    settingRow(
      "Event every",
      "",
      `How often every organization rolls on the Events tab: 1 is every ${turn}, 4 every fourth. Blank: never.`,
    ),
    ...(manifest.rivals ? [EVENTS_FOR_ROW, ...turnSettings()] : []),
    ...(manifest.ownRules
      ? RULE_SETTINGS.map((each) => settingRow(each, tables.settings[each], SETTING_NOTES[each]))
      : []),
  ];
}
