export function columnLetters(column: number): string {
  const letter = String.fromCharCode(65 + (column % 26));
  return column < 26 ? letter : columnLetters(Math.floor(column / 26) - 1) + letter;
}

/** The start of a reference to a tab, as in `'My tab'!`. */
export function tabPrefix(tab: string): string {
  return /^\w+$/.test(tab) ? `${tab}!` : `'${tab.replace(/'/g, "''")}'!`;
}

/** A1 notation for a cell counted from 0. */
export function address(tab: string, row: number, column: number): string {
  return `${tabPrefix(tab)}${columnLetters(column)}${row + 1}`;
}

/** Rows and columns are counted from 0 everywhere but in `google/`. */
export interface Area {
  row: number;
  column: number;
  rows: number;
  columns: number;
}

export function cellAt(row: number, column: number): Area {
  return { row, column, rows: 1, columns: 1 };
}

export function covers(area: Area, row: number, column: number): boolean {
  return row >= area.row && row < area.row + area.rows && column >= area.column && column < area.column + area.columns;
}
