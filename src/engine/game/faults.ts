import { groupBy } from "../../common/lists.ts";
import { attempt, orRefuse, type Refusal, refusalsOf, unlessRefused } from "../../common/refusal.ts";
import type { Draft } from "../../tables/draft.ts";
import { LOST } from "../../tables/field.ts";
import { type Layout, VISIBILITIES } from "../../tables/layout.ts";
import { checkName } from "../../tables/lookup.ts";
import { comesWithUpgrade, SETTINGS } from "../../tables/settings.ts";
import type { Row, Table } from "../../tables/table.ts";
import { alsoShown } from "../model/also-shown.ts";
import { playersRollAtOnce } from "../model/players-roll.ts";
import { turnNumber } from "../model/turn-number.ts";
import { asksForSacrifice } from "../resolve/checkboxes.ts";
import { type Game, rostersOf } from "./game.ts";

/** Checks for missing and duplicate columns, and for cells that are merged or marked as lost. */
function tableChecks(draft: Draft, layout: Layout): (() => unknown)[] {
  const table = draft.table(layout.name);
  const columns = layout.columns.filter(({ optional }) => !optional).map(({ header }) => header);
  const present = table.columns().filter((column) => columns.includes(column) || table.isNumberColumn(column));
  // Check only the cells that are marked as lost, or are blank and so might be hidden under a merge.
  const isDoubtful = (row: Row, column: string): boolean =>
    row.value(column) === LOST || (row.value(column) === "" && table.owns(column));
  const cells = (unlessRefused(() => table.rows) ?? []).flatMap((row) =>
    present.filter((column) => isDoubtful(row, column)).map((column) => () => row.field(column).text()),
  );
  return [...columns.map((column) => () => table.needIndex(column)), () => table.rows, ...cells];
}

function settingChecks(draft: Draft, game: Game): (() => unknown)[] {
  const labels = game.setup.settings(draft.manifest).map(({ Setting }) => String(Setting));
  return [
    ...labels.map((label) => () => comesWithUpgrade(draft.table("Settings"), label) || draft.setting(label).lines()),
    () => alsoShown(draft).faults.map(orRefuse),
    () => draft.manifest.playerLinks && playersRollAtOnce(draft),
  ];
}

function rosterChecks(draft: Draft, game: Game, table: Table): (() => unknown)[] {
  const boxes = table.layout.columns.filter(({ kind }) => kind === "tick");
  return [
    ...table.rows.flatMap((row) => [
      () => checkName(row),
      () => row.field("Visibility").oneOf(VISIBILITIES),
      ...boxes.map(
        ({ header }) =>
          () =>
            (header === "Sacrifice" && asksForSacrifice(row)) || row.field(header).ticked(),
      ),
      ...game.cells.rowChecks(draft, row),
    ]),
    ...strayOrders(table).map((row) => () => checkName(row)),
  ];
}

/** Rows that have an order but do not play: headings, totals and rows with no name. */
export function strayOrders(table: Table): Row[] {
  const listed = new Set(table.rows);
  const isHeaderAgain = (row: Row): boolean => row.text("Action") === table.header("Action");
  return table.owns("Action")
    ? table.allRows.filter((row) => !listed.has(row) && row.text("Action") && !isHeaderAgain(row))
    : [];
}

/** The health check: every missing tab, column and setting, and every cell that would refuse a roll, without repeats. */
export function faultsIn(draft: Draft, games: readonly Game[]): Refusal[] {
  const groups = games.flatMap((game): (() => (() => unknown)[])[] => [
    ...[...game.setup.layouts(draft.manifest), SETTINGS].map((layout) => () => tableChecks(draft, layout)),
    () => settingChecks(draft, game),
    () => [() => turnNumber(draft, game)],
    () => game.cells.ruleChecks(draft),
    ...rostersOf(draft, game).map((name) => () => rosterChecks(draft, game, draft.table(name))),
  ]);
  const faults = groups.flatMap((checks) => attempt(() => refusalsOf(checks())));
  const cellOf = ({ blamed, message }: Refusal): string => (blamed?.place ? JSON.stringify(blamed.place) : message);
  const distinct = [...groupBy(faults, cellOf).values()].map(([first]) => first as Refusal);
  return distinct.sort((a, b) => Number(b.code === "missing") - Number(a.code === "missing"));
}
