import { type ICellData, Rectangle } from "@univerjs/core";
import { FormulaDataModel } from "@univerjs/engine-formula";
import type { FWorksheet } from "@univerjs/sheets/facade";
import { SheetDataValidationModel } from "@univerjs/sheets-data-validation";
import { grid } from "../book/area.ts";
import type { Area, Axis, Cell } from "../book/book.ts";
import { blankCovered } from "../book/merges.ts";
import { type Remarks, UNIT } from "../protocol.ts";
import { asHex, storedValue } from "./cells.ts";
import type { Engine } from "./engine.ts";
import { findSheet, toArea, toRange } from "./places.ts";
import { readValidation } from "./validation.ts";

/** Univer keeps what an array spills apart from the cells. */
function spills({ injector }: Engine, sheet: FWorksheet) {
  return injector.get(FormulaDataModel).getArrayFormulaCellData()[UNIT]?.[sheet.getSheetId()] ?? {};
}

export function lastFilled(engine: Engine, id: number, axis: Axis): number {
  const sheet = findSheet(engine.workbook, id);
  let last = 0;
  for (const matrix of [sheet.getSheet().getCellMatrix().getMatrix(), spills(engine, sheet)]) {
    for (const [row, cells] of Object.entries(matrix).reverse()) {
      if (axis === "row" && Number(row) < last) break;
      for (const [column, cell] of Object.entries<ICellData | null>(cells ?? {})) {
        if (cell?.f || cell?.si || storedValue(cell) !== "")
          last = Math.max(last, Number(axis === "row" ? row : column) + 1);
      }
    }
  }
  return last;
}

export function mergedAreas(engine: Engine, id: number): Area[] {
  const sheet = findSheet(engine.workbook, id).getSheet();
  return sheet.getMergeData().map((range) => toArea(sheet.getSheetId(), range));
}

export function enteredCells(engine: Engine, area: Area): Cell[][] {
  const sheet = findSheet(engine.workbook, area.sheet).getSheet();
  const id = sheet.getSheetId();
  const { injector, workbook } = engine;
  const styles = workbook.getWorkbook().getStyles();
  const validations = injector
    .get(SheetDataValidationModel)
    .getRules(UNIT, id)
    .filter(({ ranges }) => ranges.some((range) => Rectangle.intersects(range, toRange(area))))
    .map((rule) => ({ ranges: rule.ranges, validation: readValidation(engine, id, rule) }));
  const cells = grid(area, (down, across): Cell => {
    const [row, column] = [area.row - 1 + down, area.column - 1 + across];
    const data = sheet.getCellRaw(row, column);
    const { note, error } = (data?.custom ?? {}) as Remarks;
    const value = storedValue(data);
    const formula =
      data?.f || (data?.si && injector.get(FormulaDataModel).getFormulaStringByCell(row, column, id, UNIT));
    const validation = validations.find(({ ranges }) =>
      ranges.some((at) => at.startRow <= row && row <= at.endRow && at.startColumn <= column && column <= at.endColumn),
    )?.validation;
    const style = styles.getStyleByCell(data);
    const format = { numberFormat: style?.n?.pattern, background: asHex(style?.bg?.rgb), validation };
    return { value, formula: formula || undefined, note, error: value === "#ERROR!" ? error : undefined, format };
  });
  return blankCovered(cells, area, mergedAreas(engine, area.sheet));
}

export function calculatedCells(engine: Engine, area: Area): Cell[][] {
  const spilled = spills(engine, findSheet(engine.workbook, area.sheet));
  return enteredCells(engine, area).map((cells, down) =>
    cells.map((cell, across) => {
      const spill = spilled[area.row - 1 + down]?.[area.column - 1 + across];
      return spill && cell.value === "" ? { ...cell, value: storedValue(spill) } : cell;
    }),
  );
}
