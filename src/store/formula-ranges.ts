// Rewrites the text of a formula, so that each call in it is given the ranges that it reads.

import { checksum } from "../common/hash.ts";
import { remember } from "../common/lists.ts";
import { draftOf } from "../games/index.ts";
import { type Area, cellAt, columnLetters, tabPrefix } from "../tables/address.ts";
import type { Draft } from "../tables/draft.ts";
import type { Call, Reference } from "../tables/formula-syntax.ts";
import { absoluteText, asReference, callsIn, isDeadReference, OPEN, withArguments } from "../tables/formula-syntax.ts";
import { isRetiredName } from "../tables/retired.ts";
import type { FileReader, Input } from "./formula-inputs.ts";
import { areCovering, columnsInPlay, FILE_READERS, indexesRead, joined, wholeColumn } from "./formula-inputs.ts";
import { FileFormulas } from "./formula-loops.ts";
import { Reader } from "./reader.ts";
import type { Workbook } from "./workbook.ts";

/** The forms in which ranges and the set-up code are added. An argument in any other form is the user's own. */
const ADDED_RANGE = /!(\$[A-Z]+)?(\$\d+)?:(\$[A-Z]+)?(\$\d+)?\s*$/;
const SET_UP_CODE = /^\s*"set-up \w+"\s*$/;

export class FormulaRanges {
  private readonly reader: Reader;
  private readonly draft: Draft;
  private readonly file: FileFormulas;
  private readonly wanted = new Map<FileReader, { ranges: Reference[]; code: string[] }>();

  constructor(private readonly book: Workbook) {
    this.reader = new Reader(book);
    this.draft = draftOf(this.reader);
    this.file = new FileFormulas(book);
  }

  /** A formula of a tab, with every call completed. Completing it again changes nothing. */
  complete(formula: string, tab: string): string {
    const mark = this.reader.decimalMark();
    const calls = (text: string): Call[] => callsIn(text, mark).filter(({ name }) => FILE_READERS.has(name));
    // Parse again for each call, since it may be an argument of the one before.
    return calls(formula).reduce((text, _, n) => {
      const call = calls(text)[n] as Call;
      const args = this.argumentsFor(call, tab);
      return args.join() === call.args.join() ? text : withArguments(text, call, args, mark);
    }, formula);
  }

  private argumentsFor({ name, args }: Call, tab: string): string[] {
    const reader = FILE_READERS.get(name) as FileReader;
    const rest = args.slice(reader.parameters);
    const predatesRetiring = rest.some((text) => ADDED_RANGE.test(text) && this.isRetired(text));
    const own = [
      ...args.slice(0, reader.parameters).map((text, n) => {
        const isLost = isDeadReference(text) || (predatesRetiring && this.isRetired(text));
        const sheet = isLost && reader.tables?.[n] && this.book.tab(reader.tables[n])?.sheet;
        if (!sheet || sheet.name() === tab) return text;
        return `${n > 0 ? " " : ""}${tabPrefix(sheet.name())}A:${columnLetters(sheet.maxColumns() - 1)}`;
      }),
      ...rest.filter((text) => !this.wasAdded(text)),
    ];
    const given = own.flatMap((text) => asReference(text) ?? []).map((each) => ({ ...each, tab: each.tab ?? tab }));
    const { ranges, code } = remember(this.wanted, reader, () => this.wantedBy(reader));
    const added = [...ranges.filter((range) => !areCovering(given, range)).map(absoluteText), ...code];
    const blanks = Array<string>(added.length > 0 ? Math.max(0, reader.parameters - own.length) : 0).fill('""');
    return [...own, ...[...blanks, ...added].map((text) => ` ${text}`)];
  }

  private isRetired(text: string): boolean {
    const tab = asReference(text)?.tab ?? "";
    return isRetiredName(tab) && !this.isGameTab(tab);
  }

  private isGameTab(tab: string): boolean {
    return this.draft.layouts.some(({ name }) => this.book.tab(name)?.sheet.name() === tab);
  }

  private wasAdded(text: string): boolean {
    if (SET_UP_CODE.test(text) || isDeadReference(text)) return true;
    const tab = ADDED_RANGE.test(text) ? asReference(text)?.tab : undefined;
    return (
      tab !== undefined && (this.isGameTab(tab) || isRetiredName(tab) || !this.file.sheets().has(tab.toLowerCase()))
    );
  }

  private wantedBy(reader: FileReader): { ranges: Reference[]; code: string[] } {
    const inputs = reader.inputs(this.draft);
    if (inputs.length === 0) return { ranges: [], code: [] };
    const tabs = inputs.map(({ table }) => table.tab);
    const risk = this.file.riskIn(tabs, reader.width !== undefined);
    const isInPlay = columnsInPlay(inputs);
    const ranges = inputs.flatMap((input) => {
      const { table } = input;
      const { tab, headerRow } = table;
      const all = Array.from({ length: this.reader.tab(table.name).sheet.maxColumns() }, (_, index) => index);
      const isSafe = (area: Area): boolean => {
        const found = risk({ ...area, tab });
        return !found || (found === "possible" && isInPlay(table, area.column));
      };
      // Take in a neighbour too, since deleting the only column of a range would leave #REF!.
      const read = indexesRead(input).flatMap((index) => [index, index + 1 < all.length ? index + 1 : index - 1]);
      const wanted = all.filter((index) => input.columns === "all" || read.includes(index));
      const columns = joined(tab, wanted.map(wholeColumn).filter(isSafe));
      // Only these tabs gain columns that matter. A range of columns misses one added at its edge, and a row does not.
      if (!table.layout.roster && table.name !== "Actions") return columns;
      const headers = { tab, row: headerRow, column: 0, rows: 1, columns: OPEN };
      const safeHeaders = (): Reference[] => joined(tab, all.map((index) => cellAt(headerRow, index)).filter(isSafe));
      return [...columns, ...(risk(headers) ? safeHeaders() : [headers])];
    });
    return { ranges, code: [`"set-up ${this.setUpCode(inputs)}"`] };
  }

  /** Stands for what set-up stores outside the cells: the game, which sheet is which, and hand-matched columns. */
  private setUpCode(inputs: readonly Input[]): string {
    const tabs = inputs.map(({ table }) => [
      this.reader.tab(table.name).sheet.id,
      table.layout.columns.map(({ header }) => header),
      Object.keys(table.grid.columnOverrides).map((column) => [column, table.header(column)]),
    ]);
    return checksum(JSON.stringify([this.reader.games.map(({ name }) => name), this.book.tab("Log")?.sheet.id, tabs]));
  }
}
