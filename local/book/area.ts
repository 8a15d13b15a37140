import type { Area, Axis, Facts, SheetInfo } from "./book.ts";

export function grid<T>(area: Pick<Area, "rows" | "columns">, at: (row: number, column: number) => T): T[][] {
  const rows: T[][] = [];
  for (let row = 0; row < area.rows; row++) {
    const cells: T[] = [];
    for (let column = 0; column < area.columns; column++) cells.push(at(row, column));
    rows.push(cells);
  }
  return rows;
}

export function wholeSheet({ id, rows, columns }: SheetInfo): Area {
  return { sheet: id, row: 1, column: 1, rows, columns };
}

export function band(sheet: SheetInfo, axis: Axis, start: number, count: number): Area {
  return { ...wholeSheet(sheet), [axis]: start, [`${axis}s`]: count };
}

export function overlaps(a: Area, b: Area): boolean {
  const along = (axis: Axis): boolean => a[axis] < b[axis] + b[`${axis}s`] && b[axis] < a[axis] + a[`${axis}s`];
  return a.sheet === b.sheet && along("row") && along("column");
}

export function intersection(a: Area, b: Area): Area | undefined {
  if (!overlaps(a, b)) return undefined;
  const [row, column] = [Math.max(a.row, b.row), Math.max(a.column, b.column)];
  const rows = Math.min(a.row + a.rows, b.row + b.rows) - row;
  return { sheet: a.sheet, row, column, rows, columns: Math.min(a.column + a.columns, b.column + b.columns) - column };
}

export function columnLetters(column: number): string {
  return column < 1 ? "" : columnLetters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));
}

export function columnNumber(letters: string): number {
  return [...letters.toUpperCase()].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}

/** Reads B2, B2:D9, 3:3, A:J and A301:K. An open end stops at the edge of the sheet. */
export function parseA1(text: string, sheet: SheetInfo): Area | undefined {
  const match = /^([a-z]*)(\d*)(?::([a-z]*)(\d*))?$/i.exec(text.replaceAll("$", ""));
  if (!match) return undefined;
  const [, left, top, right = left, bottom = top] = match;
  if (text.includes(":") ? !(left && right) && !(top && bottom) : !(left && top)) return undefined;
  const row = top ? Number(top) : 1;
  const column = left ? columnNumber(left) : 1;
  const rows = (bottom ? Number(bottom) : sheet.rows) - row + 1;
  return { sheet: sheet.id, row, column, rows, columns: (right ? columnNumber(right) : sheet.columns) - column + 1 };
}

/** Rows or columns changing place. A move puts its block so that it then starts at `to`. */
export type Shift = { sheet: number; axis: Axis; start: number; count: number } & (
  | { kind: "insert" | "remove" }
  | { kind: "move"; to: number }
);

/** Where an area ends up, or null if all of its cells are gone. */
export function shiftArea(area: Area, shift: Shift): Area | null {
  if (area.sheet !== shift.sheet) return area;
  const { axis, start, count } = shift;
  const first = area[axis];
  const size = area[`${axis}s`];
  const span = (from: number, end: number): Area | null =>
    end > from ? { ...area, [axis]: from, [`${axis}s`]: end - from } : null;
  if (shift.kind === "move") {
    if (first >= start && first + size <= start + count) return { ...area, [axis]: first + shift.to - start };
    const rest = shiftArea(area, { ...shift, kind: "remove" });
    if (!rest) return null;
    // A block that moves about inside an area, even to its edge, stays part of it.
    const inside = (at: number): boolean => at >= first && at + count <= first + size;
    return inside(start) && inside(shift.to) ? area : shiftArea(rest, { ...shift, kind: "insert", start: shift.to });
  }
  if (shift.kind === "insert") {
    return span(first >= start ? first + count : first, first + size + (first + size > start ? count : 0));
  }
  const closed = (edge: number): number => (edge <= start ? edge : Math.max(start, edge - count));
  return span(closed(first), closed(first + size));
}

/** New rows or columns look like the one before them, so a colour rule that ended there takes them in. */
export function shiftRuleAreas(areas: Area[], shift: Shift): Area[] {
  const { kind, axis, start, count } = shift;
  return areas.flatMap((area) =>
    kind === "insert" && area[axis] + area[`${axis}s`] === start
      ? { ...area, [`${axis}s`]: area[`${axis}s`] + count }
      : (shiftArea(area, shift) ?? []),
  );
}

export function shiftFacts(facts: Facts, shift: Shift): Facts {
  return {
    ...facts,
    names: facts.names.map(({ name, area }) => ({ name, area: area && shiftArea(area, shift) })),
    protections: facts.protections.flatMap((protection) => {
      if (!protection.area) return [protection];
      const area = shiftArea(protection.area, shift);
      return area ? [{ ...protection, area }] : [];
    }),
  };
}

export function factsWithoutSheet(facts: Facts, sheet: number): Facts {
  return {
    ...facts,
    names: facts.names.map(({ name, area }) => ({ name, area: area?.sheet === sheet ? null : area })),
    protections: facts.protections.filter((protection) => protection.sheet !== sheet),
  };
}

/** The named ranges that a duplicate of a sheet gets, under its own name as a prefix. */
export function copiedNames(facts: Facts, from: number, copy: Pick<SheetInfo, "id" | "name">): Facts["names"] {
  const prefix = `'${copy.name.replaceAll("'", "''")}'!`;
  return facts.names.flatMap(({ name, area }) =>
    area?.sheet === from ? [{ name: prefix + name.replace(/^.*!/s, ""), area: { ...area, sheet: copy.id } }] : [],
  );
}
