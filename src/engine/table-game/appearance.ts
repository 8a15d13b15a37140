// How a game that is played from tables is shown: in the sidebar, in Players' View and in its tab's colours.

import { chunks, nonEmpty, unique } from "../../common/lists.ts";
import { unlessRefused } from "../../common/refusal.ts";
import { grouped, signed } from "../../common/text.ts";
import type { Cell } from "../../tables/cell.ts";
import { THEIRS } from "../../tables/headers.ts";
import { type Colouring, type Column, startingWith } from "../../tables/layout.ts";
import type { Row, Table } from "../../tables/table.ts";
import type { Ending } from "../game/setup.ts";
import type { Profile, RowForm } from "../game/view.ts";
import { isWords } from "../language/column-contents.ts";
import { CONDITIONS, ORGANIZATIONS, OWNER, PLAN } from "../language/known-names.ts";
import { barOf } from "../model/clocks.ts";
import { columnsRead } from "../model/columns-read.ts";
import { diceIn, readNumber } from "../model/numbers.ts";
import { ownerOf } from "../model/owners.ts";
import { readRule } from "../model/rule.ts";
import type { Rules } from "../model/rules.ts";
import { constantValueOf, listedScores, scoreHeaders } from "../model/scores.ts";
import { endingOf, isAtLowest, statusOf } from "../resolve/status.ts";
import { planChoices } from "./typed-plans.ts";

/** A score this close to its lowest is tinted. */
const WARY_WITHIN = 2;
const BOXES_IN_A_LINE = 3;
/** A profile has these elsewhere. */
const NOT_FACTS = ["Name", OWNER, CONDITIONS, "Enemies"];

/** A cell's number or dice, or nothing if it is faulty. */
function figure(rules: Rules, row: Row, column: string): number | string | undefined {
  return unlessRefused(() => (diceIn(row, column) ? row.text(column) : readNumber(rules, row, column)));
}

export function profileOf(rules: Rules, row: Row): Profile {
  const { table } = row;
  if (table !== rules.roster) return { scores: [], facts: [barOf(row)], status: "" };
  const scores = listedScores(rules);
  const held = table
    .numberColumns()
    .filter((column) => row.text(column) && !scores.some((score) => score.column === column));
  const facts = held.flatMap((column) => {
    const value = figure(rules, row, column);
    return value === undefined ? [] : [`${table.header(column)} ${typeof value === "number" ? grouped(value) : value}`];
  });
  // Such as Location, on which the row's choices depend.
  const words = [...columnsRead(rules)].filter(
    (column) =>
      table.indexOf(column) !== undefined &&
      !table.ours(column)?.role &&
      !NOT_FACTS.includes(column) &&
      isWords(row.text(column)),
  );
  const owner = unlessRefused(() => ownerOf(rules, row));
  return {
    scores: scores.map((score) => {
      const value = figure(rules, row, score.column);
      // A score that can be below 0 is a modifier, and carries a sign.
      const isSigned = typeof value === "number" && value !== 0 && Number(constantValueOf(score.lowest)) < 0;
      const isUnused = !row.text(score.column) && score.atLowest === "Ends" && constantValueOf(score.lowest) === 0;
      return {
        label: table.header(score.column),
        text: isUnused ? "–" : isSigned ? signed(value) : value?.toString(),
        low: Boolean(score.status) && unlessRefused(() => isAtLowest(rules, row, score)),
      };
    }),
    facts: [
      ...(owner ? [`Owned by ${owner.name}`] : []),
      ...words.map((column) => `${table.header(column)}: ${row.text(column)}`),
      ...facts,
    ],
    status: [unlessRefused(() => statusOf(rules, row)), table.owns(CONDITIONS) && row.text(CONDITIONS)]
      .filter(Boolean)
      .join("; "),
  };
}

export function publicNumbersOf(rules: Rules, table: Table): string[] {
  const own = table.numberColumns().filter((column) => table.owns(column));
  return unique([...(table === rules.roster ? listedScores(rules).map(({ column }) => column) : []), ...own]);
}

export function publicFactsOf(rules: Rules, row: Row): Record<string, Cell> {
  const { table } = row;
  const isClock = table !== rules.roster;
  const columns = publicNumbersOf(rules, table);
  const facts = columns.map((column): [string, Cell] => [table.header(column), figure(rules, row, column) ?? ""]);
  if (isClock) return { ...Object.fromEntries(facts), Bar: barOf(row) };
  // The usual status of a row that ended with its owner would reveal that owner's name.
  const status = unlessRefused(() => ((endingOf(rules, row)?.row ?? row) === row ? statusOf(rules, row) : "Ended"));
  return {
    ...Object.fromEntries(facts),
    ...(table.owns("Status") && { [table.columns().includes(`Status${THEIRS}`) ? "State" : "Status"]: status ?? "" }),
  };
}

function scoreColours(rules: Rules): Map<string, Colouring[]> {
  const vital = listedScores(rules).filter(({ status }) => status);
  const warnings = vital.filter(({ atLowest }) => atLowest !== "Ends").map(({ status }) => status);
  const tints = vital.flatMap(({ column, lowest, highest }): [string, Colouring[]][] => {
    const [least, most] = [constantValueOf(lowest), constantValueOf(highest)];
    if (least === undefined) return [];
    const isRoomy = most !== undefined && most - least > 3 * WARY_WITHIN;
    return [
      [
        column,
        [{ atMost: least, tone: "bad" }, ...(isRoomy ? [{ atMost: least + WARY_WITHIN, tone: "wary" as const }] : [])],
      ],
    ];
  });
  return new Map([...tints, ["Status", startingWith(warnings, "wary")]]);
}

export function endingShownIn(rules: Rules): Ending | undefined {
  if (!rules.roster.owns("Status")) return undefined;
  const prefix = "Ended";
  const statuses = listedScores(rules).flatMap(({ atLowest, status }) => (atLowest === "Ends" && status) || []);
  return { column: "Status", prefix, texts: unique(statuses.filter((status) => !status.startsWith(prefix))) };
}

/** The scores, and whatever else a sound rule rolls, such as `Owner's Arms`, which Sheets would mark as invalid. */
function scoreChoices(rules: Rules, table: string): string[] | undefined {
  const rows = unlessRefused(() => rules.draft.table(table).rows) ?? [];
  const rolled = rows.filter((row) => unlessRefused(() => readRule(rules, row).score)).map((row) => row.text("Score"));
  return nonEmpty(unique([...scoreHeaders(rules), ...rolled]));
}

export function columnFormatsOf(rules: Rules, table: string): Map<string, Partial<Column>> {
  const { draft, roster, tables } = rules;
  const scores = nonEmpty(scoreHeaders(rules));
  if (table === "Actions" || table === "Events") return new Map([["Score", { choices: scoreChoices(rules, table) }]]);
  if (table !== ORGANIZATIONS) return new Map();
  const looks = new Map<string, Partial<Column>>(
    [...scoreColours(rules)].map(([column, colours]) => [column, { colours }]),
  );
  if (!roster.owns("Status")) looks.delete("Status");
  for (const { column, row } of draft.manifest.ownRules ? listedScores(rules) : [])
    looks.set(column, {
      colours: [],
      ...looks.get(column),
      ...(row.text("About") && { note: row.text("About"), noteFollowsRules: true }),
    });
  if (roster.owns(PLAN)) looks.set(PLAN, { choices: nonEmpty(planChoices(rules)) });
  if (roster.owns("Tier"))
    looks.set("Tier", { choices: nonEmpty((unlessRefused(rules.tiers) ?? []).map(({ tier }) => String(tier))) });
  // A game with no built-in actions is played by plain checks, so the Action dropdown offers the scores.
  const actions = (): string[] =>
    draft
      .table("Actions")
      .rows.map(({ name }) => name)
      .filter(Boolean);
  if (tables.actions.length === 0) looks.set("Action", { choices: nonEmpty([...actions(), ...(scores ?? [])]) });
  return looks;
}

export function newRowForm(rules: Rules, game: string): RowForm {
  const { roster, tables } = rules;
  const scores = listedScores(rules).map(({ column }) => column);
  const wanted = new Set([...columnsRead(rules), ...Object.keys(tables.required ?? {}), tables.money, OWNER]);
  const others = roster
    .columns()
    .filter((column) => roster.isNumberColumn(column) || column === OWNER || roster.ours(column)?.optional)
    .filter((column) => wanted.has(column) && !scores.includes(column));
  return {
    title: `Organization (${game})`,
    table: ORGANIZATIONS,
    lines: [["Name"], ...chunks(scores, BOXES_IN_A_LINE), ...chunks(others, BOXES_IN_A_LINE), ["Visibility"]],
  };
}
