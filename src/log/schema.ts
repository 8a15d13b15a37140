import * as v from "valibot";
import type { Cell } from "../tables/cell.ts";

export function cellSchema(): v.GenericSchema<Cell> {
  return v.union([v.string(), v.number(), v.boolean(), v.object({ date: v.string() })]);
}

export function validated<T>(schema: v.GenericSchema<T>, value: unknown): T | undefined {
  const result = v.safeParse(schema, value);
  return result.success ? result.output : undefined;
}

export function parseJson<T>(schema: v.GenericSchema<T>, text: string): T | undefined {
  return validated(schema, validated(v.pipe(v.string(), v.parseJson()) as v.GenericSchema<unknown>, text));
}
