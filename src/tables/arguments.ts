import { attempt, Refusal, refuse } from "../common/refusal.ts";
import { type Cell, toCell } from "./cell.ts";
import { type Field, looseField } from "./field.ts";

export type Value = string | number;

export function gridOf(argument: unknown): Cell[][] {
  return Array.isArray(argument) ? argument.map((cells: unknown[]) => cells.map(toCell)) : [[toCell(argument)]];
}

function argumentField(value: Cell | undefined, name: string): Field {
  return looseField(value, `the ${name}`, `The "${name}" argument`);
}

export function single(argument: unknown, name: string): Field {
  if (Array.isArray(argument)) refuse(`The "${name}" argument is a range: give it one cell or value.`);
  return argumentField(toCell(argument), name);
}

/**
 * Evaluates a custom function for each cell of its range arguments, repeating single values to match. A refusal becomes
 * that cell's text, so the rest of the range still works. Results are cached by arguments.
 */
export function spread<Name extends string>(
  given: Record<Name, unknown>,
  work: (fields: Record<Name, Field>) => Value | Value[],
): Value | Value[][] {
  const names = Object.keys(given) as Name[];
  const grids = names.map((name) => gridOf(given[name]));
  const rows = Math.max(...grids.map((grid) => grid.length));
  const columns = Math.max(...grids.map((grid) => grid[0]?.length ?? 1));
  grids.forEach((grid, n) => {
    if (![1, rows].includes(grid.length) || ![1, columns].includes(grid[0]?.length ?? 1)) {
      refuse(`The "${names[n]}" argument is not the same size as the other ranges: make them match.`);
    }
  });

  const cache = new Map<string, Value | Value[] | Refusal>();
  const at = (row: number, column: number): Value | Value[] | Refusal => {
    const cells = grids.map((grid) => (grid[row] ?? grid[0])?.[grid[0]?.length === 1 ? 0 : column]);
    const key = JSON.stringify(cells);
    const fields = (): Record<Name, Field> =>
      Object.fromEntries(names.map((name, n) => [name, argumentField(cells[n], name)])) as Record<Name, Field>;
    if (!cache.has(key))
      cache.set(
        key,
        attempt(() => work(fields())),
      );
    return cache.get(key) as Value | Value[] | Refusal;
  };

  if (rows * columns === 1) {
    const result = at(0, 0);
    if (result instanceof Refusal) throw result;
    return Array.isArray(result) ? [result] : result;
  }
  const table = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => at(row, column)).flatMap((result) =>
      result instanceof Refusal ? result.message : result,
    ),
  );
  const width = table.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  return table.map((cells) => [...cells, ...Array<Value>(width - cells.length).fill("")]);
}

/** Rethrows a refusal as an Error, whose message Sheets shows on the cell. */
export function orError<T>(work: () => T): T {
  const result = attempt(work);
  if (result instanceof Refusal) throw new Error(result.message);
  return result;
}
