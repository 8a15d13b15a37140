import { LIMITS } from "../../common/limits.ts";
import { unique } from "../../common/lists.ts";
import {
  ACTED_COLUMN,
  type Column,
  ID_COLUMN,
  type Layout,
  numberColumn,
  orderColumn,
  proseColumn,
  VISIBILITY_COLUMN,
} from "../../tables/layout.ts";
import type { Manifest } from "../../tables/manifest.ts";
import {
  CLOCKS,
  CONDITIONS,
  ORGANIZATIONS,
  OWNER,
  PLAN,
  TEMPLATES,
  TRIGGERED,
  TRIGGERS,
} from "../language/known-names.ts";
import { EFFECT_HELP } from "../language/syntax.ts";
import type { GameTables } from "../model/game-tables.ts";

export const OWNED: Layout["belongsTo"] = { column: OWNER, table: ORGANIZATIONS, isOwner: true };

/** The default choices for Plan. They use only the actions that come with rivals. */
const READY_PLANS = [
  "Raid on one of Enemies; Steal on anyone",
  "Sabotage on one of Enemies or Raid on one of Enemies; Fortify",
  "Make Peace on one of Enemies; Fortify",
  "Raid on anyone or Steal on anyone or Sabotage on anyone",
];

/** The columns that rivals add to Organizations. */
export function rivalColumns(plans: readonly string[] = READY_PLANS): Column[] {
  return [
    orderColumn("Target", "The organization or clock that the action is aimed at.", 130, {
      clearedWith: "order",
      overflow: "wrap",
      names: [ORGANIZATIONS, CLOCKS],
      dropdown: true,
      beside: "Action",
    }),
    proseColumn(
      CONDITIONS,
      "Filled in by effects, or by you: Sabotaged (Might -2) until week 5; Guarded until week 4",
      340,
      { overflow: "clip" },
    ),
    proseColumn("Enemies", "Names, with commas between them. A plan can pick on one of Enemies.", 220, {
      overflow: "clip",
      minor: true,
      names: [ORGANIZATIONS],
    }),
    proseColumn(
      PLAN,
      "What it does at the end of a turn if it has no order and has not acted. The first part that is allowed is taken.",
      480,
      {
        overflow: "clip",
        choices: plans,
        names: [ORGANIZATIONS, CLOCKS, "Actions"],
      },
    ),
    {
      header: TRIGGERED,
      note: "Triggers that have fired and whose test still holds, so that they do not fire again. Filled in for you.",
      width: 100,
      role: "output",
      bookkeeping: true,
    },
  ];
}

/** Any other column is the GM's to head. A game's own templates bring the columns that they fill in. */
function templatesLayout({ colour, rivals }: GameTables, roster: readonly Column[]): Layout {
  const rows = rivals?.templates ?? [];
  const optional = "unless a rule names it";
  const others = unique(["Cost", ...rows.flatMap(Object.keys), PLAN])
    .filter((header) => header !== "Template")
    .map((header): Column => {
      const like = roster.find((column) => column.header === header);
      if (!like) return { ...numberColumn(header, `Rules read it as Template's ${header}.`, 60), optional };
      const { width, kind, overflow } = like;
      return { header, note: "Copied to each new row.", width, kind, overflow, optional };
    });
  const note = `Create "Militia" makes a row from the template of that name. Add any headers of Organizations or Clocks, and columns of your own.`;
  return {
    name: TEMPLATES,
    noun: "template",
    colour,
    key: "Template",
    maxRows: LIMITS.templates,
    mergedOnlyDown: true,
    protection: "gm",
    columns: [proseColumn("Template", note, 160), ...others],
    rows,
  };
}

export function rivalLayouts(tables: GameTables, { templates }: Manifest, roster: Layout): Layout[] {
  const { colour, rivals } = tables;
  const triggers: Layout = {
    name: TRIGGERS,
    noun: "trigger",
    colour,
    key: "Trigger",
    maxRows: LIMITS.triggers,
    mergedOnlyDown: true,
    protection: "gm",
    columns: [
      proseColumn("Trigger", "Its name in the Log.", 160),
      proseColumn("Who", "Names with commas between them, or a test such as: Owner is blank. Blank: everyone.", 180, {
        names: [ORGANIZATIONS],
      }),
      proseColumn("When", "Every week, Every 4 weeks, Start of every week, or a test such as: Heat at least 5", 200),
      proseColumn("Do", EFFECT_HELP, 480),
    ],
    rows: rivals?.triggers ?? [],
  };
  const clocks: Layout = {
    name: CLOCKS,
    noun: "clock",
    colour,
    key: "Clock",
    roster: true,
    belongsTo: OWNED,
    maxRows: LIMITS.ruleRows,
    columns: [
      proseColumn("Clock", "Type a name and a Size on an empty row to start a clock.", 200, { watched: true }),
      {
        header: OWNER,
        note: "The organization that When full acts on.",
        width: 150,
        names: [ORGANIZATIONS],
        dropdown: true,
      },
      {
        ...numberColumn("Progress", "From 0 up to Size. Actions move it with Target's Progress +2.", 72),
        watched: true,
      },
      { ...numberColumn("Size", "How much Progress fills it.", 52), watched: true },
      { header: "Bar", note: "Filled in for you.", width: 130, role: "output", watched: true, optional: true },
      { header: "Each turn", note: "Added to Progress when a turn ends, such as 1 or 1d3.", width: 80 },
      proseColumn(
        "When full",
        'An effect on its owner, or just "story in quotes". To run it again, end with Set Progress to 0.',
        320,
      ),
      {
        header: "Done",
        note: "The turn in which it filled. Lower Progress to start again.",
        width: 80,
        role: "output",
        minor: true,
      },
      { ...VISIBILITY_COLUMN, note: "Blank: the same as its owner's, but Secret if that is Name only." },
      ...(templates
        ? [
            {
              ...ACTED_COLUMN,
              note: "When a rule made this clock, which first moves in the turn after. Filled in for you.",
              beside: "Visibility",
            },
          ]
        : []),
      ID_COLUMN,
    ],
    rows: rivals?.clocks ?? [],
  };
  return templates ? [triggers, clocks, templatesLayout(tables, roster.columns)] : [triggers, clocks];
}
