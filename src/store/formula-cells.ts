import { groupBy } from "../common/lists.ts";
import { sentences } from "../common/text.ts";
import { shortResultText } from "../knowledge/result.ts";
import type { Entry, Origin } from "../log/entry.ts";
import { storyText } from "../log/wording.ts";
import { address, cellAt } from "../tables/address.ts";
import { type Cell, sameCell } from "../tables/cell.ts";
import { sameFormula } from "../tables/formula-text.ts";
import { entryShownIn, noteMark, orderMarkIn } from "../tables/marks.ts";
import type { Reader } from "./reader.ts";
import { areaOfValues, type Sheet, type Workbook } from "./workbook.ts";

const NOTE_HEADING = "Guildsheet: ";
const TRIES = 3;

/** Sets our part of a cell's note, keeping any user's text above it. */
export function setOurNote(sheet: Sheet, row: number, column: number, text: string): void {
  const [theirs = ""] = sheet.note(row, column).split(NOTE_HEADING);
  sheet.setNote(row, column, [theirs.trim(), NOTE_HEADING + text].filter(Boolean).join("\n\n"));
}

type Position = [row: number, column: number];

/** A tab's values and formulas at one moment. */
interface Snapshot {
  values: Cell[][];
  formulas: string[][];
}

function snapshotOf(book: Workbook, sheet: Sheet): Snapshot {
  book.dropCache(sheet);
  const values = sheet.values();
  return { values, formulas: sheet.formulas(areaOfValues(values)) };
}

function positionsIn({ values }: Snapshot): Position[] {
  return values.flatMap((cells, row) =>
    cells.flatMap((cell, column): Position[] => (cell === "" ? [] : [[row, column]])),
  );
}

/** A result to show in the cell of the formula that requested it. */
export interface CellResult {
  origin: Origin;
  shown: Entry;
  /** Entries whose result may already be in the cell. If empty, the cell still holds the formula. */
  replaces: number[];
  /** Added to the cell's note. */
  remark?: string;
}

/** Every cell that could be this result's, judging by its contents. */
function matchingCells({ origin, replaces }: CellResult, tab: Snapshot): Position[] {
  return positionsIn(tab).filter(([row, column]) => {
    const [value = "", formula = ""] = [tab.values[row]?.[column], tab.formulas[row]?.[column]];
    if (replaces.length > 0) return !formula && replaces.includes(entryShownIn(value));
    return (
      formula && sameFormula(formula, origin.formula) && (orderMarkIn(value)?.mark ?? origin.order) === origin.order
    );
  });
}

function isSamePosition(a: Position, b: Position): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

/** Writes results into the cells of one tab. */
class FormulaCells {
  readonly problems: string[] = [];
  private tab: Snapshot;

  constructor(
    private readonly book: Workbook,
    private readonly sheet: Sheet,
  ) {
    this.tab = snapshotOf(book, sheet);
  }

  /** Writes only to an unambiguous cell: a match at the original position, or else the only match in the tab. */
  show(
    result: CellResult,
    mayEdit: boolean,
    home: Position = [result.origin.row, result.origin.column],
    tries = TRIES,
  ): void {
    const { sheet, tab: before } = this;
    const text = shortResultText(result.shown);
    const matches = matchingCells(result, before);
    const isDone = entryShownIn(before.values[home[0]]?.[home[1]] ?? "") === result.shown.number;
    const position =
      matches.find((each) => isSamePosition(each, home)) ?? (matches.length === 1 && !isDone ? matches[0] : undefined);
    if (!position && !isDone) return;
    if (!mayEdit && !sheet.canEdit(cellAt(...(position ?? home)))) return;
    if (position) {
      this.write(position, text);
      const now = matchingCells(result, this.tab);
      const moved = now.length === matches.length ? now[matches.indexOf(position)] : undefined;
      if (moved && !isSamePosition(moved, position)) {
        this.revertMisplaced(before, position, moved);
        if (tries > 1) this.show(result, mayEdit, moved, tries - 1);
        return;
      }
    }
    this.annotate(result, text, position ?? home);
  }

  /** Writes and rereads. If the cell's data validation rejects the text, writes it again with the rule bypassed. */
  private write(position: Position, text: string): void {
    const { book, sheet } = this;
    const send = (): void => {
      sheet.write(...position, [text]);
      this.tab = snapshotOf(book, sheet);
    };
    try {
      send();
    } catch (error) {
      if (!sheet.bypassValidation(cellAt(...position))(...position)) throw error;
      send();
    }
  }

  /** Reverts a write that raced with a row or column insert, and so hit a new cell or a shifted neighbour. */
  private revertMisplaced(before: Snapshot, [row, column]: Position, moved: Position): void {
    const [wasRow, wasColumn] = [2 * row - moved[0], 2 * column - moved[1]];
    const [was = "", formula] = [before.values[wasRow]?.[wasColumn], before.formulas[wasRow]?.[wasColumn]];
    const count = ({ values }: Snapshot): number => values.flat().filter((cell) => sameCell(cell, was)).length;
    const isHit = was !== "" && count(this.tab) < count(before);
    this.sheet.write(row, column, [isHit ? (formula ? { formula } : was) : ""]);
    const tab = this.sheet.name();
    if (isHit)
      this.problems.push(
        `${tab} was added to while it was being written, so ${address(tab, row, column)} was put back.`,
      );
    this.tab = snapshotOf(this.book, this.sheet);
  }

  private annotate({ shown, origin, remark }: CellResult, text: string, expected: Position): void {
    const { sheet, tab } = this;
    const valueAt = ([row, column]: Position): Cell | undefined => tab.values[row]?.[column];
    const written = [expected, ...positionsIn(tab)].find((each) => [text, `'${text}`].includes(String(valueAt(each))));
    if (!written) return;
    if (valueAt(written) !== text) sheet.writeToPlainText(...written, text);
    setOurNote(sheet, ...written, `${sentences(noteMark(shown.number), storyText(shown), remark)}\n${origin.formula}`);
  }
}

/** Returns any problems. `isOwn` means that this run rolled the entries, so the permission check can be skipped. */
export function showResults(book: Workbook, results: readonly CellResult[], isOwn: boolean): string[] {
  return [...groupBy(results, ({ origin }) => origin.sheet)].flatMap(([id, onSheet]) => {
    const sheet = book.sheetWithId(id);
    const cells = sheet && new FormulaCells(book, sheet);
    for (const result of onSheet) cells?.show(result, isOwn && result.replaces.length === 0);
    return cells?.problems ?? [];
  });
}

/** Replaces each rolled formula with its result, and updates results that were undone or rerolled. */
export function showInFormulaCells(reader: Reader, entries: readonly Entry[], isOwn: boolean): string[] {
  const numbered = (number: number | undefined): Entry | undefined =>
    number === undefined ? undefined : reader.log().search((logged) => logged.find((entry) => entry.number === number));
  const results = entries.flatMap((entry): CellResult[] => {
    const { origin, reverses } = entry;
    if (!origin) return [];
    // Undoing a reroll shows the first roll again.
    const undone = entry.kind === "undo" ? numbered(reverses) : undefined;
    const shown = (undone?.kind === "sacrifice" && numbered(undone.reverses)) || entry;
    return [{ origin, shown, replaces: reverses === undefined ? [] : [reverses] }];
  });
  return showResults(reader.book, results, isOwn);
}
