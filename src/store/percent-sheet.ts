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

/**
 * A view of a sheet in which a cell that shows 60% reads as 60, and writing 65 there shows 65%. Each cell goes by its
 * own format, so a plain 60 beside it is 60 too. Every read of values costs one more round trip.
 */
export function withPercentages(sheet: Sheet): Sheet {
  let lastRead: { values: Cell[][]; isPercent: boolean[][] } | undefined;
  const percentsIn = (area: Area): boolean[][] => sheet.numberFormats(area).map((row) => row.map(isPercentFormat));

  function read(area?: Area): NonNullable<typeof lastRead> {
    const stored = sheet.values(area);
    const isPercent = percentsIn(area ?? areaOfValues(stored));
    const values = stored.map((cells, row) => cells.map((cell, n) => asShown(cell, Boolean(isPercent[row]?.[n]))));
    if (!area) lastRead = { values, isPercent };
    return { values, isPercent };
  }

  const overrides: Partial<Sheet> = {
    values: (area) => read(area).values,
    formulas(area) {
      const { values, isPercent } = lastRead ?? read();
      const isScaled = (row: number, column: number): boolean =>
        Boolean(isPercent[row]?.[column]) && typeof values[row]?.[column] === "number";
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
      sheet.write(
        row,
        column,
        cells.map((cell, n) => (isPercent[n] ? asStored(cell) : cell)),
      );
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
