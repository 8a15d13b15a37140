import type { Cell, Format } from "../../local/book/book.ts";
import type { CachedCell } from "../../local/result-cache.ts";
import type { MemoryState } from "./memory-book.ts";

/** Custom functions' results are saved too, since Google does not promise to run them again on a reload. */
type SavedState = MemoryState & { results?: CachedCell[] };

/** Formats are listed once and equal neighbouring rows are counted, which keeps a saved book small. */
export function stateToJson(state: SavedState): string {
  const formats = new Map<string, number>();
  const pack = ({ value, formula, note, format }: Cell): unknown[] => {
    const text = JSON.stringify(format ?? null);
    if (!formats.has(text)) formats.set(text, formats.size);
    return [value, formats.get(text), ...(formula || note ? [formula ?? "", note ?? ""] : [])];
  };
  const sheets = state.sheets.map((sheet) => {
    const runs: { times: number; cells: unknown[] }[] = [];
    sheet.rows.forEach((row, index) => {
      const last = runs.at(-1);
      const cells = last && row === sheet.rows[index - 1] ? last.cells : row.map(pack);
      if (last && JSON.stringify(last.cells) === JSON.stringify(cells)) last.times++;
      else runs.push({ times: 1, cells });
    });
    return { ...sheet, rows: runs };
  });
  return JSON.stringify({ ...state, sheets, formats: [...formats.keys()].map((text) => JSON.parse(text)) });
}

export function stateFromJson(json: string): SavedState {
  const { formats, ...state } = JSON.parse(json);
  const unpack = ([value, format, formula, note]: [Cell["value"], number, string?, string?]): Cell => ({
    value,
    formula: formula || undefined,
    note: note || undefined,
    format: (formats[format] as Format | null) ?? undefined,
  });
  for (const sheet of state.sheets) {
    sheet.merges ??= [];
    sheet.rows = sheet.rows.flatMap(({ times, cells }) => Array(times).fill(cells.map(unpack)));
  }
  return state;
}
