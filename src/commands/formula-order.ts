import * as v from "valibot";
import { attempt, Refusal, refuse } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { type Order, orderIn } from "../engine/resolve/orders.ts";
import { orderFrom } from "../engine/turn/given-orders.ts";
import { gameOf } from "../games/index.ts";
import { cellSchema, parseJson } from "../log/schema.ts";
import { Reader } from "../store/reader.ts";
import type { Sheet, Workbook } from "../store/workbook.ts";
import { address } from "../tables/address.ts";
import type { Cells } from "../tables/cell.ts";
import { type Cell, isBlank } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { looseField } from "../tables/field.ts";
import { checkName, needRow, rowNames } from "../tables/lookup.ts";
import { orderMark, orderMarkIn } from "../tables/marks.ts";
import type { Row } from "../tables/table.ts";
import { refusalText } from "./roll.ts";

/** ORG_ACTION's arguments after the first (who). */
const ARGUMENTS = ["Action", "Tier", "Detail", "Amount"];

/** Phones have no menu. */
export const TO_RETRY_FORMULA =
  "To try again, delete the formula and type it again, or select it and use Roll selected.";

export interface FormulaCell {
  sheet: Sheet;
  row: number;
  column: number;
}

/** The order that the edit trigger reads from ORG_ACTION's output. */
export interface ShownOrder {
  args: Cell[];
  mark: string;
}

export function readShownOrder(cell: Cell): ShownOrder | undefined {
  const found = orderMarkIn(cell);
  const args = found && parseJson(v.array(cellSchema()), found.json);
  return args && { args, mark: found.mark };
}

export function isActionFormula(formula: string): boolean {
  return /\bORG_ACTION\s*\(/i.test(formula);
}

/** Resolves the actor and order from a formula's arguments or, with none, from the formula's own row. */
export function resolveOrder(
  reader: Reader,
  draft: Draft,
  args: readonly Cell[],
  cell: FormulaCell,
): { game: Game; actor: Row; order: Order } {
  const where = address(cell.sheet.name(), cell.row, cell.column);
  const games = reader.games.filter(({ actors }) => reader.has(actors));
  if (games.length === 0)
    refuse(`${where} has no organizations to roll for: choose Set up in the Guildsheet menu first.`);
  if (args.length > 1 + ARGUMENTS.length)
    refuse(`${where} has too many arguments: give who, action, tier, detail and amount.`);
  if (args.length === 0) {
    const game = games.find(({ actors }) => reader.tab(actors).sheet.id === cell.sheet.id);
    const actor = game && draft.table(game.actors).rows.find((row) => row.index === cell.row);
    if (!game || !actor) refuse(`${where} is not in an organization's row: name one, as in ORG_ACTION(who, action).`);
    return { game, actor, order: orderIn(actor) };
  }

  const named = (argument: string): string => `The "${argument.toLowerCase()}" in ${where}`;
  const tables = games.map(({ actors }) => draft.table(actors));
  const noun = tables.map(({ layout }) => layout.noun).join(" or ");
  const actor = needRow(rowNames(tables, noun), looseField(args[0], "who", named("who")));
  const game = gameOf(draft, actor.table.name) as Game;
  const given: Cells = Object.fromEntries(ARGUMENTS.map((column, n) => [column, args[n + 1] ?? ""]));
  // A formula's detail names its target, so ignore any Target left in the row by another order.
  return {
    game,
    actor,
    order: orderFrom(game, actor, isBlank(given.Detail) ? given : { ...given, Target: "" }, named),
  };
}

/**
 * Implements ORG_ACTION. Custom functions cannot write and rerun on every reload, so it only validates and shows the
 * order.
 */
export function showOrder(book: Workbook, args: readonly Cell[], cell: FormulaCell): string {
  const verdict = attempt(() => {
    const reader = new Reader(book);
    const draft = reader.view();
    const { game, actor, order } = resolveOrder(reader, draft, args, cell);
    checkName(actor);
    game.play.prepare(draft, actor, order);
    return `Ready for the ${game.name} rules. If it does not roll by itself, see any note on this cell. ${TO_RETRY_FORMULA}`;
  });
  return `${verdict instanceof Refusal ? refusalText(verdict) : verdict} ${orderMark(args)}`;
}
