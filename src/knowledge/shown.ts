// What an audience may know of a row's cells, once it may know the row's numbers at all.

import { remember } from "../common/lists.ts";
import { unlessRefused } from "../common/refusal.ts";
import type { Game } from "../engine/game/game.ts";
import { writtenConditions } from "../engine/language/conditions.ts";
import { CONDITIONS } from "../engine/language/known-names.ts";
import { alsoShown } from "../engine/model/also-shown.ts";
import { gameOf } from "../games/index.ts";
import { type Cell, cellText } from "../tables/cell.ts";
import type { Draft } from "../tables/draft.ts";
import { LOST } from "../tables/field.ts";
import type { Row, Table } from "../tables/table.ts";
import type { PlayersWords } from "./players-words.ts";
import type { Sight } from "./sight.ts";

export class ShownColumns {
  private readonly byTable = new Map<Table, Set<string>>();

  constructor(
    private readonly draft: Draft,
    private readonly sight: Sight,
    private readonly playersWords: PlayersWords,
  ) {}

  has(table: Table, column: string): boolean {
    return remember(this.byTable, table, () => {
      const columns = [...this.numbersOf(table), ...this.textsOf(table)];
      return new Set(columns.filter((each) => this.mayName(table, each)));
    }).has(column);
  }

  /** A shown cell's text, or nothing if it gives a hidden row away. */
  textOf(row: Row, column: string, cell: Cell): string | undefined {
    const text = cellText(cell);
    if (this.playersWords.areInCell(row, column, text)) return text;
    const isHidden = cell === LOST || this.sight.hiddenNameIn(text) || !this.isSoundOwner(row.table, column, text);
    return isHidden ? undefined : text;
  }

  /** False for an Owner that names no row, since a misspelt name may be a hidden one. True for any other cell. */
  isSoundOwner(table: Table, column: string, text: string): boolean {
    const { belongsTo } = table.layout;
    if (!text || !belongsTo || column !== table.column(belongsTo.column)) return true;
    return this.draft.table(belongsTo.table).named(text).length > 0;
  }

  /** By header, the cells that Players' View has for a row. */
  factsOf(row: Row): Record<string, Cell> {
    const { table } = row;
    const facts = this.gameOf(table).view.publicFacts(this.draft, row, (each) => this.sight.listing(each));
    const numbers = this.numbersOf(table);
    const hiddenHeaders = numbers.filter((column) => !this.has(table, column)).map((column) => table.header(column));
    const usual = Object.entries(facts)
      .filter(([header]) => !hiddenHeaders.includes(header))
      .map(([header, cell]) => [header, typeof cell === "string" && this.givesAway(header, cell, row) ? "" : cell]);
    const more = this.textsOf(table)
      .filter((column) => this.has(table, column) && !(table.header(column) in facts))
      .map((column) => [table.header(column), this.cellOf(row, column)]);
    return Object.fromEntries([...usual, ...more]);
  }

  /** Skips the Organization column, which `publicFacts` has already checked. */
  private givesAway(header: string, text: string, row: Row): boolean {
    const { table } = row;
    if (header === table.layout.qualifier) return false;
    return (
      !this.playersWords.areInCell(row, table.headed(header) ?? "", text) && Boolean(this.sight.hiddenNameIn(text))
    );
  }

  private cellOf(row: Row, column: string): Cell {
    const cell = unlessRefused(() => row.field(column).raw) ?? "";
    if (typeof cell !== "string") return cell;
    if (column !== CONDITIONS || !row.table.owns(column)) return this.textOf(row, column, cell) ?? "";
    const conditions = writtenConditions(cell === LOST ? "" : cell).map(({ whole }) => whole);
    return conditions.filter((each) => !this.sight.hiddenNameIn(each)).join("; ");
  }

  private gameOf(table: Table): Game {
    return gameOf(this.draft, table.name) as Game;
  }

  private numbersOf(table: Table): string[] {
    return this.gameOf(table).view.publicNumbers(this.draft, table);
  }

  /** Conditions, and the columns of Also shown that the game does not show in its own way. */
  private textsOf(table: Table): string[] {
    const listed = (alsoShown(this.draft).columns.get(table) ?? []).filter(
      (column) => column !== table.layout.key && table.ours(column)?.role !== "output",
    );
    return [...(table.owns(CONDITIONS) && table.indexOf(CONDITIONS) !== undefined ? [CONDITIONS] : []), ...listed];
  }

  /** A header that the GM wrote may hold a hidden name. */
  private mayName(table: Table, column: string): boolean {
    const header = table.header(column);
    return (header === column && table.owns(column)) || !this.sight.hiddenNameIn(header);
  }
}
