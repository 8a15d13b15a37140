import { deepEqual } from "../common/equal.ts";
import { rounded } from "../common/text.ts";
import { gamesIn } from "../games/index.ts";
import type { Area } from "../tables/address.ts";
import type { Cell } from "../tables/cell.ts";
import { asShown, formulaAsShown, formulaAsStored, isPercentFormat } from "../tables/percentages.ts";
import { areaOfValues, type Sheet, type Workbook, type Written } from "./workbook.ts";

function asStored(cell: Written): Written {
  if (typeof cell === "number") return rounded(cell / 100, 11);
  return typeof cell === "object" && "formula" in cell ? { formula: formulaAsStored(cell.formula) } : cell;
}

function numbersOf(grid: readonly Written[][]): (number | "")[][] {
  return grid.map((cells) => cells.map((cell) => (typeof cell === "number" ? cell : "")));
}

/**
 * A view of a sheet in which a cell that shows 60% reads as 60, and writing 65 there shows 65%. Each cell goes by its
 * own format, so a plain 60 beside it is 60 too. Reading the formats costs one round trip.
 */
export function withPercentages(sheet: Sheet): Sheet {
  /** The whole tab as it was last read, with this view's writes since. */
  let lastRead: { stored: Written[][]; isPercent: boolean[][] } | undefined;
  const percentsIn = (area: Area): boolean[][] => sheet.numberFormats(area).map((row) => row.map(isPercentFormat));

  function values(area?: Area): Cell[][] {
    const stored = sheet.values(area);
    // A roll reads its roster three times. While no number has moved or changed, the formats are taken to hold too.
    const known = !area && lastRead && deepEqual(numbersOf(lastRead.stored), numbersOf(stored)) && lastRead.isPercent;
    const isPercent = known || percentsIn(area ?? areaOfValues(stored));
    if (!area) lastRead = { stored, isPercent };
    return stored.map((cells, row) => cells.map((cell, n) => asShown(cell, Boolean(isPercent[row]?.[n]))));
  }

  const overrides: Partial<Sheet> = {
    values,
    formulas(area) {
      if (!lastRead) values();
      const isScaled = (row: number, column: number): boolean =>
        Boolean(lastRead?.isPercent[row]?.[column]) && typeof lastRead?.stored[row]?.[column] === "number";
      return sheet
        .formulas(area)
        .map((formulas, down) =>
          formulas.map((formula, n) =>
            formula && isScaled(area.row + down, area.column + n) ? formulaAsShown(formula) : formula,
          ),
        );
    },
    write(row, column, cells) {
      const known = lastRead?.isPercent[row]?.slice(column, column + cells.length) ?? [];
      const needsFormats = known.length < cells.length && cells.some((cell) => asStored(cell) !== cell);
      const [isPercent = known] = needsFormats ? percentsIn({ row, column, rows: 1, columns: cells.length }) : [];
      const stored = cells.map((cell, n) => (isPercent[n] ? asStored(cell) : cell));
      sheet.write(row, column, stored);
      lastRead?.stored[row]?.splice(column, stored.length, ...stored);
    },
    insertRows(after, count) {
      lastRead = undefined;
      sheet.insertRows(after, count);
    },
    insertColumns(after, count) {
      lastRead = undefined;
      sheet.insertColumns(after, count);
    },
  };
  // Other methods are bound to the sheet itself, so that it and this view share their caches.
  return new Proxy(sheet, {
    get(target, key: keyof Sheet): unknown {
      const member = overrides[key] ?? target[key];
      return typeof member === "function" ? member.bind(target) : member;
    },
  });
}

/** A table's sheet as the file's game reads it. */
export function sheetAsPlayed(book: Workbook, table: string, sheet: Sheet): Sheet {
  const readsPercentages = gamesIn(book).some(({ actors, setup }) => actors === table && setup.readsPercentages);
  return readsPercentages ? withPercentages(sheet) : sheet;
}
